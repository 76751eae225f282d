"""Lets go of what nobody uses: idle rooms in memory, and expired rows in the store."""

from ..protocol.errors import Close
from .registry import Registry
from .steps import presence

EVERY = 5.0
"""Seconds."""


async def tidy(registry: Registry) -> None:
    for live in list(registry.rooms.values()):
        used, live.used = live.used, False
        if used or live.viewers or live.lock.locked() or live.needs_resync:
            continue
        # A running match needs some node to keep its timer. Any other table waits in the store to be swept.
        if not live.room.running or presence.nodes(live.room) - {registry.node}:
            registry.drop(live, Close.TRY_LATER, "the table was idle")
    while await registry.store.sweep(registry.clock.now()):
        pass
