"""Holds the archive, and what the webhook's receiver got, against what the clients saw."""

import asyncio
import json
from collections import Counter
from dataclasses import dataclass, field
from time import monotonic

from tests.archive.receiver import Receiver
from tests.chaos.harness.crowd import Crowd
from tests.chaos.harness.diary import Diary, Json
from tests.chaos.harness.judge import Finding, Findings
from tests.chaos.harness.phone import Phone

KEY = "an-api-key-for-the-chaos-run-0123456789"
PATIENCE = 150.0
"""Seconds for the last webhooks, which may be waiting out a back-off or a dead node's lease."""


@dataclass
class Aftermath:
    feed: list[Json] = field(default_factory=list)
    dealt: dict[tuple[str, int, int], list[str] | None] = field(default_factory=dict)
    """By match id, seat and hand number, as that seat's token read it."""
    webhooks: list[tuple[str, Json]] = field(default_factory=list)
    forged: list[str] = field(default_factory=list)


async def gather(crowd: Crowd, phones: list[Phone], receiver: Receiver) -> Aftermath:
    """Reading would hurry the queue along, so the webhooks must first come by themselves."""

    async def get(path: str, token: str) -> Json:
        return json.loads(await crowd.node().request("GET", path, token=token))

    diaries = {phone.diary.room_id: phone.diary for phone in phones}.values()
    expected, stop_at = sum(hand["number"] == 1 for diary in diaries for hand in diary.history), monotonic() + PATIENCE
    while len(dict(receiver.taken)) < expected and monotonic() < stop_at:
        await asyncio.sleep(0.1)
    found, after = Aftermath(webhooks=[*receiver.taken], forged=[name for name, _ in receiver.forged]), ""
    while after is not None:
        page = await get(f"/v1/matches?after={after}", KEY)
        found.feed, after = found.feed + page["matches"], page["next"]
    for phone in phones:
        for match in found.feed:
            if match["room"] == phone.diary.room_id and phone.token and phone.seat is not None:
                for hand in (await get(f"/v1/matches/{match['id']}", phone.token))["hands"]:
                    found.dealt[match["id"], phone.seat, hand["number"]] = hand.get("dealt")
    return found


def judge_archive(diaries: list[Diary], aftermath: Aftermath) -> list[Finding]:
    findings = [Finding("surprise", "the receiver", f"{name} had a wrong signature") for name in aftermath.forged]
    for diary in diaries:
        matches = [match for match in aftermath.feed if match["room"] == diary.room_id]
        webhooks = [(name, body) for name, body in aftermath.webhooks if body["data"]["room"] == diary.room_id]
        found = [*_against_diary(diary, matches, aftermath), *_against_feed(webhooks, matches)]
        findings += [Finding(kind, diary.room_id, detail) for kind, detail in dict.fromkeys(found)]
    return findings


def _against_diary(diary: Diary, matches: list[Json], aftermath: Aftermath) -> Findings:
    by_id = {match["id"]: match for match in matches}
    for match_id, times in Counter(match["id"] for match in matches).items():
        if times > 1:
            yield "doubled", f"match {match_id} is in the feed {times} times"
    for match_id, result in diary.results.items():
        if match_id not in by_id:
            yield "lost", f"match {match_id} was seen to end, and is not in the feed"
        elif {name: by_id[match_id][name] for name in result} != result:
            yield "disagreed", f"match {match_id} was recorded with another result than was shown"
    if [hand for match in matches for hand in match["hands"]] != diary.history:
        yield "disagreed", "the recorded matches' hands, in the feed's order, are not the table's history"
    for (match_id, seat, number), cards in diary.dealt.items():
        if aftermath.dealt.get((match_id, seat, number)) != cards:
            yield "disagreed", f"match {match_id} does not give seat {seat} the cards that it held"


def _against_feed(webhooks: list[tuple[str, Json]], matches: list[Json]) -> Findings:
    by_id, names = {match["id"]: match for match in matches}, {}
    for name, body in webhooks:
        match_id = body["data"]["id"]
        if names.setdefault(match_id, name) != name:
            yield "disagreed", f"match {match_id} was sent under two webhook ids"
        if body["data"] != by_id.get(match_id):
            yield "disagreed", f"the webhook of match {match_id} is not what the feed has"
    for match_id in by_id.keys() - names.keys():
        yield "lost", f"no webhook came for match {match_id}"
