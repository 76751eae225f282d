"""The hand record: one hand with every card, and the refereeing of it."""

from collections.abc import Iterator
from typing import Any, NotRequired

import msgspec
from typing_extensions import TypedDict

from .actions import EVERY_ACTION, Action
from .catalog import VARIANTS, game_for
from .duels import DUELS
from .errors import BadRecord, IllegalAction, ImpossibleSetup, RuleError
from .game import Game
from .options import HouseRules
from .setup import checked_deal, checked_leader, checked_score
from .state import Hand, Match
from .views import EnvidoResult, FlorResult, HandResult

_TYPES = dict.fromkeys(action["type"] for action in EVERY_ACTION)
_BARE: dict[str, Action] = {action["type"]: action for action in EVERY_ACTION if len(action) == 1}
_LONGEST_CAUSE = 200


class RecordedAction(TypedDict):
    """An action that names its seat, and its card in place of the slot."""

    seat: int
    type: str
    card: NotRequired[str | None]
    play: NotRequired[bool | None]


class RecordedResult(TypedDict):
    rounds: list[int | None]
    winner: int | None
    points: int
    envido: NotRequired[EnvidoResult | None]
    flor: NotRequired[FlorResult | None]


class Record(TypedDict):
    variant: str
    target: NotRequired[int | None]
    rules: NotRequired[HouseRules | None]
    score: list[int]
    leader: int
    duel: NotRequired[int | None]
    vira: NotRequired[str | None]
    hands: list[list[str]]
    actions: list[RecordedAction]
    result: NotRequired[RecordedResult | None]


def checked_record(value: object) -> Record:
    """The record in a decoded JSON value, without the fields that it does not know. Raises `BadRecord`."""
    try:
        return msgspec.convert(value, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause = str(error)[:_LONGEST_CAUSE].replace("`$.", "`").replace(" - at ", " at ")
        raise BadRecord(f"not a hand record: {cause[0].lower()}{cause[1:]}") from None


def referee(record: Record) -> RecordedResult:
    """Plays the record and returns its true result. Raises a `RuleError` unless it is one whole legal hand."""
    return recorded_result(played(record))


def played(record: Record) -> HandResult:
    """Plays the record. Raises a `RuleError` unless it is one whole legal hand."""
    game, match = _opening(record)
    for number, recorded in enumerate(record["actions"], 1):
        try:
            if match.hand is None:
                raise IllegalAction("the hand is already over")
            match = game.apply(match, recorded["seat"], _action(match.hand, recorded))
        except RuleError as error:
            raise type(error)(f"action {number}: {error}") from None
    if match.last_hand is None:
        seats = " or ".join(map(str, game.waiting_for(match)))
        raise BadRecord(f"the actions stop before the hand is over: the table is waiting for seat {seats}")
    return match.last_hand


def recorded_result(hand: HandResult) -> RecordedResult:
    """The part of a finished hand that a record states."""
    result: RecordedResult = {"rounds": hand["rounds"], "winner": hand["winner"], "points": hand["points"]}
    if "envido" in hand:
        result["envido"] = hand["envido"]
    if "flor" in hand:
        result["flor"] = hand["flor"]
    return result


def recorded_rules(game: Game) -> dict[str, Any]:
    """The house rules that a record must state: those that differ from the defaults. The target has its own field."""
    options = VARIANTS[game.variant.name].options
    chosen = {name: (getattr(game.rules, name), values[0]) for name, values in options.items()}
    rules = {name: value for name, (value, default) in chosen.items() if value != default and name != "target"}
    return {name: [*value] if isinstance(value, tuple) else value for name, value in rules.items()}


def differences(stated: RecordedResult, true: RecordedResult) -> Iterator[str]:
    """Each field that a record states wrongly."""
    for field, value in stated.items():
        if value != true.get(field):
            yield f"{field} is {_json(true.get(field))}, not {_json(value)}"


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()[:_LONGEST_CAUSE]


def _card(text: str) -> str:
    """In the deck's own spelling: `qD` is `Qd`."""
    return text.strip().capitalize()


def _opening(record: Record) -> tuple[Game, Match]:
    rules, target, vira = record.get("rules") or HouseRules(), record.get("target"), record.get("vira")
    if target is not None:
        if rules.target not in (None, target):
            raise ImpossibleSetup("target and rules.target disagree")
        rules = msgspec.structs.replace(rules, target=target)
    game = game_for(record["variant"].strip().lower(), len(record["hands"]), rules)
    hands = [[_card(card) for card in cards] for cards in record["hands"]]
    deal = checked_deal(game, hands, _card(vira) if vira else None)
    leader, score, duel = (
        checked_leader(game, record["leader"]),
        checked_score(game, record["score"]),
        record.get("duel"),
    )
    if duel is None:
        hand = game.engine.open(1, leader, score, deal)
    elif game.rules.pica_pica and duel in range(DUELS):
        hand = game.engine.open_duel(1, leader, score, deal, duel)
    else:
        raise ImpossibleSetup(f"a duel is from 0 to {DUELS - 1}, and needs the house rule pica_pica")
    return game, Match(score, hand)  # pragma: no mutate (play reads the hand's own score)


def _action(hand: Hand, recorded: RecordedAction) -> Action:
    seat, kind = recorded["seat"], recorded["type"].strip().lower()
    if not 0 <= seat < len(hand.held):
        raise BadRecord(f"a seat is from 0 to {len(hand.held) - 1}")
    if kind in _BARE:
        return _BARE[kind]
    if kind == "decide":
        play = recorded.get("play")
        if play is None:
            raise BadRecord("decide needs the field play, true or false")
        return {"type": "decide", "play": play}
    if kind not in ("play", "play_face_down"):
        raise BadRecord(f"{kind[:20]!a} is not an action: the types are {', '.join(_TYPES)}")
    card = _card(recorded.get("card") or "")
    if not card:
        raise BadRecord(f"{kind} needs the field card: a record names the card, not the slot")
    if card not in hand.held[seat]:
        raise IllegalAction(f"seat {seat} does not hold {card[:12]!a}: it holds {list(filter(None, hand.held[seat]))}")
    return {"type": "play" if kind == "play" else "play_face_down", "slot": hand.held[seat].index(card)}
