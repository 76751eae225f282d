"""The tables of a run: every variant, both sizes, with and without clocks, house bots and a spectator."""

from tests.chaos.harness.crowd import Crowd
from tests.chaos.harness.diary import Diary
from tests.chaos.harness.phone import Phone

VARIANTS = ("paulista", "mineiro", "simplificado", "argentino")
CLOCKS = (30, 2, None)


async def open_table(crowd: Crowd, number: int, phone: type[Phone]) -> list[Phone]:
    """The periods have no common factor, so a long run meets every mix."""
    players = 2 if number % 5 == 4 else 4
    terms = {"variant": VARIANTS[number % 4], "players": players, "turn_seconds": CLOCKS[number % 3]}
    room = await crowd.node().post("/v1/rooms", {**terms, "bot_delay_ms": 50})
    path, diary, phones = f"/v1/rooms/{room['id']}", Diary(room["id"], set()), []
    for seat in range(players):
        if number % 7 in (2, 5) and seat in (1, 2):
            await crowd.node().post(f"{path}/bots", {"bot": "duck"}, room["host_token"])
        else:
            taken = await crowd.node().post(f"{path}/seats", {"name": f"Seat {seat}"})
            diary.people.add(seat)
            phones.append(phone(crowd, diary, seat, taken["token"]))
    if number % 11 in (0, 3, 6):
        phones.append(Phone(crowd, diary, None, None))
    return phones
