"""Keeps a league's progress in a file, so that the same command can go on after an interruption."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from msgspec import DecodeError, Struct, json

from ..loading.entrants import fingerprint
from ..plan import Dropped, Fixture, Plan, Result


class _Match(Struct, tag=True, array_like=True):
    fixture: Fixture
    winner: int
    forfeit: bool
    records_size: int
    """How long the file of records is, with this match in it."""


class _Drop(Struct, tag=True, array_like=True):
    dropped: Dropped


class Journal:
    """A file in the working folder, with a line for each match. Other options, or edited bots, get another file."""

    def __init__(self, plan: Plan, records: Path | None) -> None:
        terms = ascii((plan, records and records.resolve(), fingerprint(plan.bots)))
        self.path = Path(f".pato-league-{hashlib.sha256(terms.encode()).hexdigest()[:12]}.jsonl")
        self.records_size = 0
        self._records = records
        self._file: BinaryIO | None = None
        self._size = 0

    def read(self) -> Iterator[Result | Dropped]:
        """What earlier runs wrote, up to a line that a crash cut short, or a match whose records are gone."""
        kept = self._records.stat().st_size if self._records and self._records.exists() else 0
        decode = json.Decoder(_Match | _Drop).decode
        with suppress(FileNotFoundError, DecodeError), self.path.open("rb") as file:
            for line in file:
                entry = decode(line)
                if not line.endswith(b"\n") or (isinstance(entry, _Match) and entry.records_size > kept):
                    return
                self._size += len(line)
                if isinstance(entry, _Drop):
                    yield entry.dropped
                else:
                    self.records_size = entry.records_size
                    yield Result(entry.fixture, entry.winner, "in an earlier run" if entry.forfeit else None)

    def open(self) -> None:
        """Goes on after what was `read`. Raises `OSError`."""
        self._file = self.path.open("ab", buffering=0)
        self._file.truncate(self._size)

    def write(self, event: Result | Dropped) -> None:
        """A bot that did not load is left out, and so is tried again: what it lacked may be installed by then."""
        entry: _Match | _Drop
        if isinstance(event, Result):
            self.records_size += len(event.records)
            entry = _Match(event.fixture, event.winner, event.forfeit is not None, self.records_size)
        elif event.for_overruns:
            entry = _Drop(event)
        else:
            return
        if self._file:
            self._size += self._file.write(json.encode(entry) + b"\n")

    def close(self, finished: bool) -> bool:
        """Returns whether the file is kept, which it is if there is something to go on from."""
        if not self._file:
            return False
        self._file.close()
        if finished or not self._size:
            self.path.unlink(missing_ok=True)
        return self.path.exists()
