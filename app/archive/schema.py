"""The archive's tables as they are today. `migrations` leads to them, and a test holds the two together."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text

REVISION = "2"
"""The newest migration. A database that is at it is opened without loading Alembic."""
VERSION_TABLE = "pato_version"
Position = BigInteger().with_variant(Integer(), "sqlite")
"""Only a key that is spelt INTEGER is SQLite's own row id."""

metadata = MetaData()
matches = Table(
    "pato_matches",
    metadata,
    Column("position", Position, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    # Null for a record that could not be read, which is kept but never listed.
    Column("room", Text),
    Column("ended_at", Double, nullable=False),
    Column("size", Integer, nullable=False),
    # Null once an operator has deleted the match. The row stays, so that a slow node cannot record it again.
    Column("data", LargeBinary),
    Index("pato_matches_by_id", "id", unique=True),
    Index("pato_matches_by_room", "room", "position"),
    Index("pato_matches_by_age", "ended_at"),
)
deliveries = Table(
    "pato_deliveries",
    metadata,
    Column("position", Position, primary_key=True, autoincrement=False),
    Column("queued_at", Double, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("attempts", Integer, nullable=False),
    Index("pato_deliveries_by_time", "due_at"),
)
totals = Table(
    "pato_totals",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("position", BigInteger, nullable=False),
    Column("size", BigInteger, nullable=False),
)
"""One row: the last position that was given out, and the sum of the matches' sizes."""
tournaments = Table(
    "pato_tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    # Whether it has tables to look after.
    Column("active", Boolean, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("data", LargeBinary, nullable=False),
)
