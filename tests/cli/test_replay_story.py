"""`pato replay --story`."""

import asyncio
import json

import pytest
import typer

import pato
from app.arena.alone import play_alone
from app.arena.plan import Entrant, Fixture, Plan
from app.cli.commands.replay import replay
from app.client.requests import request
from app.rules.catalog import VARIANTS
from app.rules.records import checked_record, played
from tests.library.tables import chosen_table

FLORES = {
    "variant": "uruguayo",
    "score": [0, 0],
    "leader": 0,
    "vira": "4o",
    "hands": [["12o", "7e", "6e"], ["1b", "2b", "3b"]],
    "actions": [
        {"seat": seat, "type": kind} for seat, kind in ((0, "flor"), (1, "flor"), (1, "accept"), (0, "concede"))
    ],
    "bots": ["\x1b[2Ja.py", "duck"],
    "match": 3,
    "hand": 1,
}


@pytest.fixture
def told(tmp_path, capsys):
    def told(source, **options):
        if not str(source).startswith("http"):
            (tmp_path / "file").write_text(source if isinstance(source, str) else json.dumps(source, indent=2))
            source = tmp_path / "file"
        with pytest.raises(typer.Exit) as ending:
            replay([str(source)], story=True, **options)
        return ending.value.exit_code, *capsys.readouterr()

    return told


def test_record_is_told_with_its_bots_cards_and_counts(told):
    status, out, _ = told(FLORES)
    assert status == 0
    assert out.replace("\ufffd[2J", "").split("\n  ") == [
        "Match 3, hand 1 of uruguayo, at 0 to 0",
        "Muestra: 4 of coins",
        "Piezas: 2 of coins (pieza 2)  12 of coins (pieza 4)  5 of coins (pieza 5)  11 of coins (perico)  "
        "10 of coins (perica)",
        "Cards of a.py (seat 0): 12 of coins (pieza 4)  7 of swords (siete bravo)  6 of swords",
        "Cards of duck (seat 1): 1 of clubs (ancho)  2 of clubs  3 of clubs",
        "First to play: a.py (seat 0)",
        "  a.py (seat 0): ¡FLOR!",
        "  duck (seat 1): ¡FLOR!",
        "  duck (seat 1): ¡Con flor quiero!",
        "  a.py (seat 0): 42",
        "  duck (seat 1): Son buenas",
        "The flor goes to team 0: +4.",
        "  a.py (seat 0): Me voy al mazo",
        "  a.py (seat 0): shows 12 of coins (pieza 4)  6 of swords  7 of swords (siete bravo)",
        "The hand goes to team 1: +1.",
        "The score is 4 to 1.\n\n",
    ]


@pytest.mark.parametrize("variant", VARIANTS)
def test_story_of_a_match_tells_every_round_and_every_side_bet(told, variant):
    plan = Plan((Entrant("a", "random"), Entrant("b", "steady")), variant, 6)
    lines = play_alone(plan, Fixture(0, 1, 0)).records.decode()
    results = [json.loads(line)["result"] for line in lines.splitlines()]
    status, out, _ = told(lines)
    assert status == 0
    assert out.count("  Round ") + out.count("  Vaza ") == sum(len(result["rounds"]) for result in results)
    for bet in ("envido", "flor"):
        assert out.count(f"The {bet} goes to ") == sum(bool(result.get(bet)) for result in results)
    assert told(lines, hand=2)[1] == out.split("\n\n")[1] + "\n\n"
    assert told(lines, match=2)[0] == 2


async def test_history_and_archived_match_are_told_from_a_file_or_a_link(server, told):
    table = await chosen_table(server, score=(9, 9))
    await table.add_bot("steady", seat=1)
    seat = await table.sit("Ana")
    last = await seat.play(pato.house_bot("steady"))
    history = await request(server.url, "GET", f"/v1/rooms/{table.id}/history")
    status, story, _ = told(history)
    assert status == 0
    assert "Ana (seat 0): Q♣ (zap)\n" in story
    assert story.endswith("The score is {} to {}.\n\n".format(*last["match"]["score"]))
    assert "Cards of " not in story
    assert told(history["hands"])[1].count("Round ") == story.count("Round ") > 0
    for link in (table.invite_url, f"{server.url}/m/{last['room']['match_id']}"):
        assert await asyncio.to_thread(told, link) == (0, story, "")
    own = await request(server.url, "GET", f"/v1/matches/{last['room']['match_id']}", token=seat.token)
    assert "Cards of your seat: Q♣ (zap)  " in told(own)[1]
    status, _, error = await asyncio.to_thread(told, f"{server.url}/t/22222222#seat=secret")
    assert status == 2 and "room_not_found" in error and "secret" not in error


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ({"hands": []}, "no hand has finished"),
        ({"hands": [{"number": 1}]}, "missing required field"),
        (played(checked_record(FLORES)) | {"vira": "4x"}, "that no table of Truco has"),
        ({"hands": 3}, "not a hand, a history or a match"),
        ({}, "not a hand record"),
        (FLORES | {"leader": 1}, "waiting for seat 1"),
        ('{"hands": [', "cut short"),
    ],
)
def test_what_cannot_be_told_is_named_with_its_cause(told, source, cause):
    status, out, error = told(source)
    assert (status, out) == (1, "")
    assert cause in error


def test_a_link_without_story_is_told_what_it_needs(capsys):
    with pytest.raises(typer.Exit):
        replay(["http://127.0.0.1:1/t/22222222#seat=secret"])
    error = capsys.readouterr().err
    assert "a link needs --story" in error and "secret" not in error
