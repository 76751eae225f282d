"""Four players of the toy game, in each peer's own protocol. Seats play in order, and their slots in order."""

import itertools

from msgspec import msgpack
from msgspec.json import encode

from bench.load.table import SEATS, Table
from bench.load.wire import BINARY


class ToyTable(Table):
    """These servers send a view only when a seat joins or acts, so counting them gives the turn."""

    def count(self, seat: int, view: bytes) -> None:
        self.saw(seat, self.turns[seat] + 1, view)

    @property
    def move(self) -> tuple[int, int]:
        """The seat and the slot."""
        return self.turn % 4, self.turn // 4 % 3


class FloorTable(ToyTable):
    _numbers = itertools.count()

    async def open(self) -> None:
        path = f"/{next(self._numbers)}"
        for seat in SEATS:
            await self.connect(seat, path)

    def hear(self, seat: int, message: bytes) -> None:
        self.count(seat, message)

    def send_action(self) -> None:
        seat, slot = self.move
        self.wires[seat].send(b'{"type":"act","turn":%d,"action":{"type":"play","slot":%d}}' % (self.turn, slot))


class ColyseusTable(ToyTable):
    JOIN_ROOM, ROOM_DATA = b"\x0a", b"\x0d"

    async def open(self) -> None:
        method = "create/toy"
        for seat in SEATS:
            ticket = await self.load.nodes[0].post(f"/matchmake/{method}", {"seat": seat})
            room = ticket["room"]
            method = f"joinById/{room['roomId']}"
            await self.connect(seat, f"/{room['processId']}/{room['roomId']}?sessionId={ticket['sessionId']}")

    def hear(self, seat: int, message: bytes) -> None:
        if message.startswith(self.ROOM_DATA):
            self.count(seat, message)
        elif message.startswith(self.JOIN_ROOM):
            self.wires[seat].send(self.JOIN_ROOM, BINARY)
        else:
            self.load.fail(f"Colyseus sent {message!r}")

    def send_action(self) -> None:
        seat, slot = self.move
        self.wires[seat].send(self.ROOM_DATA + b"\xa3act" + msgpack.encode({"turn": self.turn, "slot": slot}), BINARY)


class BoardgameTable(ToyTable):
    """Engine.IO's packets begin with 0 to open, 2 to ping and 3 to answer; 40 joins a namespace and 42 is an event."""

    async def open(self) -> None:
        http = self.load.nodes[0]
        self._match = (await http.post("/games/toy/create", {"numPlayers": 4}))["matchID"]
        self._credentials = []
        for seat in SEATS:
            player = {"playerID": str(seat), "playerName": f"Seat {seat}"}
            self._credentials.append((await http.post(f"/games/toy/{self._match}/join", player))["playerCredentials"])
        for seat in SEATS:
            await self.connect(seat, "/socket.io/?EIO=4&transport=websocket")

    def hear(self, seat: int, message: bytes) -> None:
        if message.startswith(b'42/toy,["update"'):
            self.count(seat, message)
            if b'"_stateID":%d' % self.turns[seat] not in message:
                self.load.fail("boardgame.io refused a move")
        elif message.startswith(b'42/toy,["sync"'):
            self.count(seat, message)
        elif message == b"2":
            self.wires[seat].send(b"3")
        elif message.startswith(b"0"):
            self.wires[seat].send(b"40/toy,")
        elif message.startswith(b"40/toy,"):
            self._emit(seat, "sync", self._match, str(seat), self._credentials[seat], 4)

    def send_action(self) -> None:
        seat, slot = self.move
        move = {"type": "play", "args": [slot], "playerID": str(seat), "credentials": self._credentials[seat]}
        self._emit(seat, "update", {"type": "MAKE_MOVE", "payload": move}, self.turn, self._match, str(seat))

    def _emit(self, seat: int, *event: object) -> None:
        self.wires[seat].send(b"42/toy," + encode(event))
