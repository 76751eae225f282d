"""Keep-alive HTTP for setting tables up. httpx would cost the generator more than the request costs the server."""

import asyncio
import json
from typing import Any

from httptools import HttpResponseParser


class Refused(Exception):
    """The server answered with an error."""


class _Reply:
    body = b""
    whole = False

    def on_body(self, part: bytes) -> None:
        self.body += part

    def on_message_complete(self) -> None:
        self.whole = True


class Http:
    """One server on loopback. Its calls raise `Refused` or `OSError`."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._room = asyncio.Semaphore(32)

    async def post(self, path: str, body: object = None, token: str = "") -> Any:
        return json.loads(await self.request("POST", path, b"" if body is None else json.dumps(body).encode(), token))

    async def metrics(self) -> dict[str, float]:
        lines = (await self.request("GET", "/metrics")).decode().splitlines()
        return {line.rpartition(" ")[0]: float(line.rpartition(" ")[2]) for line in lines if not line.startswith("#")}

    async def request(self, method: str, path: str, body: bytes = b"", token: str = "") -> bytes:
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nContent-Length: {len(body)}\r\n"
        head += "Content-Type: application/json\r\n" * bool(body) + f"Authorization: Bearer {token}\r\n" * bool(token)
        reply: Any = _Reply()
        parser = HttpResponseParser(reply)
        async with self._room:
            reader, writer = await self._line()
            try:
                writer.write(f"{head}\r\n".encode() + body)
                while not reply.whole:
                    if not (data := await reader.read(65536)):
                        raise ConnectionResetError(f"no answer to {method} {path}")
                    parser.feed_data(data)
            except BaseException:
                writer.close()
                raise
            self._idle.append((reader, writer))
        if parser.get_status_code() >= 300:
            raise Refused(f"{method} {path}: {parser.get_status_code()} {reply.body.decode()}")
        return bytes(reply.body)

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _line(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        while self._idle:
            reader, writer = self._idle.pop()
            if not (reader.at_eof() or writer.is_closing()):
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port)
