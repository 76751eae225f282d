"""The fields that the Duck's network reads, each a small whole number.

The trainer builds the same list in training/trainer/features.h, and a test holds the two together. Any change here
needs the networks trained again.
"""

from ..reading import THREE
from .conduct import Conduct, conduct_in
from .situation import Situation

TRAINED_VARIANTS = ("paulista", "mineiro", "simplificado", "argentino")
"""As the trainer numbers them. This is part of the networks' format, and a variant with no network needs no entry."""
_NOBODY = Conduct()


def features(now: Situation) -> list[int]:
    by_seat = conduct_in(now.hand, now.players, now.strengths)
    seats = by_seat[now.seat :] + by_seat[: now.seat] + [_NOBODY] * (4 - now.players)
    return _stakes(now) + _cards(now) + _conduct(now, seats) + _envido(now, seats) + _style(now)


def spread(held: list[int]) -> list[int]:
    """The weakest, middle and strongest of a seat's cards; 0 where there is none."""
    return held if len(held) == 3 else [held[0], 0, held[-1]] if held else [0, 0, 0]


def _stakes(now: Situation) -> list[int]:
    hand, rungs = now.hand, now.variant.ladder[now.step :]
    callers = [event["seat"] for event in hand["events"] if event["type"] in ("truco", "raise")]

    def calls_to_clinch(need: int) -> int:
        return 3 if rungs[-1] < need else min(3, sum([rung < need for rung in rungs]))

    return [
        1 + 2 * TRAINED_VARIANTS.index(now.variant.name) + (now.players == 2),
        now.tier_leads,
        {"normal": 0, "final": 1 + (now.they_need < now.we_need), "iron": 3}[hand["kind"]],
        6 * now.question + now.step,
        1 + now.place(callers[-1]) + 4 * bool(hand["call"]) if callers else 0,
        now.we_need,
        now.they_need,
        max(-8, min(8, now.they_need - now.we_need)) + 8,
        4 * calls_to_clinch(now.we_need) + calls_to_clinch(now.they_need),
    ]


def _cards(now: Situation) -> list[int]:
    hand, held, rounds = now.hand, now.held, now.hand["rounds"]
    progress = 3 * len(rounds) - 2 + (2 if rounds[0] is None else rounds[0] != now.team) if rounds else 0
    # Who is taking this round: nobody yet, we, they, or it stands tied.
    side = 0 if not now.table else 3 if hand["winning"] is None else 1 + (hand["winning"] % 2 != now.team)
    cards, best = spread(held), max(now.table, default=0)
    return [
        4 * progress + len(now.table),
        4 * now.place(hand["leader"]) + now.place(hand["to_play"]),
        *cards,
        *spread(now.partner_held),
        1 + min(16, now.stronger(held[-1])) if held else 0,
        1 + min(16, now.stronger(held[-2])) if len(held) > 1 else 0,
        now.unseen.count(held[-1]) if held else 0,
        now.stronger(THREE - 1),
        now.stronger(THREE),
        side and 15 * side + best,
        side and 18 * side + min(17, now.stronger(best)),
        *[side and card and 3 * side + (card >= best) + (card > best) for card in cards],
    ]


def _conduct(now: Situation, seats: list[Conduct]) -> list[int]:
    said, envido = [0, 0, 0, 0], now.hand.get("envido")
    for saying in envido["said"] if envido else ():
        said[now.place(saying["seat"])] = 1 if saying["count"] is None else max(2, saying["count"] - 17)
    values: list[int] = []
    for seat, count in zip(seats, said, strict=True):
        values += (*seat.cards, *seat.roles, seat.ceiling, seat.held_back, seat.passed)
        values += (seat.called, seat.raised, seat.accepted, seat.bet, seat.answered_bet, count)
    return values


def _envido(now: Situation, seats: list[Conduct]) -> list[int]:
    if not now.bet and {"type": "envido"} not in now.state["legal"]:
        return [0] * 8
    count, chain, stakes = now.state.get("envido_count") or 0, 0, 0
    if now.bet:
        calls = [link["type"] for link in now.bet["chain"]]
        chain = calls.count("envido") + 3 * ("real_envido" in calls) + 6 * ("falta_envido" in calls)
        stakes = 1 + (now.bet["accept"] >= now.we_need) + 2 * (now.bet["accept"] >= now.they_need)
    falta = min(now.we_need, now.they_need)
    return [1 + count, 1 + max(0, count - 18) // 4, falta, chain, stakes, *[seat.pips for seat in seats[1:]]]


def _style(now: Situation) -> list[int]:
    """How the other team played the last hand, and how fast the score has grown."""
    last, hands = now.state["last_hand"], now.hand["number"] - 1
    if last is None or not hands:
        return [0] * 7
    seats = conduct_in(last, now.players, now.variant.strengths(last["vira"]))
    a, b = [*seats[1 - now.team :: 2], _NOBODY][:2]
    habits = bool(a.called or b.called) + 2 * bool(a.raised or b.raised) + 4 * bool(a.accepted or b.accepted)
    outcome = 3 if a.folded or b.folded else 1 + (last["winner"] != now.team) if last["ending"] == "rounds" else 0
    pace = 3 * sum(now.score) // (now.variant.ladder[0] * hands)
    return [
        1 + habits + 8 * outcome,
        habits and max(a.cards + b.cards),
        a.passed + b.passed,
        (a.hid or b.hid) + 2 * (a.held_back or b.held_back),
        max(a.bet, b.bet),
        max(a.answered_bet, b.answered_bet),
        1 + 13 * min(3, hands // 2) + min(12, pace),
    ]
