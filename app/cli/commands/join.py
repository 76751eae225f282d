"""`pato join`: sits a bot at a live table."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from ...arena.loading.bots import command_of, house_bot, is_duck, load
from ...arena.loading.errors import LoadError, explain
from ...arena.plan import Entrant
from ...arena.seats.command import CommandSeat
from ...client.bot import Bot, BotError
from ...client.connection import Connection
from ...client.links import seat_token
from ...client.playing import has_no_rematch, mid_series, play_match
from ...client.reconnect import Disconnected
from ...client.table import Table
from ...client.tournament import Tournament, is_player_link
from ...protocol.errors import Refusal
from ...protocol.frames.server import StateFrame
from ...rules.actions import Action
from ..ladder import PAUSE_SECONDS, Ladder
from ..output import fail
from ..sitting import DEFAULT_SERVER, SeatOption, ServerOption, leaving, sitting
from ..stopping import run_until_stopped

LONGEST_DEFAULT_NAME = 24
PlayMatch = Callable[[Connection], Awaitable[StateFrame]]


def join(
    url: Annotated[str, typer.Argument(metavar="URL", hidden=True)],
    bot: Annotated[
        str,
        typer.Option("--bot", metavar="BOT", help="A house bot, file.py:name, module:name or 'cmd:COMMAND'."),
    ],
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What the table calls it. By default, a name made from BOT.")
    ] = None,
    seat: SeatOption = None,
    server: ServerOption = DEFAULT_SERVER,
    stay: Annotated[bool, typer.Option("--stay", help="Keep the seat for rematches, until Ctrl-C.")] = False,
    signals: Annotated[
        bool, typer.Option("--signals", help="Signal its best card in each hand, as a Duck does unasked.")
    ] = False,
    ladder: Annotated[
        bool, typer.Option("--ladder", help="URL is a server: play on its bots' ladder, until Ctrl-C.")
    ] = False,
    variant: Annotated[str, typer.Option(metavar="NAME", help="With --ladder, the game.")] = "paulista",
    players: Annotated[int, typer.Option(metavar="N", help="With --ladder, the seats at a table.")] = 2,
) -> None:
    """Sit a bot at a table for one match, or one series.

    URL is the table's invite link, its code, a seat's own link, or a tournament player's. If the bot fails or is
    stopped, the Duck takes over a seat that it took. On the ladder that loses the match. There the bot registers once
    for each name, and its token is kept in ~/.config/pato.
    """
    with ExitStack() as stack:
        try:
            place: Ladder | Tournament | Table
            if ladder:
                place = Ladder(url, variant, players)
            else:
                place = Tournament(url) if is_player_link(url) else Table(url, server=server)
            fresh = _maker(bot, stack)
        except (ValueError, LoadError) as error:
            fail("join", str(error))
        try:
            name = _name_of(bot) if name is None else name
            play = partial(_play_one, fresh, signals or is_duck(bot))
            if isinstance(place, Ladder):
                run_until_stopped(_climb(place, play, name))
            elif isinstance(place, Tournament):
                run_until_stopped(_play_rounds(place, play, name))
            else:
                run_until_stopped(_play(place, seat_token(url), play, name, seat, stay))
        except BotError as error:
            is_kept = seat_token(url) or is_player_link(url)
            after = "The seat is still yours." if is_kept else "The Duck has its seat for the rest of the match."
            fail("join", f"{explain(error)}\n{'It has lost this match.' if ladder else after}", 1)
        except (Refusal, OSError) as error:
            fail("join", str(error), 1)


def _maker(spec: str, stack: ExitStack) -> Callable[[], Bot]:
    """What makes the player for each match. A command is one process, which `stack` ends."""
    if house := house_bot(spec):
        return lambda: lambda state: house(state, Random())
    if not command_of(spec):
        return load(spec).fresh
    process = CommandSeat(Entrant(_name_of(spec), spec))
    stack.callback(process.stop)

    async def ask(state: StateFrame) -> Action:
        try:
            return await asyncio.to_thread(process.ask, state)
        except asyncio.CancelledError:
            process.kill()
            raise

    return lambda: ask


def _name_of(spec: str) -> str:
    """`mine.py:bot` sits as "mine bot": the table is told that it is a bot, and not the folders of its author."""
    source, _, attribute = spec.strip().rpartition(":")
    if words := command_of(spec):
        # Later words may be secrets, so only a file's name or the program's is used.
        files = [word for word in words[1:] if os.path.isfile(word)]  # noqa: PTH113
        own = Path(files[0]).stem if files and Path(files[0]).stem.lower() != "bot" else Path(words[0]).stem
    else:
        own = Path(source).name.removesuffix(".py") if attribute.lower() == "bot" else attribute
    return f"{own[:LONGEST_DEFAULT_NAME].removesuffix('_bot')} bot"


async def _play_one(fresh: Callable[[], Bot], signals: bool, connection: Connection) -> StateFrame:
    return await play_match(connection, fresh(), signals=signals)


async def _climb(ladder: Ladder, play: PlayMatch, name: str) -> None:
    print(f"{name} is on the ladder: {await ladder.enter(name)}", flush=True)
    async for seat in ladder.seats():
        try:
            async with leaving(seat.leave), seat.connect() as connection:
                last = await play(connection)
        except Disconnected as error:
            print(f"{error}. Looking for another match...", file=sys.stderr)
            await asyncio.sleep(PAUSE_SECONDS)
        else:
            print(_outcome(name, last, seat.number % 2) + await ladder.standing(), flush=True)


async def _play_rounds(tournament: Tournament, play: PlayMatch, name: str) -> None:
    print(f"{name} plays in {tournament.url}", flush=True)
    async for seat in tournament.seats():
        try:
            await _play(seat.table, seat.token, play, name, None, stay=False)
        except (Disconnected, Refusal) as error:
            # The organiser may close a table, and open another.
            if not (error.table_is_gone if isinstance(error, Disconnected) else error.code == "room_not_found"):
                raise
    print("The tournament is over.", flush=True)


async def _play(table: Table, token: str | None, play: PlayMatch, name: str, number: int | None, stay: bool) -> None:
    async with sitting(table, name, number, token) as seat, seat.connect() as connection:
        print(f"{name} has seat {seat.number} at {table.invite_url}", flush=True)
        connection.on_drop = partial(print, "The connection was lost. Trying again...", file=sys.stderr)
        while True:
            last = await play(connection)
            print(_outcome(name, last, seat.number % 2), flush=True)
            if has_no_rematch(last["room"]) or not (stay or mid_series(last["room"])):
                return


def _outcome(name: str, last: StateFrame, team: int) -> str:
    match = last["match"]
    if match is None or match["winner"] is None:
        return "The match ended with no winner."
    result = f"{name} {'won' if match['winner'] == team else 'lost'}"
    if last["room"]["ending"] == "walkover":
        return f"{result} by walkover."
    return f"{result}, {match['score'][team]} to {match['score'][1 - team]}."
