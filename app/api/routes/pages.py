"""Serves the browser table: its one page, at `/` and at every invite link."""

import io
import re
from html import escape
from string import Template

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from starlette.types import Receive, Scope, Send

from ...protocol.errors import HTTP_STATUS, Refusal
from ...protocol.room_id import parse_room_id
from ...protocol.server_frames import RoomView
from ...stores.base import StoreError
from ..dependencies import address, base_url, read_room, services
from .previews import wording_for
from .web_files import HEADERS, compressed, web_files

router = APIRouter(include_in_schema=False)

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
    return Response(picture.getvalue(), media_type="image/svg+xml", headers=HEADERS | {"Cache-Control": "no-cache"})


@router.api_route("/T/{pasted:path}", methods=_READ)
@router.api_route("/t/{pasted:path}", methods=_READ)
async def invite(request: Request, pasted: str) -> Response:
    """Only reads the table. A slash or a sentence's full stop may have stuck to the link."""
    try:
        room = await read_room(request, re.sub(r"\W", "", pasted[:64]))
    except (Refusal, StoreError) as error:
        return _page(request, refusal=services(request).refusal_for(error))
    return _page(request, room)


class _CompressedPage(HTMLResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await compressed(super().__call__)(scope, receive, send)


def _page(request: Request, room: RoomView | None = None, refusal: Refusal | None = None) -> Response:
    files, base = web_files(), base_url(request)
    wording = wording_for(request.headers.get("accept-language", ""), room)
    title, description = wording.preview(room)
    # Relative, so that the page works at every address that reaches it, under a proxy's path too.
    depth = request.scope["path"].count("/") - request.scope["root_path"].count("/") - 1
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
    markup = {"art": files.art, "links": _links(folder, wording.locale[:2])}
    page = Template(files.template).substitute({name: escape(text) for name, text in texts.items()} | markup).encode()
    headers = {"Cache-Control": "no-store", "Vary": "Accept-Language"}
    if room or refusal:
        headers["X-Robots-Tag"] = "noindex"
    status = HTTP_STATUS[refusal.code] if refusal else 200
    return _CompressedPage(page, status, HEADERS | headers)


def _links(folder: str, language: str) -> str:
    """Names every module up front, so that they load side by side and not one import after another."""
    links = []
    for path in web_files().paths:
        unused = path.startswith("js/texts/") and f"/{language}" not in path
        if path.endswith((".css", ".js")) and not unused:
            links.append(
                f'<link rel="{"stylesheet" if path.endswith("css") else "modulepreload"}" href="{folder}/{path}">'
            )
    return "\n".join(links)
