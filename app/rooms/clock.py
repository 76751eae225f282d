"""Time, passed in so that tests can drive it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since the epoch: stored times must mean the same after a restart, and on another node."""

    def call_at(self, when: float, callback: Callable[[], object]) -> Timer: ...


class SystemClock:
    def now(self) -> float:
        return time.time()

    def call_at(self, when: float, callback: Callable[[], object]) -> Timer:
        delay = when - time.time()
        # uvloop rounds to whole milliseconds, both now and the delay, so it would often fire early.
        return asyncio.get_running_loop().call_later(delay + 0.0015 if delay > 0 else 0, callback)
