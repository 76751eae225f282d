"""Pica-pica: one deal for six seats, played as three heads-up hands between the seats that face each other."""

from .state import Score
from .views import DuelView, HandResult

SEATS, DUELS = 6, 3
MARGIN = 5


def is_due(score: Score, target: int) -> bool:
    """Whether a deal at this score is a pica-pica, unless the one before it was."""
    return MARGIN <= max(score) < target - MARGIN


def opponent(seat: int) -> int:
    return (seat + DUELS) % SEATS  # pragma: no mutate (it is as far one way round as the other)


def view(index: int, leader: int) -> DuelView:
    return {"index": index, "seats": [leader, opponent(leader)]}


def is_over_for(seat: int, index: int, leader: int) -> bool:
    """Whether `seat` had its duel before this one."""
    return (seat - leader) % DUELS >= DUELS - index


def following(last: HandResult) -> int | None:
    """The index of the duel that comes after this hand, on the same cards, unless the match is over."""
    return duel["index"] + 1 if (duel := last.get("duel")) and duel["index"] + 1 < DUELS else None


def spent_after(last: HandResult) -> tuple[str, ...]:
    """The cards that this duel and those before it have shown."""
    return (*last["spent"], *(card for _, card in shown_in(last)))


def shown_in(hand: HandResult) -> list[tuple[int, str]]:
    """Each seat's cards that everyone saw in a finished hand: played face-up, or shown to prove a count."""
    envido, flor = hand.get("showdown"), hand.get("flor_showdown")
    cards = [(event["seat"], card) for event in hand["events"] if (card := event.get("card"))]
    for proof in [envido] if envido else flor["shown"] if flor else []:
        cards += [(proof["seat"], card) for card in proof["cards"]]
    return [*dict.fromkeys(cards)]
