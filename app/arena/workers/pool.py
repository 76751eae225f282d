"""Spreads a plan's matches over the cores, drops the bots that cannot play, and puts the results back in order."""

import os
from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator
from multiprocessing.connection import wait

from ..loading.bots import house_bot
from ..plan import ROUND, Dropped, Fixture, Plan, Result
from .worker import Worker

DUEL_BATCH = 16
"""Matches in a job, where there is one duel and so the bots' processes stay from job to job."""
OVERRUNS, OVERRUN_SHARE = 3, 0.05
"""A bot is dropped once it has overrun this often, and in this share of its matches."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def results_of(
    plan: Plan, cores: int, fixtures: Iterable[Fixture], dropped: Iterable[int] = ()
) -> Generator[Result | Dropped, None, None]:
    """Plays `fixtures`, but for those of a dropped bot. Results come in that order, and a `Dropped` when it happens.

    Closing it ends the workers. Raises `WorkerDied`.
    """
    pool = _Pool(plan, fixtures, dropped)
    try:
        pool.workers.extend(Worker(plan) for _ in range(min(cores, len(pool.waiting))))
        yield from pool.try_out()
        yield from pool.play()
    finally:
        for worker in pool.workers:
            worker.pipe.close()
        for worker in pool.workers:
            worker.stop()


class _Pool:
    def __init__(self, plan: Plan, fixtures: Iterable[Fixture], dropped: Iterable[int]) -> None:
        self.workers: list[Worker] = []
        self._plan, self._dropped = plan, set(dropped)
        self.waiting = deque(filter(self._stands, fixtures))
        """Not yet given to a worker."""
        self._played: Counter[int] = Counter()
        self._overruns: Counter[int] = Counter()

    def try_out(self) -> Iterator[Dropped]:
        """Before any match, so that nobody plays a bot that cannot be loaded."""
        playing = sorted({bot for fixture in self.waiting for bot in fixture[:2]})
        untried = deque(bot for bot in playing if not house_bot(self._plan.bots[bot].spec))
        while untried or self._is_busy():
            for worker in self.workers:
                if untried and not worker.busy:
                    worker.give(untried.popleft())
            yield from (message for message in self._receive() if isinstance(message, Dropped))

    def play(self) -> Iterator[Result | Dropped]:
        order = self.waiting.copy()
        early: dict[Fixture, Result] = {}
        while self.waiting or self._is_busy():
            for worker in self.workers:
                if self.waiting and not worker.busy:
                    worker.give(self._next_job())
            drops = []
            for message in self._receive():
                if isinstance(message, Result):
                    early[message.fixture] = message
                else:
                    drops.append(message)
            while order and (order[0] in early or not self._stands(order[0])):
                if result := early.pop(order.popleft(), None):
                    yield result
            yield from drops

    def _next_job(self) -> list[Fixture]:
        """Jobs shrink towards the end, so that the workers finish together."""
        share = 1 + len(self.waiting) // (2 * len(self.workers) - 1)
        most = min(ROUND if self._plan.is_league else DUEL_BATCH, share)
        job = [self.waiting.popleft()]
        while len(job) < most and self.waiting and self.waiting[0][:2] == job[0][:2]:
            job.append(self.waiting.popleft())
        return job

    def _receive(self) -> Iterator[Result | Dropped]:
        """Waits until some worker has news."""
        ready = wait([worker.pipe for worker in self.workers])
        for worker in (worker for worker in self.workers if worker.pipe in ready):
            message = worker.receive()
            if message is None:
                self.waiting.extendleft(filter(self._stands, reversed(worker.unplayed)))
            elif isinstance(message, Dropped):
                yield from self._drop(message)
            else:
                yield message
                yield from self._count(message)

    def _count(self, result: Result) -> Iterator[Dropped]:
        self._played.update(result.fixture[:2])
        if result.overran:
            self._overruns[result.loser] += 1
            overruns, played = self._overruns[result.loser], self._played[result.loser]
            if overruns >= max(OVERRUNS, OVERRUN_SHARE * played):
                why = f"it took over {self._plan.turn_seconds:g} s to move in {overruns} of its {played:,} matches."
                yield from self._drop(Dropped(result.loser, why, for_overruns=True))

    def _drop(self, drop: Dropped) -> Iterator[Dropped]:
        if drop.bot not in self._dropped:
            self._dropped.add(drop.bot)
            self.waiting = deque(filter(self._stands, self.waiting))
            yield drop

    def _stands(self, fixture: Fixture) -> bool:
        return fixture.first not in self._dropped and fixture.second not in self._dropped

    def _is_busy(self) -> bool:
        return any(worker.busy for worker in self.workers)
