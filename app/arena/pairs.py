"""Matches come in pairs: every set of deals is played from both sides, to cut the luck."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def key_of(seed: int, pair: int) -> str:
    return f"{seed}/{pair}"


def sides_of(pair: int, matches: int) -> range:
    """The teams that the first bot plays for with this pair's deals: both, save at the end of an odd run."""
    return range(min(2, matches - 2 * pair))


def seated(first: T, second: T, side: int, players: int) -> Sequence[T]:
    """By seat, with the first bot in every seat of the team `side`."""
    return [first if seat % 2 == side else second for seat in range(players)]
