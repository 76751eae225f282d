"""Plays a plan's matches inside one worker process, where the authors' code runs."""

import asyncio
import random
import sys
from inspect import isawaitable

from ...bots.house import HouseBot
from ...client.bot import Bot, BotError, blamed, checked, own_copy
from ...protocol.server_frames import StateFrame
from ...rules.actions import Action
from ...rules.catalog import game_for
from ..loading.bots import OwnBot, load
from ..loading.errors import explain
from ..match import play_match
from ..plan import Fixture, Plan, Result, key_of, seated
from ..recorder import Recorder
from .stopwatch import Stopwatch


class Referee:
    """Loads the plan's bots, or raises `LoadError`. A bot that raises or answers illegally forfeits the match."""

    def __init__(self, plan: Plan, watch: Stopwatch) -> None:
        self._plan, self._watch = plan, watch
        self._game = game_for(plan.variant, plan.players)
        self._runner = asyncio.Runner()
        random.seed(plan.seed)
        self._bots = [load(spec) for spec in plan.bots]

    def play(self, fixture: Fixture) -> Result:
        key, recorder = key_of(self._plan.seed, fixture.pair), Recorder(self._game)
        first, second = self._bots[fixture.first], self._bots[fixture.second]
        _reseed([bot for bot in (first, second) if isinstance(bot, OwnBot)], key)
        bots = seated(first, second, fixture.side, self._game.players)
        seats = [self._seat(bot) if isinstance(bot, OwnBot) else bot for bot in bots]
        try:
            team = play_match(self._game, seats, key, recorder.step if self._plan.records else None)
        except BotError as error:
            return forfeit(fixture, error)._replace(records=bytes(recorder.lines))
        return Result(fixture, fixture.bot_of(team), records=bytes(recorder.lines))

    def _seat(self, bot: OwnBot) -> HouseBot:
        player: Bot | None = None

        def ask(state: StateFrame, _: random.Random) -> Action:
            nonlocal player
            self._watch.start(state)
            try:
                with blamed(state):
                    if player is None:
                        player = bot.fresh()
                    answer = player(own_copy(state))
                    if isawaitable(answer):
                        answer = self._runner.get_loop().run_until_complete(answer)
            except BotError:
                self._watch.stop()
                raise
            self._watch.stop()
            return checked(answer, state)

        return ask


def forfeit(fixture: Fixture, error: BotError) -> Result:
    """The match goes to the opponent of the seat whose state it was."""
    seat = error.state["you"] or 0
    return Result(fixture, fixture.bot_of(1 - seat % 2), explain(error))


def _reseed(bots: list[OwnBot], key: str) -> None:
    """Seeds the generators that the bots can use, so that a match goes the same way in any worker."""
    if not bots:
        return
    random.seed(f"{key} global")
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(random.getrandbits(32))
    for bot in bots:
        for value in list(vars(bot.module).values()):
            if isinstance(value, random.Random):
                value.seed(random.getrandbits(64))
