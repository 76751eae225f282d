"""The generator's own process."""

import asyncio
import resource
import signal
from collections.abc import Coroutine
from typing import Any, TypeVar
from urllib.parse import urlsplit

import uvloop

from tools.server_process import ServerProcess

T = TypeVar("T")


def run(main: Coroutine[Any, Any, T]) -> T:
    """SIGTERM unwinds `main` as Ctrl-C does, so that its servers are stopped too."""

    async def stoppable() -> T:
        task = asyncio.create_task(main)
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await task

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    return uvloop.run(stoppable())


def port_of(server: ServerProcess) -> int:
    return urlsplit(server.url).port or 80
