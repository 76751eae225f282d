"""Plays one match of a duel in this process, with no clock, so that a bot's author can use a debugger."""

import asyncio
import random
from contextlib import ExitStack, chdir
from inspect import isawaitable
from pathlib import Path

from ..bots.house import HouseBot
from ..client.bot import Bot, BotError, blamed, checked, own_copy
from ..protocol.frames.server import StateFrame
from ..rules.actions import Action
from .loading.bots import OwnBot, command_of, house_bot, load
from .loading.errors import explain
from .loading.modules import open_folder
from .match import play_match, signalling_seats
from .plan import Entrant, Fixture, Plan, Result, key_of, seat_seed
from .recorder import Recorder
from .seats.command import CommandSeat
from .seats.generators import Generators


def play_alone(plan: Plan, fixture: Fixture) -> Result:
    """With the deals and seeds that the match has in a whole run. Raises `LoadError`."""
    own = {bot: loaded for bot in fixture[:2] if (loaded := _python_bot(plan.bots[bot], plan.seed))}
    key, recorder = key_of(plan.seed, fixture.pair), Recorder(plan, fixture)
    with ExitStack() as stack:
        runner = stack.enter_context(asyncio.Runner())

        def sit(seat: int) -> HouseBot:
            bot, seed = fixture.bot_of(seat % 2), seat_seed(key, seat)
            if bot in own:
                return _python_seat(own[bot], plan.bots[bot].folder, seed, runner)
            if house := house_bot(plan.bots[bot].spec):
                return house
            process = CommandSeat(plan.bots[bot])
            stack.callback(process.stop)
            process.begin(plan.label(fixture, seat), seed)
            return lambda state, _: process.ask(state)

        seats = [sit(seat) for seat in range(plan.players)]
        signalling = signalling_seats(plan, fixture)
        try:
            team = play_match(plan.game, seats, key, recorder.step, plan.signals, signalling, fixture.match_id)
        except BotError as error:
            winner = fixture.bot_of(1 - (error.state["you"] or 0) % 2)
            return Result(fixture, winner, explain(error), records=bytes(recorder.lines))
    return Result(fixture, fixture.bot_of(team), records=bytes(recorder.lines))


def _python_bot(entrant: Entrant, seed: int) -> OwnBot | None:
    if house_bot(entrant.spec) or command_of(entrant.spec):
        return None
    random.seed(seed)
    with chdir(entrant.folder or "."):
        return load(entrant.spec)


def _python_seat(bot: OwnBot, folder: Path | None, seed: str, runner: asyncio.Runner) -> HouseBot:
    """Seats share this process's generators, so each puts them back as it left them before it moves."""
    player: Bot | None = None
    generators = Generators(bot.module)
    generators.seed(seed)
    saved = generators.save()

    def ask(state: StateFrame, _: random.Random) -> Action:
        nonlocal player, saved
        for restore in saved:
            restore()
        open_folder(bot.folder)
        with chdir(folder or "."), blamed(state):
            if player is None:
                player = bot.fresh()
            answer = player(own_copy(state))
            if isawaitable(answer):
                answer = runner.get_loop().run_until_complete(answer)
        saved = generators.save()
        return checked(answer, state)

    return ask
