"""The routes of players and rankings."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import AfterValidator

from ...budget import Price
from ...players.service import Known
from ...protocol.errors import Refusal
from ...protocol.http.players import (
    ListedPlayer,
    ModerationRequest,
    NewPlayerRequest,
    OwnProfile,
    PlayerCreated,
    PlayerData,
    PlayerList,
    PlayerMatches,
    PlayerRecord,
    Profile,
    Ranking,
    RenameRequest,
)
from ...protocol.http.requests import Name, Variant
from ...rooms.steps.retries import token_for
from ...rooms.steps.tokens import OPERATOR
from ..dependencies import address, base_url, budget, lookup, services
from .common import (
    OPTIONAL_TOKEN,
    OptionalToken,
    Resend,
    Token,
    check_operator,
    errors,
    known_player,
    known_query,
    parse_club_id,
)
from .matches import After, Limit, reading


async def _charge(request: Request, response: Response) -> None:
    budget(request).spend(Price.QUERY)
    response.headers["Cache-Control"] = "no-store"


async def _me(request: Request, token: Token) -> Known:
    return await known_player(request, token)


async def asker_of(request: Request, token: Token) -> str:
    """A player's id, or `OPERATOR`."""
    return OPERATOR if services(request).hub.is_api_key(token) else (await known_player(request, token)).id


def _player_id(text: str) -> str:
    """Whatever cannot be an id names nobody."""
    return text if len(text) == 16 and text.isascii() and text.isalnum() else ""


EVERY_ROUTE = [Depends(_charge), Depends(known_query)]
Me = Annotated[Known, Depends(_me)]
PlayerId = Annotated[
    str, Path(alias="id", description="A player's id.", examples=["9c41e07ab2d85f36"]), AfterValidator(_player_id)
]
OtherId = Annotated[
    str, Path(alias="player", description="A player's id.", examples=["9c41e07ab2d85f36"]), AfterValidator(_player_id)
]

router = APIRouter(prefix="/v1", tags=["players"], dependencies=EVERY_ROUTE)


@router.post("/players", status_code=201, responses=errors(), openapi_extra=OPTIONAL_TOKEN)
async def create_player(
    request: Request, _api_key: OptionalToken, body: NewPlayerRequest, retry: Resend
) -> PlayerCreated:
    """Makes a player: a name and a token, with no password or e-mail."""
    server, base = services(request), base_url(request)
    server.limits.new_player(address(request))
    _, salt = await server.lobby.new_id("player", retry)
    player_id, token = await server.players.create(body.name, body.bot, token_for(retry, salt))
    return {"id": player_id, "token": token, "url": f"{base}/p/{player_id}"}


@router.get("/players", responses=errors("bad_token"))
async def find_players(
    request: Request, token: Token, name: Annotated[Name, Query(description="Any name.")]
) -> PlayerList:
    """The players whose names look like this one. It needs an API key."""
    check_operator(request, token)
    return {"players": await services(request).players.read(lambda db: db.people.alike(name))}


@router.get("/players/me", responses=errors("bad_token"))
async def get_own_profile(request: Request, me: Me) -> OwnProfile:
    """The profile of the token's player, with their tables, their clubs and whom they have blocked."""
    return await services(request).players.own_profile(me.id)


@router.patch("/players/me", responses=errors("bad_token"))
async def rename_self(request: Request, me: Me, body: RenameRequest) -> OwnProfile:
    """Changes the player's name, from their next table on."""
    await services(request).players.write(lambda db: db.people.rename(me.id, body.name))
    return await services(request).players.own_profile(me.id)


@router.delete("/players/me", status_code=204, responses=errors("bad_token"))
async def erase_self(request: Request, token: Token) -> None:
    """Removes the player's name and id from everything, for good. Opponents keep their matches and ratings."""
    await services(request).players.erase((await known_player(request, token, even_banned=True)).id)


@router.post("/players/me/token", status_code=201, responses=errors("bad_token"))
async def replace_token(request: Request, token: Token, retry: Resend) -> PlayerCreated:
    """Ends the player's token on every device, and gives a new one."""
    base = base_url(request)
    with lookup(request, token):
        player_id, new = await services(request).players.replace_token(token, token_for(retry, token))
    return {"id": player_id, "token": new, "url": f"{base}/p/{player_id}"}


@router.get("/players/me/data", responses=errors("bad_token"))
async def download_own_data(request: Request, token: Token, after: After = "") -> PlayerData:
    """All that is kept about the player. Follow `next` for their older matches."""
    me = await known_player(request, token, even_banned=True)
    with reading(request):
        return await services(request).players.read(
            lambda db: {
                "account": db.people.account(me.id),
                "ratings": db.rankings.of_player(me.id, me.bot),
                "clubs": db.clubs.of_player(me.id),
                "tournaments": db.history.tournaments(me.id),
                "blocked": db.people.blocked(me.id),
                **db.history.matches(me.id, me.id, int(after) if after else None, 100),
            },
            catch_up=True,
        )


@router.post("/players/me/blocks/{player}", status_code=204, responses=errors("bad_token", "not_found"))
async def block_player(request: Request, me: Me, other: OtherId) -> None:
    """Play online will not seat the two together. The other is not told."""
    await services(request).players.write(lambda db: db.people.block(me.id, other))


@router.delete("/players/me/blocks/{player}", status_code=204, responses=errors("bad_token"))
async def unblock_player(request: Request, me: Me, other: OtherId) -> None:
    """Ends a block, if there is one."""
    await services(request).players.write(lambda db: db.people.unblock(me.id, other))


@router.get("/players/{id}", responses=errors("not_found"))
async def get_profile(request: Request, player_id: PlayerId) -> Profile:
    """A player's name and ratings."""
    with lookup(request):
        return await services(request).players.read(lambda db: db.people.profile(player_id), catch_up=True)


@router.patch("/players/{id}", responses=errors("bad_token", "not_found"))
async def moderate_player(request: Request, player_id: PlayerId, token: Token, body: ModerationRequest) -> ListedPlayer:
    """Renames or bans a player. It needs an API key."""
    check_operator(request, token)
    return await services(request).players.moderate(player_id, body)


@router.delete("/players/{id}", status_code=204, responses=errors("bad_token", "not_found"))
async def erase_player(request: Request, player_id: PlayerId, token: Token) -> None:
    """Erases a player, as they could themselves. It needs an API key."""
    check_operator(request, token)
    await services(request).players.erase(player_id)


@router.get("/players/{id}/matches", responses=errors("not_found"), openapi_extra=OPTIONAL_TOKEN)
async def list_player_matches(
    request: Request, player_id: PlayerId, token: OptionalToken, after: After = "", limit: Limit = 20
) -> PlayerMatches:
    """A player's rated matches, without their hands. The player's own token, or an API key, sees all their matches."""
    players, start = services(request).players, int(after) if after else None
    with reading(request):
        reader = await players.reader(token)
        return await players.read(lambda db: db.history.matches(player_id, reader, start, limit), catch_up=True)


@router.get("/players/{id}/record", responses=errors("not_found"), openapi_extra=OPTIONAL_TOKEN)
async def get_player_record(request: Request, player_id: PlayerId, token: OptionalToken) -> PlayerRecord:
    """A player's rating over time, results with each partner and places in tournaments, as the token may see."""
    players = services(request).players
    with reading(request):
        reader = await players.reader(token)
        return await players.read(lambda db: db.history.record(player_id, reader), catch_up=True)


@router.get("/rankings", responses=errors("bad_token", "not_found"), openapi_extra=OPTIONAL_TOKEN)
async def get_ranking(
    request: Request,
    token: OptionalToken,
    variant: Annotated[Variant, Query()] = "paulista",
    bots: Annotated[bool, Query(description="Gives the bots' ladder.")] = False,
    club: Annotated[str | None, Query(max_length=64, description="Gives this club's, to a member's token.")] = None,
    after: Annotated[str, Query(pattern="^[0-9a-f]{0,24}$", description="The `next` of the page before.")] = "",
    limit: Annotated[int, Query(ge=1, le=100, description="The most players on a page.")] = 50,
) -> Ranking:
    """The people whose rating in that variant is no longer provisional, best first."""
    players = services(request).players
    budget(request).spend(limit * Price.ROW)
    if club is None:
        return await players.read(lambda db: db.rankings.page(variant, after, limit, bots), catch_up=True)
    if bots:
        raise Refusal("invalid_message", "a club has one ranking: leave out bots")
    if token is None:
        raise Refusal("bad_token", "a club's ranking needs the header Authorization: Bearer <a member's token>")
    asker = await asker_of(request, token)
    with lookup(request, token):
        found = await players.read(lambda db: db.clubs.for_member(parse_club_id(club), asker))
    return await players.read(lambda db: db.rankings.page(variant, after, limit, club=found), catch_up=True)
