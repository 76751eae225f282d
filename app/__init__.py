"""Play at a Pato table from Python. A bot is a function from a `State` to one of its `legal` actions."""

import sys

from .client import backoff, bot, cards, connection, links, reconnect, requests, table
from .client.bot import Bot, BotError
from .client.cards import envido_count, flor_count, strength, unseen, winning_team
from .client.connection import Connection
from .client.reconnect import Disconnected
from .client.server import Server
from .client.table import Seat, Table
from .client.webhooks import verify_webhook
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
    "Server",
    "State",
    "Table",
    "envido_count",
    "flor_count",
    "strength",
    "unseen",
    "verify_webhook",
    "winning_team",
]

# Programs import the client's modules from here too, two of them by another name: `from pato.seat import Seat`.
line, seat = reconnect, table
for _name in ("backoff", "bot", "cards", "connection", "line", "links", "requests", "seat", "table"):
    sys.modules[f"{__name__}.{_name}"] = globals()[_name]
