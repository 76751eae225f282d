"""What `pato join` and `pato play` share: a seat that is given back however the command ends."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Annotated

import typer

from ..client.reconnect import Disconnected
from ..client.table import Seat, Table
from ..protocol.errors import Close, Refusal
from ..rules.catalog import last_seat

LEAVE_SECONDS = 3
DEFAULT_SERVER = "http://localhost:8000"
ServerOption = Annotated[str, typer.Option(metavar="ADDRESS", help="Where the table is, if URL is only its code.")]
SeatOption = Annotated[
    int | None,
    typer.Option(
        min=0, max=last_seat(), metavar="N", help="Even seats play against odd ones. By default, the lowest free."
    ),
]


@asynccontextmanager
async def sitting(table: Table, name: str, number: int | None, token: str | None = None) -> AsyncIterator[Seat]:
    """A new seat, which is freed on the way out. With a `token`, that token's seat, which is kept for its owner."""
    if token is not None:
        yield await table.seat_of(token)
        return
    seat = await table.sit(name, number)
    async with leaving(seat.leave):
        yield seat


@asynccontextmanager
async def leaving(leave: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    """Leaves on the way out, so that the others are not kept waiting, unless the seat has moved to another device."""
    moved = False
    try:
        yield
    except Disconnected as error:
        moved = error.code == Close.TAKEN_OVER
        raise
    finally:
        if not moved:
            with suppress(Refusal, OSError):
                async with asyncio.timeout(LEAVE_SECONDS):
                    await leave()
