"""A clock that moves only when a test moves it."""

import asyncio
import heapq
import itertools

START = 1_700_000_000.0


class FakeTimer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None

    def fire(self):
        callback, self.callback = self.callback, None
        if callback:
            callback()


class FakeClock:
    def __init__(self, start=START):
        self.time = start
        self.backgrounds = []
        """Of the servers on this clock, whose work `advance` waits for."""
        self._timers, self._order = [], itertools.count()

    def now(self):
        return self.time

    def call_at(self, when, callback):
        timer = FakeTimer(callback)
        if when <= self.time:
            asyncio.get_running_loop().call_soon(timer.fire)
        else:
            heapq.heappush(self._timers, (when, next(self._order), timer))
        return timer

    async def settle(self):
        """Waits until the servers have nothing left to do at this instant."""
        quiet = 0
        while quiet < 3:
            busy = [task for background in self.backgrounds for task in background.tasks]
            quiet = 0 if busy else quiet + 1
            await (asyncio.wait(busy) if busy else asyncio.sleep(0))

    async def advance(self, seconds):
        """Fires each timer at its own time."""
        target = self.time + seconds
        await self.settle()
        while self._timers and self._timers[0][0] <= target:
            when, _, timer = heapq.heappop(self._timers)
            self.time = max(self.time, when)
            timer.fire()
            await self.settle()
        self.time = target
