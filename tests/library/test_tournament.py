import asyncio

import pytest

import pato
from tests.arena import command
from tests.library.tables import first_legal


@pytest.mark.slow
async def test_the_library_pato_join_and_pato_play_play_every_round_of_a_tournament(server):
    table = {"variant": "simplificado", "players": 2, "bot_delay_ms": 0, "best_of": 3}
    organiser = await pato.Tournament.create(server.url, title="Copa", format="round_robin", table=table)
    teams = [await organiser.enter(name, [{"name": name}]) for name in ("Ana", "Bia", "Caio")]
    own, joiner, typist = (team["players"][0]["join_url"] for team in teams)
    await organiser.start()
    run, joined, board = await asyncio.gather(
        asyncio.to_thread(command.pato, "play", typist, typed="1\n" * 2000),
        asyncio.to_thread(command.pato, "join", joiner, "--bot", "steady"),
        pato.Tournament(f"Your link: <{own}>.").play(first_legal),
    )
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.count("The series is") == 2
    assert run.stdout.endswith(f"The tournament is over. The results: {organiser.url}\n")
    assert (joined.returncode, joined.stdout.count("has seat"), board["status"]) == (0, 2, "finished")


def test_link_to_a_table_is_not_a_tournaments():
    with pytest.raises(ValueError, match="not a tournament's link"):
        pato.Tournament("https://truco.example/t/K7QM2XWD")
