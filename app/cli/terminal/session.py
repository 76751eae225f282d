"""The terminal's main loop: shows each state, asks its question, and sends what the player types."""

import asyncio
import time
from contextlib import suppress

from rich.text import Text

from ...client.connection import Connection
from ...client.table import Seat, is_away
from ...protocol.errors import Refusal
from ...protocol.server_frames import StateFrame, TalkFrame
from ...rules.actions import Action
from ..output import printable
from .keyboard import Keyboard, Typed
from .labels import Labels
from .menu import menu
from .question import Question
from .screen import Screen
from .story import Story
from .words import Words

LEAVE = (None, "q", "quit", "exit", "sair", "salir")
HELP = ("?", "h", "help", "ajuda", "ayuda")


class Session:
    def __init__(self, seat: Seat, connection: Connection, words: Words) -> None:
        self._seat, self._connection, self._words = seat, connection, words
        self._keyboard, self._story, self._question = Keyboard(), Story(), Question()
        self._screen = Screen(echoed=self._keyboard.is_person)
        self._labels: Labels | None = None
        self._asked_at = 0.0
        self._dropped = self._over = False
        self._sends: set[asyncio.Task[None]] = set()
        connection.on_drop, connection.on_talk = self._on_drop, self._on_talk

    async def run(self) -> None:
        """Until the player leaves or the input ends. A script, which cannot ask for a rematch, plays one match."""
        state, line = asyncio.create_task(anext(self._connection)), asyncio.create_task(self._keyboard.line())
        try:
            while not self._over or self._keyboard.is_person:
                # A script's next line waits for the next question, but a person may leave or ask for help at any time.
                listening = self._keyboard.is_person or self._question.state
                await asyncio.wait([state, line] if listening else [state], return_when=asyncio.FIRST_COMPLETED)
                if state.done():
                    self._on_state(state.result())
                    state = asyncio.create_task(anext(self._connection))
                elif line.result().text in LEAVE:
                    break
                else:
                    await self._on_line(line.result())
                    line = asyncio.create_task(self._keyboard.line())
            self._say("goodbye")
        finally:
            for task in (state, line, *self._sends):
                task.cancel()
            await asyncio.gather(state, line, *self._sends, return_exceptions=True)
            with suppress(OSError):  # The terminal may be gone.
                self._screen.end_prompt()

    def _on_state(self, state: StateFrame) -> None:
        before = self._labels.state if self._labels else None
        self._labels = Labels(self._words, state, self._screen.symbols)
        status, question = state["room"]["status"], self._question
        if before is None:
            self._say("welcome", variant=self._words(f"variant.{state['room']['variant']}"))
            if state["room"]["practice"]:
                self._say("practice")
        elif self._dropped:
            self._say("back")
        self._dropped = False
        # After the store has gone back, the same turn can be another position.
        if question.state and (question.state["turn"], question.state["hand"]) != (state["turn"], state["hand"]):
            question.withdraw()
            self._say("withdrawn")
        self._screen.show(self._story.news(self._labels))
        if before is None or status != before["room"]["status"]:
            self._over = before is not None and status == "finished"
            if status != "playing" and not self._over:
                self._say("waiting", link=self._seat.table.invite_url)
            elif self._over and self._keyboard.is_person:
                self._say("rematch")
        if is_away(state) and not (before and is_away(before)):
            self._say("away")
        if not question.state and self._connection.needs_answer(state):
            self._keyboard.discard()
            self._asked_at = time.monotonic()
            question.open(state)
            self._screen.show(menu(self._labels, question.first))
            if question.first > 1:
                self._say("renumbered")
        self._prompt()

    async def _on_line(self, typed: Typed) -> None:
        text, labels, question = typed.text or "", self._labels, self._question
        self._screen.entered(Text(printable(text)))
        if labels is None:
            return
        asked, away = question.state, is_away(labels.state)
        # What a person typed before the question was shown was not meant for it.
        early = self._keyboard.is_person and typed.at < self._asked_at
        if text in HELP:
            self._say("order", cards=labels.order())
        elif labels.state["room"]["status"] == "finished":
            await self._rematch(text)
        elif (action := question.answer("" if early else text)) and asked:
            # In a task of its own, so that the player can still leave while the connection is down.
            self._sends = {task for task in self._sends if not task.done()}
            self._sends.add(asyncio.create_task(self._send(asked, action)))
        elif asked:
            if question.first > 1 and not self._keyboard.is_person:
                question.open(asked)
                self._screen.show(menu(labels, question.first))
            self._say("pick", first=question.first, last=question.first + len(asked["legal"]) - 1)
        elif not away:
            self._say("not_asked")
        if away:
            await self._connection.come_back()
        self._prompt()

    async def _send(self, state: StateFrame, action: Action) -> None:
        try:
            if not await self._connection.act(state, action):
                self._say("too_late")
        except Refusal as refusal:
            self._screen.show([self._words.refusal(refusal)])
        except ConnectionError:
            return  # The next state raises it too, and that ends the session.
        self._prompt()

    async def _rematch(self, text: str) -> None:
        if text != "r":
            self._say("rematch")
            return
        try:
            await self._seat.table.start(self._seat)
        except Refusal as refusal:
            if refusal.code != "already_playing":
                self._screen.show([self._words.refusal(refusal)])
        except ConnectionError:
            self._say("error.unreachable")

    def _on_drop(self) -> None:
        self._dropped = True
        self._say("dropped")

    def _on_talk(self, talk: TalkFrame) -> None:
        if self._labels and f"phrase.{talk['phrase']}" in self._words.templates:
            self._screen.show([self._labels.speech(talk["seat"], self._words(f"phrase.{talk['phrase']}", "italic"))])
            self._prompt()

    def _say(self, key: str, **parts: object) -> None:
        self._screen.show([self._words(key, "", **parts)])

    def _prompt(self) -> None:
        if self._question.state:
            self._screen.prompt()
