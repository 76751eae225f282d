"""`python -m tests.chaos.harness`. Exits 1 if the judge finds anything."""

import argparse
import itertools
import sys
from collections import Counter

from bench.load.process import run
from tests.chaos.harness.run import Outcome, Plan, run_chaos
from tests.chaos.harness.storm import Blow

SHOWN = 20


def main() -> int:
    parser = argparse.ArgumentParser("python -m tests.chaos.harness", description="Kill servers under playing tables.")
    parser.add_argument("--tables", type=int, default=Plan.tables)
    parser.add_argument("--blows", type=int, default=Plan.blows, help="kills, and in a cluster pauses too")
    parser.add_argument(
        "--nodes", type=int, default=Plan.nodes, help="one runs on SQLite; more on Redis and PostgreSQL"
    )
    parser.add_argument("--think", type=float, default=Plan.think, help="mean seconds before a move")
    parser.add_argument("--seed", type=int, default=Plan.seed, help="for the clients' choices; timing still varies")
    parser.add_argument("--fault", choices=("drop", "double"), help="plant one, to see the run fail")
    plan = Plan(**vars(parser.parse_args()))
    if min(plan.tables, plan.blows, plan.nodes) < 1:
        parser.error("--tables, --blows and --nodes must be at least 1")
    if plan.fault == "drop" and plan.nodes > 1:
        parser.error("--fault drop edits the SQLite file, so it needs --nodes 1")
    numbers = itertools.count(1)

    def tell(blow: Blow) -> None:
        print(
            f"{next(numbers):3} {blow.kind}: {blow.acts_before} acts since the last, "
            f"{blow.tables_in_play} tables in play, {blow.acts_in_flight} acts in flight",
            flush=True,
        )

    outcome = run(run_chaos(plan, tell))
    _report(outcome)
    return 1 if outcome.findings else 0


def _report(outcome: Outcome) -> None:
    diaries = outcome.diaries
    acts = [act for diary in diaries for act in diary.acts.values()]
    events = [event for diary in diaries for hand in diary.history for event in hand["events"]]
    totals = {
        "matches finished": sum(diary.latest.matches for diary in diaries if diary.latest),
        "matches in the archive": len(outcome.aftermath.feed),
        "webhooks taken, repeats included": len(outcome.aftermath.webhooks),
        "actions in the histories": len(events),
        "actions made for a late or absent person": sum("auto" in event for event in events),
        "states compared": sum(len(views) for diary in diaries for views in diary.views.values()),
        "acts cut off before their answer": sum(act.cut_off for act in acts),
        "acts cut off, found applied, and acknowledged": sum(act.overtaken and bool(act.acks) for act in acts),
        **dict(sorted(outcome.counts.items())),
    }
    print("", *(f"{count:9,} {name}" for name, count in totals.items()), "", sep="\n")
    if outcome.victim:
        print(f"One write to table {outcome.victim} was dropped on purpose.")
    for finding in outcome.findings[:SHOWN]:
        print(f"{finding.kind}: {finding.where}: {finding.detail}")
    kinds = ", ".join(f"{count} {kind}" for kind, count in Counter(each.kind for each in outcome.findings).items())
    print(f"FAILED: {kinds}" if kinds else f"Passed: {len(diaries)} tables, {len(outcome.blows)} blows, nothing found.")


if __name__ == "__main__":
    sys.exit(main())
