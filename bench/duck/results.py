"""The Duck against the league, and against thresholds tuned to beat it. Every run prints the same Markdown."""

import sys
from argparse import ArgumentParser
from concurrent.futures import Executor, ProcessPoolExecutor

from app.arena.results.win_count import WinCount
from bench.duck.league import LEAGUE, duck_against
from bench.duck.search import tune
from bench.duck.thresholds import Thresholds
from training.stages import TABLES

SEED = 2026
"""Used for nothing else."""
MAIN_TABLE = "paulista-4"
MATCHES, SEARCH_MATCHES = 4_000, 14_400
OTHER_MATCHES, OTHER_SEARCH_MATCHES = 600, 1_440
START = Thresholds(bluff=0.1, bluff_raise=0.05, lead_low=0.5)
"""Where each search starts."""


def _cell(tally: WinCount) -> str:
    low, high = tally.interval
    return f"{100 * tally.win_rate:.1f} ± {100 * (high - low) / 2:.1f}"


def _row(pool: Executor, table: str) -> str:
    is_main = table == MAIN_TABLE
    matches = MATCHES if is_main else OTHER_MATCHES
    duels = [pool.submit(duck_against, opponent, table, matches, SEED) for opponent in LEAGUE.values()]
    tuned = tune(pool, table, SEARCH_MATCHES if is_main else OTHER_SEARCH_MATCHES, START)
    print(f"{table}: the search found {tuned}", file=sys.stderr, flush=True)
    duels.append(pool.submit(duck_against, tuned, table, matches, SEED))
    return f"| {table} | {matches:,} | {' | '.join(_cell(duel.result()) for duel in duels)} |"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}; all of them by default")
    parser.add_argument("--jobs", type=int, help="how many processes play; one for each core by default")
    arguments = parser.parse_args()
    if unknown := [table for table in arguments.tables if table not in TABLES]:
        parser.error(f"there is no table {unknown[0]}; choose from {', '.join(TABLES)}")
    print(f"| table | matches | {' | '.join(LEAGUE)} | tuned thresholds |\n|{'---|' * (len(LEAGUE) + 3)}")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for table in arguments.tables or TABLES:
            print(_row(pool, table), flush=True)


if __name__ == "__main__":
    main()
