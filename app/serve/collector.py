"""Keeps the garbage collector's long passes out of play.

A full pass visits every object of every socket, and stops a full server for half a second. Python starts one whenever
enough objects have been replaced, which in play is every few seconds, and it finds nothing: rooms and sockets are
freed by their reference counts. So a full pass is made only when memory has grown by more than the sockets explain.

Python also counts toward a pass over new objects only as their number grows. In play each replaces an old one, so tens
of thousands gather unseen. They are looked over on a timer instead, while they are few.
"""

import gc
import sys
from collections.abc import Awaitable, Callable

YOUNG_EVERY, CHECK_EVERY = 0.1, 5.0
"""Seconds."""
YOUNG_OBJECTS = 50_000
"""New objects that start a pass before the timer does. Changes that wait for one commit hold several thousand."""
BLOCKS_FOR_A_SOCKET = 200
"""About twice what a socket and its share of a room allocate."""
SLACK = 30_000
"""Blocks: about 3 MB."""
_NEVER = 2**31 - 1


def install(every: Callable[[float, Callable[[], Awaitable[None]]], None], sockets: Callable[[], int]) -> None:
    """Replaces Python's policy for the whole process. `every(seconds, chore)` schedules the passes.

    An allocator that counts no blocks, as under `PYTHONMALLOC=malloc`, would never show growth, so there Python's own
    policy stays.
    """
    if sys.getallocatedblocks():
        collector = Collector(sockets)
        every(YOUNG_EVERY, collector.collect_young)
        every(CHECK_EVERY, collector.check)


class Collector:
    def __init__(self, sockets: Callable[[], int]) -> None:
        self._sockets = sockets
        gc.collect()
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS, _NEVER, _NEVER)
        self._kept = sys.getallocatedblocks()

    async def collect_young(self) -> None:
        gc.collect(0)

    async def check(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > self._kept + SLACK + BLOCKS_FOR_A_SOCKET * self._sockets():
            gc.collect()
            self._kept = sys.getallocatedblocks()
        else:
            self._kept = min(self._kept, blocks)
