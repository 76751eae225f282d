"""The Duck against `steady` at each table that it has no network for. Prints Markdown."""

import argparse
from time import process_time

from app.arena.duel import duel
from app.bots.baselines import steady
from app.bots.duck import duck
from app.bots.duck.choice import network_for
from app.rules.catalog import VARIANTS, every_game
from app.rules.game import Game
from app.rules.records import recorded_rules

SEED = 2024
"""Not used while choosing the settings in `playouts.py`."""


def name_of(game: Game) -> str:
    """Such as `uruguayo-6` or `mineiro-4-deck`, where the last word is the option that is not at its default."""
    other_target = [f"to{game.target}"] * (game.target != VARIANTS[game.variant.name].targets[0])
    return "-".join([game.variant.name, str(game.players), *recorded_rules(game), *other_target])


def main() -> None:
    games = {name_of(game): game for game in every_game() if network_for(game) is None}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(games)}; all of them by default")
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--seed", type=int, default=SEED)
    arguments = parser.parse_args()
    if unknown := [table for table in arguments.tables if table not in games]:
        parser.error(f"there is no table {unknown[0]}; choose from {', '.join(games)}")
    print("| table | matches | won, % | 95% interval | CPU, s |\n|---|---|---|---|---|")
    for table in arguments.tables or games:
        started, wins = process_time(), duel(games[table], duck, steady, arguments.matches, arguments.seed)
        figures = f"{100 * wins.win_rate:.1f} | {100 * wins.interval[0]:.0f} to {100 * wins.interval[1]:.0f}"
        print(f"| {table} | {wins.matches} | {figures} | {process_time() - started:.0f} |", flush=True)


if __name__ == "__main__":
    main()
