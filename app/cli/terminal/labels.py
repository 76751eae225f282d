"""How cards, seats and calls are written for one player."""

from collections.abc import Iterable
from itertools import groupby

from rich.text import Text

from ...client.cards import strength
from ...protocol.server_frames import StateFrame
from ...rules.catalog import VARIANTS
from ...rules.views import Event
from ..output import printable
from .words import Words

OURS, THEIRS = "green", "magenta"
_MANILHAS = ("pica-fumo", "espadão", "copas", "zap")
_NICKNAMES = {"1e": "ancho", "1b": "ancho", "7e": "siete bravo", "7o": "siete bravo"}
# Calls keep the language of their game, as they do on the page.
_BRAZILIAN_RAISES = {6: "seis", 8: "oito", 9: "nove", 10: "dez", 12: "doze"}
_ARGENTINE_RAISES = {3: "retruco", 4: "vale cuatro"}
_ARGENTINE_CRIES = {"accept": "¡Quiero!", "fold": "No quiero", "concede": "Me voy al mazo"}
_FRENCH_SUITS = {"d": ("♦", "red3"), "s": ("♠", "grey0"), "h": ("♥", "red3"), "c": ("♣", "grey0")}
_SPANISH_SUITS = {"e": "blue3", "b": "dark_green", "o": "dark_orange3", "c": "red3"}


class Labels:
    def __init__(self, words: Words, state: StateFrame, symbols: bool = True) -> None:
        """Without `symbols`, for a terminal that lacks them, a suit is its letter."""
        self.words, self.state, self._symbols = words, state, symbols
        self.you = state["you"] or 0
        self.team = self.you % 2
        self.argentine = state["room"]["variant"] == "argentino"

    def face(self, card: str) -> Text:
        rank, suit = printable(card[:-1]), card[-1]
        if self.argentine:
            name = self.words("spanish_card", number=rank, suit=self.words(f"suit.{suit}")).plain
            colour = _SPANISH_SUITS[suit]
        else:
            symbol, colour = _FRENCH_SUITS[suit]
            name = rank + (symbol if self._symbols else suit)
        return Text.assemble((name, f"bold {colour} on bright_white"))

    def card(self, card: str | None, manilhas: list[str]) -> Text:
        """The card's face, and its name if it is one of the four that have one."""
        if card is None:
            return self.words("face_down", "dim")
        name = (_NICKNAMES if self.argentine else dict(zip(manilhas, _MANILHAS, strict=False))).get(card)
        return self.face(card) + Text(f" ({name})", "yellow") if name else self.face(card)

    def cards(self, cards: Iterable[str | None], manilhas: list[str]) -> Text:
        return Text("  ").join(self.card(card, manilhas) if card else Text("??") for card in cards)

    def order(self) -> Text:
        """The whole deck, strongest first. A rank whose four cards tie is written once."""
        deck = VARIANTS[self.state["room"]["variant"]].deck
        strongest_first = sorted(deck, key=lambda card: -strength(self.state, card))
        groups = [list(cards) for _, cards in groupby(strongest_first, lambda card: strength(self.state, card))]
        return Text(" > ").join(
            Text(cards[0][:-1]) if len(cards) > 2 else Text(" = ").join(map(self.face, cards)) for cards in groups
        )

    def seat(self, seat: int) -> Text:
        names = [self._name(each) for each in range(len(self.state["room"]["seats"]))]
        name = Text(names[seat], OURS if seat % 2 == self.team else THEIRS)
        if seat == self.you or self.state["room"]["seats"][seat] is None:
            return name
        if names.count(names[seat]) > 1:
            name.append(f" {seat}")
        return self.words("partner", OURS, name=name) if seat % 2 == self.team else name

    def _name(self, seat: int) -> str:
        sitter = self.state["room"]["seats"][seat]
        if seat == self.you or sitter is None:
            return self.words("you" if seat == self.you else "free_seat").plain
        return self.words("duck").plain if sitter["bot"] and sitter["name"] == "Duck" else printable(sitter["name"])

    def speech(self, seat: int, what: Text) -> Text:
        return Text.assemble("  ", self.seat(seat), ": ", what)

    def call(self, kind: str, value: int | None) -> str:
        """What is shouted: truco, a raise by its value, or an envido."""
        if kind != "raise":
            return printable(kind.replace("_", " "))
        return (_ARGENTINE_RAISES if self.argentine else _BRAZILIAN_RAISES)[value or 0]

    def cry(self, event: Event) -> Text:
        """What a seat says as it does anything but play a card."""
        kind = event["type"]
        if kind == "decide":
            return self.words("cry.play" if event.get("play") else "cry.fold")
        if kind in _ARGENTINE_CRIES:
            return Text(_ARGENTINE_CRIES[kind]) if self.argentine else self.words(f"cry.{kind}")
        call = self.call(kind, event.get("value")).upper()
        return Text(f"¡{call}!", "bold yellow") if self.argentine else self.words("shout", "bold yellow", call=call)

    def verdict(self, what: str, team: int, **parts: object) -> Text:
        """Tells who took a round, an envido, a hand or the match."""
        side, colour = ("us", OURS) if team == self.team else ("them", THEIRS)
        return self.words(f"{what}_{side}", f"bold {colour}", **parts)

    def score(self, score: list[int]) -> dict[str, int]:
        return {"us": score[self.team], "them": score[1 - self.team]}
