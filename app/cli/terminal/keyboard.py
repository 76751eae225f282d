"""Lines of standard input, for a program that must go on listening to the table while it waits for one."""

import asyncio
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

STDIN = 0
LONGEST_LINE = 256
READ_AHEAD = 64
"""The most lines read ahead, so that an endless pipe cannot fill the memory."""


class Typed(NamedTuple):
    text: str | None
    """`None` at the end of input."""
    at: float
    """By `time.monotonic`."""


class Keyboard:
    def __init__(self) -> None:
        self.is_person = os.isatty(STDIN)
        """False for a pipe or a file, whose lines are a script: each waits for the next question."""
        self._lines: asyncio.Queue[Typed] = asyncio.Queue()
        self._room = threading.Semaphore(READ_AHEAD)
        # A daemon on the bare descriptor: one blocked in `sys.stdin` would hold its lock and spoil the exit.
        threading.Thread(target=self._read, args=(asyncio.get_running_loop(),), daemon=True).start()

    async def line(self) -> Typed:
        typed = await self._lines.get()
        self._room.release()
        return typed

    def discard(self) -> None:
        """Drops what a person has typed without yet pressing Enter."""
        if self.is_person and sys.platform != "win32":
            import termios

            with suppress(termios.error):
                termios.tcflush(STDIN, termios.TCIFLUSH)

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            for typed in _typed_lines():
                self._room.acquire()
                loop.call_soon_threadsafe(self._lines.put_nowait, typed)


def _typed_lines() -> Iterator[Typed]:
    rest = b""
    with suppress(OSError):
        while chunk := os.read(STDIN, 4096):
            now, (*lines, rest) = time.monotonic(), (rest[:LONGEST_LINE] + chunk).split(b"\n")
            yield from (Typed(_text(line), now) for line in lines)
    if rest:
        yield Typed(_text(rest), time.monotonic())
    yield Typed(None, time.monotonic())


def _text(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace").strip().lower()
