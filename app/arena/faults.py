"""A bot's failure, as its author is shown it."""

import traceback

from ..client.bot import BotError


class LoadError(Exception):
    """The bot cannot be had. The message names the cause."""


def explain(error: BotError) -> str:
    return f"{error}\n{authors_traceback(error.__cause__)}" if error.__cause__ else str(error)


def authors_traceback(error: BaseException) -> str:
    """Without the frames of Pato's that lead to the bot's own code."""
    step = error.__traceback__
    while step and is_ours(step.tb_frame.f_globals.get("__name__", "")):
        step = step.tb_next
    return "".join(traceback.format_exception(type(error), error, step)).rstrip()


def is_ours(module: str) -> bool:
    package = __name__.partition(".")[0]
    return module.partition(".")[0] in (package, "pato", "asyncio", "contextlib", "importlib", "_frozen_importlib")
