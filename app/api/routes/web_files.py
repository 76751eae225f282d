"""The browser table's static files, read and compressed once."""

import gzip
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "web"
# Spelled out because `mimetypes` asks the operating system, and some Windows machines call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}


@dataclass(frozen=True)
class WebFile:
    media_type: str
    plain: bytes
    gzipped: bytes


@dataclass(frozen=True)
class WebFiles:
    by_path: dict[str, WebFile]
    version: str
    """Changes with any file. It is part of their addresses, so browsers keep them for good and still see an upgrade."""
    template: str


@cache
def web_files() -> WebFiles:
    by_path, digest = {}, sha256()
    for path in sorted(FOLDER.rglob("*")):
        if media_type := _MEDIA_TYPES.get(path.suffix):
            name, content = path.relative_to(FOLDER).as_posix(), path.read_bytes()
            by_path[name] = WebFile(media_type, content, gzip.compress(content, mtime=0))
            digest.update(name.encode() + content)
    return WebFiles(by_path, digest.hexdigest()[:12], (FOLDER / "index.html").read_text(encoding="utf-8"))
