"""A worker process, which referees one job at a time, and the parent's handle on it."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from ..plan import Dropped, Fixture, Plan, Result
from .referee import Referee
from .watchdog import Watchdog

CHECK_SECONDS = 0.05
"""The time between two checks on how long a bot has been thinking."""
_PROCESSES = multiprocessing.get_context("spawn")
Job = int | list[Fixture]
"""A bot to try out, or some matches of one duel."""


class WorkerDied(Exception):
    """A worker ended. No author's code runs in one, so nobody can forfeit for it."""


class Worker:
    def __init__(self, plan: Plan) -> None:
        self.busy = False
        self.unplayed: deque[Fixture] = deque()
        """What is left of its job. A job ends early after an overrun, so that the parent may drop the bot."""
        self.pipe, their_end = _PROCESSES.Pipe()
        lifeline, self._lifeline = _PROCESSES.Pipe(duplex=False)
        self._process = _PROCESSES.Process(target=_work, args=(plan, their_end, lifeline))
        with _child_settings():
            self._process.start()
        their_end.close()
        lifeline.close()

    def give(self, job: Job) -> None:
        self.busy, self.unplayed = True, deque(job if isinstance(job, list) else ())
        # If it has just died, `receive` finds that out.
        with suppress(ConnectionError):
            self.pipe.send(job)

    def receive(self) -> Result | Dropped | None:
        """Waits for its next message, which is `None` when the job is over. Raises `WorkerDied`."""
        try:
            message: Result | Dropped | None = self.pipe.recv()
        except (EOFError, ConnectionError):
            self._process.join()
            raise WorkerDied(f"a worker process ended with status {self._process.exitcode}.") from None
        if isinstance(message, Result):
            self.unplayed.popleft()
        self.busy = message is not None
        return message

    def stop(self) -> None:
        """An idle worker gives its bots a moment to end by themselves. A busy one ends them at once."""
        self.pipe.close()
        if not self.busy:
            self._process.join(10)
        self._lifeline.close()
        self._process.join(10)
        self._process.kill()
        self._process.join()


def _work(plan: Plan, parent: Connection, lifeline: Connection) -> None:
    watchdog = Watchdog()
    referee = Referee(plan, watchdog)
    # It outlives a signal to the whole process group by a moment, in which it ends the bots.
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        signal.signal(getattr(signal, name), lambda *_: None)

    def watch() -> None:
        with suppress(OSError):
            while not lifeline.poll(CHECK_SECONDS):
                watchdog.check()
        referee.kill()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        with suppress(EOFError, ConnectionError):
            while True:
                for message in _do(referee, parent.recv()):
                    parent.send(message)
                parent.send(None)
    finally:
        referee.close()


def _do(referee: Referee, job: Job) -> Iterator[Result | Dropped]:
    if isinstance(job, int):
        yield from filter(None, [referee.try_out(job)])
        return
    for fixture in job:
        yield (outcome := referee.play(fixture))
        if isinstance(outcome, Dropped) or outcome.overran:
            return


@contextmanager
def _child_settings() -> Iterator[None]:
    """A process started inside this ignores Ctrl-C, which the parent handles, and has a fixed hash seed."""
    handler, hash_seed = signal.signal(signal.SIGINT, signal.SIG_IGN), os.environ.get("PYTHONHASHSEED")
    os.environ["PYTHONHASHSEED"] = "0"
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if hash_seed is None:
            del os.environ["PYTHONHASHSEED"]
        else:
            os.environ["PYTHONHASHSEED"] = hash_seed
