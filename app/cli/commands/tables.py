"""`pato tables`: an operator's look at a running server."""

import json
from typing import Annotated, Any
from urllib.parse import quote

import typer

from ...client.links import parse_link
from ...client.requests import request
from ...protocol.errors import Refusal
from ...protocol.frames.server import RoomView, SeatView
from ..operator import ApiKey, OwnServer, id_in, operate, say
from ..output import fail


def tables(
    action: Annotated[str, typer.Argument(metavar="[list|show|close|delete-match]", hidden=True)] = "list",
    name: Annotated[str, typer.Argument(metavar="[ID]", hidden=True)] = "",
    server: OwnServer = "",
    key: ApiKey = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each table.")] = False,
) -> None:
    """List, show and close the tables of a running server.

    For show and close, ID is a table's code or link. For delete-match it is the id or link of a finished match, which
    is removed from the archive.
    """
    if action not in ("list", "show", "close", "delete-match"):
        fail("tables", f"{action[:80]!r} is not an action: choose list, show, close or delete-match")
    if (action == "list") == bool(name):
        fail("tables", "list takes no ID" if name else f"{action} needs an ID")
    operate("tables", server, key, lambda server, key: _Operator(server, key, as_json).do(action, name))


class _Operator:
    def __init__(self, server: str, key: str, as_json: bool) -> None:
        self._server, self._key, self._as_json = server, key, as_json

    async def do(self, action: str, name: str) -> None:
        if action == "delete-match":
            match_id = id_in(name)
            await self._ask("DELETE", f"/v1/matches/{quote(match_id)}")
            return say(f"Deleted match {match_id}")
        # The key goes only to the operator's own server, whichever one a link names.
        room_id = parse_link(name, self._server)[1] if name else ""
        if action == "close":
            await self._ask("DELETE", f"/v1/rooms/{room_id}")
            return say(f"Closed table {room_id}")
        await self._check_key()
        return await (self._show(room_id) if action == "show" else self._list())

    async def _check_key(self) -> None:
        """A wrong key would quietly list only the public tables. No match has this id, so nothing is deleted."""
        try:
            await self._ask("DELETE", "/v1/matches/-")
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise

    async def _list(self) -> None:
        after: str | None = ""
        count = 0
        while after is not None:
            page = await self._ask("GET", f"/v1/rooms?limit=100&after={after}")
            after, count = page["next"], count + len(page["rooms"])
            for room in page["rooms"]:
                say(json.dumps(room) if self._as_json else _line(room))
        if not self._as_json:
            say("1 table" if count == 1 else f"{count} tables")

    async def _show(self, room_id: str) -> None:
        room: RoomView = await self._ask("GET", f"/v1/rooms/{room_id}")
        if self._as_json:
            say(json.dumps(room))
            return
        facts = {
            "table": room["id"],
            "title": room["title"],
            "game": f"{room['variant']}, {'public' if room['public'] else 'private'}",
            "status": _status(room),
            "match": room["match_id"],
            "tally": "–".join(map(str, room["tally"])),
            **{f"seat {number}": _seat(seat) for number, seat in enumerate(room["seats"])},
            "queue": ", ".join(person["name"] for person in room["queue"]),
            "watchers": str(room["watchers"]),
            "metadata": room.get("metadata") and json.dumps(room["metadata"], ensure_ascii=False),
        }
        for label, value in facts.items():
            if value:
                say(f"{label:9} {value}")

    async def _ask(self, method: str, path: str) -> Any:
        return await request(self._server, method, path, token=self._key)


def _line(room: RoomView) -> str:
    names = ", ".join(seat["name"] if seat else "-" for seat in room["seats"])
    title = f"  “{room['title']}”" if room["title"] else ""
    return f"{room['id']}  {room['variant']:12}  {_status(room):8}  {names}{title}"


def _status(room: RoomView) -> str:
    return "paused" if room["paused"] else room["status"]


def _seat(seat: SeatView | None) -> str:
    if seat is None:
        return "free"
    state = "house bot" if seat["bot"] else "connected" if seat["connected"] else "not connected"
    return f"{seat['name']} ({state}{', id ' + seat['external_id'] if 'external_id' in seat else ''})"
