"""Play at a Pato table from Python. A bot is a function from a `State` to one of its `legal` actions."""

from app.protocol.errors import Refusal
from app.protocol.server_frames import StateFrame as State
from app.rules.actions import Action
from pato.bot import Bot, BotError
from pato.cards import envido_count, strength, unseen, winning_team
from pato.connection import Connection
from pato.line import Disconnected
from pato.seat import Seat
from pato.table import Table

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
