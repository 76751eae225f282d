"""The routes of tournaments."""

from functools import partial
from typing import Annotated, Literal

from fastapi import Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from msgspec.structs import replace

from ...protocol.errors import Refusal
from ...protocol.http.tournament_requests import (
    ClaimRequest,
    PadRequest,
    PauseRequest,
    ReadyRequest,
    ResultRequest,
    StartRequest,
    TimeRequest,
    TournamentRequest,
)
from ...protocol.http.tournament_views import PlayerStatus, TournamentCreated, TournamentList, TournamentView
from ...rooms.steps.tokens import hashed
from ...tournaments import corrections, entries, links, meetings, views
from ...tournaments.calendar import calendar
from ...tournaments.service import Step
from ...tournaments.state import Tournament
from ..dependencies import address, base_url, budget, hashed_address, lookup, services
from .common import (
    OPTIONAL_TOKEN,
    OptionalToken,
    Resend,
    Token,
    check_member,
    check_operator,
    check_practice,
    errors,
    known_player,
    known_query,
    ws_url,
)
from .tournament_parts import BOARD, REFUSALS, Asked, Asker, Id, Organised, Public, board_reply, link, new_router

router = new_router()


@router.post("", status_code=201, responses=errors("bad_token", "not_found"), openapi_extra=OPTIONAL_TOKEN)
async def create_tournament(
    request: Request, _api_key: OptionalToken, body: TournamentRequest, retry: Resend
) -> TournamentCreated:
    """Creates a tournament, open for entries."""
    server, base = services(request), base_url(request)
    check_practice(request, body.table)
    club = await check_member(request, body.club, body.player_token)
    server.limits.new_tournament(address(request))
    tournament_id, token = await server.tournaments.create(body, hashed_address(request), club, retry)
    url = f"{base}/c/{tournament_id}"
    return {"id": tournament_id, "url": url, "organiser_token": token, "organiser_url": f"{url}#organiser={token}"}


@router.get("", responses=errors("bad_token"), dependencies=[Depends(known_query)])
async def list_tournaments(
    request: Request,
    token: Token,
    after: Annotated[str, Query(pattern="^[0-9A-Z]{0,16}$", description="The last page's `next`.")] = "",
    limit: Annotated[int, Query(ge=1, le=100, description="The most in a page.")] = 50,
) -> TournamentList:
    """Every tournament. It needs an API key."""
    check_operator(request, token)
    return await services(request).tournaments.page(after, limit)


@router.get("/{id}", response_model=TournamentView, responses=errors("not_found"))
async def get_tournament(request: Request, tournament: Public) -> Response:
    """The board: teams, pairings, live scores and standings."""
    return await board_reply(request, tournament)


@router.get("/{id}/me", responses=errors("bad_token", "not_found"))
async def get_my_table(request: Request, response: Response, tournament_id: Id, token: Token) -> PlayerStatus:
    """Where a player plays now. `…/events` tells of each change."""
    response.headers["Cache-Control"] = "no-store"
    with lookup(request, token):
        return _status(request, base_url(request), token, await services(request).tournaments.load(tournament_id))


@router.post("/{id}/me", responses=REFUSALS)
async def claim_place(request: Request, asker: Asked, token: Token, body: ClaimRequest) -> PlayerStatus:
    """Someone who was entered by name says which player they are, so that their next matches go into that history."""
    player = await known_player(request, body.player_token)
    step = partial(entries.claim, token_hash=hashed(token), player_id=player.id)
    after = await services(request).tournaments.do(asker.tournament, step, None, hashed_address(request))
    return _status(request, base_url(request), token, after)


@router.get(
    "/{id}/events",
    response_class=Response,
    responses={
        200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}},
        **errors("bad_token", "not_found"),
    },
    openapi_extra=OPTIONAL_TOKEN,
)
async def follow_tournament(request: Request, tournament_id: Id, token: OptionalToken) -> Response:
    """Server-sent events: a `board`, then an `update` for each change. A player's token adds `me`.

    Open it again if it ends. The data of each is JSON: a `TournamentView`, a `BoardUpdate` and a `PlayerStatus`.
    """
    server = services(request)
    status = None if token is None else partial(_status, request, base_url(request), token)
    with lookup(request, token):
        tournament = await server.tournaments.load(tournament_id)
        if status is not None:
            status(tournament)
    events = server.tournaments.boards.events(tournament, status, server.longest_stream)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # The second is for nginx.
    return StreamingResponse(events, media_type="text/event-stream", headers=headers)


@router.get(
    "/{id}/results.csv",
    response_class=Response,
    responses={200: {"content": {"text/csv": {"schema": {"type": "string"}}}}, **errors("not_found")},
)
async def export_results(
    request: Request,
    tournament: Public,
    of: Annotated[Literal["matches", "standings"], Query(description="What each row is.")] = "matches",
    separator: Annotated[
        Literal["comma", "semicolon"], Query(description="Excel splits at semicolons where 1.5 is written 1,5.")
    ] = "comma",
) -> Response:
    """The results as CSV. A name that a spreadsheet would take for a formula or a number starts with an apostrophe."""
    services(request).limits.costly_read(address(request))
    write = views.matches_csv if of == "matches" else views.standings_csv
    content = await budget(request).in_thread(partial(write, tournament, "," if separator == "comma" else ";"))
    name = f"pato-{tournament.id}-{of}.csv"
    return Response(content, media_type="text/csv", headers={"Content-Disposition": f'attachment; filename="{name}"'})


@router.get(
    "/{id}/calendar.ics",
    response_class=Response,
    responses={200: {"content": {"text/calendar": {"schema": {"type": "string"}}}}, **errors("not_found")},
)
async def get_calendar(
    request: Request,
    tournament: Public,
    team: Annotated[str | None, Query(max_length=16, description="Only the matches of the team with this id.")] = None,
) -> Response:
    """A league's matches that are still to be played, as iCalendar events on their `due` dates."""
    server, url = services(request), f"{base_url(request)}/c/{tournament.id}"
    server.limits.costly_read(address(request))
    if team is not None:
        corrections.team_of(tournament, team)
    content = await budget(request).in_thread(partial(calendar, tournament, team, url, server.tournaments.now()))
    headers = {"Content-Disposition": f'attachment; filename="pato-{tournament.id}.ics"'}
    return Response(content, media_type="text/calendar", headers=headers)


@router.post("/{id}/start", **BOARD)
async def start_tournament(
    request: Request, tournament: Organised, retry: Resend, body: StartRequest | None = None
) -> Response:
    """Closes entries and opens the first round. Organiser only."""
    after = await services(request).tournaments.start(tournament, body or StartRequest(), retry)
    return await board_reply(request, after)


@router.post("/{id}/pause", **BOARD)
async def pause_tournament(
    request: Request, tournament: Organised, retry: Resend, body: PauseRequest | None = None
) -> Response:
    """Holds the next tables back, or lets them open. Organiser only."""
    step = partial(replace, paused=body is None or body.paused)
    return await board_reply(request, await services(request).tournaments.do(tournament, step, retry))


@router.post(
    "/{id}/time",
    **{**BOARD, "responses": errors("bad_token", "not_found", "room_not_found", "not_playing", "not_ready")},
)
async def give_time(
    request: Request, tournament: Organised, retry: Resend, body: TimeRequest | None = None
) -> Response:
    """Waits longer for those who are absent. Organiser only."""
    body = body or TimeRequest()
    room = body.room and body.room.upper()
    return await board_reply(
        request, await services(request).tournaments.give_time(tournament, room, body.seconds, retry)
    )


@router.post("/{id}/results", **BOARD)
async def correct_result(request: Request, asker: Asked, body: ResultRequest, retry: Resend) -> Response:
    """The organiser settles a match, or corrects its result. With real cards, its players report their `score`, which
    stands once both teams have sent the same."""
    score = (body.score[0], body.score[1]) if body.score else None
    if asker.team is None:
        step = partial(corrections.correct, round_=body.round, slot=body.slot, winner=body.winner, score=score)
    elif score and asker.tournament.cards == "real":
        step = partial(meetings.report, team=asker.team, round_=body.round, slot=body.slot, score=score)
    else:
        raise Refusal("forbidden", "only the organiser can do that; with real cards, a player can send a score")
    return await _do(request, asker, step, retry)


@router.post("/{id}/pad", status_code=204, responses=REFUSALS)
async def keep_score(request: Request, asker: Asked, body: PadRequest) -> None:
    """With real cards, a player writes their match's score so far, which the board shows."""
    pad = tuple((ours, theirs) for ours, theirs in body.pad)
    step = partial(meetings.keep_score, team=_own_team(asker), round_=body.round, slot=body.slot, pad=pad)
    await services(request).tournaments.do(asker.tournament, step, None, hashed_address(request))


@router.post("/{id}/ready", **BOARD)
async def ask_to_play(request: Request, asker: Asked, body: ReadyRequest, retry: Resend) -> Response:
    """In a league, a player says that their team is ready for a match. Its table opens when both teams are."""
    team, now = _own_team(asker), services(request).tournaments.now()
    ask = partial(meetings.ask_to_play, now=now) if body.ready else meetings.call_off
    return await _do(request, asker, lambda state: ask(state, team, body.round, body.slot), retry)


@router.delete("/{id}", status_code=204, responses=REFUSALS)
async def close_tournament(request: Request, tournament: Organised) -> None:
    """Removes the tournament and closes its open tables. Its matches stay in the archive. Organiser only."""
    await services(request).tournaments.close(tournament)


async def _do(request: Request, asker: Asker, step: Step, retry: Resend) -> Response:
    """A player's own address pays for their step."""
    payer = hashed_address(request) if asker.team else None
    return await board_reply(request, await services(request).tournaments.do(asker.tournament, step, retry, payer))


def _own_team(asker: Asker) -> str:
    if asker.team is None:
        raise Refusal("forbidden", "this route needs the token of a player of that match")
    return asker.team


def _status(request: Request, base: str, token: str, tournament: Tournament) -> PlayerStatus:
    me = services(request).tournaments.whereabouts(tournament, token)
    held = [(player, own) for player in me.team.players if (own := links.recall(player, token))]
    status = PlayerStatus(
        status=tournament.status,
        table=None,
        part=me.part,
        team=me.team.id,
        player=me.player,
        player_id=me.team.players[me.player].player_id,
        partners=[link(request, tournament, *pair) for pair in held],
    )
    if me.room is not None:
        status["table"] = {"id": me.room, "ws_url": ws_url(base, me.room), "seat": me.seat, "token": token}
    return status
