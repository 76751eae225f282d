"""The Duck's choice of action: a draw from its network's odds, among the moves that pass the vetoes."""

from importlib.resources import files
from math import exp
from random import Random

from ...protocol.server_frames import StateFrame
from ...rules.actions import Action
from ...rules.catalog import VARIANTS
from .features import features
from .moves import open_moves
from .network import Network
from .situation import Situation
from .vetoes import is_vetoed

LEAST_ODDS = 0.03
"""Against the likeliest move. Training keeps every move a little alive in order to try it; play has no such need."""

# Read at import, so that no decision waits for a file.
NETWORKS = {
    (variant, players): Network((files(__package__) / "networks" / f"{variant}-{players}.bin").read_bytes())
    for variant in VARIANTS
    for players in (4, 2)
}


def duck(state: StateFrame, rng: Random) -> Action:
    """Plays every variant, with four seats or two, from the frame alone."""
    if state["cards"] and state["cards"][0]["card"] is None:
        # Blind, every slot is as good as another.
        return rng.choice([action for action in state["legal"] if action["type"] == "play"])
    now = Situation(state)
    moves = open_moves(now)
    left = list(moves)
    if len(left) > 1:
        scores = NETWORKS[now.variant.name, now.players].scores(features(now))
        while len(left) > 1:
            top = max([scores[move] for move in left])
            odds = [exp(scores[move] - top) for move in left]
            (move,) = rng.choices(left, [chance * (chance >= LEAST_ODDS) for chance in odds])
            if not is_vetoed(now, move, moves):
                return moves[move]
            left.remove(move)
    return moves[left[0]]
