"""The package's logger: `log.info("match ended", table=room_id)`.

It writes to the standard logger named "pato" and configures nothing, so a host application's logging decides what is
shown. Each record's `fields` attribute holds the event and its values as a dict.
"""

import logging
import sys
import traceback
from typing import Any

import structlog
from structlog.typing import EventDict

NAME = "pato"
ID_LETTERS = 4
"""Half of a table's or a tournament's id. The whole would let a reader of the log in."""


def describe_exception(_logger: Any, _method: str, event: EventDict) -> EventDict:
    """Keeps an exception's type and traceback. Its message is dropped, as it may quote a card or a token."""
    info = event.pop("exc_info", None)
    error = sys.exception() if info is True else info[1] if isinstance(info, tuple) else info
    if isinstance(error, BaseException):
        event["exception"] = "".join(traceback.format_tb(error.__traceback__)) + type(error).__qualname__
    return event


def _shorten_ids(_logger: Any, _method: str, event: EventDict) -> EventDict:
    return {**event, **{key: event[key][:ID_LETTERS] for key in ("table", "tournament") if key in event}}


def _as_record(_logger: Any, _method: str, event: EventDict) -> dict[str, Any]:
    values = "".join(f" {key}={value!r}" for key, value in event.items() if key not in ("event", "exception"))
    trace = f"\n{event['exception']}" if "exception" in event else ""
    return {"msg": f"{event['event']}{values}{trace}", "extra": {"fields": event}}


class _Logger(structlog.stdlib.BoundLogger):
    def exception(self, event: str | None = None, *args: Any, **values: Any) -> Any:
        """The standard `exception` would attach the exception itself to the record, message and all."""
        return self.error(event, *args, **{"exc_info": True, **values})


log = _Logger(
    logging.getLogger(NAME), [structlog.stdlib.filter_by_level, describe_exception, _shorten_ids, _as_record], {}
)
