"""Work that nobody waits for."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import structlog

from app.protocol.errors import Refusal
from app.rooms.clock import Clock, Timer
from app.stores.base import StoreError

log = structlog.get_logger()


class Background:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._loop = asyncio.get_running_loop()
        self._timers: dict[object, Timer] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        self.stopped = False

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        if self.stopped:
            work.close()
            return
        task = self._loop.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._finished)

    def every(self, seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
        """Rests that long between one run's end and the next one's start."""

        async def run() -> None:
            try:
                await chore()
            finally:
                self.every(seconds, chore)

        if not self.stopped:
            self._timers[chore] = self._clock.call_at(self._clock.now() + seconds, lambda: self.spawn(run()))

    def stop(self) -> None:
        self.stopped = True
        for timer in self._timers.values():
            timer.cancel()
        for task in self.tasks:
            task.cancel()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # A refusal here means that the table or the store has gone, which is dealt with where it is found.
        if error is not None and not isinstance(error, Refusal | StoreError):
            log.error("background work failed", exc_info=error)
