"""Who takes a round, and who takes the hand."""

from collections.abc import Mapping, Sequence

from .views import Play

FACE_DOWN = 0
"""Below every card's strength."""


def standing(table: Sequence[Play], strengths: Mapping[str, int]) -> tuple[int | None, int | None]:
    """The seat that takes the round as it stands, or else the seat whose card tied it: `(taker, tier)`."""
    best, first, tier = -1, 0, None  # pragma: no mutate (the first card replaces whatever these are)
    for play in table:
        card = play["card"]
        strength = FACE_DOWN if card is None else strengths[card]
        if strength > best:
            best, first, tier = strength, play["seat"], None
        elif strength == best and tier is None and play["seat"] % 2 != first % 2:
            tier = play["seat"]
    return (first if table and tier is None else None), tier


def teams_of(takers: Sequence[int | None]) -> list[int | None]:
    """The team that took each round."""
    return [None if seat is None else seat % 2 for seat in takers]


def hand_winner(rounds: Sequence[int | None]) -> int | None:
    """The team that these rounds give the hand to. `None` while it is open, and after three ties."""
    won = [team for team in rounds if team is not None]
    if won and len(won) < len(rounds):
        return won[0]
    for team in (0, 1):
        if won.count(team) == 2:
            return team
    return None
