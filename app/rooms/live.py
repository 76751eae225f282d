"""A room in this process's memory, with the sockets that watch it."""

import asyncio
from typing import Protocol

from ..protocol.errors import Close
from ..rules.actions import Action
from .clock import Timer
from .room import Claim, Room
from .steps import presence
from .steps.timing import Move
from .views import encoded_frames


class Viewer(Protocol):
    """A socket. None of these waits, so a slow client cannot hold its table up."""

    closing: bool

    def show(self, state: bytes) -> None:
        """Sends a state, which a newer one may replace while the client is behind."""

    def send(self, frame: bytes) -> None: ...

    def close(self, code: Close, reason: str) -> None: ...


class LiveRoom:
    def __init__(self, room: Room) -> None:
        self.room = room
        """Always a room that has been stored."""
        self.viewers: dict[Viewer, Claim | None] = {}
        """A spectator has no claim."""
        self.lock = asyncio.Lock()
        """Held from the start of a step until it is stored and told."""
        self.timer: Timer | None = None
        self.wake_at = 0.0
        self.plan: tuple[Move, Action] | None = None
        """The server's next move, chosen ahead of its time."""
        self.needs_resync = False
        """A write failed, so the seats may not match the sockets, and the clocks ran while nobody could act."""
        self.used = True
        """Asked for since the last look for idle rooms."""
        self.gone = False

    @property
    def claims(self) -> list[Claim]:
        return [claim for claim in self.viewers.values() if claim is not None]

    def tell(self, now: float) -> None:
        """Sends each socket its view, after closing those whose seat has passed to another."""
        self._close_lapsed()
        if viewers := list(self.viewers):
            seats = [None if claim is None else claim.seat for claim in self.viewers.values()]
            for viewer, frame in zip(viewers, encoded_frames(self.room, seats, now), strict=True):
                viewer.show(frame)

    def _close_lapsed(self) -> None:
        room = self.room
        for viewer, claim in list(self.viewers.items()):
            if claim is not None and not presence.honours(room, claim):
                del self.viewers[viewer]
                seat = room.seats[claim.seat]
                if seat is not None and seat.token_hash == claim.token_hash:
                    viewer.close(Close.TAKEN_OVER, "another socket took this seat over")
                else:
                    viewer.close(Close.BAD_TOKEN, "this seat was freed")

    def tell_spectator(self, viewer: Viewer, now: float) -> None:
        viewer.show(*encoded_frames(self.room, [None], now))

    def announce(self, frame: bytes) -> None:
        for viewer in list(self.viewers):
            viewer.send(frame)

    def disarm(self) -> None:
        if self.timer is not None:
            self.timer.cancel()
            self.timer = None

    def close(self, code: Close, reason: str) -> None:
        self.gone = True
        self.disarm()
        viewers, self.viewers = self.viewers, {}
        for viewer in viewers:
            viewer.close(code, reason)
