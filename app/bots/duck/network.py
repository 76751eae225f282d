"""A small trained network, run in pure Python.

A row of weights is one long integer with a 32-bit lane for each unit, so that one `+` or `*` works on a whole layer.
The arithmetic is exact: the same frame gives the same scores on every machine.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import getitem
from struct import Struct, unpack_from

SCALE_BITS = 10
"""Weights and units are whole numbers of 1/1024ths."""


class _Layer:
    def __init__(self, data: bytes, units: int) -> None:
        """`data` holds a row after another, each weight as a little-endian 16-bit number with 32768 added."""
        lanes = bytearray(2 * len(data))
        lanes[0::4], lanes[1::4] = data[0::2], data[1::2]
        ones, size = int.from_bytes(b"\1\0\0\0" * units, "little"), 4 * units
        self.rows = [
            int.from_bytes(lanes[at : at + size], "little") - (ones << 15) for at in range(0, len(lanes), size)
        ]
        self._signs, self._lanes = ones << 31, Struct(f"<{units}i")

    def units(self, total: int) -> tuple[int, ...]:
        """Raising each lane by 2**31 stops a negative one from borrowing; flipping that bit gives its sign back."""
        return self._lanes.unpack(((total + self._signs) ^ self._signs).to_bytes(self._lanes.size, "little"))

    def after(self, inputs: Iterable[int], shift: int = 0) -> tuple[int, ...]:
        """The units that follow from the layer before, whose negative ones are off. The last row is the bias.

        Each product carries the scale twice, so the next layer shifts its inputs back.
        """
        firing = [row * (unit >> shift) for row, unit in zip(self.rows, inputs, strict=False) if unit > 0]
        return self.units(sum(firing, self.rows[-1] << SCALE_BITS))


class Network:
    """Scores each move from a list of fields. Each value of a field, except 0, has a row in the first layer."""

    def __init__(self, data: bytes) -> None:
        """From a file that training/trainer wrote: four counts, each field's size, then the three layers."""
        fields, wide, narrow, outputs = unpack_from("<4H", data)
        sizes = unpack_from(f"<{fields}H", data, 8)
        starts = list(accumulate([size - 1 for size in sizes], initial=1))
        shorts = [4 + fields, starts[-1] * wide, (wide + 1) * narrow, (narrow + 1) * outputs]
        first, second, third, end = accumulate(2 * count for count in shorts)
        if end != len(data):
            raise ValueError(f"the Duck's network should be {end} bytes long, and is {len(data)}")
        self._first = _Layer(data[first:second], wide)
        self._second, self._third = _Layer(data[second:third], narrow), _Layer(data[third:], outputs)
        rows = self._first.rows
        self._bias, self._largest = rows[0], [size - 1 for size in sizes]
        self._fields = [[0, *rows[start : start + size - 1]] for start, size in zip(starts, sizes, strict=False)]

    def scores(self, values: Sequence[int]) -> list[float]:
        """The logarithm of each output's odds. A value that is too large for its field counts as the largest."""
        rows = map(getitem, self._fields, map(min, values, self._largest))
        wide = self._first.units(sum(filter(None, rows), self._bias))
        return [unit / (1 << 2 * SCALE_BITS) for unit in self._third.after(self._second.after(wide), SCALE_BITS)]
