"""From a store's URL to the store."""

from importlib.util import find_spec
from pathlib import Path

from .base import CannotOpen, Store
from .memory import MemoryStore
from .sqlite.store import SqliteStore

DEFAULT_URL = "sqlite:///pato.db"
_SQLITE = "sqlite:///"


def sqlite_path(url: str) -> Path | None:
    return Path(url.removeprefix(_SQLITE)) if url.startswith(_SQLITE) and url != _SQLITE else None


def is_redis(url: str) -> bool:
    return url.startswith(("redis://", "rediss://"))


def checked_url(url: str) -> str:
    """The message leaves the URL out, as it may hold a password."""
    if url == f"{_SQLITE}:memory:":
        raise ValueError("to keep tables in memory alone, use memory://")
    if url != "memory://" and sqlite_path(url) is None and not is_redis(url):
        raise ValueError("expected memory://, sqlite:///relative.db, sqlite:////absolute.db, redis://… or rediss://…")
    return url


async def open_store(url: str, fsync: bool = False) -> Store:
    """Raises `CannotOpen`."""
    if path := sqlite_path(checked_url(url)):
        return SqliteStore(path, fsync)
    if not is_redis(url):
        return MemoryStore()
    if not (find_spec("redis") and find_spec("hiredis")):
        cure = "install pato-truco[redis], which in a checkout is pip install '.[redis]'"
        raise CannotOpen(f"a redis:// store needs the redis extra: {cure}")
    from .redis.store import RedisStore

    return await RedisStore.open(url)
