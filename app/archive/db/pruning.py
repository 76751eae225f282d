"""Chooses and removes what is past keeping, by age or for lack of room. Call it with the writers' lock."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, false, func, select, true

from ...rooms.steps.tokens import OPERATOR
from ..records import ROW_OVERHEAD
from . import ledger
from .base import Pruned, Retention
from .schema import deliveries, holdings, matches, players, seats, totals, tournaments
from .tournament_rows import delete_tournaments

BATCH, MAKERS_AT_ONCE = 500, 100
CATCH_UP = 10
"""The archive's date moves at most this many times as far as the time that a server has run."""
CROWDS = ("", OPERATOR)
CROWD_SHARE = 0.01
"""Those two makers each stand for many people, so neither counts as holding more than this part of the archive."""
UNPLAYED_SHARE = 0.01
"""Matches that nobody played keep this part of a full archive, so that the feed and the webhook still get new ones."""


class _Item(NamedTuple):
    dated: float
    key: int | str
    """A match's position, or a tournament's id."""
    maker: str
    played: bool
    size: int


_MATCHES = select(matches.c.ended_at, matches.c.position, matches.c.maker, matches.c.played, matches.c.size)
_UNPLAYED_BYTES = select(func.sum(holdings.c.size)).where(holdings.c.played == false())
_IDLE_TOURNAMENTS = (
    select(tournaments.c.changed_at, tournaments.c.id, tournaments.c.maker, true(), tournaments.c.size)
    .where(~tournaments.c.active)
    .order_by(tournaments.c.changed_at)
)


def prune(db: Connection, retention: Retention, date: float, seconds_run: float) -> Pruned | None:
    """Removes one batch. `seconds_run` is how long the caller has run since it last called."""
    now = _advance_date(db, date, CATCH_UP * seconds_run)
    if items := _too_old(db, retention, now):
        return _remove(db, items, "age")
    excess = db.execute(select(totals.c.size)).scalar_one() - retention.most_bytes
    if excess <= 0:
        return None
    unplayed_excess = float(db.scalar(_UNPLAYED_BYTES) or 0) - UNPLAYED_SHARE * retention.most_bytes
    for played, wanted in ((False, min(excess, unplayed_excess)), (True, excess)):
        if wanted > 0 and (items := _of_largest_holders(db, retention, now, played, wanted)):
            return _remove(db, items, "size")
    return None


def _advance_date(db: Connection, date: float, most: float) -> float:
    """Moves the archive's date towards the wall clock's, and returns the earlier of the two.

    It skips freely to the oldest thing kept, since nothing can grow old on the way there.
    """
    kept: float = db.execute(select(totals.c.date)).scalar_one()
    queries = [select(func.min(column)) for column in (matches.c.ended_at, tournaments.c.changed_at)]
    queries += [select(func.min(players.c.seen_at)).where(players.c.active == active) for active in (False, True)]
    firsts = map(db.scalar, queries)
    oldest = min((first for first in firsts if first is not None), default=None)
    latest = kept if oldest is None else max(kept, oldest) + most
    moved = max(kept - most, min(date, latest))
    db.execute(totals.update().values(date=moved))
    return min(date, moved)


def _too_old(db: Connection, retention: Retention, now: float) -> list[_Item]:
    old, unused = now - retention.match_seconds, now - retention.tournament_seconds
    queries = (
        _MATCHES.where(matches.c.ended_at <= old, matches.c.kept_from <= old).order_by(matches.c.ended_at),
        _IDLE_TOURNAMENTS.where(tournaments.c.status == "open", tournaments.c.changed_at <= unused),
        _IDLE_TOURNAMENTS.where(tournaments.c.status != "open", tournaments.c.changed_at <= old),
    )
    return [_Item(*row) for query in queries for row in db.execute(query.limit(BATCH))]


def _of_largest_holders(db: Connection, retention: Retention, now: float, played: bool, excess: float) -> list[_Item]:
    """Again and again, the oldest item of whoever then holds the most."""
    largest = select(holdings.c.maker, holdings.c.size).where(holdings.c.played == played)
    sizes = {row.maker: row.size for row in db.execute(largest.order_by(holdings.c.size.desc()).limit(MAKERS_AT_ONCE))}
    most = int(min(BATCH, excess // ROW_OVERHEAD + 1))
    queues = {maker: _oldest_of(db, maker, played, now - retention.tournament_seconds, most) for maker in sizes}

    def weight(maker: str) -> tuple[float, int]:
        size = sizes[maker]
        return min(size, CROWD_SHARE * retention.most_bytes) if maker in CROWDS else size, size

    items: list[_Item] = []
    while sizes and excess > 0 and len(items) < most:
        maker = max(sizes, key=weight)
        if item := next(queues[maker], None):
            items.append(item)
            sizes[maker] -= item.size
            excess -= item.size
        else:  # The rest is tournaments in use. They stay, and nobody else makes room for them.
            excess -= sizes.pop(maker)
    return items


def _oldest_of(db: Connection, maker: str, played: bool, unused: float, most: int) -> Iterator[_Item]:
    queries = [_MATCHES.where(matches.c.maker == maker, matches.c.played == played).order_by(matches.c.position)]
    if played:
        is_over = (tournaments.c.status == "finished") | (tournaments.c.changed_at <= unused)
        queries.append(_IDLE_TOURNAMENTS.where(tournaments.c.maker == maker, is_over))
    found = [[_Item(*row) for row in db.execute(query.limit(most))] for query in queries]
    yield from heapq.merge(*found, key=lambda item: item.dated)


def _remove(db: Connection, items: list[_Item], cause: str) -> Pruned:
    positions = [item.key for item in items if isinstance(item.key, int)]
    ids = [item.key for item in items if isinstance(item.key, str)]
    for table in (matches, deliveries, seats):
        db.execute(table.delete().where(table.c.position.in_(positions)))
    delete_tournaments(db, ids)
    ledger.account(db, ((item.maker, bool(item.played), -item.size) for item in items))
    return Pruned(cause, len(positions), ids)
