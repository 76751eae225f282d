"""Hands that other engines refereed, played over real sockets. `pato replay` is tested on all of them."""

import json
import re
import subprocess
import sys

import pytest

from app.rules.catalog import VARIANTS
from tests.secrecy.wire import practice_table

pytestmark = pytest.mark.slow
SAMPLE = 12
"""From each variant."""


def cards_named(variant, hand):
    """The manilhas are left out: naming them says nothing of who holds them."""
    return set(re.findall(r'"(\w+)"', json.dumps(hand | {"manilhas": []}))) & set(VARIANTS[variant].deck)


def test_pato_replay_agrees_with_every_uruguayan_hand(refereed_hands):
    file = refereed_hands / "uruguayan/uruguayo.jsonl"
    run = subprocess.run([sys.executable, "-m", "app.cli", "replay", file], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "900 records: 900 with the right result\n", "")


@pytest.mark.parametrize("variant", ["paulista", "mineiro", "simplificado", "argentino", "uruguayo"])
async def test_a_refereed_hand_gives_its_result_to_every_socket(http, refereed_hands, variant):
    (file,) = refereed_hands.rglob(f"{variant}.jsonl")
    lines = file.read_text().splitlines()
    assert len(lines) >= SAMPLE
    for record in map(json.loads, lines[:: len(lines) // SAMPLE]):
        hands, shown = record["hands"], {record["vira"]}
        deals, rules = [{"hands": hands, "vira": record["vira"]}], {"target": record.get("target")}
        async with practice_table(http, variant, rules, record["score"], record["leader"], deals) as table:
            for action in record["actions"]:
                assert cards_named(variant, table.sockets[None].state["hand"]) <= shown
                seat, card = action.pop("seat"), action.pop("card", None)
                if card:
                    action["slot"] = hands[seat].index(card)
                assert action in table.sockets[seat].state["legal"]
                await table.act(seat, action)
                if action["type"] == "play":
                    shown.add(card)
            for socket in table.sockets.values():
                assert {field: socket.state["last_hand"][field] for field in record["result"]} == record["result"]
