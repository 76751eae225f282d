"""Ends a bot's process when its time is up, which frees the referee that waits for it."""

import threading
import time

from ..seats.seat import SeatProcess


class Watchdog:
    """The referee calls `start` and `stop` around each wait. Another thread calls `check`, often."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._watched: tuple[SeatProcess, float] | None = None

    def start(self, seat: SeatProcess, seconds: float) -> None:
        self._watched = (seat, time.monotonic() + seconds)

    def stop(self) -> bool:
        """Whether the time ran out, and the process was ended."""
        with self._lock:
            watched, self._watched = self._watched, None
        return watched is None

    def check(self) -> None:
        with self._lock:
            if self._watched and time.monotonic() > self._watched[1]:
                self._watched[0].kill()
                self._watched = None
