"""Everything that can be asked of the tables. Any call may raise `Refusal` or `StoreError`."""

from contextlib import suppress
from functools import partial
from random import Random

from ..log import log
from ..protocol.client_frames import ActFrame
from ..protocol.errors import RESTARTING, Close, Refusal
from ..protocol.replies import RoomPage
from ..protocol.requests import BotRequest, RoomRequest, SeatRequest
from ..protocol.room_id import new_room_id, parse_room_id
from ..protocol.server_frames import AckFrame, Phrase, RoomView, TalkFrame
from ..rules.views import HandResult
from . import codec, expiry, views
from .cluster import Cluster
from .live import LiveRoom, Viewer
from .registry import LET_GO, NO_SUCH_ROOM, Registry, Step
from .room import Claim, Room, Seat
from .scheduler import Scheduler
from .steps import creating, play, presence, seating, tokens


class Hub:
    def __init__(self, registry: Registry, rng: Random, max_tables: int, max_spectators: int) -> None:
        self.registry, self._store, self._rng = registry, registry.store, rng
        self._max_tables, self._max_spectators = max_tables, max_spectators
        self._creating = 0
        registry.arm = Scheduler(registry, rng).arm

    async def open(self) -> None:
        self.registry.background.every(expiry.EVERY, partial(expiry.tidy, self.registry))
        if self._store.peers is not None:
            await Cluster(self.registry, self._store.peers).join()

    def stop(self) -> None:
        """Writes nothing: the next process finds the seats as a crash would leave them, and gives a fresh clock."""
        self.registry.background.stop()
        for live in list(self.registry.rooms.values()):
            self.registry.drop(live, Close.RESTART, RESTARTING)

    async def create(self, request: RoomRequest) -> tuple[str, str]:
        """Returns the table's id and the host's token."""
        token = tokens.new_token()
        ahead = self._creating
        self._creating += 1
        try:
            while True:
                room = creating.new_room(new_room_id(), request, tokens.hashed(token))
                if await self._store.count() + ahead >= self._max_tables:
                    raise Refusal("unavailable", f"the server is at its limit of {self._max_tables} tables; try later")
                if await self.registry.add(room):
                    log.info("table created", table=room.id, variant=request.variant, players=request.players)
                    return room.id, token
        finally:
            self._creating -= 1

    async def view(self, room_id: str) -> RoomView:
        return views.room_view((await self._current(room_id)).room)

    async def history(self, room_id: str) -> list[HandResult]:
        live = await self._current(room_id)
        try:
            return [codec.hand_from(data) for data in await self._store.history(live.room.id)]
        except codec.Damaged:
            raise Refusal("unavailable", "this table's stored history cannot be read") from None

    async def public(self, after: str, limit: int) -> RoomPage:
        found, now = await self._store.listed(after.upper(), limit + 1), self.registry.clock.now()
        page: RoomPage = {"rooms": [], "next": found[limit - 1].id if len(found) > limit else None}
        for row in found[:limit]:
            with suppress(codec.Damaged):
                if (room := codec.room_from(row)).expires_at > now:
                    page["rooms"].append(views.room_view(room))
        return page

    async def sit(self, room_id: str, request: SeatRequest) -> tuple[int, str]:
        """Returns the seat and its token."""
        token = tokens.new_token()
        return await self._seat(room_id, Seat(request.name, tokens.hashed(token)), request.seat), token

    async def seat_bot(self, room_id: str, request: BotRequest, token: str) -> int:
        seating.check_host((await self._current(room_id)).room, tokens.hashed(token), "seat a house bot")
        return await self._seat(room_id, seating.house_bot(request.bot), request.seat)

    async def free(self, room_id: str, seat: int, token: str) -> None:
        await self._change(room_id, lambda room, _: seating.vacate(room, seat, tokens.hashed(token)))

    async def start(self, room_id: str, token: str) -> RoomView:
        token_hash = tokens.hashed(token)
        room = await self._change(room_id, lambda room, now: seating.start(room, token_hash, now, self._rng))
        return views.room_view(room)

    async def watch(self, room_id: str, viewer: Viewer) -> LiveRoom:
        live = await self._current(room_id)
        if viewer not in live.viewers and len(live.viewers) - len(live.claims) >= self._max_spectators:
            raise Refusal("rate_limited", f"this table is at its limit of {self._max_spectators} spectators")
        live.viewers[viewer] = None
        live.tell_spectator(viewer, self.registry.clock.now())
        return live

    async def connect(self, room_id: str, viewer: Viewer, token: str) -> LiveRoom:
        """Gives the token's seat to this socket, and closes any older one."""
        live, token_hash = await self._hold(room_id), tokens.hashed(token)

        def step(room: Room, now: float) -> Room:
            if viewer.closing:  # Its client gave up waiting, and may hold the seat by another socket by now.
                raise Refusal("unavailable", "the socket closed before its hello was answered")
            return presence.connect(room, tokens.seat_of(room, token_hash), self.registry.node, now)

        def attach(room: Room) -> None:
            live.viewers[viewer] = Claim(tokens.seat_of(room, token_hash), token_hash, room.seq)

        await self.registry.change(live, step, attach)
        if live.gone:  # While the hello was being stored, so this socket would never hear of the table again.
            raise Refusal("unavailable", LET_GO)
        return live

    async def leave(self, live: LiveRoom, viewer: Viewer) -> None:
        if live.viewers.pop(viewer, None) is not None:
            await self.registry.settle(live)

    async def act(self, live: LiveRoom, viewer: Viewer, frame: ActFrame) -> None:
        claim, registry, applied = self.claim(live, viewer), self.registry, False

        def step(room: Room, now: float) -> Room:
            nonlocal applied
            after = play.act(room, claim, frame.turn, frame.action, frame.id, now, self._rng)
            applied = after is not room
            return after

        def acknowledge(room: Room) -> None:
            if receipt := room.receipts[claim.seat]:
                ack: AckFrame = {"type": "ack", "id": receipt.id, "seq": receipt.seq}
                viewer.send(views.encode(ack))

        try:
            await registry.change(live, step, acknowledge)
        except Refusal:
            # The Duck may be too quick for any action of an absent seat to land, so trying one is enough.
            seat = live.room.seats[claim.seat]
            if seat is not None and seat.away and presence.honours(live.room, claim):
                await registry.change(live, lambda room, now: presence.take_back(room, claim.seat, now))
            raise
        if applied:
            registry.metrics.actions["client"].inc()

    async def say(self, live: LiveRoom, seat: int, phrase: Phrase) -> None:
        talk: TalkFrame = {"type": "talk", "seat": seat, "phrase": phrase}
        frame = views.encode(talk)
        if self._store.peers is not None:
            await self._store.peers.announce(live.room.id, frame)
        live.announce(frame)

    def claim(self, live: LiveRoom, viewer: Viewer) -> Claim:
        claim = live.viewers.get(viewer)
        if claim is None:
            raise Refusal("not_seated", "a spectator can only watch: take a seat, and say hello with its token")
        return claim

    async def _seat(self, room_id: str, seat: Seat, wanted: int | None) -> int:
        number = 0

        def step(room: Room, now: float) -> Room:
            nonlocal number
            number = seating.choose_seat(room, wanted)
            return seating.sit(room, number, seat, now, self._rng)

        await self._change(room_id, step)
        return number

    async def _change(self, room_id: str, step: Step) -> Room:
        """For a request, which its server may cancel at any moment. Memory must follow the store all the same."""
        return await self.registry.background.finish(self.registry.change(await self._hold(room_id), step))

    async def _hold(self, room_id: str) -> LiveRoom:
        parsed = parse_room_id(room_id)
        if parsed is None:
            raise Refusal("room_not_found", NO_SUCH_ROOM)
        return await self.registry.hold(parsed)

    async def _current(self, room_id: str) -> LiveRoom:
        """For reading, where no compare-and-set would catch a stale copy."""
        live = await self._hold(room_id)
        await self.registry.refresh(live)
        return await self._hold(room_id) if live.gone else live
