"""The network between one node and Redis, for tests to break."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, redis_port):
        self._redis_port, self._writers, self._pumps = redis_port, [], set()
        self._open = True
        self.replies = asyncio.Event()
        """Cleared, it holds back all that Redis sends, while commands still reach Redis."""
        self.replies.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._pumps)

    def cut(self):
        """Drops the connections with whatever was held back, and refuses new ones."""
        self._open = False
        while self._writers:
            self._writers.pop().transport.abort()
        self.replies.set()

    def mend(self):
        self._open = True

    async def _join(self, from_node, to_node):
        with suppress(OSError):
            from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self._redis_port)
            if self._open:
                self._writers += (to_node, to_redis)
                self._pumps.add(asyncio.create_task(self._pump(from_node, to_redis)))
                self._pumps.add(asyncio.create_task(self._pump(from_redis, to_node, self.replies)))
                return
            to_redis.close()
        to_node.close()

    async def _pump(self, reader, writer, gate=None):
        with suppress(OSError):
            while data := await reader.read(65536):
                if gate:
                    await gate.wait()
                if not writer.is_closing():
                    writer.write(data)
        writer.close()
