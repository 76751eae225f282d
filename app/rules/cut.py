"""The cut: how a sealed deck and the players' nonces make a deal. `docs/reference/cut.md` gives it in words."""

from collections.abc import Sequence
from hashlib import sha256, shake_128
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")
SALT_BYTES = 16


class Cut(Struct, frozen=True, gc=False, array_like=True):
    """All that a deal and its proof follow from, with the variant's deck."""

    secret: str
    nonces: tuple[str | None, ...]
    """By seat."""


def shuffled(deck: Sequence[str], secret: str) -> list[tuple[str, str]]:
    """Each card after its salt. The salts are random, so their order is a shuffle.

    Archived proofs are made from their secrets with this, so neither it nor the order of a deck may change.
    """
    salts = shake_128(secret.encode()).digest(SALT_BYTES * len(deck)).hex(" ", SALT_BYTES).split()
    return sorted(zip(salts, deck, strict=True))  # pragma: no mutate (there is a salt for each card)


def hashes_of(cards: Sequence[tuple[str, str]]) -> list[str]:
    return [sha256(f"{salt} {card}".encode()).hexdigest() for salt, card in cards]


def seal_of(hashes: Sequence[str]) -> str:
    return sha256(" ".join(hashes).encode()).hexdigest()


def cut_number(seal: str, nonces: Sequence[str | None]) -> int:
    return int.from_bytes(sha256(" ".join([seal, *(nonce or "" for nonce in nonces)]).encode()).digest())


def drawn(pile: Sequence[T], count: int, number: int) -> list[T]:
    """`count` of the pile, in order. Each number below `math.perm(len(pile), count)` is a different draw."""
    left, taken = list(pile), []
    for _ in range(count):
        number, place = divmod(number, len(left))
        taken.append(left.pop(place))
    return taken
