"""Two bots over many matches, in this process. They are trusted: nothing times them or catches their faults."""

from ..bots.house import HouseBot
from ..protocol.server_frames import Signals
from ..rules.game import Game
from .match import play_match
from .plan import key_of, seated, sides_of
from .results.win_count import WinCount


def duel(
    game: Game,
    first: HouseBot,
    second: HouseBot,
    matches: int,
    seed: int = 0,
    signals: Signals = "off",
    signalling: tuple[bool, bool] = (True, True),
) -> WinCount:
    """The first bot's results. Whatever a bot raises passes through.

    Where `signals` are on, `signalling` says whether the first bot's seats and the second's signal, as Ducks do.
    """

    def wins(side: int, key: str) -> bool:
        ducks = [seat for seat, does in enumerate(seated(*signalling, side, game.players)) if does]
        return play_match(game, seated(first, second, side, game.players), key, None, signals, ducks) == side

    def play_pair(pair: int) -> tuple[int, int]:
        sides, key = sides_of(pair, matches), key_of(seed, pair)
        return sum(wins(side, key) for side in sides), len(sides)

    return WinCount.of(map(play_pair, range((matches + 1) // 2)))
