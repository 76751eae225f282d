"""Two bots over many matches, on one core. Every set of deals is played from both sides, to cut the luck."""

from collections.abc import Sequence
from typing import TypeVar

from app.arena.match import play_match
from app.arena.tally import Tally
from app.bots.house import HouseBot
from app.rules.game import Game

T = TypeVar("T")


def key_of(seed: int, pair: int) -> str:
    return f"{seed}/{pair}"


def sides_of(pair: int, matches: int) -> range:
    """The teams that the first bot plays for with this pair's deals: both, save at the end of an odd run."""
    return range(min(2, matches - 2 * pair))


def seated(first: T, second: T, side: int, players: int) -> Sequence[T]:
    """By seat, with the first bot in every seat of the team `side`."""
    return [first if seat % 2 == side else second for seat in range(players)]


def duel(game: Game, first: HouseBot, second: HouseBot, matches: int, seed: int = 0) -> Tally:
    """The first bot's results. Whatever a bot raises passes through."""

    def play_pair(pair: int) -> tuple[int, int]:
        sides, key = sides_of(pair, matches), key_of(seed, pair)
        won = sum(play_match(game, seated(first, second, side, game.players), key) == side for side in sides)
        return won, len(sides)

    return Tally.of(map(play_pair, range((matches + 1) // 2)))
