"""A table on a server, and a seat at it."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any, Self, cast
from urllib.parse import quote

from ..protocol.errors import Refusal
from ..protocol.frames.server import BotName, RoomView, StateFrame
from ..protocol.http.coach import Hint
from ..protocol.http.matches import MatchSummary
from ..rules.actions import Action
from ..rules.views import HandResult, Signal
from .bot import Bot
from .connection import Connection, hand_number, is_too_late
from .cut import Checked, Witness, verify_proof
from .links import parse_link, parse_server, seat_token
from .playing import play_match
from .requests import request, with_query

POLL_SECONDS = 25
"""The longest that the server holds a request for a newer state."""


class Table:
    """Its methods raise `Refusal` when the server says no, and `ConnectionError` when it cannot be reached."""

    def __init__(self, link: str, *, server: str | None = None, host_token: str | None = None) -> None:
        """`link` is an invite link as it was pasted, or the table's code if `server` is given. Raises `ValueError`.

        An API key, or the token of the host's seat, will do as `host_token`.
        """
        self.server, self.id = parse_link(link, server)
        self.host_token = host_token
        self._api_key: str | None = None
        """Frees `sit` and `queue` of the limits for an address."""
        self.invite_url = f"{self.server}/t/{self.id}"
        self.ws_url = f"ws{self.server.removeprefix('http')}/v1/rooms/{self.id}/ws"
        self.reserved: list[Seat | None] = []
        """After `create` with `seats`: each person's seat, and `None` elsewhere."""

    def __repr__(self) -> str:
        return f"Table({self.invite_url!r})"

    @classmethod
    async def create(cls, server: str, *, api_key: str | None = None, **options: object) -> Self:
        """A new table, with you as its host. The options are the fields of `POST /v1/rooms`, such as `variant`."""
        created = await request(parse_server(server), "POST", "/v1/rooms", options, api_key)
        table = cls(created["id"], server=server, host_token=created["host_token"])
        table._api_key = api_key
        # The server may know a public address that differs from the one we reach it by.
        table.invite_url = created["invite_url"]
        table.reserved = [each and Seat(table, each["seat"], each["token"]) for each in created.get("seats", ())]
        return table

    async def room(self, *, metadata: bool = False) -> RoomView:
        """The table's options, its status and who sits where. Its creator can ask for `metadata` and `external_id`."""
        return cast(RoomView, await self._request("GET", "", token=self.host_token if metadata else None))

    async def history(self, last: int | None = None) -> list[HandResult]:
        """The finished hands, or the `last` few, oldest first."""
        return cast(list[HandResult], (await self._request("GET", with_query("/history", last=last)))["hands"])

    async def matches(self) -> list[MatchSummary]:
        """Its finished matches, oldest first and without their hands. They outlive the table."""
        matches, after = list[MatchSummary](), None
        while True:
            page = await self._request("GET", with_query("/matches", after=after))
            matches += page["matches"]
            if (after := page["next"]) is None:
                return matches

    async def state(self, token: str | None = None, after: int | None = None) -> StateFrame:
        """That token's state, or a spectator's, with no socket. Given the `seq` that you have, it waits for a newer."""
        path = with_query(f"/v1/rooms/{self.id}/state", after=after)
        return cast(StateFrame, await request(self.server, "GET", path, token=token, wait=POLL_SECONDS))

    async def watch(self) -> AsyncIterator[StateFrame]:
        """A spectator's states, from now until a match is over."""
        async with Connection(self.ws_url) as connection:
            async for state in connection:
                yield state
                if state["room"]["status"] == "finished":
                    return

    async def sit(self, name: str, seat: int | None = None, *, host: bool = False) -> "Seat":
        """Takes that seat, or the lowest free one. A latecomer has it from the next deal.

        With `host`, the seat is marked as the host's, and the role passes to someone else if it goes.
        """
        if host and self.host_token is None:
            raise ValueError("sitting as the host needs the table's host_token")
        body = {"name": name, "seat": seat} | ({"host_token": self.host_token} if host else {})
        taken = await self._request("POST", "/seats", body, self._api_key)
        return Seat(self, taken["seat"], taken["token"])

    async def queue(self, name: str) -> str:
        """Asks for the next seat that can be had. The token is given one while it is connected, or in `seat_of`."""
        return str((await self._request("POST", "/queue", {"name": name}, self._api_key))["token"])

    async def seat_of(self, token: str) -> "Seat":
        """The seat that a token opens. If the token is still waiting for one, so does this."""
        state = await self.state(token)
        while state["you"] is None:
            state = await self.state(token, after=state["seq"])
        return Seat(self, state["you"], token)

    async def leave(self, token: str) -> None:
        """Gives up whatever a token has now: a seat, or a place in the queue."""
        try:
            await self._request("DELETE", "/queue", token=token)
        except Refusal as refusal:
            if refusal.code != "forbidden":
                raise
            await self._request("DELETE", f"/seats/{(await self.state(token))['you']}", token=token)

    async def add_bot(self, bot: BotName = "duck", seat: int | None = None) -> int:
        """Seats a house bot and returns its seat. Only the host may."""
        return int((await self._request("POST", "/bots", {"bot": bot, "seat": seat}, self.host_token))["seat"])

    async def start(self, seat: "Seat | None" = None) -> None:
        """Starts a full `by_host` table, or a rematch. It is asked as the host, or as `seat` if one is given."""
        await self._request("POST", "/start", token=seat.token if seat else self.host_token)

    async def swap(self, a: int, b: int) -> None:
        """Swaps two seats between matches, as the host. Each token follows its person."""
        await self._request("POST", "/swap", {"seats": [a, b]}, self.host_token)

    async def cover(self, seat: int) -> None:
        """Has the Duck play for a seat that is `away` or `coverable`, until its owner returns."""
        await self._request("POST", f"/seats/{seat}/cover", token=self.host_token)

    async def free(self, seat: int) -> None:
        """Frees someone else's seat, as the host."""
        await self._request("DELETE", f"/seats/{seat}", token=self.host_token)

    async def give(self, seat: int, name: str, namesake: int = 0) -> None:
        """Gives a seat to that entry of the queue, as the host."""
        await self._request("POST", f"/seats/{seat}/give", {"name": name, "namesake": namesake}, self.host_token)

    async def close(self) -> None:
        """Ends the table for good, as the host."""
        await self._request("DELETE", "", token=self.host_token)

    async def _request(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        return await request(self.server, method, f"/v1/rooms/{self.id}{path}", body, token)


@dataclass(unsafe_hash=True)
class Seat:
    """`Table.sit` makes one. To return to a seat from another process, build it from its number and token."""

    table: Table
    number: int = field(compare=False)
    """Where it was last seen. The token follows its person through a swap, and this follows at the next state."""
    token: str = field(repr=False)
    witness: Witness = field(default_factory=Witness, compare=False, repr=False)
    """What it has seen of the deals, at a table with `cut`."""

    @classmethod
    async def from_link(cls, link: str) -> "Seat":
        """The seat that a `join_url` opens. Raises `ValueError` if the link holds no token."""
        table, token = Table(link), seat_token(link)
        if token is None:
            raise ValueError("that link has no #seat= part, so it opens no seat: use Table(link).sit(name)")
        return await table.seat_of(token)

    @property
    def join_url(self) -> str:
        """Opens this seat in a browser or in `pato play`. Whoever has the link has the seat."""
        return f"{self.table.invite_url}#seat={self.token}"

    def connect(self) -> Connection:
        """For a client that wants every state. A seat has one connection at a time: a new one ends the old."""
        return Connection(self.table.ws_url, self.token, on_state=self._follow, witness=self.witness)

    async def play(self, bot: Bot | type[Bot], *, ready: bool = False, signals: bool = False) -> StateFrame:
        """Plays the match that is running, or else the next, and returns its last state. Raises `BotError`.

        A class is called once, to make the object that plays. At a finished table the seat agrees to a rematch that
        someone else asks for, and with `ready` it asks for one itself. With `signals` it makes its strongest true
        signal once a hand, as the Duck does, where the table has signals.
        """
        async with self.connect() as connection:
            return await play_match(connection, bot, ready=ready, signals=signals)

    async def state(self, after: int | None = None) -> StateFrame:
        """As `Table.state`. A seat that keeps asking counts as connected."""
        state = await self.table.state(self.token, after)
        self._follow(state)
        self.witness.see(state)
        return state

    async def act(self, state: StateFrame, action: Action) -> bool:
        """As `Connection.act`, with no socket."""
        self.witness.see(state)
        offer = self.witness.offer()
        if (
            is_stored := await self._post(state, "/actions", {"turn": state["turn"], "action": action, **offer})
        ) and offer:
            self.witness.acknowledge(offer["cut"]["nonce"])
        return is_stored

    async def verify(self, match_id: str) -> Checked:
        """Checks a finished match's proof against what this object saw in play. Raises `FalseProof`."""
        proof = await request(
            self.table.server, "GET", f"/v1/matches/{quote(match_id, safe='')}/proof", token=self.token
        )
        return verify_proof(proof, self.witness.seen(match_id))

    async def signal(self, state: StateFrame, signal: Signal) -> bool:
        """As `Connection.signal`, with no socket."""
        return await self._post(state, "/signals", {"signal": signal, "hand": hand_number(state)})

    async def defer(self, state: StateFrame) -> bool:
        """As `Connection.defer`, with no socket."""
        return await self._post(state, "/defer", {"turn": state["turn"]})

    async def hint(self) -> Hint:
        """What the Duck would answer to the question that you are asked, and why. It needs `room.hints`."""
        return cast(Hint, await self.table._request("GET", "/hint", token=self.token))

    async def move(self, to: int) -> None:
        """Moves to a free or a house bot's seat, between matches. The host's seat can swap with a person too."""
        await self.state()
        await self.table._request("POST", "/swap", {"seats": [self.number, to]}, self.token)
        self.number = to

    async def cover(self, seat: int) -> None:
        """As `Table.cover`, which any seat may ask for."""
        await self.table._request("POST", f"/seats/{seat}/cover", token=self.token)

    async def leave(self) -> None:
        """Frees the seat, wherever it is now. During a match the Duck takes it over."""
        # Asking where the token sits counts as being present, which can start a match, so the known number goes first.
        # But a host may free any seat: if the host is elsewhere, that may be this token after a swap.
        if (await self.table.room()).get("host_seat") in (None, self.number):
            try:
                await self.table._request("DELETE", f"/seats/{self.number}", token=self.token)
                return
            except Refusal as refusal:
                if refusal.code != "forbidden":
                    raise
        await self.table.leave(self.token)

    async def _post(self, state: StateFrame, path: str, body: object) -> bool:
        try:
            await self.table._request("POST", path, body, self.token)
        except Refusal as refusal:
            if is_too_late(refusal.code, state):
                return False
            raise
        return True

    def _follow(self, state: StateFrame) -> None:
        if state["you"] is not None:
            self.number = state["you"]
