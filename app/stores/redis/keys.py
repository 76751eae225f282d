"""Where things are in Redis. This is stored format.

Rooms are split into shards by the first letter of their id, which keeps each index small. One script changes a room,
its history, its indexes and the queue of records, so no crash leaves any of them wrong.
"""

from bisect import bisect_right

_STARTS = "468ACEGJMPRTWY"
SHARDS = range(len(_STARTS) + 1)
"""In id order."""
PROBE = "pato:probe"
CLOCK = "pato:clock"
"""A hash of the tables' `time`, and the `date` by Redis's clock when that was noted."""
RECORDS = "pato:records"
"""A list of finished matches, oldest first."""


def shard_of(room_id: str) -> int:
    return bisect_right(_STARTS, room_id)


def room(room_id: str) -> str:
    """A hash of `seq` and `data`."""
    return f"pato:{{{shard_of(room_id)}}}:room:{room_id}"


def hands(room_id: str) -> str:
    return f"pato:{{{shard_of(room_id)}}}:hands:{room_id}"


def expiry(shard: int) -> str:
    """Every room of the shard, scored by when it expires."""
    return f"pato:{{{shard}}}:expiry"


def listed(shard: int) -> str:
    return f"pato:{{{shard}}}:listed"


def watchable(shard: int) -> str:
    return f"pato:{{{shard}}}:watchable"


def all_of(room_id: str) -> tuple[str, ...]:
    shard = shard_of(room_id)
    return room(room_id), hands(room_id), expiry(shard), listed(shard), watchable(shard), RECORDS


def agreed(key: str) -> str:
    return f"pato:agreed:{key}"


def beat(node: str) -> str:
    return f"pato:node:{node}"


def channel(database: int, name: str) -> str:
    """Channels are common to all of a server's databases, so their names keep two deployments apart."""
    return f"pato:{database}:{name}"
