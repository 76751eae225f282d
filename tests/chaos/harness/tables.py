"""The tables of a run: every variant, every size, with and without clocks, house bots and a spectator."""

from app.rules.catalog import VARIANTS
from tests.chaos.harness.crowd import Crowd
from tests.chaos.harness.diary import Diary
from tests.chaos.harness.phone import Phone

CLOCKS = (30, 2, None)
PLAYERS = (4, 4, 6, 4, 2)


def clock_of(number: int) -> int | None:
    """The clocks shift by one after each round of the variants, so that every variant meets every clock."""
    return CLOCKS[(number + number // len(VARIANTS)) % len(CLOCKS)]


async def open_table(crowd: Crowd, number: int, phone: type[Phone]) -> list[Phone]:
    """Each choice has a period of its own, so a long run meets every mix."""
    variant, players = [*VARIANTS.values()][number % len(VARIANTS)], PLAYERS[number % 5]
    terms = {"variant": variant.name, "players": players, "rules": {"target": min(variant.targets)}}
    room = await crowd.node().post("/v1/rooms", {**terms, "turn_seconds": clock_of(number), "bot_delay_ms": 50})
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
