"""What `pato join` and `pato play` share: a seat that is given back however the command ends."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated

import typer

from ..client.table import Seat, Table
from ..protocol.errors import Refusal
from ..rules.catalog import last_seat

LEAVE_SECONDS = 3
DEFAULT_SERVER = "http://localhost:8000"
ServerOption = Annotated[str, typer.Option(metavar="ADDRESS", help="Where the table is, if URL is only its code.")]
SeatOption = Annotated[
    int | None,
    typer.Option(
        min=0, max=last_seat(), metavar="N", help="Seats 0 and 2 play against 1 and 3. By default, the lowest free."
    ),
]


@asynccontextmanager
async def sitting(table: Table, name: str, number: int | None) -> AsyncIterator[Seat]:
    """The seat is freed on the way out, so that the others are not left waiting for it."""
    seat = await table.sit(name, number)
    try:
        yield seat
    finally:
        with suppress(Refusal, OSError):
            async with asyncio.timeout(LEAVE_SECONDS):
                await seat.leave()
