"""Turns each state into lines that say what has happened since the last one, even if states were missed."""

from collections.abc import Iterator

from rich.rule import Rule
from rich.text import Text

from ...rules.views import EnvidoResult, Event, FlorResult, HandResult, HandView, Saying
from .labels import Labels

Line = Text | Rule
SideBet = tuple[str, list[Saying], EnvidoResult | FlorResult | None]
"""A hand has an envido or a flor, never both: which, the counts that were said, and who scored."""
_PLAYS = ("play", "play_face_down")


class Story:
    def __init__(self) -> None:
        self._seats = ""
        self._hand = 0
        """The number of the hand being told; 0 between matches."""
        self._events = 0
        """How many of its events are told."""
        self._before: Labels | None = None

    def news(self, labels: Labels) -> Iterator[Line]:
        state, before, self._before = labels.state, self._before, labels
        hand, last, match_id = state["hand"], state["last_hand"], state["room"].get("match_id")
        same_match = before is not None and before.state["room"].get("match_id") == match_id
        if not same_match or (hand and (hand["number"], len(hand["events"])) < (self._hand, self._events)):
            self._hand = 0  # Another match began, perhaps while the connection was down, or the store went back.
        if before and last and 0 < self._hand <= last["number"]:
            # Under the names of those who played it: seats change hands as a hand ends.
            if last["number"] == self._hand:
                yield from self._moves(before, last, _settled_bet(last))
            else:
                yield labels.words("missed", "bold", number=last["number"])
            yield from _ending(before, last)
        if state["room"]["status"] == "finished" and (self._hand or not same_match):
            self._hand = 0
            yield from _result(labels.as_dealt())
        yield from self._seating(labels)
        if hand:
            if hand["number"] != self._hand:
                self._hand, self._events = hand["number"], 0
                yield from _opening(labels, hand)
            yield from self._moves(labels, hand, _running_bet(hand))

    def _seating(self, labels: Labels) -> Iterator[Line]:
        players = labels.state["room"]["players"]
        seats = [((labels.you or 0) + step) % players for step in range(players)]
        us, them = (Text(" + ").join(map(labels.seat, seats[side::2])) for side in (0, 1))
        line = labels.words("seats", us=us, them=them)
        if line.plain != self._seats:
            self._seats = line.plain
            yield line

    def _moves(self, labels: Labels, hand: HandView | HandResult, bet: SideBet) -> Iterator[Line]:
        events, players, (name, said, result) = hand["events"], labels.state["room"]["players"], bet
        for index in range(self._events, len(events)):
            event = events[index]
            if event["type"] in _PLAYS:
                move = labels.card(event.get("card"), hand["manilhas"])
            else:
                move = labels.cry(event, plain_flor=event.get("bet") == "flor" and events[index - 1]["type"] == "flor")
            if event.get("auto"):
                move = Text.assemble(move, " ", labels.words("late" if event.get("late") else "auto", "dim"))
            yield labels.speech(event["seat"], move)
            if result and _is_of_a_side_bet(event) and not any(map(_is_of_a_side_bet, events[index + 1 :])):
                yield from _counts(labels, said)
                yield labels.verdict(name, result["winner"], points=result["points"])
            number, rest = divmod(sum(each["type"] in _PLAYS for each in events[: index + 1]), players)
            if event["type"] in _PLAYS and not rest:
                yield _round(labels, hand["rounds"][:number])
        self._events = len(events)


def _is_of_a_side_bet(event: Event) -> bool:
    return "bet" in event or event["type"] == "flor"


def _running_bet(hand: HandView) -> SideBet:
    flor = hand.get("flor")
    bet = flor or hand.get("envido")
    return "flor" if flor else "envido", bet["said"] if bet else [], bet["result"] if bet else None


def _settled_bet(last: HandResult) -> SideBet:
    flor, showdown = last.get("flor"), last.get("flor_showdown") or last.get("showdown")
    return "flor" if flor else "envido", showdown["said"] if showdown else [], flor or last.get("envido")


def _opening(labels: Labels, hand: HandView) -> Iterator[Line]:
    words, state, match = labels.words, labels.state, labels.state["match"]
    assert match
    yield Text()
    title = words("new_hand", "bold", number=hand["number"], target=match["target"], score=labels.score(match["score"]))
    # A rule would cut a watcher's title short, as it names both teams.
    yield title if labels.you is None else Rule(title, align="left", style="dim")
    if hand["kind"] != "normal":
        yield words(hand["kind"], "bold yellow", score=labels.game.variant.final_at)
    if hand["vira"]:
        yield labels.vira(hand["vira"])
    if hand["manilhas"]:
        trumps = labels.cards(reversed(hand["manilhas"]), hand["manilhas"])
        yield words("piezas" if labels.spanish else "manilhas", cards=trumps)
    if state["cards"] and not state["legal"]:
        yield words("your_cards", cards=labels.cards([held["card"] for held in state["cards"]], hand["manilhas"]))
    yield words("leader", name=labels.seat(hand["leader"]))


def _round(labels: Labels, rounds: list[int | None]) -> Text:
    if rounds[-1] is not None:
        return labels.verdict("round", rounds[-1], number=len(rounds))
    line = labels.words("round.tie", "bold", number=len(rounds))
    return line + " " + labels.words("next_decides") if rounds in ([None], [None, None]) else line


def _counts(labels: Labels, said: list[Saying]) -> Iterator[Line]:
    says, best = labels.dialect.says, None
    for saying in said:
        count = saying["count"]
        if count is None:
            text = says["lower"]
        else:
            text = f"{count:d}" if best is None else f"{count:d} {says['equal' if count == best else 'higher']}"
            best = count
        yield labels.speech(saying["seat"], Text(text))


def _ending(labels: Labels, last: HandResult) -> Iterator[Line]:
    envido, flor = last.get("showdown"), last.get("flor_showdown")
    for shown in [envido] if envido else flor["shown"] if flor else []:
        yield labels.speech(shown["seat"], labels.words("shows", cards=labels.cards(shown["cards"], last["manilhas"])))
    if last["winner"] is not None:
        line = labels.verdict("hand", last["winner"], points=last["points"])
        uncalled = all(event["type"] != "truco" for event in last["events"])
        extra = labels.spanish and last["ending"] == "concede" and uncalled and last["points"] > labels.game.ladder[0]
        yield line + " " + labels.words("mazo_point") if extra else line
    elif last["ending"] == "void":
        yield labels.words("hand.void", "bold")


def _result(labels: Labels) -> Iterator[Line]:
    match, ending = labels.state["match"], labels.state["room"].get("ending")
    assert match
    yield Text()
    if (winner := match["winner"]) is None:
        yield labels.words("abandoned", "bold")
    elif ending == "walkover":
        yield labels.verdict("walkover", winner)
    else:
        yield labels.verdict("match", winner, high=match["score"][winner], low=match["score"][1 - winner])
