"""Serves the browser table: its one page, at `/` and at every invite link, and that page's files."""

import gzip
import io
import re
from html import escape
from string import Template

import segno
from fastapi import APIRouter, Request, Response

from ...protocol.errors import HTTP_STATUS, Refusal
from ...protocol.room_id import parse_room_id
from ...protocol.server_frames import RoomView
from ...stores.base import StoreError
from ..dependencies import address, base_url, read_room, services
from .previews import wording_for
from .web_files import web_files

router = APIRouter(include_in_schema=False)

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# The address of an invite is all that it takes to join, so it is never passed on as a referrer.
_HEADERS = {"Content-Security-Policy": _POLICY, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}
_READ = ["GET", "HEAD"]


@router.api_route("/", methods=_READ)
async def home(request: Request) -> Response:
    return _page(request)


@router.api_route("/t/{room_id}/qr.svg", methods=_READ)
async def qr_code(request: Request, room_id: str) -> Response:
    """Drawn for any well-formed id, so that it cannot be used to look for tables."""
    if (parsed := parse_room_id(room_id)) is None:
        raise Refusal("room_not_found", "that is not a table's id")
    services(request).limits.costly_read(address(request))
    picture = io.BytesIO()
    code = segno.make_qr(f"{base_url(request)}/t/{parsed}", error="m")
    code.save(picture, kind="svg", dark="#0a2f33", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml", headers=_HEADERS | {"Cache-Control": "no-cache"})


@router.api_route("/T/{pasted:path}", methods=_READ)
@router.api_route("/t/{pasted:path}", methods=_READ)
async def invite(request: Request, pasted: str) -> Response:
    """Only reads the table. A slash or a sentence's full stop may have stuck to the link."""
    try:
        room = await read_room(request, re.sub(r"\W", "", pasted[:64]))
    except (Refusal, StoreError) as error:
        return _page(request, refusal=services(request).refusal_for(error))
    return _page(request, room)


@router.api_route("/static/{version}/{path:path}", methods=_READ)
async def static_file(request: Request, version: str, path: str) -> Response:
    files = web_files()
    if (file := files.by_path.get(path)) is None:
        raise Refusal("not_found", "the page has no such file")
    # A page that was open during an upgrade may still ask under the old version.
    caching = "public, max-age=31536000, immutable" if version == files.version else "no-store"
    return _reply(request, file.plain, file.gzipped, file.media_type, {"Cache-Control": caching})


def _page(request: Request, room: RoomView | None = None, refusal: Refusal | None = None) -> Response:
    files, base = web_files(), base_url(request)
    wording = wording_for(request.headers.get("accept-language", ""), room)
    title, description = wording.preview(room)
    # Relative, so that the page works at every address that reaches it, under a proxy's path too.
    depth = request.scope["path"].count("/") - 1
    folder = f"{'../' * depth}static/{files.version}"
    texts = {
        "language": wording.locale,
        "title": wording.expired if refusal and refusal.code == "room_not_found" else title,
        "description": description,
        "noscript": wording.needs_script,
        "refusal": refusal.code if refusal else "",
        "base": base,
        "url": f"{base}/t/{room['id']}" if room else f"{base}/",
        "image": f"{base}/static/{files.version}/preview.png",
        "files": folder,
    }
    markup = {"art": files.by_path["art.svg"].plain.decode(), "links": _links(folder, wording.locale[:2])}
    page = Template(files.template).substitute({name: escape(text) for name, text in texts.items()} | markup).encode()
    headers = {"Cache-Control": "no-store", "Vary": "Accept-Encoding, Accept-Language"}
    if room or refusal:
        headers["X-Robots-Tag"] = "noindex"
    status = HTTP_STATUS[refusal.code] if refusal else 200
    return _reply(request, page, gzip.compress(page, 4), "text/html", headers, status)


def _links(folder: str, language: str) -> str:
    """Names every module up front, so that they load side by side and not one import after another."""
    links = []
    for path in web_files().by_path:
        unused = path == "js/protocol.js" or (path.startswith("js/texts/") and f"/{language}" not in path)
        if path.endswith((".css", ".js")) and not unused:
            links.append(
                f'<link rel="{"stylesheet" if path.endswith("css") else "modulepreload"}" href="{folder}/{path}">'
            )
    return "\n".join(links)


def _reply(
    request: Request, plain: bytes, gzipped: bytes, media_type: str, headers: dict[str, str], status: int = 200
) -> Response:
    headers = _HEADERS | {"Vary": "Accept-Encoding"} | headers
    accepted = request.headers.get("accept-encoding", "")
    if len(gzipped) < len(plain) and re.search(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", accepted):
        return Response(gzipped, status, headers | {"Content-Encoding": "gzip"}, media_type)
    return Response(plain, status, headers, media_type)
