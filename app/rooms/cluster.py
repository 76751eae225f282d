"""Keeps one node's rooms in step with the others'. Hints make that quick; the periodic check makes it certain."""

from contextlib import suppress

from app.rooms import presence, rows
from app.rooms.keeper import Keeper
from app.rooms.live import LiveRoom
from app.stores.base import Peers, Row

BEAT = 2.0
DEAD_AFTER = 8.0
"""Seconds without a beat after which a node's sockets count as closed."""
CHECK = 3.0


class Cluster:
    def __init__(self, keeper: Keeper, peers: Peers) -> None:
        self._keeper, self._peers = keeper, peers

    async def join(self) -> None:
        await self._peers.join(self._keeper.node, self)
        await self._beat()
        self._keeper.background.every(BEAT, self._beat)
        self._keeper.background.every(CHECK, self._check)

    def changed(self, row: Row) -> None:
        live = self._keeper.rooms.get(row.id)
        if live is not None and row.seq > live.room.seq:
            with suppress(rows.Damaged):  # The check will load it, and deal with it.
                self._keeper.show(live, rows.room_from(row))

    def announced(self, room_id: str, frame: bytes) -> None:
        if live := self._keeper.rooms.get(room_id):
            live.announce(frame)

    def reconnected(self) -> None:
        self._keeper.background.spawn(self._beat())
        for live in self._keeper.rooms.values():
            self._keeper.background.spawn(self._catch_up(live))

    async def _beat(self) -> None:
        await self._peers.beat(DEAD_AFTER)

    async def _check(self) -> None:
        keeper = self._keeper
        held = list(keeper.rooms.values())
        if not held:
            return
        seqs = await self._peers.seqs([live.room.id for live in held])
        dead = await self._peers.dead({node for live in held for node in presence.nodes(live.room)} - {keeper.node})
        for live, seq in zip(held, seqs, strict=True):
            room = live.room
            if seq != room.seq or presence.reconcile(room, keeper.node, live.claims, dead, 0) is not room:
                keeper.background.spawn(self._catch_up(live))

    async def _catch_up(self, live: LiveRoom) -> None:
        await self._keeper.refresh(live)
        await self._keeper.settle(live)
