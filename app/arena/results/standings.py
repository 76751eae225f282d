"""Adds up a run's results, for each duel and for each bot."""

from collections import Counter, defaultdict

from ..plan import Plan, Result, sides_of
from .win_count import WinCount


class Standings:
    """Takes results in the plan's order. They count once their deals have been played in every duel."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.duels = {duel: WinCount() for duel in plan.duels()}
        """Each duel, as its first bot's results."""
        self.overall = [WinCount() for _ in plan.bots]
        """Each bot against all the others."""
        self.forfeits: defaultdict[tuple[int, int], Counter[int]] = defaultdict(Counter)
        """By duel and bot."""
        self._open: list[Result] = []

    def add(self, result: Result) -> None:
        self._open.append(result)
        sides = len(sides_of(result.fixture.pair, self.plan.matches))
        if len(self._open) < sides * len(self.duels):
            return
        wins = Counter((each.fixture[:2], each.winner) for each in self._open)
        for duel, count in self.duels.items():
            count.pairs[wins[duel, duel[0]], sides] += 1
        # Every duel has the same deals, so a bot's matches on them are one unit of its overall interval.
        for bot, count in enumerate(self.overall):
            count.pairs[sum(each.winner == bot for each in self._open), sides * (len(self.overall) - 1)] += 1
        for each in self._open:
            self.forfeits[each.fixture[:2]][each.loser] += each.forfeit is not None
        self._open.clear()

    @property
    def played(self) -> int:
        """How many matches count so far, between each two bots."""
        return self.duels[0, 1].matches

    def forfeits_of(self, bot: int) -> int:
        return sum(counts[bot] for counts in self.forfeits.values())

    def ranking(self) -> list[int]:
        """The bots, best first."""
        return sorted(range(len(self.overall)), key=lambda bot: -self.overall[bot].wins)

    def summary(self) -> dict[str, object]:
        """What `--json` prints."""
        bots = self.plan.bots
        if len(bots) == 2:
            return self._duel_summary((0, 1))
        return {
            "standings": [
                {"bot": bots[bot], **_figures(self.overall[bot]), "forfeits": self.forfeits_of(bot)}
                for bot in self.ranking()
            ],
            "duels": [{"bots": [bots[bot] for bot in duel], **self._duel_summary(duel)} for duel in self.duels],
        }

    def _duel_summary(self, duel: tuple[int, int]) -> dict[str, object]:
        count = self.duels[duel]
        wins = [count.wins, count.matches - count.wins]
        return {**_figures(count), "wins": wins, "forfeits": [self.forfeits[duel][bot] for bot in duel]}


def _figures(count: WinCount) -> dict[str, object]:
    return {"matches": count.matches, "wins": count.wins, "win_rate": count.win_rate, "interval": [*count.interval]}
