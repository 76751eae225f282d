"""Makes other people's text safe to print, and ends a command with an error message."""

import sys
from typing import NoReturn

import typer


def printable(text: str) -> str:
    """Text from a server or another player, with nothing left in it that a terminal would obey."""
    return "".join("\ufffd" if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return char < " " or "\x7f" <= char <= "\x9f" or "\u2028" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"


def fail(command: str, message: str, status: int = 2) -> NoReturn:
    """Prints the message and exits: with 2 if the command could not begin, and with 1 if it failed later."""
    print(f"pato {command}:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    raise typer.Exit(status)
