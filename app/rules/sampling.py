"""Draws a whole match from what one seat sees, so that a bot can try moves out on the real rules."""

from collections.abc import Sequence
from typing import Protocol, cast

from msgspec.structs import replace

from .actions import Action
from .argentine.cards import Argentine
from .errors import ImpossibleSetup
from .game import Game
from .state import Deal, Match, scored
from .views import HandView, PrivateView, PublicView

_DEALS_TRIED = 100
_HANDS_TRIED = 500
Slots = list[str | None]
"""A seat's dealt cards, with `None` for each that is unknown."""


class SeatFrame(PublicView, PrivateView):
    """The part of a state frame that comes from the game."""


class Chance(Protocol):
    """A source of chance, such as `random.Random`."""

    def sample(self, population: Sequence[str], k: int) -> list[str]: ...


def sample_match(game: Game, frame: SeatFrame, rng: Chance) -> Match:
    """A match that would show this frame to its seat, with the unseen cards drawn at random.

    They agree with every card shown and with all that was said at an envido. Nothing is inferred from how the seats
    have played. Raises `ImpossibleSetup` if the frame has no match, or if no cards are found that fit it.
    """
    match, view = frame["match"], frame["hand"]
    if match is None:
        raise ImpossibleSetup("this frame shows no match: the table has not started")
    score = opening = (match["score"][0], match["score"][1])
    if view is None:
        return Match(score, None, frame["last_hand"], match["winner"])
    if (envido := view.get("envido")) and (paid := envido["result"]):
        opening = scored(score, paid["winner"], -paid["points"])
    known, moves = _read(game, frame, view)
    hand = game.engine.open(view["number"], view["leader"], opening, _deal(game, view, known, rng))
    for seat, action in moves:
        hand = game.engine.apply(hand, seat, action)
    return Match(score, replace(hand, events=tuple(view["events"])), frame["last_hand"])


def _read(game: Game, frame: SeatFrame, view: HandView) -> tuple[list[Slots], list[tuple[int, Action]]]:
    """Each seat's known cards, and the moves made so far. Frames do not say which slot was played, so any will do."""
    shown = {partner["seat"]: partner["cards"] for partner in frame.get("team_cards", ())}
    if (you := frame["you"]) is not None:
        shown[you] = frame["cards"]
        if frame["partner_cards"]:
            shown[(you + 2) % game.players] = frame["partner_cards"]
    held = [{each["slot"]: each["card"] for each in shown.get(seat, ())} for seat in range(game.players)]
    known = [[cards.get(slot) for slot in range(3)] for cards in held]
    playable = [[slot for slot in range(3) if slot not in cards] for cards in held]
    moves = []
    for event in view["events"]:
        seat = event["seat"]
        action: dict[str, object] = {"type": event["type"]}
        if "card" in event:
            action["slot"] = slot = playable[seat].pop(0)
            known[seat][slot] = event["card"]
        elif "play" in event:
            action["play"] = event["play"]
        moves.append((seat, cast(Action, action)))
    return known, moves


def _possible_counts(view: HandView, players: int) -> dict[int, range]:
    """For each seat that spoke at the envido's showdown."""
    counts: dict[int, range] = {}
    envido, best, best_place = view.get("envido"), 0, 0
    for saying in envido["said"] if envido else ():
        seat, place = saying["seat"], (saying["seat"] - view["leader"]) % players
        if saying["count"] is None:
            # An equal count loses only from further round the table.
            counts[seat] = range(best + (place > best_place))
        else:
            best, best_place = saying["count"], place
            counts[seat] = range(best, best + 1)
    return counts


def _deal(game: Game, view: HandView, known: list[Slots], rng: Chance) -> Deal:
    """Fills the seats one by one, the hardest to fit first. It starts again if one needs cards that another took."""
    variant, vira, counts = game.variant, view["vira"], _possible_counts(view, game.players)
    seen = {vira, *(card for slots in known for card in slots)}
    order = sorted(counts, key=lambda seat: len(counts[seat])) + [s for s in range(game.players) if s not in counts]

    def draw(seat: int, stock: list[str]) -> tuple[str, ...] | None:
        for _ in range(_HANDS_TRIED):
            drawn = rng.sample(stock, known[seat].count(None))
            cards = tuple(card or drawn.pop() for card in known[seat])
            if seat not in counts or cast(Argentine, variant).envido_count(cards, vira) in counts[seat]:
                return cards
        return None

    for _ in range(_DEALS_TRIED):
        stock, hands = [card for card in variant.deck if card not in seen], {}
        for seat in order:
            if (cards := draw(seat, stock)) is None:
                break
            hands[seat], stock = cards, [card for card in stock if card not in cards]
        else:
            return Deal(tuple(hands[seat] for seat in range(game.players)), vira)
    raise ImpossibleSetup("no cards were found that fit the counts said in this frame")
