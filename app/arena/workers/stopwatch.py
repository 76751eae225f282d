"""Shares with the parent how long a worker's bot has been thinking, and about which state."""

import ctypes
import time
from multiprocessing.sharedctypes import RawArray, RawValue
from typing import cast

import msgspec

from ...protocol.server_frames import StateFrame

STATE_BYTES = 1 << 16
"""Ten times the longest frame."""


class Stopwatch:
    """In shared memory: the worker writes, and the parent can still read after the worker has died."""

    def __init__(self) -> None:
        self._state = RawArray(ctypes.c_char, STATE_BYTES)
        self._since = RawValue(ctypes.c_double, 0)

    def start(self, state: StateFrame) -> None:
        self._state.value = msgspec.json.encode(state)
        self._since.value = time.monotonic()

    def stop(self) -> None:
        self._since.value = 0

    def seconds(self) -> float:
        """How long the bot has been thinking; 0 if none is."""
        since = float(self._since.value)
        return since and time.monotonic() - since

    def question(self) -> StateFrame | None:
        """The state that a bot was thinking about, if any. Call it only after the worker has died."""
        return cast(StateFrame, msgspec.json.decode(self._state.value)) if self._since.value else None
