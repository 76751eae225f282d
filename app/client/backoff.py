"""How long to wait before trying a request or a connection again."""

from collections.abc import Iterator
from random import SystemRandom

FIRST, LONGEST = 0.1, 5.0


def pauses() -> Iterator[float]:
    """In seconds, doubling. The jitter keeps a restarted server's clients from all returning at once."""
    # Not the global generator: a bot may have seeded that one.
    jitter, pause = SystemRandom(), FIRST
    while True:
        yield pause * jitter.uniform(0.5, 1)
        pause = min(2 * pause, LONGEST)
