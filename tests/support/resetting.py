"""A port that resets each connection just after it opens, as a server that is killed at that moment does."""

import asyncio
import socket
import struct
from contextlib import asynccontextmanager


@asynccontextmanager
async def resetting_port():
    """Gives its URL. It looks for connections in every pass of the event loop, to be ahead of the client."""

    async def reset_each():
        while True:
            try:
                connection, _ = listener.accept()
            except BlockingIOError:
                await asyncio.sleep(0)
                continue
            with connection:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        task = asyncio.create_task(reset_each())
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            task.cancel()
