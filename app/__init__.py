"""Play at a Pato table from Python. A bot is a function from a `State` to one of its `legal` actions."""

import sys

from .client import backoff, bot, cards, connection, links, reconnect, requests, seat, table
from .client.bot import Bot, BotError
from .client.cards import envido_count, strength, unseen, winning_team
from .client.connection import Connection
from .client.reconnect import Disconnected
from .client.seat import Seat
from .client.table import Table
from .protocol.errors import Refusal
from .protocol.server_frames import StateFrame as State
from .rules.actions import Action

__all__ = [
    "Action",
    "Bot",
    "BotError",
    "Connection",
    "Disconnected",
    "Refusal",
    "Seat",
    "State",
    "Table",
    "envido_count",
    "strength",
    "unseen",
    "winning_team",
]

# Programs import the client's modules from here too, as in `from pato.seat import play_match`.
line = reconnect
for _name in ("backoff", "bot", "cards", "connection", "line", "links", "requests", "seat", "table"):
    sys.modules[f"{__name__}.{_name}"] = globals()[_name]
