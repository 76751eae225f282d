"""Ends a bot's process as a script ends. A forked one would skip its exit handlers, and lose what it had written."""

import atexit
import gc
import io
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any


class Ending:
    """Make it before the bot loads: from then on it collects what is given to `atexit`."""

    def __init__(self) -> None:
        self._handlers: list[tuple[Callable[..., object], tuple[Any, ...], dict[str, Any]]] = []
        vars(atexit).update(register=self._register, unregister=self._unregister)

    def run(self) -> None:
        """Calls the handlers, latest first, and flushes every open file."""
        while self._handlers:
            function, arguments, keywords = self._handlers.pop()
            try:
                function(*arguments, **keywords)
            except (Exception, SystemExit):
                traceback.print_exc()
        for value in gc.get_objects():
            if issubclass(type(value), io.IOBase):
                with suppress(OSError, ValueError):
                    value.flush()

    def _register(self, function: Callable[..., object], /, *arguments: Any, **keywords: Any) -> Callable[..., object]:
        self._handlers.append((function, arguments, keywords))
        return function

    def _unregister(self, function: Callable[..., object]) -> None:
        self._handlers = [handler for handler in self._handlers if handler[0] != function]
