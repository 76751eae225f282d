"""Turns each state into lines that say what has happened since the last one, even if states were missed."""

from collections.abc import Iterator

from rich.rule import Rule
from rich.text import Text

from ...rules.catalog import VARIANTS
from ...rules.views import EnvidoResult, HandResult, HandView, Saying
from .labels import Labels

Line = Text | Rule
_PLAYS = ("play", "play_face_down")


class Story:
    def __init__(self) -> None:
        self._seats = ""
        self._hand = 0
        """The number of the hand being told; 0 between matches."""
        self._events = 0
        """How many of its events are told."""

    def news(self, labels: Labels) -> Iterator[Line]:
        state = labels.state
        hand, last, match = state["hand"], state["last_hand"], state["match"]
        yield from self._seating(labels)
        if hand and (hand["number"], len(hand["events"])) < (self._hand, self._events):
            self._hand = 0  # A rematch began while the connection was down, or the store went back.
        if last and 0 < self._hand <= last["number"]:
            if last["number"] == self._hand:
                showdown = last.get("showdown")
                yield from self._moves(labels, last, showdown["said"] if showdown else [], last.get("envido"))
            yield from _ending(labels, last)
        if hand:
            if hand["number"] != self._hand:
                self._hand, self._events = hand["number"], 0
                yield from _opening(labels, hand)
            envido = hand.get("envido")
            yield from self._moves(labels, hand, envido["said"] if envido else [], envido["result"] if envido else None)
        elif self._hand:
            self._hand = 0
            if match and match["winner"] is not None:
                yield Text()
                yield labels.verdict("match", match["winner"], **labels.score(match["score"]))

    def _seating(self, labels: Labels) -> Iterator[Line]:
        players = labels.state["room"]["players"]
        seats = [(labels.you + step) % players for step in range(players)]
        us, them = (Text(" + ").join(map(labels.seat, seats[side::2])) for side in (0, 1))
        line = labels.words("seats", us=us, them=them)
        if line.plain != self._seats:
            self._seats = line.plain
            yield line

    def _moves(
        self, labels: Labels, hand: HandView | HandResult, said: list[Saying], envido: EnvidoResult | None
    ) -> Iterator[Line]:
        events, players = hand["events"], labels.state["room"]["players"]
        for index in range(self._events, len(events)):
            event = events[index]
            auto = Text(" ") + labels.words("auto", "dim") if event.get("auto") else Text()
            move = labels.card(event.get("card"), hand["manilhas"]) if event["type"] in _PLAYS else labels.cry(event)
            yield labels.speech(event["seat"], move + auto)
            if event.get("bet") and envido:
                yield from _counts(labels, said)
                yield labels.verdict("envido", envido["winner"], points=envido["points"])
            number, rest = divmod(sum(each["type"] in _PLAYS for each in events[: index + 1]), players)
            if event["type"] in _PLAYS and not rest:
                team = hand["rounds"][number - 1]
                tie = labels.words("round_tie", "bold", number=number)
                yield tie if team is None else labels.verdict("round", team, number=number)
        self._events = len(events)


def _opening(labels: Labels, hand: HandView) -> Iterator[Line]:
    words, state, match = labels.words, labels.state, labels.state["match"]
    assert match
    yield Text()
    title = words("hand", "bold", number=hand["number"], target=match["target"], **labels.score(match["score"]))
    yield Rule(title, align="left", style="dim")
    if hand["kind"] != "normal":
        yield words(hand["kind"], "bold yellow", score=VARIANTS[state["room"]["variant"]].final_at)
    if hand["vira"]:
        yield words("vira", card=labels.face(hand["vira"]))
    if hand["manilhas"]:
        yield words("manilhas", cards=labels.cards(reversed(hand["manilhas"]), hand["manilhas"]))
    if not state["legal"]:
        yield words("your_cards", cards=labels.cards([held["card"] for held in state["cards"]], hand["manilhas"]))
    yield words("leader", name=labels.seat(hand["leader"]))


def _counts(labels: Labels, said: list[Saying]) -> Iterator[Line]:
    for index, saying in enumerate(said):
        count = saying["count"]
        words = "Son buenas" if count is None else f"{count:d} son mejores" if index else f"{count:d}"
        yield labels.speech(saying["seat"], Text(words))


def _ending(labels: Labels, last: HandResult) -> Iterator[Line]:
    if showdown := last.get("showdown"):
        yield labels.speech(showdown["seat"], labels.words("shows", cards=labels.cards(showdown["cards"], [])))
    if last["winner"] is not None:
        yield labels.verdict("hand", last["winner"], points=last["points"])
    elif last["ending"] == "void":
        yield labels.words("hand_void", "bold")
