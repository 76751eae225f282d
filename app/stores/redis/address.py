"""What a `redis://` URL says. Nothing here lets its password into a message."""

import re
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio.connection import Connection, parse_url

from ..base import CannotOpen

TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_check_hostname", "ssl_cert_reqs")
_FORM = "expected redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], with any / ? # or @ in the password percent-encoded"


class Address:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            options: dict[str, Any] = dict(parse_url(url))
        except ValueError:
            raise CannotOpen(f"bad Redis URL: {_FORM}") from None
        if not parts.hostname or not re.fullmatch(r"/?\d*", parts.path) or "@" in parts.query or parts.fragment:
            raise CannotOpen(f"bad Redis URL: {_FORM}")
        self._kind: type[Connection] = options.pop("connection_class", Connection)
        known = {"host", "port", "db", "username", "password", *(TLS_OPTIONS if parts.scheme == "rediss" else ())}
        if options.keys() - known:
            raise CannotOpen(f"bad Redis URL: only rediss:// takes options, and they are {', '.join(TLS_OPTIONS)}")
        self._options = options
        self.database = int(options.get("db", 0))
        self.place = f"{parts.hostname}:{options.get('port', 6379)}"

    def connection(self) -> Connection:
        """It never times out or retries by itself: a write sent twice would look like a lost compare-and-set."""
        return self._kind(**self._options, protocol=3, socket_timeout=None, socket_keepalive=True)

    def cause(self, error: BaseException) -> str:
        """Redis quotes the arguments of a command that it does not know, and those may be a password or cards."""
        text = str(error).partition(", with args")[0] or type(error).__name__
        return f"Redis at {self.place}: {text}"
