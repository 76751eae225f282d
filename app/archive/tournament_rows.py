"""The queries of tournaments, each of which is one opaque row with a version. Every call blocks."""

from typing import NamedTuple

from sqlalchemy import Engine, case, func, null, select
from sqlalchemy.exc import IntegrityError

from .schema import tournaments


class Found(NamedTuple):
    data: bytes | None
    """`None` if the caller has this version already."""


class TournamentRows:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def sweep_and_count(self, now: float) -> int:
        with self._engine.begin() as db:
            db.execute(tournaments.delete().where(tournaments.c.expires_at <= now))
            return db.execute(select(func.count()).select_from(tournaments)).scalar_one()

    def add(self, tournament_id: str, expires_at: float, data: bytes) -> bool:
        """False if the id is taken."""
        try:
            with self._engine.begin() as db:
                row = {"id": tournament_id, "version": 1, "active": False, "expires_at": expires_at, "data": data}
                db.execute(tournaments.insert(), row)
        except IntegrityError:
            return False
        return True

    def newer(self, tournament_id: str, version: int) -> Found | None:
        data = case((tournaments.c.version == version, null()), else_=tournaments.c.data)
        with self._engine.connect() as db:
            row = db.execute(select(data).where(tournaments.c.id == tournament_id)).first()
        return None if row is None else Found(row[0])

    def update(self, tournament_id: str, version: int, active: bool, data: bytes) -> bool:
        """Only if the stored version is the one before."""
        update = tournaments.update().where(tournaments.c.id == tournament_id, tournaments.c.version == version - 1)
        with self._engine.begin() as db:
            return db.execute(update.values(version=version, active=active, data=data)).rowcount == 1

    def active(self) -> list[str]:
        with self._engine.connect() as db:
            return list(db.scalars(select(tournaments.c.id).where(tournaments.c.active)))

    def delete(self, tournament_id: str) -> None:
        with self._engine.begin() as db:
            db.execute(tournaments.delete().where(tournaments.c.id == tournament_id))
