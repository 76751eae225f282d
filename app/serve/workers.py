"""`--workers N`: several nodes that accept from one listening socket, and a parent that keeps them running."""

import asyncio
import multiprocessing
import signal
import socket
import sys
import threading
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from ..api.settings import Settings
from ..archive.options import check_can_open
from ..log import log
from ..stores.base import CannotOpen
from ..stores.urls import open_store
from . import logs, process
from .server import listen

REST = 1.0
"""Seconds before a worker is replaced, so that one that cannot start does not spin."""
GRACE = 4.5
"""Seconds that the workers have to stop before they are killed."""


def run(settings: Settings) -> None:
    """Serves until SIGTERM or SIGINT. Raises `CannotOpen` or `CannotListen`."""
    logs.configure(settings)
    check_can_open(settings.archive)
    asyncio.run(_try_store(settings))
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, _: signals.append(number))
    workers: list[BaseProcess] = []
    try:
        with listen(settings) as listener:
            start_at = 0.0
            while not signals:
                while len(workers) < settings.workers and time.monotonic() >= start_at:
                    workers.append(_start(settings, listener))
                wait([worker.sentinel for worker in workers], timeout=0.1)
                for worker in [worker for worker in workers if not worker.is_alive() and not signals]:
                    log.error("a worker ended, and will be replaced", pid=worker.pid, status=worker.exitcode)
                    workers.remove(worker)
                    worker.close()
                    start_at = time.monotonic() + REST
    finally:
        _stop(workers)


async def _try_store(settings: Settings) -> None:
    """Opens the store once, so that a wrong URL or password ends the command before any worker starts."""
    await (await open_store(settings.store)).close()


def _start(settings: Settings, listener: socket.socket) -> BaseProcess:
    # A forked worker would inherit its elders' pipes to the parent, and they would not see the parent die.
    worker = multiprocessing.get_context("spawn").Process(target=_work, args=(settings, listener))
    worker.start()
    log.info("worker started", pid=worker.pid)
    return worker


def _stop(workers: list[BaseProcess]) -> None:
    deadline = time.monotonic() + GRACE
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()
        worker.join()


def _work(settings: Settings, listener: socket.socket) -> None:
    threading.Thread(target=_follow_parent, daemon=True).start()
    try:
        process.run(settings, listener)
    except CannotOpen as error:
        log.error("a worker could not start", cause=str(error))
        sys.exit(2)


def _follow_parent() -> None:
    """Stops this worker when its parent ends, even by `kill -9`."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
