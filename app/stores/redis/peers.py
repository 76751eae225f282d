"""How nodes hear of each other: a channel for each room, and a beat for each node."""

from asyncio import gather
from collections import defaultdict
from collections.abc import Collection, Sequence

from ..base import Listener, Row
from . import keys, scripts
from .link import Link

SEQS_AT_ONCE = 500
"""Redis serves nobody else while a script runs."""


class RedisPeers:
    """A message is `NODE SEQ DATA` for a change, and `NODE - FRAME` for an announcement."""

    def __init__(self, link: Link, database: int) -> None:
        self._link, self._database = link, database
        self._rooms = keys.channel(database, "room:")
        self._node = ""
        self._watched: set[str] = set()

    def hint(self, room_id: str) -> tuple[str, str, int]:
        """The room's channel, this node's name, and how many of the channel's listeners are this node."""
        return self._rooms + room_id, self._node, int(room_id in self._watched)

    async def join(self, node: str, listener: Listener) -> None:
        self._node, self._listener = node, listener
        self._link.heard, self._link.restored = self._heard, self._restored
        await self._link.call("SUBSCRIBE", self._channel_of(node))

    async def watch(self, room_id: str) -> None:
        self._watched.add(room_id)
        await self._link.call("SUBSCRIBE", self._rooms + room_id)

    async def unwatch(self, room_id: str) -> None:
        self._watched.discard(room_id)
        await self._link.call("UNSUBSCRIBE", self._rooms + room_id)

    async def announce(self, room_id: str, frame: bytes) -> None:
        await self._link.call("PUBLISH", self._rooms + room_id, self._node.encode() + b" - " + frame)

    async def seqs(self, room_ids: Sequence[str]) -> list[int | None]:
        shards = defaultdict(list)
        for room_id in room_ids:
            shards[keys.shard_of(room_id)].append(room_id)
        batches = [ids[at : at + SEQS_AT_ONCE] for ids in shards.values() for at in range(0, len(ids), SEQS_AT_ONCE)]
        replies = await gather(*(scripts.SEQS.run(self._link, list(map(keys.room, ids))) for ids in batches))
        found: dict[str, int] = {}
        for ids, seqs in zip(batches, replies, strict=True):
            found.update(zip(ids, seqs, strict=True))
        return [found[room_id] or None for room_id in room_ids]

    async def beat(self, seconds: float) -> None:
        """By Redis's clock, so that nodes need not agree on the time."""
        await self._link.call("SET", keys.beat(self._node), 1, "PX", max(1, round(seconds * 1000)))

    async def dead(self, nodes: Collection[str]) -> set[str]:
        """A node whose process has ended is known at once, as its own channel has lost its listener."""
        if not nodes:
            return set()
        names, call = list(nodes), self._link.call
        channels, *beats = await gather(
            call("PUBSUB", "NUMSUB", *map(self._channel_of, names)),
            *(call("EXISTS", keys.beat(node)) for node in names),
        )
        listeners = list(channels.values()) if isinstance(channels, dict) else channels[1::2]
        return {node for node, *signs in zip(names, listeners, beats, strict=True) if not all(signs)}

    def _channel_of(self, node: str) -> str:
        return keys.channel(self._database, f"node:{node}")

    def _heard(self, channel: bytes, message: bytes) -> None:
        node, seq, body = message.split(b" ", 2)
        if node.decode() != self._node:
            room_id = channel.decode().removeprefix(self._rooms)
            if seq == b"-":
                self._listener.announced(room_id, body)
            else:
                self._listener.changed(Row(room_id, int(seq), body))

    def _restored(self) -> None:
        self._link.tell("SUBSCRIBE", self._channel_of(self._node))
        for room_id in self._watched:
            self._link.tell("SUBSCRIBE", self._rooms + room_id)
        self._listener.reconnected()
