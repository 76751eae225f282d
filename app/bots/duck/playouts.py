"""The Duck at a table that it has no network for: it draws the unseen cards, and plays them out on the real rules."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from math import sqrt
from random import Random
from statistics import NormalDist

from ...rules import actions
from ...rules.actions import Action
from ...rules.engine import Engine
from ...rules.errors import ImpossibleSetup
from ...rules.rounds import FACE_DOWN, standing
from ...rules.sampling import sample_matches
from ...rules.state import Hand
from ...rules.views import FlorView
from .moves import (
    ACCEPT,
    CARD_INDEX,
    DECLINE,
    ENVIDO,
    FOLD,
    HIGH,
    LOW,
    MIDDLE,
    PLAY_FINAL,
    RAISE,
    REAL,
    REFUSE_BET,
    TAKE_BET,
    TRUCO,
)
from .situation import BET, CALL, DECISION, Situation

SAMPLES = 8
"""Few, because bots think on the server's event loop. The noise also makes the Duck harder to read."""
ENVIDO_AT, RAISE_AT = 0.6, 0.85
"""The chances of winning from which it opens an envido, and raises any bet."""
CALL_AT = (0.9, 0.65, 0.55)
"""By round, the chance from which it calls at an even score. Early on it can wait and learn more."""
CAUTION = 0.1
"""Added to the chance that an answer needs, as a seat that calls holds better cards than a random draw."""
CLEARLY = 0.25
"""How much better than the plain card another must do. In the first round, a few draws cannot tell them apart."""
BLUFFS = 0.02
"""How often it opens a bet that its cards do not earn."""


def by_playouts(now: Situation, moves: dict[int, Action], rng: Random) -> int:
    """The best of the open moves."""
    odds, hand = _Odds(now, rng), now.hand
    if now.question == BET:
        assert now.bet is not None
        chance = odds.of_envido()
        if chance >= RAISE_AT and REAL in moves:
            return REAL
        pays = _pays(now, chance - CAUTION, now.bet["accept"], now.bet["fold"])
        return TAKE_BET if REFUSE_BET not in moves or pays else REFUSE_BET
    if ENVIDO in moves and (odds.of_envido() >= ENVIDO_AT or rng.random() < BLUFFS):
        return ENVIDO
    if now.question == DECISION:
        assert hand["decision"] is not None
        chance = odds.of_hand(moves[PLAY_FINAL])
        return PLAY_FINAL if _pays(now, chance, hand["decision"]["play"], hand["decision"]["fold"]) else DECLINE
    if now.question == CALL:
        assert hand["call"] is not None
        chance = odds.of_hand(moves[ACCEPT])
        if chance >= RAISE_AT and RAISE in moves:
            return RAISE
        pays = _pays(now, chance - CAUTION, hand["call"]["value"], hand["value"])
        return ACCEPT if FOLD not in moves or pays else FOLD
    best = _plain_move(now, moves)
    others = [move for move in (LOW, MIDDLE, HIGH) if move in moves and move != best and hand["rounds"]]
    if not others and TRUCO not in moves:
        return best
    chance = odds.of_hand(moves[best])
    for move in others:
        if chance + CLEARLY <= 1 and (other := odds.of_hand(moves[move])) >= chance + CLEARLY:
            best, chance = move, other
    return TRUCO if TRUCO in moves and _calls(now, chance, rng) else best


def _calls(now: Situation, chance: float, rng: Random) -> bool:
    value, higher, round_ = now.hand["value"], now.hand["next_value"] or 0, len(now.hand["rounds"])
    gain = _match_chance(now, higher, 0) - _match_chance(now, value, 0)
    risk = _match_chance(now, 0, value) - _match_chance(now, 0, higher)
    # The odds that it asks for at an even score are scaled by what the call risks against what it gains.
    usual = CALL_AT[round_]
    return chance * (1 - usual) * gain >= (1 - chance) * usual * risk or rng.random() < BLUFFS


def answer_to_flor(now: Situation, flor: FlorView, rng: Random) -> Action:
    """Raises with a flor that is nearly sure to be the best, and otherwise takes the cheaper risk."""
    assert flor["accept"] is not None and flor["fold"] is not None
    chance, ours, theirs = _Odds(now, rng).of_flor(), flor["accept"][now.team], flor["accept"][1 - now.team]
    if chance >= RAISE_AT and "contraflor" in flor["raises"]:
        return actions.FLOR["contraflor"]
    chance = max(0, chance - CAUTION * bool(flor["chain"]))
    playing = chance * _match_chance(now, ours, 0) + (1 - chance) * _match_chance(now, 0, theirs)
    return actions.ACCEPT if playing >= _match_chance(now, 0, flor["fold"]) else actions.FOLD


def _plain_move(now: Situation, moves: dict[int, Action]) -> int:
    if not now.table and not now.hand["rounds"]:
        # Opening low keeps its best cards for when it has seen the others'.
        return LOW
    winning = now.hand["winning"]
    strength = now.held[_plain_card(now.held, now.table, winning is not None and winning % 2 == now.team)]
    return next(move for move in (LOW, MIDDLE, HIGH) if move in moves and now.held[CARD_INDEX[move]] == strength)


def _plain_card(held: list[int], table: list[int], partner_is_winning: bool) -> int:
    """Which of the held strengths, weakest first, to play: the best to lead, and later the cheapest that will do."""
    if not table:
        return -1
    return 0 if partner_is_winning else bisect_right(held, max(table)) % len(held)


def _pays(now: Situation, chance: float, played_for: int, given_up: int) -> bool:
    """Whether playing on leaves a better chance of the match than giving up."""
    playing = chance * _match_chance(now, played_for, 0) + (1 - chance) * _match_chance(now, 0, played_for)
    return playing > _match_chance(now, 0, given_up)


def _match_chance(now: Situation, ours: int, theirs: int) -> float:
    """A rough chance of winning the match once each team has scored so many more points."""
    we_need, they_need = now.we_need - ours, now.they_need - theirs
    if we_need <= 0 or they_need <= 0:
        return float(we_need <= 0)
    return NormalDist().cdf((they_need - we_need) / sqrt(now.game.ladder[1] * (we_need + they_need)))


class _Odds:
    """The team's chances, all measured on the same few draws of the unseen cards."""

    def __init__(self, now: Situation, rng: Random) -> None:
        self.now, self.rng, self.engine = now, rng, now.game.engine

    @cached_property
    def hands(self) -> list[Hand]:
        """Fewer, or none, if what was said at a showdown is very hard to fit."""
        hands = []
        with suppress(ImpossibleSetup):
            for match in islice(sample_matches(self.now.game, self.now.state, self.rng), SAMPLES):
                assert match.hand is not None
                hands.append(match.hand)
        return hands

    def of_hand(self, action: Action) -> float:
        """Of taking the hand after this action, if nobody calls again."""
        return self._share(
            [_winner(self.engine, self.engine.apply(hand, self.now.seat, action)) for hand in self.hands]
        )

    def of_envido(self) -> float:
        """Of holding the best count."""
        winners = []
        for hand in self.hands:
            if not self.now.bet:
                hand = self.engine.apply(hand, self.now.seat, actions.ENVIDO["envido"])
            envido = self.engine.apply(hand, self.engine.asked(hand)[1][0], actions.ACCEPT).envido
            assert envido is not None and envido.result is not None
            winners.append(envido.result["winner"])
        return self._share(winners)

    def of_flor(self) -> float:
        """Of holding the best flor."""
        flores = [self.engine.apply(hand, self.now.seat, actions.ACCEPT).flor for hand in self.hands]
        return self._share([flor.result["winner"] for flor in flores if flor and flor.result])

    def _share(self, winners: Sequence[int | None]) -> float:
        return (winners.count(self.now.team) + winners.count(None) / 2) / len(winners) if winners else 0.5


def _winner(engine: Engine, hand: Hand) -> int | None:
    """The team that takes the hand when every seat plays its plain card."""
    strengths = engine.variant.strengths(hand.vira)
    while hand.outcome is None:
        seat, taker = hand.to_play, standing(hand.table, strengths)[0]
        cards = sorted([(strengths[card], slot) for slot, card in enumerate(hand.held[seat]) if card])
        table = [strengths[play["card"]] if play["card"] else FACE_DOWN for play in hand.table]
        index = _plain_card([strength for strength, _ in cards], table, taker is not None and taker % 2 == seat % 2)
        hand = engine.apply(hand, seat, actions.PLAY[cards[index][1]])
    return hand.outcome.winner
