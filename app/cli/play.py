"""`pato play`: sits a person at a table, in the terminal."""

import os
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Annotated

import typer

from ..client.links import parse_server
from ..client.reconnect import Disconnected
from ..client.table import Table
from ..protocol.errors import Refusal
from ..rules.catalog import VARIANTS, game_for
from ..rules.errors import ImpossibleSetup
from ..rules.game import Game
from .output import fail
from .signals import run_until_stopped
from .sitting import DEFAULT_SERVER, SeatOption, sitting
from .terminal.keyboard import STDIN
from .terminal.session import Session
from .terminal.words import LANGUAGES, Words, language_of, local_language


def play(
    url: Annotated[str | None, typer.Argument(metavar="URL", hidden=True)] = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="What the others call you.")] = None,
    seat: SeatOption = None,
    server: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help=f"Where the table is, if URL is only its code: by default, {DEFAULT_SERVER}. "
            "With no URL, where to start the table of Ducks.",
        ),
    ] = None,
    variant: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"With no URL: {', '.join(VARIANTS)}. By default, paulista.")
    ] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="With no URL: 4 or 2. By default, 4.")] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="|".join(LANGUAGES), help="The language. By default, your locale's.")
    ] = None,
) -> None:
    """Play in the terminal, with friends or against Ducks.

    URL is a table's invite link, or its code. With none, it starts a private table of Ducks, which needs no server.
    """
    language = local_language() if lang is None else language_of(lang)
    if language is None:
        fail("play", f"--lang is one of {', '.join(LANGUAGES)}")
    words = Words(language)
    name = words("default_name").plain if name is None else name
    if url is not None and (variant is not None or players is not None):
        fail("play", words("error.terms").plain)
    try:
        if url is None:
            game = game_for((variant or "paulista").strip().lower(), players)
            session = _play_ducks(None if server is None else parse_server(server), game, name, seat, words)
        else:
            session = _play_at(Table(url, server=DEFAULT_SERVER if server is None else server), name, seat, words)
    except ImpossibleSetup as error:
        fail("play", str(error))
    except ValueError as error:
        fail("play", f"{words('error.link')} ({error})")
    try:
        run_until_stopped(session)
    except Refusal as refusal:
        fail("play", words.refusal(refusal).plain, 1)
    except ConnectionError as error:
        key = "error.lost" if isinstance(error, Disconnected) and error.code else "error.unreachable"
        fail("play", f"{words(key)} ({error})", 1)


async def _play_at(table: Table, name: str, number: int | None, words: Words, ducks: int = 0) -> None:
    async with sitting(table, name, number) as seat:
        for _ in range(ducks):
            await table.add_bot("duck")
        async with seat.connect() as connection:
            await Session(seat, connection, words).run()


async def _play_ducks(server: str | None, game: Game, name: str, number: int | None, words: Words) -> None:
    """Plays at a new table of Ducks: on `server`, or with none, on a server inside this process."""
    # The Ducks pause so that a person can follow them, which a script has no need of.
    pace = {} if os.isatty(STDIN) else {"bot_delay_ms": 0}
    async with nullcontext(server) if server else _own_server() as url:
        table = await Table.create(url, variant=game.variant.name, players=game.players, turn_seconds=None, **pace)
        await _play_at(table, name, number, words, ducks=game.players - 1)


def _own_server() -> AbstractAsyncContextManager[str]:
    # Only this way of playing needs the server, which is slow to load.
    from ..api.settings import Settings
    from ..serve import logs
    from ..serve.server import running

    # Built without reading the environment: an operator's PATO_ variables are not meant for this server.
    settings = Settings.model_construct(host="127.0.0.1", port=0, store="memory://", log_level="error")
    logs.configure(settings)
    return running(settings)
