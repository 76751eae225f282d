"""A phone with a bad line and a careless owner."""

import asyncio
from contextlib import suppress

from msgspec.json import encode

from bench.load.wire import BINARY, TEXT, Wire
from tests.chaos.harness.diary import Json
from tests.chaos.harness.phone import Phone

CHANCE = 0.15
"""Of some mischief with each move."""
NAP = 3.0
"""The longest that a phone is gone: enough for a seat to go away, and for the shortest clock to run out."""
JUNK = [
    (b"truco!", TEXT),
    (b'{"type":"act","turn":"1","action":{"type":"play","slot":true}}', TEXT),
    (b'{"type":"act","turn":NaN}', TEXT),
    (b"[" * 3000, TEXT),
    (b" " * 9000, TEXT),
    (b"\xff\xfe", TEXT),
    (b'{"type":"ping"}', BINARY),
]


class UnrulyPhone(Phone):
    _half_open = False

    async def play(self, state: Json) -> None:
        rng = self.crowd.rng
        if self.crowd.calm or rng.random() > CHANCE:
            return await super().play(state)
        mischief = rng.choice(MISCHIEF)
        self.crowd.counts[f"mischief: {mischief.__name__.replace('_', ' ')}"] += 1
        return await mischief(self, state)

    def leave(self) -> None:
        if self._half_open:
            asyncio.get_running_loop().call_later(NAP, self.wire.hang_up)
        else:
            super().leave()
        self._half_open = False

    async def drops_for_a_while(self, state: Json) -> None:
        self.wire.hang_up()
        await asyncio.sleep(self.crowd.rng.uniform(0, NAP))

    async def drops_before_the_ack(self, state: Json) -> None:
        self.act(state, self.choose(state))
        self.wire.hang_up()

    async def leaves_its_old_socket_open(self, state: Json) -> None:
        self.act(state, self.choose(state))
        self.wire.transport.pause_reading()
        self._half_open = self.wire.closed = True

    async def stops_reading(self, state: Json) -> None:
        self.act(state, self.choose(state))
        self.wire.transport.pause_reading()
        await asyncio.sleep(self.crowd.rng.uniform(0, NAP / 3))
        if not self.wire.transport.is_closing():
            self.wire.transport.resume_reading()

    async def sends_twice(self, state: Json) -> None:
        self.send(self.act(state, self.choose(state)))

    async def clicks_twice(self, state: Json) -> None:
        self.act(state, self.choose(state))
        self.act(state, self.choose(state))

    async def sends_an_old_act(self, state: Json) -> None:
        if old := [act_id for act_id, act in self.diary.acts.items() if act.seat == self.seat]:
            self.send(self.crowd.rng.choice(old[-3:]))
        self.act(state, self.choose(state))

    async def breaks_the_rules(self, state: Json) -> None:
        self.act(state, {"type": "play", "slot": 0} if {"type": "accept"} in state["legal"] else {"type": "accept"})
        self.act(state, self.choose(state))

    async def sends_junk(self, state: Json) -> None:
        self.wire.send(*self.crowd.rng.choice(JUNK))
        self.act(state, self.choose(state))

    async def tries_a_wrong_token(self, state: Json) -> None:
        def hear(data: bytes) -> None:
            if b'"state"' in data:
                self.diary.surprises.append("a wrong token was shown the table")

        self.act(state, self.choose(state))
        wire = Wire(hear, lambda _: None)
        with suppress(OSError):
            async with asyncio.timeout(1):
                await wire.open(self.crowd.node().port, self.path)
            wire.send(encode({"type": "hello", "token": "not the token"}))
            asyncio.get_running_loop().call_later(1, wire.hang_up)


MISCHIEF = [
    UnrulyPhone.drops_for_a_while,
    UnrulyPhone.drops_before_the_ack,
    UnrulyPhone.leaves_its_old_socket_open,
    UnrulyPhone.stops_reading,
    UnrulyPhone.sends_twice,
    UnrulyPhone.clicks_twice,
    UnrulyPhone.sends_an_old_act,
    UnrulyPhone.breaks_the_rules,
    UnrulyPhone.sends_junk,
    UnrulyPhone.tries_a_wrong_token,
]
