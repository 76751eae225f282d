"""Spreads a plan's matches over the cores, and puts the results back in order."""

import os
from collections import deque
from collections.abc import Generator
from itertools import islice
from multiprocessing.connection import wait

from ..plan import Fixture, Plan, Result
from .worker import Worker

BATCH = 16
"""Matches handed to a worker at once."""
CHECK_SECONDS = 0.1
"""The longest time between two checks on how long the bots have been thinking."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def results_of(plan: Plan, cores: int) -> Generator[Result, None, None]:
    """In the order of `plan.fixtures()`. Closing it ends the workers. Raises `LoadError` or `WorkerDied`."""
    fixtures, unassigned = plan.fixtures(), plan.total
    order: deque[Fixture] = deque()
    early: dict[Fixture, Result] = {}
    workers: list[Worker] = []
    try:
        workers.extend(Worker(plan) for _ in range(min(cores, plan.total)))
        while unassigned or order:
            for worker in workers:
                early.update((result.fixture, result) for result in worker.results())
                if unassigned and worker.loaded and len(worker.fixtures) < 2:
                    # Batches shrink towards the end, so that the workers finish together.
                    batch = list(islice(fixtures, min(BATCH, 1 + unassigned // (4 * len(workers)))))
                    worker.give(batch)
                    order.extend(batch)
                    unassigned -= len(batch)
            while order and order[0] in early:
                yield early.pop(order.popleft())
            if unassigned or order:
                wait([worker.pipe for worker in workers], CHECK_SECONDS)
        for worker in workers:
            worker.pipe.close()
        for worker in workers:
            worker.stop(grace=2 if worker.loaded else 0)
    finally:
        for worker in workers:
            worker.stop()
