"""Reads ratings: a player's, and a ranking's in order."""

from collections import Counter
from typing import Any

from sqlalchemy import Connection, Row, func, select

from ...archive.db.schema import members, players, ratings
from ...archive.db.seats import BOTS, PEOPLE, club_pool
from ...protocol.http.players import Ranking, Rating
from ..ratings import SETTLED_MATCHES, Skill, rivals_needed
from .base import Rows, named, nicknames
from .rating import SKILL, entered


def results_by_pool(db: Connection) -> Counter[str]:
    """How many the ratings count: one for each player of each match."""
    found = select(ratings.c.pool, func.sum(ratings.c.matches)).group_by(ratings.c.pool)
    return Counter({row[0]: row[1] for row in db.execute(found)})


class Rankings(Rows):
    def public_skill(self, player_id: str, is_bot: bool, variant: str) -> Skill:
        found = select(*SKILL).where(ratings.c.player == player_id, ratings.c.variant == variant)
        return Skill(*self.db.execute(found.where(ratings.c.pool == (BOTS if is_bot else PEOPLE))).first() or ())

    def of_player(self, player_id: str, is_bot: bool) -> list[Rating]:
        found = select(ratings).where(ratings.c.player == player_id, ratings.c.pool == (BOTS if is_bot else PEOPLE))
        return [
            {
                "variant": row.variant,
                "rating": round(row.mu),
                "provisional": row.matches < SETTLED_MATCHES or not self._has_place(row),
                "matches": row.matches,
            }
            for row in sorted(self.db.execute(found), key=lambda row: -row.matches)
        ]

    def page(self, variant: str, after: str, limit: int, bots: bool = False, club: Row[Any] | None = None) -> Ranking:
        pool = club_pool(club.id, club.season) if club else BOTS if bots else PEOPLE
        found = select(ratings, players.c.id, players.c.name, players.c.look, players.c.namesake)
        found = found.join(players, players.c.id == ratings.c.player).where(~players.c.banned)
        if club:
            found = found.add_columns(members.c.nickname).join(members, members.c.player == ratings.c.player)
            found = found.where(members.c.club == club.id, members.c.role.in_(("admin", "member")))
        found = found.where(ratings.c.pool == pool, ratings.c.variant == variant, ratings.c.rank_key > after)
        if pool == PEOPLE:  # It skips few: only the first to enter can have been left behind.
            found = found.where(ratings.c.rivals >= rivals_needed(entered(self.db, variant)))
        rows = self.db.execute(found.order_by(ratings.c.rank_key).limit(limit + 1)).all()
        nicknamed = nicknames(self.db, club.id) if club else ()
        return {
            "players": [
                {
                    **named(row, nicknamed),
                    "rating": round(row.mu),
                    "matches": row.matches,
                    "provisional": row.matches < SETTLED_MATCHES,
                }
                for row in rows[:limit]
            ],
            "next": rows[limit - 1].rank_key if len(rows) > limit else None,
        }

    def variants(self, club: Row[Any]) -> list[str]:
        pool = club_pool(club.id, club.season)
        found = select(ratings.c.variant).where(ratings.c.pool == pool).group_by(ratings.c.variant)
        return [*self.db.scalars(found.order_by(func.sum(ratings.c.matches).desc(), ratings.c.variant))]

    def _has_place(self, row: Row[Any]) -> bool:
        if row.rank_key is None:
            return False
        return bool(row.pool != PEOPLE or row.rivals >= rivals_needed(entered(self.db, row.variant)))
