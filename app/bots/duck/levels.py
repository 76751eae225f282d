"""The Duck's easier levels. They play their cards as it would, but never bluff, and bet only on a good chance."""

from dataclasses import dataclass
from random import Random

from ...protocol.server_frames import StateFrame
from ...rules.actions import Action
from . import moves as m
from .choice import WINS_COUNT, WINS_HAND, chance_of, outputs, without_choice
from .situation import Situation
from .vetoes import sound_moves


@dataclass(frozen=True)
class Level:
    """A house bot. It makes the same move whenever it sees the same thing, so a person can learn to read it."""

    calls_from: float
    """The least chance of winning with which it makes or raises a bet."""
    accepts_from: float

    def __call__(self, state: StateFrame, rng: Random) -> Action:
        if alike := without_choice(state):
            return rng.choice(alike)
        now = Situation(state)
        moves, scores = m.open_moves(now), outputs(now)
        shunned = self._shunned(chance_of(scores[WINS_HAND]), chance_of(scores[WINS_COUNT]))
        return moves[max(sound_moves(now, moves), key=lambda move: (move not in shunned, scores[move]))]

    def _shunned(self, hand: float, count: float) -> set[int]:
        """The moves that it makes only when the others are vetoed, given its chances of the hand and the count."""
        shunned = {m.HIDE}
        shunned |= {m.FOLD, m.DECLINE} if hand >= self.accepts_from else {m.ACCEPT, m.PLAY_FINAL}
        shunned |= {m.REFUSE_BET} if count >= self.accepts_from else {m.TAKE_BET}
        if hand < self.calls_from:
            shunned |= {m.TRUCO, m.RAISE}
        if count < self.calls_from:
            shunned |= {m.ENVIDO, m.REAL, m.FALTA, m.CONTRAFLOR, m.AL_RESTO}
        return shunned


drake = Level(calls_from=0.75, accepts_from=0.4)
duckling = Level(calls_from=0.95, accepts_from=0.6)
