"""Seeds the generators that Python bots use, so that a match goes the same way in any process.

A match has one stream of numbers for `random`, one for NumPy's global generator, and one for each `random.Random` at
the top level of a bot's file. Each seat takes up a stream where the last one left it, just as if all were in one
process, so no two seats draw the same numbers. Only how far a stream has gone passes between processes, never a
generator's state: a seat that seeds a generator leaves that stream, and changes nothing for the others.
"""

import random
import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from .counted import Counted

_BLOCK = 624
"""The Mersenne Twister makes this many 32-bit words at once. Its state is those words, and how many are used."""
_MOST_BLOCKS = 500
"""How far to look ahead for a generator's state after a move. One that is not found has left the stream."""
State = tuple[int, ...]


class Seeding(NamedTuple):
    """How one seat's generators start a match."""

    key: str
    numpy: bool
    """Whether either bot imported NumPy's generator as it loaded. Its seed is then the first word of `random`."""
    before: int
    """How many top-level generators of the other bot are seeded before this bot's."""
    total: int
    """How many both bots have."""

    def positions(self) -> list[int]:
        """How many words of each stream are used as the match starts: `random`, NumPy, then the top-level ones."""
        return [0] * (2 + self.total)


def own_generators(module: ModuleType) -> list[random.Random]:
    return [value for value in list(vars(module).values()) if isinstance(value, random.Random)]


def uses_numpy() -> bool:
    return "numpy.random" in sys.modules


def _numpy_random() -> ModuleType | None:
    """NumPy imports it only when it is first used, which would be too late to seed it."""
    return import_module("numpy.random") if "numpy" in sys.modules else None


def seed(seeding: Seeding, own: list[random.Random]) -> None:
    """Seeds this process's generators for a match."""
    random.seed(f"{seeding.key} global")
    if numpy_random := _numpy_random():
        numpy_random.seed(random.Random(f"{seeding.key} global").getrandbits(32))
    if seeding.numpy:
        random.getrandbits(32)
    seeds = [random.getrandbits(64) for _ in range(seeding.total)]
    for generator, number in zip(own, seeds[seeding.before :], strict=False):
        generator.seed(number)


class Streams:
    """One seat's generators during one match. `shared` is the one behind the functions of `random`."""

    def __init__(self, seeding: Seeding, shared: Counted, own: list[random.Random]) -> None:
        shared.replaced_seed(f"{seeding.key} library")
        seed(seeding, own)
        self._streams = {0: _python_stream(shared)}
        if numpy_random := _numpy_random():
            self._streams[1] = _numpy_stream(numpy_random)
        for place, generator in enumerate(own, 2 + seeding.before):
            if not isinstance(generator, random.SystemRandom):
                self._streams[place] = _python_stream(generator)

    def catch_up(self, positions: list[int]) -> None:
        """Skips what the other seats have drawn."""
        for place, stream in self._streams.items():
            stream.catch_up(positions[place])

    def note_draws(self, positions: list[int]) -> None:
        """Adds what this seat has drawn since `catch_up`."""
        for place, stream in self._streams.items():
            positions[place] += stream.drawn()


class _Stream:
    """`glance` gives something else whenever `state` would, and may be quicker."""

    def __init__(self, state: Callable[[], State], glance: Callable[[], object], skip: Callable[[int], object]) -> None:
        self._state, self._glance, self._skip = state, glance, skip
        self._position, self._seen = 0, glance()
        self._known: tuple[int, State] | None = (0, state())
        """A recent position and its state; `None` once the bot has left the stream."""

    def catch_up(self, position: int) -> None:
        if self._known and position > self._position:
            self._skip(position - self._position)
            self._position, self._seen = position, self._glance()
            if position - self._known[0] > _BLOCK:
                self._known = (position, self._state())

    def drawn(self) -> int:
        if self._known is None or (seen := self._glance()) == self._seen:
            return 0
        (start, state), now, before = self._known, self._state(), self._position
        words = _distance(state, now)
        if words is None or start + words < before:
            self._known = None
            return 0
        self._position, self._seen, self._known = start + words, seen, (start + words, now)
        return self._position - before


def _distance(start: State, end: State) -> int | None:
    """How many words lead from one state to the other; `None` if they are not of one stream."""
    if start[:-1] == end[:-1]:
        return end[-1] - start[-1]
    follower = random.Random(0)
    follower.setstate((random.Random.VERSION, start, None))
    for blocks in range(1, _MOST_BLOCKS):
        follower.getrandbits(32 * _BLOCK)
        if follower.getstate()[1][:-1] == end[:-1]:
            return blocks * _BLOCK + end[-1] - start[-1]
    return None


def _python_stream(generator: random.Random) -> _Stream:
    glance = (lambda: generator.uses) if isinstance(generator, Counted) else generator.getstate
    return _Stream(lambda: generator.getstate()[1], glance, lambda words: generator.getrandbits(32 * words))


def _numpy_stream(generator: ModuleType) -> _Stream:
    def state() -> State:
        _, words, used, *_ = generator.get_state()
        return (*words.tolist(), used)

    return _Stream(state, state, lambda words: generator.bytes(4 * words))
