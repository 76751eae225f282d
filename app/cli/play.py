"""`pato play`: sits a person at a table, in the terminal."""

import os
from typing import Annotated

import typer

from ..client.reconnect import Disconnected
from ..client.table import Table
from ..protocol.errors import Refusal
from ..rules.catalog import VARIANTS, game_for
from ..rules.errors import ImpossibleSetup
from .output import fail
from .signals import run_until_stopped
from .sitting import DEFAULT_SERVER, SeatOption, ServerOption, sitting
from .terminal.keyboard import STDIN
from .terminal.session import Session
from .terminal.words import LANGUAGES, Words, language_of, local_language


def play(
    url: Annotated[str | None, typer.Argument(metavar="URL", hidden=True)] = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="What the others call you.")] = None,
    seat: SeatOption = None,
    server: ServerOption = DEFAULT_SERVER,
    variant: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"With no URL: {', '.join(VARIANTS)}. By default, paulista.")
    ] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="With no URL: 4 or 2. By default, 4.")] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="|".join(LANGUAGES), help="The language. By default, your locale's.")
    ] = None,
) -> None:
    """Play in the terminal, with friends or against Ducks.

    URL is a table's invite link, or its code. With none, it starts a private table of Ducks and needs no server.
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
            game = game_for((variant or "paulista").strip().lower(), 4 if players is None else players)
            visit = _visit_ducks(game.variant.name, game.players, name, seat, words)
        else:
            visit = _visit(Table(url, server=server), name, seat, words)
    except ImpossibleSetup as error:
        fail("play", str(error))
    except ValueError as error:
        fail("play", f"{words('error.link')} ({error})")
    try:
        run_until_stopped(visit)
    except Refusal as refusal:
        fail("play", words.refusal(refusal).plain, 1)
    except ConnectionError as error:
        key = "error.lost" if isinstance(error, Disconnected) and error.code else "error.unreachable"
        fail("play", f"{words(key)} ({error})", 1)


async def _visit(table: Table, name: str, number: int | None, words: Words, ducks: int = 0) -> None:
    async with sitting(table, name, number) as seat:
        for _ in range(ducks):
            await table.add_bot("duck")
        async with seat.connect() as connection:
            await Session(seat, connection, words).run()


async def _visit_ducks(variant: str, players: int, name: str, number: int | None, words: Words) -> None:
    # Only this way of playing needs the server, which is slow to load.
    from ..api.settings import Settings
    from ..serve import logs
    from ..serve.server import running

    # Built without reading the environment: an operator's PATO_ variables are not meant for this server.
    settings = Settings.model_construct(host="127.0.0.1", port=0, store="memory://", log_level="error")
    logs.configure(settings)
    # The Ducks pause so that a person can follow them, which a script has no need of.
    pace = {} if os.isatty(STDIN) else {"bot_delay_ms": 0}
    async with running(settings) as url:
        table = await Table.create(url, variant=variant, players=players, turn_seconds=None, **pace)
        await _visit(table, name, number, words, ducks=players - 1)
