"""A question as the player sees it: where the hand stands, and the numbered choices."""

from collections.abc import Iterator

from rich.text import Text

from ...bots.reading import open_envido
from ...rules.actions import Action
from ...rules.argentine.envido import CALLS
from ...rules.views import HandView
from .labels import Labels

_ARGENTINE_ANSWERS = {"accept": "quiero", "fold": "no_quiero"}


def menu(labels: Labels, first: int) -> Iterator[Text]:
    """The entries of `legal`, in order, numbered from `first`."""
    words, state, hand = labels.words, labels.state, labels.state["hand"]
    assert hand
    yield Text()
    yield Text(" · ").join(_standing(labels, hand))
    partners = [state["partner_cards"], *(partner["cards"] for partner in state.get("team_cards", ()))]
    for key, held in (("your_cards", state["cards"]), *(("partner_cards", cards) for cards in partners)):
        if held:
            yield words(key, cards=labels.cards([each["card"] for each in held], hand["manilhas"]))
    if open_envido(hand) or {"type": "falta_envido"} in state["legal"]:
        yield words("count", count=state.get("envido_count"))
    yield from _waiting_call(labels, hand)
    for number, action in enumerate(state["legal"], first):
        yield Text.assemble((f"{number:>3}", "bold cyan"), "  ", _choice(labels, hand, action))


def _standing(labels: Labels, hand: HandView) -> Iterator[Text]:
    words, time_left = labels.words, labels.state["time_left_ms"]
    if not hand["decision"]:
        yield words("worth", value=hand["value"])
    if hand["vira"]:
        yield words("vira", card=labels.face(hand["vira"]))
    if hand["rounds"]:
        sides = ("tie" if team is None else "us" if team == labels.team else "them" for team in hand["rounds"])
        yield words("rounds", rounds=Text(", ").join(map(words, sides)))
    for play in hand["table"]:
        if play["seat"] == hand["winning"]:
            key = "ours_winning" if play["seat"] % 2 == labels.team else "winning"
            yield words(key, card=labels.card(play["card"], hand["manilhas"]), name=labels.seat(play["seat"]))
    if time_left is not None:
        yield words("seconds", seconds=round(time_left / 1000))


def _waiting_call(labels: Labels, hand: HandView) -> Iterator[Text]:
    """Says which call the answers are for: after an envido, a truco made some lines ago may still be waiting."""
    envido, call = open_envido(hand), hand["call"]
    if envido:
        seat, name = envido["chain"][-1]["seat"], labels.call(envido["chain"][-1]["type"], None)
    elif call:
        raised = any(event["type"] == "raise" for event in hand["events"])
        seat, name = call["seat"], labels.call("raise" if raised else "truco", call["value"])
    else:
        return
    yield labels.words("called", "bold", name=labels.seat(seat), call=name)


def _choice(labels: Labels, hand: HandView, action: Action) -> Text:
    words, envido, call, decision = labels.words, open_envido(hand), hand["call"], hand["decision"]
    if action["type"] == "play" or action["type"] == "play_face_down":
        card = next(held["card"] for held in labels.state["cards"] if held["slot"] == action["slot"])
        if card is None:
            return words("choice.play_blind", number=action["slot"] + 1)
        return words(f"choice.{action['type']}", card=labels.card(card, hand["manilhas"]))
    if action["type"] == "decide":
        assert decision
        if action["play"]:
            return words("choice.play_final", value=decision["play"])
        return words("choice.fold_final", value=decision["fold"])
    if action["type"] == "concede":
        return words("choice.concede", value=hand["concede_value"])
    if action["type"] == "accept" or action["type"] == "fold":
        if envido:
            value = envido[action["type"]]
        else:
            value = call["value"] if call and action["type"] == "accept" else hand["value"]
        answer = _ARGENTINE_ANSWERS[action["type"]] if labels.argentine else action["type"]
        return words(f"choice.{answer}", value=value)
    value = _asked_for(hand, action)
    return words("choice.call", call=labels.call(action["type"], value), value=value)


def _asked_for(hand: HandView, action: Action) -> int:
    kind, envido = action["type"], hand.get("envido")
    if kind not in CALLS:
        return hand["next_value"] or 0
    return (envido["raises"] if envido else hand["envido_openings"])[kind]
