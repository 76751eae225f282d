"""Deals that more than one module plays."""

TRIOS_WITH_FLORES = {
    "hands": [
        ["2o", "12o", "7e"],
        ["7b", "6b", "3b"],
        ["1c", "2c", "3c"],
        ["1e", "4b", "5c"],
        ["10e", "11b", "6c"],
        ["3e", "2b", "7c"],
    ],
    "vira": "4o",
}
"""Uruguayan. Seats 0, 1 and 2 hold flores of 46, 36 and 26, and the 12 of coins stands in for the muestra."""
