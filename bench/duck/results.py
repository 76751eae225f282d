"""The Duck against the league, and against thresholds tuned to beat it. Every run prints the same Markdown."""

import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor

from bench.duck.league import LEAGUE, SEED, TABLES, cell, duck_against
from bench.duck.search import tune
from bench.duck.thresholds import Thresholds

START = Thresholds(bluff=0.1, bluff_raise=0.05, lead_low=0.5)
"""Where each search starts."""


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}; all of them by default")
    parser.add_argument("--matches", type=int, default=400, help="against each opponent")
    parser.add_argument("--search", type=int, default=0, metavar="MATCHES", help="also tune an opponent, on so many")
    parser.add_argument("--jobs", type=int, help="how many processes play; one for each core by default")
    arguments = parser.parse_args()
    if unknown := [table for table in arguments.tables if table not in TABLES]:
        parser.error(f"there is no table {unknown[0]}; choose from {', '.join(TABLES)}")
    columns = ["table", *LEAGUE, *(["tuned thresholds"] if arguments.search else [])]
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for table in arguments.tables or TABLES:
            opponents = [*LEAGUE.values()]
            if arguments.search:
                opponents.append(tune(pool, table, arguments.search, START))
                print(f"{table}: the search found {opponents[-1]}", file=sys.stderr, flush=True)
            duels = [pool.submit(duck_against, opponent, table, arguments.matches, SEED) for opponent in opponents]
            print(f"| {table} | {' | '.join(cell(duel.result()) for duel in duels)} |", flush=True)


if __name__ == "__main__":
    main()
