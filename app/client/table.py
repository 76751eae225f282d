"""A table on a server."""

from collections.abc import AsyncIterator
from typing import Any, Self, cast

from ..protocol.server_frames import BotName, RoomView, StateFrame
from ..rules.views import HandResult
from .connection import Connection
from .links import parse_link, parse_server
from .requests import request
from .seat import Seat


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

    async def sit(self, name: str, seat: int | None = None) -> Seat:
        """Takes that seat, or the lowest free one."""
        taken = await self._request("POST", "/seats", {"name": name, "seat": seat})
        return Seat(self, taken["seat"], taken["token"])

    async def add_bot(self, bot: BotName = "duck", seat: int | None = None) -> int:
        """Seats a house bot and returns its seat. Only the host may."""
        return int((await self._request("POST", "/bots", {"bot": bot, "seat": seat}, self.host_token))["seat"])

    async def start(self, seat: Seat | None = None) -> None:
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
