"""The Duck's choice of action: a draw from its network's odds, among the moves that pass the vetoes."""

from functools import cache
from importlib.resources import files
from math import exp
from random import Random

from ...protocol.server_frames import StateFrame
from ...rules.actions import FLOR, Action
from ...rules.game import Game
from ...rules.records import recorded_rules
from ..reading import open_flor
from .features import features
from .moves import open_moves
from .network import Network
from .playouts import _match_chance, answer_to_flor, by_playouts
from .situation import Situation
from .vetoes import is_vetoed

LEAST_ODDS = 0.03
"""Against the likeliest move. Rarer moves are never made: only training needs to try them."""

NETWORKS = {
    file.name.removesuffix(".bin"): Network(file.read_bytes())
    for file in (files(__package__) / "networks").iterdir()
    if file.name.endswith(".bin")
}
"""By variant and seats, such as `paulista-4`. Read at import, so that no decision waits for a file."""
_TRAINED_FOR = {"tie_lead", "iron_hand", "concede"}
"""The house rules, besides the target, that a table may change and still be played by its variant's network."""


@cache
def _has_trained_rules(game: Game) -> bool:
    return set(recorded_rules(game)) <= _TRAINED_FOR


def network_for(game: Game) -> Network | None:
    """The network that was trained for this table, if there is one."""
    return NETWORKS.get(f"{game.variant.name}-{game.players}") if _has_trained_rules(game) else None


def duck(state: StateFrame, rng: Random) -> Action:
    """Plays any table from the frame alone: by its network where it has one, and by playouts elsewhere."""
    if state["cards"] and state["cards"][0]["card"] is None:
        # Blind, every slot is as good as another.
        return rng.choice([action for action in state["legal"] if action["type"] == "play"])
    if FLOR["flor"] in state["legal"]:
        return FLOR["flor"]
    now = Situation(state)
    if flor := open_flor(now.hand):
        return answer_to_flor(now, flor, rng)
    moves = open_moves(now)
    left = list(moves)
    if len(left) > 1:
        network = network_for(now.game)
        if network is None:
            return moves[by_playouts(now, moves, rng)]
        scores = network.scores(features(now))
        while len(left) > 1:
            top = max([scores[move] for move in left])
            odds = [exp(scores[move] - top) for move in left]
            (move,) = rng.choices(left, [chance * (chance >= LEAST_ODDS) for chance in odds])
            if not is_vetoed(now, move, moves):
                return moves[move]
            left.remove(move)
    return moves[left[0]]


def drake(state: StateFrame, rng: Random) -> Action:
    """The Duck at its likeliest move, so that it can be read."""
    return weigh(state)[0][0]


def duckling(state: StateFrame, rng: Random) -> Action:
    """A drake that avoids calling."""
    return min(weigh(state), key=lambda weighed: weighed[0]["type"] in ("truco", "raise"))[0]


def weigh(state: StateFrame) -> list[tuple[Action, float]]:
    """The moves that the Duck might make, each with its chance of being made, likeliest first."""
    rng = Random(0)
    made = [duck(state, rng) for _ in range(8)]
    weighed = [(action, made.count(action) / len(made)) for action in state["legal"] if action in made]
    return sorted(weighed, key=lambda pair: -pair[1])


def match_chance(state: StateFrame) -> float:
    """The chance that this seat's team wins the match, on what the seat can see of a running hand."""
    return _match_chance(Situation(state), 0, 0)
