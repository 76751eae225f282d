"""The opponents that the Duck is measured against."""

from app.arena.duel import duel
from app.arena.results.win_count import WinCount
from app.bots.baselines import random_bot, steady
from app.bots.duck import duck
from app.bots.house import HouseBot
from app.rules.catalog import game_for
from bench.duck.thresholds import Thresholds

LEAGUE: dict[str, HouseBot] = {
    "random": random_bot,
    "steady": steady,
    "always raises": Thresholds(
        call_first=0,
        call_later=0,
        raise_=0,
        accept_first=0,
        accept_later=0,
        caution=0,
        final=0,
        open_count=0,
        accept_count=0,
        raise_count=0,
        minds_score=False,
    ),
    "never folds": Thresholds(accept_first=0, accept_later=0, caution=0, final=0, accept_count=0),
    "calls only on value": Thresholds(),
    "bluffs often": Thresholds(call_first=0.65, call_later=0.65, bluff=0.3, bluff_raise=0.15),
}


def duck_against(opponent: HouseBot, table: str, matches: int, seed: int) -> WinCount:
    """The Duck's results at a table named like `paulista-4`, with the default house rules."""
    variant, players = table.split("-")
    return duel(game_for(variant, int(players)), duck, opponent, matches, seed)
