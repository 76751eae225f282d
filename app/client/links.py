"""Finds the server and the table in what a person pasted."""

import re
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

from ..protocol.room_id import LENGTH, parse_room_id

_WRAPPING = " \t\r\n\u00a0\u200b\u200e\u200f\ufeff<>\"'“”‘’().,;!"
_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}
_TABLE_PATH = re.compile(r"(?P<prefix>.*?)/(?P<route>t|v1/rooms)/(?P<code>[^/]+?)(/ws)?/*", re.IGNORECASE)
_LINK_AFTER_WORDS = re.compile(r"(?<=[\s<(])https?://[^\s?#]+/t/\w{8}\b", re.IGNORECASE)
"""The page shares a link after a few words of invitation, and people copy the whole message."""

_SEAT = re.compile(r"#seat=([\w-]+)", re.ASCII)


def parse_server(text: str) -> str:
    """A server's address, with its scheme and no trailing slash. Raises `ValueError`."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not text.isprintable() or " " in host or parts.scheme not in ("", *_SCHEMES):
        raise ValueError(f"{text[:80]!r} is not a server's address, such as http://localhost:8000")
    scheme = _SCHEMES.get(parts.scheme) or ("http" if port not in (None, 443) or is_local(host) else "https")
    return f"{scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"


def parse_link(text: str, server: str | None = None) -> tuple[str, str]:
    """The server and the table id of an invite link, a websocket URL, or a bare code on `server`."""
    if link := _LINK_AFTER_WORDS.search(text):
        text = link[0]
    text = _SEAT.sub("", text).strip(_WRAPPING)  # So that no error shows a token.
    address = re.split("[?#&]", text, maxsplit=1)[0]
    if room_id := _parse_code(address.rstrip("/")):
        if server is None:
            raise ValueError(f"the code {room_id} does not say which server the table is on: give that too")
        return parse_server(server), room_id
    found = _TABLE_PATH.fullmatch(address)
    if found is None or (room_id := _parse_code(found["code"])) is None:
        raise ValueError(
            f"{text[:80]!r} is neither a table's link, such as http://localhost:8000/t/K7QM2XWD, "
            f"nor its code of {LENGTH} letters and digits"
        )
    # A link that was upper-cased whole has lost the case of a proxy's path prefix too.
    return parse_server(found["prefix"] if found["route"].islower() else found["prefix"].lower()), room_id


def seat_token(link: str) -> str | None:
    """The token in a personal link, which ends in `#seat=TOKEN`."""
    found = _SEAT.search(link)
    return found[1] if found else None


def is_local(host: str) -> bool:
    """Whether `host` is this machine, which no proxy can reach for us."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _parse_code(text: str) -> str | None:
    return parse_room_id(re.sub(r"[\s-]", "", unquote(text).strip(_WRAPPING)))
