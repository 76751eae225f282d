"""`pato players`: an operator's hand on the players of a server."""

from contextlib import closing
from functools import partial
from typing import Annotated
from urllib.parse import quote

import typer

from ...archive.options import MEMORY, OFF, archive_url, checked_archive
from ...client.requests import request, with_query
from ...protocol.errors import Refusal
from ...protocol.http.players import ListedPlayer
from ...stores.urls import DEFAULT_URL, sqlite_path
from ..operator import ApiKey, OwnServer, id_in, operate, say
from ..output import fail

_ARGUMENTS = {"find": "NAME", "rename": "ID NAME", "ban": "ID", "unban": "ID", "erase": "ID", "rebuild": ""}


def players(
    action: Annotated[str, typer.Argument(metavar="|".join(_ARGUMENTS), hidden=True)],
    words: Annotated[list[str] | None, typer.Argument(metavar="[ID] [NAME]", hidden=True)] = None,
    server: OwnServer = "",
    key: ApiKey = "",
    store: Annotated[
        str, typer.Option(metavar="URL", envvar="PATO_STORE", help="For rebuild: the server's store.")
    ] = DEFAULT_URL,
    archive: Annotated[
        str, typer.Option(metavar="URL", envvar="PATO_ARCHIVE", help="For rebuild: its archive, if not beside that.")
    ] = "",
    force: Annotated[
        bool, typer.Option("--force", help="For rebuild: even if rated matches are no longer kept.")
    ] = False,
) -> None:
    """Find, rename, ban and erase the players of a running server.

    ID is a player's id, or the link to their profile. Give find a whole name: it also lists the names that look
    like it. Only rebuild needs no server: it works every rating out again from the matches that the archive has.
    """
    if action not in _ARGUMENTS:
        fail("players", f"{action[:80]!r} is not an action: choose {', '.join(_ARGUMENTS)}")
    words, wanted = words or [], _ARGUMENTS[action].split()
    if "NAME" in wanted and len(words) > len(wanted):
        name_at = wanted.index("NAME")
        words = [*words[:name_at], " ".join(words[name_at:])]  # A name with spaces needs no quotes.
    if len(words) != len(wanted):
        fail("players", f"expected: pato players {action} {_ARGUMENTS[action]}".strip())
    if words:
        operate("players", server, key, partial(_do, action, words))
    else:
        _rebuild(store, archive, force)


async def _do(action: str, words: list[str], server: str, key: str) -> None:
    if action == "find":
        found = (await request(server, "GET", with_query("/v1/players", name=words[0]), token=key))["players"]
        for line in [*map(_line, found)] or ["No player has a name like that. It must be their whole name."]:
            say(line)
        return
    player_id = id_in(words[0])
    path = f"/v1/players/{quote(player_id, safe='')}"
    try:
        if action == "erase":
            await request(server, "DELETE", path, token=key)
            say(f"Erased player {player_id}")
        else:
            change = {"name": words[1]} if action == "rename" else {"banned": action == "ban"}
            say(_line(await request(server, "PATCH", path, change, key)))
    except Refusal as refusal:
        cure = ". To get a player's id, run: pato players find NAME" if refusal.code == "not_found" else ""
        raise Refusal(refusal.code, refusal.message + cure) from None


def _line(player: ListedPlayer) -> str:
    marks = [str(player.get("namesake", "")), "bot" * player["bot"], "banned" * player["banned"]]
    name = "".join([player["name"], *(f" ({mark})" for mark in marks if mark)])
    return f"{player['id']}  last seen {player['seen_at'][:10]}  {name}"


def _rebuild(store: str, archive: str, force: bool) -> None:
    from ...archive.db.base import ArchiveError
    from ...archive.db.database import Database, plain_errors
    from ...archive.db.ledger import writing
    from ...players.db.rankings import results_by_pool
    from ...players.db.rating import rebuild
    from ...stores.base import CannotOpen

    try:
        url = archive_url(checked_archive(archive), store)
        if url in (OFF, MEMORY) or ((path := sqlite_path(url)) and not path.exists()):
            raise CannotOpen("there is no archive there: set PATO_STORE or PATO_ARCHIVE as the server has them")
        with plain_errors(), closing(Database(url)) as database, writing(database.engine) as db:
            before = results_by_pool(db)
            rebuild(db)
            if (lost := (before - results_by_pool(db)).total()) and not force:
                cause = f"the ratings count {lost} results of matches that were deleted or pruned"
                raise ArchiveError(f"nothing was changed: {cause}. To drop those results for good, add --force")
    except (ArchiveError, CannotOpen, ValueError) as error:
        fail("players", str(error))
    say("Rebuilt every rating.")
