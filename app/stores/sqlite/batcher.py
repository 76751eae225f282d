"""Gathers many tables' changes into one commit, which costs little more than a commit of one."""

import asyncio
from functools import partial
from time import monotonic

from app.stores.base import Change, StoreError
from app.stores.sqlite import changes
from app.stores.sqlite.worker import DiskError, Worker

GATHER = 0.006
"""The fewest seconds from one commit to the next while several tables are playing. A table alone never waits."""

Pending = tuple[Change, asyncio.Future[bool]]


class Batcher:
    def __init__(self, writer: Worker) -> None:
        self._writer, self._loop = writer, asyncio.get_running_loop()
        self._pending: list[Pending] = []
        self._task: asyncio.Task[None] | None = None
        self._last_room, self._last_at = "", 0.0

    def save(self, change: Change) -> asyncio.Future[bool]:
        self._writer.check()
        future: asyncio.Future[bool] = self._loop.create_future()
        self._pending.append((change, future))
        self._task = self._task or self._loop.create_task(self._commit_all())
        return future

    async def _commit_all(self) -> None:
        while self._pending:
            alone = len(self._pending) == 1 and self._pending[0][0].row.id == self._last_room
            if not alone and (early := self._last_at + GATHER - monotonic()) > 0:
                await asyncio.sleep(early)
            batch, self._pending = self._pending, []
            self._last_room, self._last_at = batch[0][0].row.id if len(batch) == 1 else "", monotonic()
            await self._commit(batch)
        self._task = None

    async def _commit(self, batch: list[Pending]) -> None:
        gathered = [change for change, _ in batch]
        work = partial(changes.save_all, gathered) if len(batch) > 1 else partial(changes.save_one, gathered[0])
        try:
            saved = await self._writer.run(work)
        except StoreError as error:
            if len(batch) > 1 and not isinstance(error, DiskError):  # One change's fault: find out whose.
                await asyncio.gather(*(self._commit([pending]) for pending in batch))
            for _, future in batch:
                if not future.done():
                    future.set_exception(StoreError(*error.args))
        else:
            for _, future in batch:
                if not future.done():
                    future.set_result(saved)
