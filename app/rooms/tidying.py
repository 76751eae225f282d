"""Lets go of what nobody uses: idle rooms in memory, and expired rows in the store."""

from app.protocol.errors import Close
from app.rooms import presence
from app.rooms.keeper import Keeper

EVERY = 5.0
"""Seconds."""


async def tidy(keeper: Keeper) -> None:
    for live in list(keeper.rooms.values()):
        used, live.used = live.used, False
        if used or live.viewers or live.lock.locked() or live.shaken:
            continue
        # A running match needs some node to keep its timer. Any other table waits in the store to be swept.
        if not live.room.running or presence.nodes(live.room) - {keeper.node}:
            keeper.drop(live, Close.TRY_LATER, "the table was idle")
    while await keeper.store.sweep(keeper.clock.now()):
        pass
