"""Tells whether a bot has used the module `random`. Reading its state to find out would slow every move by a tenth."""

import os
import random
from typing import Any


class Counted(random.Random):
    """Draws what a `random.Random` does. `uses` goes up whenever its state may have changed."""

    uses = 0
    replaced_seed = staticmethod(random.seed)
    """Seeds the module's first generator, which some libraries reach without its functions."""

    def install(self) -> None:
        """Makes the functions of `random` use this generator, for whatever is imported from now on."""
        vars(random).update({name: getattr(self, name) for name in random.__all__ if hasattr(self, name)})
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self.seed)

    def getrandbits(self, k: int, /) -> int:
        self.uses += 1
        return super().getrandbits(k)

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.uses += 1
        super().seed(a, version)

    def setstate(self, state: tuple[Any, ...]) -> None:
        self.uses += 1
        super().setstate(state)

    def random(self) -> float:
        self.uses += 1
        return super().random()
