"""The generator's own process."""

import resource
from collections.abc import Coroutine
from typing import Any, TypeVar
from urllib.parse import urlsplit

import uvloop

from tools.server_process import ServerProcess

T = TypeVar("T")


def run(main: Coroutine[Any, Any, T]) -> T:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    return uvloop.run(main)


def port_of(server: ServerProcess) -> int:
    return urlsplit(server.url).port or 80
