"""Describes a bot's failure to its author, with a traceback of the author's own code."""

import traceback

from ...client.bot import BotError


class LoadError(Exception):
    """A bot cannot be loaded. The message names the cause."""


def explain(error: BotError) -> str:
    """What went wrong, the state that the bot was given, and the traceback if it raised."""
    # A traceback from another process comes as a note.
    tracebacks = [authors_traceback(error.__cause__)] if error.__cause__ else getattr(error, "__notes__", [])
    return "\n".join([str(error), *tracebacks])


def authors_traceback(error: BaseException) -> str:
    """Without the frames of Pato's that lead to the bot's own code."""
    step = error.__traceback__
    while step and is_ours(step.tb_frame.f_globals.get("__name__", "")):
        step = step.tb_next
    return "".join(traceback.format_exception(type(error), error, step)).rstrip()


def is_ours(module: str) -> bool:
    """Whether the module is Pato's, or a part of Python through which Pato calls a bot."""
    package = __name__.partition(".")[0]
    return module.partition(".")[0] in (package, "pato", "asyncio", "contextlib", "importlib", "_frozen_importlib")
