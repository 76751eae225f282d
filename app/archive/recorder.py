"""Moves finished matches from the store's queue to the archive, and removes those that are past keeping."""

import asyncio
import shutil
from math import inf

from ..log import log
from ..rooms.registry import Registry
from ..stores.base import RECORDS_AT_ONCE
from ..stores.sqlite.disk import TIGHT_BYTES
from ..stores.urls import sqlite_path
from .chore import Chore
from .metrics import ArchiveMetrics
from .options import MEMORY, Options
from .records import pack, today
from .threads import Threads
from .webhooks import Webhooks

GATHER = 1.0
"""Seconds that a finished match waits for others, so that they share a transaction."""
LOOK_EVERY = 10.0
"""Seconds between looks for what a node that died has left in the queue."""
RETRY_AFTER = 2.0
PRUNE_EVERY = 3600.0
MOST_IN_MEMORY, LEAST_ON_A_FULL_DISK = 50e6, 1e6
"""Bytes."""


class Recorder:
    def __init__(
        self,
        options: Options,
        registry: Registry,
        threads: Threads,
        webhooks: Webhooks | None,
        metrics: ArchiveMetrics,
    ) -> None:
        self._store, self._clock, self._threads, self._webhooks = registry.store, registry.clock, threads, webhooks
        self._in_memory = threads.url == MEMORY
        self._most_bytes = min(1e6 * options.archive_megabytes, MOST_IN_MEMORY if self._in_memory else inf)
        self._disk_allows = inf
        self._seconds_kept = 86400 * options.archive_days
        self._moving = asyncio.Lock()
        self._draining = Chore(registry, self._drain, RETRY_AFTER, metrics.report)
        self._pruning = Chore(registry, self._prune, 60, metrics.report)
        self._metrics = metrics

    def start(self) -> None:
        self._draining.run_within(GATHER)
        # This is what opens the database. One in memory is left until it has a use.
        self._pruning.run_within(PRUNE_EVERY if self._in_memory else 0)

    def stop(self) -> None:
        self._draining.stop()
        self._pruning.stop()

    def notice(self) -> None:
        """A match has joined the queue."""
        self._draining.run_within(GATHER)

    async def move_batch(self) -> bool:
        """Whether more may be waiting. A record leaves the queue only once the archive has it, by its id, once."""
        async with self._moving:
            records = await self._store.records(RECORDS_AT_ONCE)
            if not records:
                return False
            deliver_at = today(self._clock) if self._webhooks else None
            new, size = await self._threads.run(lambda db: db.add([pack(r, self._clock) for r in records], deliver_at))
            for record in new:
                (self._metrics.recorded if record.room else self._metrics.unreadable).inc()
                if not record.room:
                    log.error("a finished match cannot be read, and was set aside", id=record.id)
            if self._webhooks:
                self._webhooks.notice()
            self._mind_the_disk(size - sum(record.size for record in new))
            if size > min(self._most_bytes, self._disk_allows):
                self._pruning.run_within(0)
            await self._store.drop_records(records)
            return len(records) == RECORDS_AT_ONCE

    def _mind_the_disk(self, size: int) -> None:
        """Live tables may share the disk, so a file stops growing before it is full: new matches replace old ones."""
        path = sqlite_path(self._threads.url)
        if path is None or shutil.disk_usage(path).free >= TIGHT_BYTES // 2:
            self._disk_allows = inf
        elif self._disk_allows == inf:
            self._disk_allows = max(size, LEAST_ON_A_FULL_DISK)
            log.warning("the archive's disk is nearly full, so old matches make way for new ones")

    async def _drain(self) -> float:
        waiting = await self._store.count_records()
        self._metrics.backlog.set(waiting)
        if waiting and await self.move_batch():
            return 0
        self._metrics.backlog.set(0)
        return LOOK_EVERY

    async def _prune(self) -> float:
        if self._in_memory and not self._threads.is_open:
            return PRUNE_EVERY
        ended_before, most = today(self._clock) - self._seconds_kept, min(self._most_bytes, self._disk_allows)
        return 0 if await self._threads.run(lambda db: db.prune(ended_before, most)) else PRUNE_EVERY
