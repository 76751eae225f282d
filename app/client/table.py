"""A table on a server, a seat at it, and the loop that plays a bot in that seat."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from inspect import isawaitable
from typing import Any, Self, cast

from ..protocol.server_frames import BotName, RoomView, StateFrame
from ..rules.actions import Action
from ..rules.views import HandResult
from .bot import Bot, blamed, checked, own_copy
from .connection import Connection
from .links import parse_link, parse_server
from .requests import request


class Table:
    """Its methods raise `Refusal` when the server says no, and `ConnectionError` when it cannot be reached."""

    def __init__(self, link: str, *, server: str | None = None, host_token: str | None = None) -> None:
        """`link` is an invite link as it was pasted, or the table's code if `server` is given. Raises `ValueError`."""
        self.server, self.id = parse_link(link, server)
        self.host_token = host_token
        self.invite_url = f"{self.server}/t/{self.id}"
        self.ws_url = f"ws{self.server.removeprefix('http')}/v1/rooms/{self.id}/ws"

    def __repr__(self) -> str:
        return f"Table({self.invite_url!r})"

    @classmethod
    async def create(cls, server: str, **options: object) -> Self:
        """A new table, with you as its host. The options are the fields of `POST /v1/rooms`, such as `variant`."""
        created = await request(parse_server(server), "POST", "/v1/rooms", options)
        table = cls(created["id"], server=server, host_token=created["host_token"])
        # The server may know a public address that differs from the one we reach it by.
        table.invite_url = created["invite_url"]
        return table

    async def room(self) -> RoomView:
        """The table's options, its status and who sits where."""
        return cast(RoomView, await self._request("GET", ""))

    async def history(self) -> list[HandResult]:
        """The finished hands, oldest first."""
        return cast(list[HandResult], (await self._request("GET", "/history"))["hands"])

    async def sit(self, name: str, seat: int | None = None) -> "Seat":
        """Takes that seat, or the lowest free one."""
        taken = await self._request("POST", "/seats", {"name": name, "seat": seat})
        return Seat(self, taken["seat"], taken["token"])

    async def add_bot(self, bot: BotName = "duck", seat: int | None = None) -> int:
        """Seats a house bot and returns its seat. Only the host may."""
        return int((await self._request("POST", "/bots", {"bot": bot, "seat": seat}, self.host_token))["seat"])

    async def start(self, seat: "Seat | None" = None) -> None:
        """Starts a full `by_host` table, or a rematch. It is asked as the host, or as `seat` if one is given."""
        await self._request("POST", "/start", token=seat.token if seat else self.host_token)

    async def watch(self) -> AsyncIterator[StateFrame]:
        """A spectator's states, from now until a match is over."""
        async with Connection(self.ws_url) as connection:
            async for state in connection:
                yield state
                if state["room"]["status"] == "finished":
                    return

    async def _request(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        return await request(self.server, method, f"/v1/rooms/{self.id}{path}", body, token)


@dataclass(frozen=True)
class Seat:
    """`Table.sit` makes one. To return to a seat from another process, build it from its number and token."""

    table: Table
    number: int
    token: str = field(repr=False)

    def connect(self) -> Connection:
        """For a client that wants every state. A seat has one connection at a time: a new one ends the old."""
        return Connection(self.table.ws_url, self.token)

    async def play(self, bot: Bot | type[Bot]) -> StateFrame:
        """Plays the match that is running, or else the next, and returns its last state. Raises `BotError`.

        A class is called once, to make the object that plays.
        """
        async with self.connect() as connection:
            return await play_match(connection, bot)

    async def leave(self) -> None:
        """Frees the seat. During a match the Duck takes it over."""
        await request(self.table.server, "DELETE", f"/v1/rooms/{self.table.id}/seats/{self.number}", token=self.token)


async def play_match(connection: Connection, bot: Bot | type[Bot]) -> StateFrame:
    """Plays the running match, or else the next, on an open connection. Returns its last state. Raises `BotError`."""
    player: Bot | None = None
    begun = False
    while True:
        state = await anext(connection)
        finished = state["room"]["status"] == "finished"
        if finished and begun:
            return state
        begun = not finished
        if finished or state is not connection.latest:
            continue
        if is_away(state):
            await connection.come_back()
        if connection.needs_answer(state):
            if player is None:
                with blamed(state):
                    player = bot() if isinstance(bot, type) else bot
            await connection.act(state, await _ask(player, state))


async def _ask(bot: Bot, state: StateFrame) -> Action:
    with blamed(state):
        answer = bot(own_copy(state))
        if isawaitable(answer):
            answer = await answer
    return checked(answer, state)


def is_away(state: StateFrame) -> bool:
    """Whether the server has marked this state's own seat as away, and so moves for it."""
    seat = None if state["you"] is None else state["room"]["seats"][state["you"]]
    return seat is not None and seat["away"]
