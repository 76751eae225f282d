"""Sets up the process's logging: text or JSON on stderr, with no token or card at any level."""

import logging
import sys
from typing import Any

import structlog
from structlog.typing import EventDict, Processor

from ..api.settings import Settings
from ..log import NAME, describe_exception

_CLIENTS_FAULTS = ("Invalid HTTP request received.", "Unsupported upgrade request.")
"""uvicorn's warnings, with which any client could fill the log."""


def _with_fields(_logger: Any, _method: str, event: EventDict) -> EventDict:
    """Replaces the one-line message of Pato's own records with the values that it was made from."""
    return {**getattr(event["_record"], "fields", event), "_record": None, "_from_structlog": False}


def configure(settings: Settings) -> None:
    as_text = settings.log_format == "text" or (settings.log_format == "auto" and sys.stderr.isatty())
    steps: list[Processor] = [
        _with_fields,
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper("%H:%M:%S", utc=False) if as_text else structlog.processors.TimeStamper("iso"),
        describe_exception,
        structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty(), exception_formatter=structlog.dev.plain_traceback)
        if as_text
        else structlog.processors.JSONRenderer(),
    ]
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=steps))
    handler.addFilter(lambda record: record.msg not in _CLIENTS_FAULTS)
    # Libraries are heard only from warnings up: below that they log URLs and whole frames.
    logging.basicConfig(handlers=[handler], level="ERROR" if settings.log_level == "error" else "WARNING", force=True)
    logging.getLogger(NAME).setLevel(settings.log_level.upper())
