"""What a server offers apart from one table: finding tables, and the matches that it has kept."""

from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any, Literal, cast
from urllib.parse import quote

from ..protocol.frames.server import RoomView
from ..protocol.http.coach import Review
from ..protocol.http.matches import MatchFeed, MatchRecord
from .links import parse_server
from .requests import request, with_query
from .table import Seat, Table

if TYPE_CHECKING:
    from ..protocol.http.players import PlayerCreated


class Server:
    """Its methods raise `Refusal` when the server says no, and `ConnectionError` when it cannot be reached."""

    def __init__(self, address: str, *, api_key: str | None = None) -> None:
        """Raises `ValueError` if `address` is not one."""
        self.address, self._api_key = parse_server(address), api_key

    def __repr__(self) -> str:
        return f"Server({self.address!r})"

    async def create(self, **options: Any) -> Table:
        """As `Table.create`."""
        return await Table.create(self.address, api_key=self._api_key, **options)

    def table(self, code: str) -> Table:
        """A table that exists. With an API key, you are its host."""
        table = Table(code, server=self.address)
        if table.server == self.address:  # A pasted link can name another server, which must not be sent the key.
            table.host_token = table._api_key = self._api_key
        return table

    async def create_player(self, name: str, *, bot: bool = False) -> "PlayerCreated":
        """Its `id`, its `token`, which is shown this once, and the `url` of its profile."""
        return cast("PlayerCreated", await self._post("/v1/players", {"name": name, "bot": bot}))

    async def quick(
        self, name: str | None, variant: str = "paulista", players: int = 4, *, player_token: str | None = None
    ) -> Seat:
        """A seat among whoever else is looking for that game. If nobody comes, Ducks fill the table.

        A player needs no `name`. With a bot's token, the seat is on the bots' ladder.
        """
        who = {"name": name} if player_token is None else {"player_token": player_token}
        taken = await self._post("/v1/quick", {**who, "variant": variant, "players": players})
        table = Table(taken["id"], server=self.address)
        table.invite_url = taken["invite_url"]
        return Seat(table, taken["seat"], taken["token"])

    async def rooms(self, status: Literal["playing"] | None = None) -> AsyncIterator[RoomView]:
        """Public tables with a free seat, or with `"playing"` public matches to watch. An API key sees every table."""
        after = None
        while True:
            page = await self._get(with_query("/v1/rooms", status=status, after=after), self._api_key)
            for room in page["rooms"]:
                yield room
            if (after := page["next"]) is None:
                return

    async def match(self, match_id: str, token: str | None = None) -> MatchRecord:
        """A finished match, hand by hand. A seat's token adds the cards that it was dealt."""
        return cast(MatchRecord, await self._get(f"/v1/matches/{quote(match_id, safe='')}", token or self._api_key))

    async def review(self, match_id: str, token: str) -> Review:
        """Where the Duck would have done otherwise than that seat, and its chance of the match hand by hand."""
        return cast(Review, await self._get(f"/v1/matches/{quote(match_id, safe='')}/review", token))

    async def feed(self, after: str | None = None) -> MatchFeed:
        """A page of every finished match, for an API key. Pass its `next` as `after` to get those that follow.

        An empty page gives `after` back as its `next`, so you can always ask again from there.
        """
        page = await self._get(with_query("/v1/matches", after=after), self._api_key)
        return {"matches": page["matches"], "next": page["next"] or after}

    async def delete_match(self, match_id: str) -> None:
        """Removes a finished match for good. It needs an API key."""
        await request(self.address, "DELETE", f"/v1/matches/{quote(match_id, safe='')}", token=self._api_key)

    async def _get(self, path: str, token: str | None) -> Any:
        return await request(self.address, "GET", path, token=token)

    async def _post(self, path: str, body: object) -> Any:
        return await request(self.address, "POST", path, body, self._api_key)
