"""Holds a table's diary against the protocol's promises."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from tests.chaos.harness.diary import Act, Diary, Json, digest

Kind = Literal["unfinished", "lost", "doubled", "went back", "disagreed", "surprise", "missed play"]


class Finding(NamedTuple):
    kind: Kind
    where: str
    detail: str


Findings = Iterator[tuple[Kind, str]]


def judge(diary: Diary) -> list[Finding]:
    found = [*_order(diary), *_agreement(diary), *_acks(diary)]
    found += [("surprise", surprise) for surprise in diary.surprises]
    if diary.finished:
        found += _against_history(diary)
    else:
        found.append(("unfinished", f"the match stopped at turn {diary.turn}"))
    return [Finding(kind, diary.room_id, detail) for kind, detail in dict.fromkeys(found)]


def _order(diary: Diary) -> Findings:
    for seat, views in diary.views.items():
        for before, after in pairwise(views):
            if after.seq < before.seq or after.turn < before.turn:
                yield (
                    "went back",
                    f"seat {seat} saw seq {before.seq}, turn {before.turn} and then seq {after.seq}, turn {after.turn}",
                )
        for view in views:
            seq, turn = view.floor
            if view.seq < seq or view.turn < turn:
                yield "lost", f"seq {seq}, turn {turn} had been told; a later hello got {view.seq}, {view.turn}"


def _agreement(diary: Diary) -> Findings:
    tables: dict[int, int] = {}
    games: dict[int, int] = {}
    for seat, views in diary.views.items():
        hands: dict[int, int] = {}
        may_defer: dict[int, bool] = {}
        for view in views:
            if tables.setdefault(view.seq, view.table) != view.table:
                yield "disagreed", f"two different tables were shown as seq {view.seq}"
            if games.setdefault(view.turn, view.game) != view.game:
                yield "disagreed", f"two different games were shown as turn {view.turn}"
            if hands.setdefault(view.turn, view.private) != view.private:
                yield "disagreed", f"seat {seat} was shown different cards or choices at turn {view.turn}"
            if may_defer.setdefault(view.seq, view.may_defer) != view.may_defer:
                yield "disagreed", f"seat {seat} both might and might not defer at seq {view.seq}"


def _acks(diary: Diary) -> Findings:
    answers: dict[int, str] = {}
    for act_id, act in diary.acts.items():
        if len(set(act.acks)) > 1:
            yield "doubled", f"act {act_id} was acknowledged as each of seqs {sorted(set(act.acks))}"
        if act.acks and not act.proper:
            yield "surprise", f"act {act_id} was not legal, and was acknowledged"
        if act.acks and answers.setdefault(act.turn, act_id) != act_id:
            yield "lost", f"acts {answers[act.turn]} and {act_id} were both acknowledged for turn {act.turn}"


def _ledger(history: list[Json]) -> tuple[dict[int, Json], dict[int, int], int]:
    """By turn, the event that answered it and a digest of its hand's events before that; and the last turn.

    A match's start and each action move `turn` on by one, and nothing else does.
    """
    answers, shown, turn = {}, {}, 0
    for hand in history:
        turn += hand["number"] == 1
        for index, event in enumerate(hand["events"]):
            answers[turn], shown[turn] = event, digest(hand["events"][:index])
            turn += 1
    return answers, shown, turn


def _against_history(diary: Diary) -> Findings:
    answers, shown, last_turn = _ledger(diary.history)
    if last_turn != diary.turn:
        kind: Kind = "doubled" if last_turn > diary.turn else "lost"
        yield kind, f"the history holds {last_turn} turns, and the table went through {diary.turn}"
        return
    started, latest = sum(hand["number"] == 1 for hand in diary.history), diary.latest
    if latest and latest.matches != started:
        yield "unfinished", f"{started} matches started, and the tally counts {latest.matches}"
    acknowledged = {act.turn for act in diary.acts.values() if act.acks}
    for act_id, act in diary.acts.items():
        if act.acks and not _is(act, answers.get(act.turn)):
            yield "lost", f"act {act_id} was acknowledged for turn {act.turn}, and the history has another there"
    # Clients send each act again until it is answered, so an action of theirs with no ack is one too many.
    for turn, event in answers.items():
        if event["seat"] in diary.people and not event.get("auto") and turn not in acknowledged:
            yield "doubled", f"seat {event['seat']} acted at turn {turn}, and no act for that turn was acknowledged"
    for views in diary.views.values():
        for view in views:
            if view.status == "playing" and shown.get(view.turn) != view.events:
                yield "lost", f"the events shown at turn {view.turn} are not those in the history"


def _is(act: Act, event: Json | None) -> bool:
    if event is None or event.get("auto") or (event["seat"], event["type"]) != (act.seat, act.action["type"]):
        return False
    same_card = event["type"] != "play" or act.card in (None, event["card"])
    return same_card and event.get("play") == act.action.get("play")
