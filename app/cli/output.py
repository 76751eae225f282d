"""How every command writes text that is not its own, and how it gives up."""

import sys
from typing import NoReturn

import typer


def printable(text: str) -> str:
    """Text from a server or another player, with nothing left in it that a terminal would obey."""
    return "".join("\ufffd" if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return char < " " or "\x7f" <= char <= "\x9f" or "\u2028" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"


def fail(command: str, message: str, status: int = 2) -> NoReturn:
    """The status is 2 when the command could not begin, and 1 when it went wrong on the way."""
    print(f"pato {command}:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    raise typer.Exit(status)
