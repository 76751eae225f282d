"""A websocket client with nothing but the framing, so that one core can hold 16,000 of them."""

import asyncio
import errno
import itertools
import os
import socket
from collections.abc import Callable
from typing import cast

from websockets.speedups import apply_mask

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
_MASK = b"pato"
"""Not zeros, which some servers would skip."""
_BIND_ADDRESS_NO_PORT = 24
_sources = itertools.cycle([f"127.0.0.{number}" for number in range(2, 10)])


class Wire(asyncio.Protocol):
    """Calls `heard` with each message, and `lost` with the close code unless this side hung up."""

    def __init__(self, heard: Callable[[bytes], None], lost: Callable[[int], None]) -> None:
        self._heard, self._lost = heard, lost
        self._opened: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._rest = b""
        self.closed = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._end(1006)

    def data_received(self, data: bytes) -> None:
        data, at = self._rest + data, 0
        if not self._opened.done():
            at = data.find(b"\r\n\r\n") + 4
            if at < 4:
                self._rest = data
                return
            if not data.startswith(b"HTTP/1.1 101"):
                self._end(1006)
                return
            self._opened.set_result(True)
        while len(data) - at >= 2 and not self.closed:
            opcode, size, start = data[at] & 15, data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            at = start + size
            if opcode == CLOSE:
                self.send(data[start : start + min(size, 2)], CLOSE)
                self._end(int.from_bytes(data[start : start + 2]) if size else 1005)
            elif opcode == PING:
                self.send(data[start:at], PONG)
            else:
                self._heard(data[start:at])
        self._rest = data[at:]

    def send(self, message: bytes, opcode: int = TEXT) -> None:
        if not self.transport.is_closing():
            size = len(message)
            length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
            self.transport.write(bytes([0x80 | opcode]) + length + _MASK + apply_mask(message, _MASK))

    def hang_up(self) -> None:
        """Without a word, as a phone does."""
        self.closed = True
        self.transport.abort()

    async def open(self, port: int, path: str) -> None:
        """Raises `OSError`."""
        await asyncio.get_running_loop().create_connection(lambda: self, sock=await _connect(port))
        try:
            if not self.transport.is_closing():
                self.transport.write(
                    f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                    "Sec-WebSocket-Key: cGF0byBiZW5jaCBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
                )
            if not await self._opened:
                raise ConnectionResetError("the websocket handshake failed")
        except BaseException:
            self.hang_up()
            raise

    def _end(self, code: int) -> None:
        was_closed, self.closed = self.closed, True
        self.transport.close()
        if not self._opened.done():
            self._opened.set_result(False)
        elif not was_closed:
            self._lost(code)


async def _connect(port: int) -> socket.socket:
    """From several loopback addresses: Linux is slow to find a free port once one address has used half of them."""
    line, address = socket.socket(), ("127.0.0.1", port)
    try:
        line.setblocking(False)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        line.setsockopt(socket.IPPROTO_IP, _BIND_ADDRESS_NO_PORT, 1)
        line.bind((next(_sources), 0))
        # On loopback the outcome is nearly always known at once, and asking again is cheaper than waiting for it.
        outcome = line.connect_ex(address) and line.connect_ex(address)
        if outcome == errno.EALREADY:
            await asyncio.get_running_loop().sock_connect(line, address)
        elif outcome:
            raise OSError(outcome, os.strerror(outcome))
    except BaseException:
        line.close()
        raise
    return line
