"""What the operator's commands share: which server they ask, and with which key."""

import asyncio
import os
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

import typer

from ..client.links import parse_server
from ..protocol.errors import Refusal
from ..words.texts import printable
from .output import fail

_SERVER = "The server's address.  [default: this machine, at PATO_PORT, PORT or 8000]"
_KEY = "One of the server's API keys. By default, the first in PATO_API_KEYS."
OwnServer = Annotated[str, typer.Option(metavar="URL", help=_SERVER, show_default=False)]
ApiKey = Annotated[str, typer.Option(metavar="KEY", envvar="PATO_API_KEYS", help=_KEY, show_default=False)]


def operate(command: str, server: str, key: str, work: Callable[[str, str], Coroutine[Any, Any, None]]) -> None:
    """Runs `work` with the server's address and one key, and turns its failures into the command's."""
    key = key.strip(", \t\r\n").partition(",")[0].strip()
    if not (key and key.isascii() and key.isprintable()):
        fail(command, "this needs one of the server's API keys: set PATO_API_KEYS, or pass --key")
    port = os.environ.get("PATO_PORT") or os.environ.get("PORT") or 8000
    try:
        asyncio.run(work(parse_server(server or f"127.0.0.1:{port}"), key))
    except ValueError as error:
        fail(command, str(error))
    except Refusal as refusal:
        fail(command, refusal.message, 1)
    except BrokenPipeError:
        raise
    except ConnectionError as error:
        fail(command, str(error), 1)


def say(line: str) -> None:
    typer.echo(printable(line))


def id_in(link: str) -> str:
    """The last part of a link's path. A bare id stays as it is."""
    return link.partition("#")[0].partition("?")[0].strip().rstrip("/").rpartition("/")[2]
