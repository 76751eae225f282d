"""What all the clients of a run share."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from bench.load.http import Http


@dataclass
class Crowd:
    nodes: list[Http]
    rng: Random
    think: float
    """The mean seconds before a move."""
    calm: bool = False
    """The storm is over: no more mischief, thinking or rematches."""
    counts: Counter[str] = field(default_factory=Counter)
    acted: asyncio.Event = field(default_factory=asyncio.Event)
    """Set whenever an act goes out."""
    acted_on: int = 0
    """The port that it went to."""

    def node(self) -> Http:
        """As a load balancer with no memory would choose."""
        return self.rng.choice(self.nodes)
