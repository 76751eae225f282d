"""A worker process's main loop: loads the bots, then plays the matches that the parent sends."""

import os
import sys
import threading
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection

from ..loading.errors import LoadError
from ..plan import Plan
from .referee import Referee
from .stopwatch import Stopwatch


def work(plan: Plan, watch: Stopwatch, parent: Connection) -> None:
    """Sends `None` once the bots are loaded, or why they cannot be, and then each result."""
    # The parent's standard output is the report alone, so whatever a bot prints goes to standard error.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        referee = Referee(plan, watch)
    except LoadError as error:
        parent.send(str(error))
        return
    with suppress(EOFError, ConnectionError):
        parent.send(None)
        while True:
            for fixture in parent.recv():
                parent.send(referee.play(fixture))


def _die_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
