"""The opponents that the Duck is measured against."""

from app.arena.duel import duel
from app.arena.results.win_count import WinCount
from app.bots.baselines import random_bot, steady
from app.bots.duck import duck
from app.bots.house import HouseBot
from app.rules.catalog import VARIANTS, game_for
from app.rules.game import Game
from app.rules.options import HouseRules
from bench.duck.thresholds import Thresholds

SEED = 2026
"""Of every published figure. Nothing was trained or tuned on it."""
HOUSE_RULES = {
    "clean": HouseRules(deck="clean"),
    "ladder": HouseRules(ladder=(2, 4, 6, 10, 12)),
    "flor": HouseRules(flor=True),
    "falta": HouseRules(falta="match"),
}
TABLES = [f"{name}-{players}" for name, variant in VARIANTS.items() for players in sorted(variant.seats)]
TABLES += ["paulista-4-clean", "mineiro-4-ladder", "argentino-4-flor", "argentino-2-falta"]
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


def game_named(table: str) -> Game:
    """A table is named like `paulista-4`, and then perhaps for one of `HOUSE_RULES`. Raises `ValueError`."""
    if table not in TABLES:
        raise ValueError(f"there is no table {table}; choose from {', '.join(TABLES)}")
    variant, players, *rule = table.split("-")
    return game_for(variant, int(players), HOUSE_RULES[rule[0]] if rule else HouseRules())


def duck_against(opponent: HouseBot, table: str, matches: int, seed: int) -> WinCount:
    return duel(game_named(table), duck, opponent, matches, seed)


def cell(tally: WinCount) -> str:
    """In percent, with half the width of the 95% interval."""
    low, high = tally.interval
    return f"{100 * tally.win_rate:.1f} ± {100 * (high - low) / 2:.1f}"
