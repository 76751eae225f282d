"""Keeps the garbage collector's full passes out of play.

A full pass visits every object of every socket, and stops a full server for half a second. Python starts one whenever
enough objects have been replaced, which in play is every few seconds, and it finds nothing: rooms and sockets are
freed by their reference counts. So a full pass is made only when memory has grown by more than the sockets explain.
"""

import gc
import sys
from collections.abc import Callable

EVERY = 5.0
"""Seconds."""
BLOCKS_FOR_A_SOCKET = 200
"""About twice what a socket and its share of a room allocate."""
SLACK = 30_000
"""Blocks: about 3 MB."""
_NEVER = 2**31 - 1


class Collector:
    def __init__(self, sockets: Callable[[], int]) -> None:
        self._sockets = sockets
        gc.collect()
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        self._kept = sys.getallocatedblocks()

    async def check(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > self._kept + SLACK + BLOCKS_FOR_A_SOCKET * self._sockets():
            gc.collect()
            self._kept = sys.getallocatedblocks()
        else:
            self._kept = min(self._kept, blocks)
