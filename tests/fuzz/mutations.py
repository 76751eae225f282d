"""Seeded ways to spoil a JSON value, and the bytes that spell it."""

import json

ODD_TEXT = [
    "",
    " ",
    "0",
    "null",
    "\0",
    "a\r\nb",
    "<b>",
    "João 🦆",
    "\ud800",
    "\u202e",
    "%s{0}",
    "'--",
    "x" * 129,
    "ß" * 8,
]
ODD_NUMBERS = [0, -1, 1, 2, 3, 4, 0.0, 0.5, 2**31, 2**53, -(2**63) - 1, 10**400, 1e308, float("nan"), float("inf")]
ODD_VALUES = [None, True, False, [], {}, [None], [[]], {"type": None}, {"type": []}, *ODD_TEXT, *ODD_NUMBERS]
KEYS = ["type", "id", "turn", "action", "slot", "play", "token", "phrase", "seat", "name", "__class__", *ODD_TEXT]
SPLINTERS = [b"\xff", b"\xef\xbb\xbf", b"\0", b'"', b"\\", b"\\u", b",", b"}", b"[" * 1900, b"9" * 400, b"e999", b" "]


def spoil(rng, value):
    """A copy with one part replaced, dropped or added."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.05:
        return rng.choice(ODD_VALUES)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    chance = rng.random()
    if chance < 0.7:
        copy[key] = spoil(rng, copy[key])
    elif chance < 0.85:
        del copy[key]
    elif isinstance(copy, dict):
        copy[rng.choice(KEYS)] = rng.choice(ODD_VALUES)
    else:
        copy.append(copy[key])
    return copy


def spell(rng, value):
    """Raw, a lone surrogate is not UTF-8; escaped, it is."""
    return json.dumps(value, ensure_ascii=rng.random() < 0.7).encode(errors="surrogatepass")


def splinter(rng, data):
    """The bytes cut short, or with something put into them."""
    at = rng.randrange(len(data) + 1)
    middle = rng.choice([*SPLINTERS, rng.randbytes(3), data, b" " * 5000, b" " * 70_000])
    return data[:at] if rng.random() < 0.2 else data[:at] + middle + data[at + rng.randrange(3) :]
