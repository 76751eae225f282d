"""What people paste or hand to a command: a list of teams, hand records, and a finished match."""

import json
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest
import typer

from app.cli.commands.record_reader import read_records
from app.cli.commands.replay import replay
from app.protocol.errors import Refusal
from app.protocol.names import checked_name
from app.tournaments.team_list import read_list
from tests.archive import matches as m
from tests.cli.test_replay_story import FLORES
from tests.fuzz.mutations import ODD_TEXT, spell, splinter, spoil
from tests.fuzz.scale import SCALE, SEED

LISTS = [
    "*Copa de sexta* 12/05\n1. Patos: Ana, Bia ✅\n2. Caio e Davi (Santos/SP)\n3. Zap - Eva / @duck\nSuplentes:\nGil",
    'Team;Player 1;Surname;Player 2;Email\nPatos;Ana;Lima;Bia;a@b.org\n"Zap; 2";"Caio\nLuz";;Davi;\n;;;;',
    "Equipo\tJugador\nPatos\tAna\n\tBia\nZap\tCaio\nZap\tDavi",
    "Patos,Ana\nPatos,Bia\nZap,Caio\nZap,Davi",
]
PIECES = [*'\t;|,"\n\r:-/()*_ 1.\x1c\x85\xa0\u200b\u0344', '""', " - ", "1) ", "Player", "Team", "x" * 400, *ODD_TEXT]


def test_a_spoilt_list_is_refused_or_gives_whole_teams_with_names_that_the_api_takes():
    rng, seen = Random(SEED), Counter()
    for _ in range(2000 * SCALE):
        text, size = rng.choice(LISTS), rng.randint(1, 3)
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 0, 1, 9]) :]
        with suppress(Refusal):
            teams, skipped = read_list(text, size)
            for team in teams:
                names = [team.name, *(player.name for player in team.players)]
                assert [*map(checked_name, names)] == names and len(team.players) == size, text
            assert not {team.number for team in teams} & {line["line"] for line in skipped}, text
            seen.update(teams=len(teams), skipped=len(skipped))
    assert min(seen.values()) > 1000


def test_records_are_the_same_wherever_their_stream_is_cut():
    rng = Random(SEED)
    for _ in range(300 * SCALE):
        text = "\n".join(json.dumps(spoil(rng, FLORES), indent=rng.choice([None, 2])) for _ in range(3))
        text = splinter(rng, text.encode()).decode(errors="replace")
        cuts = [0, *sorted(rng.choices(range(len(text) + 1), k=8)), len(text)]
        pieces = [text[start:end] for start, end in pairwise(cuts)]
        whole, cut = ([(found.line, repr(found.value)) for found in read_records(each)] for each in ([text], pieces))
        assert cut == whole, pieces


def statuses(source, file, **options):
    rng, found = Random(SEED), set()
    for _ in range(300 * SCALE):
        data = spell(rng, spoil(rng, source)) if rng.random() < 0.9 else splinter(rng, spell(rng, source))
        file.write_bytes(data)
        with pytest.raises(typer.Exit) as ending:
            replay([str(file)], **options)
        found.add(ending.value.exit_code)
    return found


@pytest.mark.parametrize("story", [False, True])
def test_a_spoilt_hand_record_gets_a_verdict(tmp_path, story):
    assert statuses(FLORES, tmp_path / "file", story=story) >= {0, 1}


@pytest.mark.parametrize("variant", ["paulista", "uruguayo"])
async def test_a_spoilt_match_is_told_or_refused(pato, tmp_path, variant):
    table = await pato.table("DDDD", variant=variant, bot_delay_ms=0)
    await pato.clock.advance(60)
    match = await m.read(pato, (await table.room())["match_id"])
    assert statuses({**match, "hands": match["hands"][:2]}, tmp_path / "file", story=True) >= {0, 1}
