"""Two bots over many matches, in this process. They are trusted: nothing times them or catches their faults."""

from ..bots.house import HouseBot
from ..rules.game import Game
from .match import play_match
from .plan import key_of, seated, sides_of
from .results.win_count import WinCount


def duel(game: Game, first: HouseBot, second: HouseBot, matches: int, seed: int = 0) -> WinCount:
    """The first bot's results. Whatever a bot raises passes through."""

    def play_pair(pair: int) -> tuple[int, int]:
        sides, key = sides_of(pair, matches), key_of(seed, pair)
        won = sum(play_match(game, seated(first, second, side, game.players), key) == side for side in sides)
        return won, len(sides)

    return WinCount.of(map(play_pair, range((matches + 1) // 2)))
