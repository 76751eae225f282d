"""What every variant says about itself, as data."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from .options import VariantName


@dataclass(frozen=True, eq=False, kw_only=True)
class Variant(ABC):
    name: VariantName
    deck: tuple[str, ...]
    ladder: tuple[int, ...]
    """What a hand is worth: at first, then after each accepted call."""
    targets: tuple[int, ...]
    """The scores that a table may play to, the default first."""
    concede: bool
    """Whether `concede` is allowed by default."""
    seats: tuple[int, ...] = (4, 2)
    """How many seats a table may have, the usual number first. Each is even."""
    has_vira: bool = False
    final_at: int | None = None
    """The score at which a team plays the final hand."""

    @abstractmethod
    def strengths(self, vira: str | None) -> Mapping[str, int]:
        """Each card's strength, from 1 up. Equal strengths tie."""

    def manilhas(self, vira: str | None) -> tuple[str, ...]:
        """The trumps, weakest first."""
        return ()
