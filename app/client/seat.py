"""A seat that is yours, and a bot playing in it."""

from dataclasses import dataclass, field
from inspect import isawaitable
from typing import TYPE_CHECKING

from ..protocol.server_frames import StateFrame
from ..rules.actions import Action
from .bot import Bot, blamed, checked, own_copy
from .connection import Connection
from .requests import request

if TYPE_CHECKING:
    from .table import Table


@dataclass(frozen=True)
class Seat:
    """`Table.sit` makes one. To return to a seat from another process, build it from its number and token."""

    table: "Table"
    number: int
    token: str = field(repr=False)

    def connect(self) -> Connection:
        """For a client that wants every state. A seat has one connection at a time: a new one ends the old."""
        return Connection(self.table.ws_url, self.token)

    async def play(self, bot: Bot | type[Bot]) -> StateFrame:
        """Plays the match that is running, or else the next, and returns its last state. Raises `BotError`.

        A class is called once, to make the object that plays.
        """
        async with self.connect() as connection:
            return await play_match(connection, bot)

    async def leave(self) -> None:
        """Frees the seat. During a match the Duck takes it over."""
        await request(self.table.server, "DELETE", f"/v1/rooms/{self.table.id}/seats/{self.number}", token=self.token)


async def play_match(connection: Connection, bot: Bot | type[Bot]) -> StateFrame:
    player: Bot | None = None
    begun, answered = False, None
    while True:
        state = await anext(connection)
        finished = state["room"]["status"] == "finished"
        if finished and begun:
            return state
        begun = not finished
        if finished or state is not connection.latest:
            continue
        if is_away(state):
            await connection.come_back()
        # A state is also sent when someone connects or leaves, and a bot with memory must hear each question once.
        if state["legal"] and state["turn"] != answered:
            if player is None:
                with blamed(state):
                    player = bot() if isinstance(bot, type) else bot
            answered = state["turn"]
            await connection.act(state, await _ask(player, state))


async def _ask(bot: Bot, state: StateFrame) -> Action:
    with blamed(state):
        answer = bot(own_copy(state))
        if isawaitable(answer):
            answer = await answer
    return checked(answer, state)


def is_away(state: StateFrame) -> bool:
    seat = None if state["you"] is None else state["room"]["seats"][state["you"]]
    return seat is not None and seat["away"]
