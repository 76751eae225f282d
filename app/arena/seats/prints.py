"""Sends what a bot prints to standard error, with each line saying whose it is."""

import io
import os
from contextlib import suppress

from typing_extensions import Buffer


class Labelled(io.RawIOBase):
    """Standard error. A line is written whole, so that those of different processes do not mix."""

    name = "<stderr>"

    def __init__(self, label: str) -> None:
        self.label = label
        self._unfinished = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Buffer) -> int:
        *lines, self._unfinished = (self._unfinished + bytes(data)).split(b"\n")
        # Nobody may be reading, and that is no fault of the bot's.
        with suppress(OSError):
            for line in lines:
                os.write(2, f"[{self.label}] ".encode() + line + b"\n")
        return len(bytes(data))

    def end_line(self) -> None:
        if self._unfinished:
            self.write(b"\n")

    def as_text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, encoding="utf-8", errors="backslashreplace", write_through=True)
