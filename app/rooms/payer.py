"""Who answers for the work that a table does by itself."""

from contextvars import ContextVar
from typing import Protocol


class Payer(Protocol):
    async def turn(self, seconds: float) -> None:
        """Waits until more work may be done, and counts that much of it in advance."""

    def spend(self, seconds: float) -> None:
        """Counts work that was done."""


PAYER: ContextVar[Payer | None] = ContextVar("payer", default=None)
"""Of the request or `hello` in hand. A table's house bots are paid for by whoever brought the table into memory."""
