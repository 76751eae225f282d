"""Adds up a run's results, for each duel and for each bot."""

from collections import Counter

from ..plan import Dropped, Fixture, Plan, Result
from .win_count import WinCount

Duel = tuple[int, int]
_FIRST_WON, _SECOND_WON, _FORFEIT = 1, 2, 4


class Scorebook:
    """What has happened so far, in any order."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.dropped: dict[int, Dropped] = {}
        self.marks = {duel: bytearray(plan.matches) for duel in plan.duels()}
        """One for each match: 0 until it is played."""

    def add(self, event: Result | Dropped) -> None:
        if isinstance(event, Dropped):
            self.dropped[event.bot] = event
        else:
            won = _FIRST_WON if event.winner == event.fixture.first else _SECOND_WON
            self.marks[event.fixture[:2]][event.fixture.number] = won | _FORFEIT * (event.forfeit is not None)

    def has(self, fixture: Fixture) -> bool:
        return bool(self.marks[fixture[:2]][fixture.number])

    def forfeit_the_rest(self, bot: int) -> None:
        """In a duel, where the other bot would have no result without it."""
        for fixture in self.plan.fixtures():
            if not self.has(fixture):
                self.add(Result(fixture, 1 - bot, "dropped"))

    @property
    def bots(self) -> list[int]:
        """Those whose matches count. A league leaves out all the matches of a bot that it dropped."""
        return [bot for bot in range(len(self.plan.bots)) if not (self.plan.is_league and bot in self.dropped)]

    def counted(self) -> dict[Duel, bytearray]:
        bots = set(self.bots)
        return {duel: marks for duel, marks in self.marks.items() if bots.issuperset(duel)}

    def progress(self) -> tuple[int, int]:
        """How many matches that count are played, and how many there are."""
        counted = self.counted().values()
        return sum(len(marks) - marks.count(0) for marks in counted), sum(map(len, counted))


class Standings:
    """The figures so far. Deals count once every duel has played them from both sides."""

    def __init__(self, book: Scorebook) -> None:
        self.plan, counted = book.plan, book.counted()
        self.dropped = [book.dropped[bot] for bot in sorted(book.dropped)]
        self.played = min((_whole_pairs(marks) for marks in counted.values()), default=0)
        """How many matches count, between each two bots."""
        self.duels = {duel: WinCount() for duel in counted}
        """Each duel, as its first bot's results."""
        self.overall = {bot: WinCount() for bot in book.bots}
        """Each bot against all the others."""
        self.forfeits: dict[Duel, list[int]] = {}
        """By duel: the first bot's and the second's."""
        for duel, marks in counted.items():
            self.forfeits[duel] = [marks.count(won | _FORFEIT, 0, self.played) for won in (_SECOND_WON, _FIRST_WON)]
        for start in range(0, self.played, 2):
            sides, wins = min(2, self.played - start), Counter[int]()
            for (first, second), marks in counted.items():
                won = sum(mark & _FIRST_WON for mark in marks[start : start + sides])
                self.duels[first, second].pairs[won, sides] += 1
                wins[first] += won
                wins[second] += sides - won
            # Every duel has the same deals, so a bot's matches on them are one unit of its overall interval.
            for bot, count in self.overall.items():
                count.pairs[wins[bot], sides * (len(self.overall) - 1)] += 1

    def name(self, bot: int) -> str:
        return self.plan.bots[bot].name

    def against(self, bot: int, other: int) -> WinCount:
        return self.duels[bot, other] if bot < other else self.duels[other, bot].reversed()

    def forfeits_of(self, bot: int) -> int:
        return sum(counts[duel.index(bot)] for duel, counts in self.forfeits.items() if bot in duel)

    def ranking(self) -> list[int]:
        """The bots, best first."""
        return sorted(self.overall, key=lambda bot: -self.overall[bot].wins)

    def place(self, bot: int) -> int:
        """From 1. Bots with as many wins share a place."""
        wins = self.overall[bot].wins
        return 1 + sum(count.wins > wins for count in self.overall.values())

    def summary(self) -> dict[str, object]:
        """What `--json` prints."""
        if not self.plan.is_league:
            return self._duel_summary((0, 1))
        return {
            "standings": [
                {"bot": self.name(bot), **_figures(self.overall[bot]), "forfeits": self.forfeits_of(bot)}
                for bot in self.ranking()
            ],
            "duels": [{"bots": [*map(self.name, duel)], **self._duel_summary(duel)} for duel in self.duels],
            "dropped": [{"bot": self.name(each.bot), "why": each.why} for each in self.dropped],
        }

    def _duel_summary(self, duel: Duel) -> dict[str, object]:
        count = self.duels[duel]
        return {**_figures(count), "wins": [count.wins, count.matches - count.wins], "forfeits": self.forfeits[duel]}


def _whole_pairs(marks: bytearray) -> int:
    """How many matches come before the first pair that is not finished."""
    gap = marks.find(0)
    return len(marks) if gap < 0 else gap - gap % 2


def _figures(count: WinCount) -> dict[str, object]:
    return {"matches": count.matches, "wins": count.wins, "win_rate": count.win_rate, "interval": [*count.interval]}
