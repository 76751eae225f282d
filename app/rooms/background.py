"""Work that nobody waits for."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

import structlog

from ..protocol.errors import Refusal
from ..stores.base import StoreError
from .clock import Clock, Timer
from .metrics import Metrics

COMPLAIN_EVERY = 5.0
"""Seconds between log lines about a failing store."""
log = structlog.get_logger()
Work = Coroutine[Any, Any, None]


class Background:
    def __init__(self, clock: Clock, metrics: Metrics) -> None:
        self._clock, self._metrics = clock, metrics
        self._complained_at = -COMPLAIN_EVERY
        self._loop = asyncio.get_running_loop()
        self._timers: dict[object, Timer] = {}
        self.tasks: set[asyncio.Future[Any]] = set()
        """For each unfinished piece of work: its task, or else the future that it waits for."""
        self.stopped = False

    def spawn(self, work: Work) -> None:
        """Starts work as a task, in the loop's next pass."""
        if self.stopped:
            work.close()
            return
        task = self._loop.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._finished)

    def run(self, work: Work, awaited: asyncio.Future[Any] | None = None) -> None:
        """Runs work now, until it waits for a future, and again whenever that is done.

        This is for a client's frames, where a task for each would add a twentieth to the cost. The work has no task,
        so it may await only futures and what is built on them, such as locks: not `asyncio.timeout`, nor `sleep(0)`.
        """
        if awaited is not None:
            self.tasks.discard(awaited)
        try:
            # Once stopped, work whose future was cancelled learns that from the future, and any other is told here.
            told = self.stopped and not (awaited and (awaited.cancelled() or awaited.exception()))
            future = work.throw(asyncio.CancelledError()) if told else work.send(None)
        except (StopIteration, asyncio.CancelledError):
            pass
        except Exception as error:
            self.report(error)
        else:
            future._asyncio_future_blocking = False  # As a task does, so that others may await it too.
            self.tasks.add(future)
            future.add_done_callback(partial(self.run, work))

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

    def report(self, error: BaseException) -> None:
        """Tells the operator of a failure. A refusal is none: it is dealt with where it is raised."""
        if isinstance(error, StoreError):
            self._metrics.store_errors.inc()
            if self._clock.now() - self._complained_at >= COMPLAIN_EVERY:
                self._complained_at = self._clock.now()
                log.error("the store is failing", cause=str(error))
        elif not isinstance(error, Refusal):
            log.error("unexpected failure", exc_info=error)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.report(error)
