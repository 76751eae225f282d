"""Players, clubs and a league that has begun, on each database. Schemathesis has no token or state for these."""

import logging
from random import Random
from urllib.parse import quote

import pytest

from app.protocol.examples.players import EXAMPLES as PLAYERS
from app.protocol.examples.tournaments import EXAMPLES as TOURNAMENTS
from tests.archive.matches import KEY, OPERATOR
from tests.fuzz.mutations import ODD_NUMBERS, ODD_TEXT, spell, splinter, spoil
from tests.fuzz.scale import SCALE, SEED
from tests.players.people import club_of, cup_of, ok, people
from tests.schemas.published import check_reply
from tests.support.clients import bearer
from tests.support.servers import Pato

ODD_WORDS = [
    quote(str(each), safe="", errors="surrogatepass") for each in (*ODD_TEXT, *ODD_NUMBERS, "\ufdfa" * 40, "9" * 19)
]
CUP_ROUTES = ("pad", "time", "entry")


@pytest.fixture
async def stored(url, caplog):
    async with Pato(archive=url, api_keys=KEY) as running:
        yield running
    assert [record.message for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


async def test_a_spoilt_body_gets_a_documented_reply(stored):
    rng, statuses = Random(SEED), set()
    for _ in range(3 * SCALE):
        ana, bia, caio, davi = await people(stored, "Ana", "Bia", "Caio", "Davi")
        club, made = await club_of(ana, bia)
        cup = await cup_of(ana, bia, caio, format="round_robin", **rng.choice([{"cards": "real"}, {"round_days": 7}]))
        guest = ok(await stored.http.post(f"{cup}/teams", json={"name": "Gil", "players": [{"name": "Gil"}]}))
        ok(await stored.http.post(f"{cup}/start", headers=OPERATOR))
        league = await cup_of(ana, bia, format="round_robin", round_days=7)
        table = await stored.table("PP")
        ok(await stored.http.post(f"{table.path}/queue", json={"name": "Eva"}))
        newcomer = {"name": "Eva", "player_token": davi.token, "external_id": "user-5"}
        routes = [
            ("POST", "/v1/players", KEY, PLAYERS["NewPlayerRequest"]),
            ("PATCH", "/v1/players/me", bia.token, PLAYERS["RenameRequest"]),
            ("PATCH", caio.path, KEY, {"name": "Polite", "banned": False}),
            ("POST", "/v1/clubs", caio.token, {"name": "Bar", "approval": True}),
            ("PATCH", club, ana.token, {"name": "Bar", "approval": False, "season": 2}),
            ("POST", f"{club}/members", caio.token, {"invite": made["invite"]}),
            ("PATCH", f"{club}/members/{bia.id}", ana.token, {"role": "admin", "name": "Bibi"}),
            ("POST", "/v1/rooms", KEY, {"club": made["id"], "player_token": ana.token}),
            ("POST", "/v1/quick", KEY, newcomer),
            ("POST", "/v1/tournaments", KEY, {"title": "Cup", "club": made["id"], "player_token": ana.token}),
            ("POST", f"{cup}/teams", KEY, {"name": "Zap", "players": [newcomer]}),
            ("POST", f"{cup}/teams/t1/players/0", KEY, newcomer),
            ("PATCH", f"{cup}/teams/t2", KEY, TOURNAMENTS["TeamNameRequest"]),
            ("POST", f"{cup}/results", KEY, {"round": 0, "slot": rng.randrange(2), "score": [30, 12]}),
            *(("POST", f"{cup}/{name}", KEY, TOURNAMENTS[f"{name.title()}Request"]) for name in CUP_ROUTES),
            ("POST", f"{cup}/list", KEY, {**TOURNAMENTS["TeamListRequest"], "preview": True}),
            ("POST", f"{cup}/me", guest["players"][0]["token"], {"player_token": davi.token}),
            ("POST", f"{cup}/ready", guest["players"][0]["token"], TOURNAMENTS["ReadyRequest"]),
            ("POST", f"{league}/start", KEY, {"first_day": "2030-01-31", "groups": None}),
            ("POST", f"{table.path}/remove", KEY, {"name": "Eva", "namesake": 0}),
            ("POST", f"{table.path}/seats/0/give", KEY, {"name": "Eva", "namesake": 0}),
        ]
        for method, path, token, body in rng.choices(routes, k=150):
            data = spell(rng, spoil(rng, body)) if rng.random() < 0.9 else splinter(rng, spell(rng, body))
            reply = await stored.http.request(method, path, content=data, headers=bearer(token))
            assert reply.status_code < 500, (path, data[:300])
            check_reply(reply)
            statuses.add(reply.status_code)
        for path in (club, cup, f"{cup}/results.csv", f"{cup}/calendar.ics", f"{bia.path}/record"):
            assert (await stored.http.get(path, headers=OPERATOR)).is_success, path
        for person in (ana, bia, caio, davi):
            ok(await person.send("DELETE", "/v1/players/me"))
    assert statuses >= {200, 201, 204, 401, 422}


async def test_odd_text_in_an_address_or_a_cookie_is_never_a_server_error(stored):
    [ana], statuses = await people(stored, "Ana"), set()
    (club, _), cup = await club_of(ana), await cup_of(ana)
    paths = [
        *("/v1/players/{}", "/v1/players?name={}", f"{ana.path}/matches?after={{}}", "/v1/players/{}/record"),
        *("/v1/rankings?after={}", "/v1/rankings?club={}", "/v1/clubs/{}", "/v1/clubs/{}/card", "/g/{}", "/p/{}"),
        *("/v1/matches?player={}", "/v1/matches?external_id={}", "/v1/matches?after={}", "/v1/matches/{}/proof"),
        *("/v1/tournaments?after={}", f"{cup}/calendar.ics?team={{}}", "/c/{}", "/c/{}/player.svg"),
    ]
    asked = [("GET", path) for path in paths] + [("DELETE", f"{club}/members/{{}}"), ("DELETE", f"{cup}/teams/{{}}")]
    for word in ODD_WORDS:
        for method, path in asked:
            reply = await stored.http.request(method, path.format(word), headers=OPERATOR)
            assert reply.status_code < 500, (path, word)
            statuses.add(reply.status_code)
        for cookie in (word, f'"\\{word}', '"\\377\\000"'):
            assert (await stored.http.get("/p/kept", headers={"Cookie": f"pato_player={cookie}".strip()})).is_success
    assert statuses >= {200, 404, 422}
