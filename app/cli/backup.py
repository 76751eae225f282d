"""`pato backup`: copies a SQLite store."""

from pathlib import Path
from typing import Annotated

import typer

from ..stores.base import CannotOpen
from ..stores.sqlite.file import back_up
from ..stores.urls import DEFAULT_URL, sqlite_path
from .output import fail


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", hidden=True)],
    store: Annotated[
        str, typer.Option(metavar="URL", envvar="PATO_STORE", help="The SQLite store to copy.")
    ] = DEFAULT_URL,
) -> None:
    """Copy a SQLite store, safely, while its server runs.

    FILE is the copy to write. It must not exist yet.
    """
    try:
        path = sqlite_path(store)
        if path is None:
            raise CannotOpen("only a sqlite:/// store can be copied this way")
        back_up(path, file)
    except (CannotOpen, OSError) as error:
        fail("backup", str(error))
    typer.echo(f"Copied {path} to {file}")
