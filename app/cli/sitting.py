"""What `pato join` and `pato play` share: a seat that is given back however the command ends."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Annotated, Any, NoReturn

import typer

from pato import Refusal, Seat, Table

LEAVE_SECONDS = 3
DEFAULT_SERVER = "http://localhost:8000"
ServerOption = Annotated[str, typer.Option(help="Where the table is, if URL is only its code.")]
SeatOption = Annotated[
    int | None, typer.Option(min=0, max=3, show_default="the lowest free", help="Seats 0 and 2 play against 1 and 3.")
]
_ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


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


def run(command: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C, a kill or a closed terminal cancels the command, which can then tidy up. The exit status tells which."""
    status = 0

    async def main() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task

        def stop(number: int, _: object) -> None:
            nonlocal status
            status = 128 + number
            # A bot that hangs never gives the loop a turn, so it is interrupted where it stands.
            if asyncio.current_task(loop) is task:
                raise asyncio.CancelledError
            loop.call_soon_threadsafe(task.cancel)

        # A signal that is ignored, as under nohup, stays so.
        heeded = [number for number in _ENDINGS if signal.getsignal(number) != signal.SIG_IGN]
        before = {number: signal.signal(number, stop) for number in heeded}
        try:
            await command
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    try:
        asyncio.run(main())
    except asyncio.CancelledError:
        raise typer.Exit(status or 1) from None


def printable(text: str) -> str:
    """Text from a server or another player, with nothing left in it that a terminal would obey."""
    return "".join("\ufffd" if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return char < " " or "\x7f" <= char <= "\x9f" or "\u2028" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"


def fail(command: str, message: str, status: int) -> NoReturn:
    print(f"pato {command}:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    raise typer.Exit(status)
