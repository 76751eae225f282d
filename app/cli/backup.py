"""`pato backup`."""

from pathlib import Path
from typing import Annotated

import typer

from app.stores.base import CannotOpen
from app.stores.sqlite.file import back_up
from app.stores.urls import DEFAULT_URL, sqlite_path


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to write. It must not exist yet.")],
    store: Annotated[str, typer.Option(envvar="PATO_STORE", help="The SQLite store to copy.")] = DEFAULT_URL,
) -> None:
    """Copy a SQLite store, safely, while its server runs."""
    try:
        path = sqlite_path(store)
        if path is None:
            raise CannotOpen("only a sqlite:/// store can be copied this way")
        back_up(path, file)
    except (CannotOpen, OSError) as error:
        typer.echo(f"pato backup: {error}", err=True)
        raise typer.Exit(2) from None
    typer.echo(f"Copied {path} to {file}")
