"""The parent's handle on one worker process: gives it matches, and restarts it if a bot hangs or crashes."""

import multiprocessing
import os
import signal
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from ...client.bot import BotError
from ..loading.errors import LoadError
from ..plan import Fixture, Plan, Result
from .child import work
from .referee import forfeit
from .stopwatch import Stopwatch

LOAD_SECONDS = 60
"""The least time that the bots get to load; a longer `turn_seconds` gives them that."""
_PROCESSES = multiprocessing.get_context("spawn")


class WorkerDied(Exception):
    """A worker ended while no author's bot was thinking, so nobody can forfeit for it."""


class Worker:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.fixtures: deque[Fixture] = deque()
        """Given to it and not yet played, in order."""
        self._start()

    def give(self, fixtures: Sequence[Fixture]) -> None:
        self.fixtures.extend(fixtures)
        # If it has just died, `results` finds that out.
        with suppress(ConnectionError):
            self.pipe.send(fixtures)

    def results(self) -> Iterator[Result]:
        """Whatever is ready, without waiting. Raises `LoadError` or `WorkerDied`."""
        late = self._watch.seconds() > self._plan.turn_seconds
        if late:
            self._process.kill()
            self._process.join()
        dead = not self._process.is_alive()
        with suppress(EOFError, ConnectionError):
            while self.pipe.poll():
                yield from self._take(self.pipe.recv())
        if dead:
            yield from self._restart(late)
        elif not self.loaded and time.monotonic() - self._started > max(LOAD_SECONDS, self._plan.turn_seconds):
            raise LoadError("the bots are taking too long to load: does a file loop or wait outside its functions?")

    def stop(self, grace: float = 0) -> None:
        """With some grace, an idle worker ends by itself, and so flushes the files that its bots have open."""
        self.pipe.close()
        self._process.join(grace)
        self._process.kill()
        self._process.join()

    def _start(self) -> None:
        self._watch, self._started, self.loaded = Stopwatch(), time.monotonic(), False
        self.pipe, their_end = _PROCESSES.Pipe()
        self._process = _PROCESSES.Process(target=work, args=(self._plan, self._watch, their_end))
        with _child_settings():
            self._process.start()
        their_end.close()

    def _take(self, message: Result | str | None) -> Iterator[Result]:
        if isinstance(message, str):
            raise LoadError(message)
        self.loaded = True
        if message:
            self.fixtures.popleft()
            yield message

    def _restart(self, late: bool) -> Iterator[Result]:
        state, status = self._watch.question(), self._process.exitcode
        if not self.loaded:
            raise LoadError(f"the process ended with status {status} while the bots were loading.")
        if state is None and not late:
            raise WorkerDied(f"a worker ended with status {status}, and not during a move of an author's bot.")
        # A bot that answered in the instant before it was stopped is let off, and the match is played again.
        if state is not None and (not late or self._watch.seconds() > self._plan.turn_seconds):
            fault = (
                f"took over {self._plan.turn_seconds:g} s to move" if late else f"ended its process (status {status})"
            )
            yield forfeit(self.fixtures.popleft(), BotError(fault, state))
        unplayed, self.fixtures = [*self.fixtures], deque()
        self.stop()
        self._start()
        self.give(unplayed)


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
