"""Plays a plan's matches between bots that each run in processes of their own.

A process serves one bot, in one seat, against one opponent. Partners are in different seats. A twin match has the same
deals with the sides changed, so there too each bot is in other seats. So no process ever meets the same deals twice,
and nothing that it remembers says anything of the cards that it is about to meet.
"""

from random import Random

from ...bots.house import HouseBot
from ...client.bot import BotError
from ...protocol.frames.server import StateFrame
from ...rules.actions import Action
from ..frames import question, room_of
from ..loading.bots import command_of, house_bot
from ..loading.errors import LoadError, explain
from ..match import play_match, signalling_seats
from ..plan import Dropped, Fixture, Plan, Result, key_of, seat_seed
from ..recorder import Recorder
from ..seats.command import CommandSeat
from ..seats.python import PythonSeat
from ..seats.seat import SeatProcess
from .watchdog import Watchdog


class Overran(BotError):
    """A bot took too long over a move."""


class Referee:
    def __init__(self, plan: Plan, watchdog: Watchdog) -> None:
        self._plan, self._watchdog = plan, watchdog
        self._house = [house_bot(bot.spec) for bot in plan.bots]
        self._duel: tuple[int, int] | None = None
        self._processes: dict[tuple[int, int], SeatProcess] = {}
        """By bot and seat, for this duel."""

    def try_out(self, bot: int) -> Dropped | None:
        """Loads an author's bot, to see if it can play. A command shows that by answering a made-up state."""
        try:
            if not (process := self._process(bot, 0)).loaded:
                self._try_command(process)
        except LoadError as error:
            return Dropped(bot, str(error))
        finally:
            self.close()
        return None

    def play(self, fixture: Fixture) -> Result | Dropped:
        """A bot that raises, answers illegally, overruns or ends its process forfeits the match."""
        plan = self._plan
        if self._duel != fixture[:2]:
            self.close()
            self._duel = fixture[:2]
        bots = [fixture.bot_of(seat % 2) for seat in range(plan.players)]
        processes: dict[int, SeatProcess] = {}
        for seat, bot in enumerate(bots):
            try:
                if not self._house[bot]:
                    processes[seat] = self._process(bot, seat)
            except LoadError as error:
                return Dropped(bot, str(error))
        key, recorder = key_of(plan.seed, fixture.pair), Recorder(plan, fixture)
        for seat, process in processes.items():
            process.begin(plan.label(fixture, seat), seat_seed(key, seat))
        seats = [self._house[bot] or self._timed(processes[seat]) for seat, bot in enumerate(bots)]
        step = recorder.step if plan.records else None
        signalling = signalling_seats(plan, fixture)
        try:
            team = play_match(plan.game, seats, key, step, plan.signals, signalling, fixture.match_id)
        except BotError as error:
            winner = fixture.bot_of(1 - (error.state["you"] or 0) % 2)
            return Result(fixture, winner, explain(error), isinstance(error, Overran), bytes(recorder.lines))
        return Result(fixture, fixture.bot_of(team), records=bytes(recorder.lines))

    def close(self) -> None:
        """Lets the bots' processes end by themselves, so that they finish what they are writing."""
        for process in self._processes.values():
            process.hang_up()
        for process in self._processes.values():
            process.stop()
        self._processes.clear()

    def kill(self) -> None:
        """Ends them at once. Another thread may call it."""
        for process in list(self._processes.values()):
            process.kill()

    def _process(self, bot: int, seat: int) -> SeatProcess:
        """Started if need be. Raises `LoadError`."""
        if process := self._processes.get((bot, seat)):
            if not process.ended:
                return process
            process.stop()
        entrant = self._plan.bots[bot]
        process = CommandSeat(entrant) if command_of(entrant.spec) else PythonSeat(entrant, self._plan.seed)
        self._processes[bot, seat] = process
        self._watchdog.start(process, self._plan.load_seconds)
        try:
            process.load()
        finally:
            if self._watchdog.stop():
                raise LoadError(
                    f"it took over {self._plan.load_seconds:g} s to load: does it loop or wait outside its functions?"
                )
        return process

    def _try_command(self, process: SeatProcess) -> None:
        game = self._plan.game
        match = game.start(game.deal_from(game.variant.deck), 0)
        try:
            self._timed(process)(question(game, match, room_of(game, match, self._plan.signals), 1)[1], Random())
        except Overran:
            seconds = self._plan.load_seconds
            raise LoadError(f"it gave no answer in {seconds:g} s: does it end each line, and flush it?") from None
        except BotError as error:
            if not process.loaded:
                raise LoadError(f"it {error.fault} before its first answer.") from None

    def _timed(self, process: SeatProcess) -> HouseBot:
        def ask(state: StateFrame, _: Random) -> Action:
            seconds = self._plan.turn_seconds if process.loaded else self._plan.load_seconds
            self._watchdog.start(process, seconds)
            try:
                return process.ask(state)
            finally:
                if self._watchdog.stop():
                    raise Overran(f"took over {seconds:g} s to move", state)

        return ask
