"""Pato under a path. A proxy may pass the prefix on or remove it."""

import re
from urllib.parse import urljoin

import pytest
from pydantic import ValidationError

from app.main import Settings
from tests.support.clients import PLAY, Api, practice
from tests.support.servers import Pato


@pytest.mark.parametrize("passed_on", ["", "/Games/truco"])
async def test_links_files_and_the_socket_follow_the_public_urls_path(transport, passed_on):
    public = "https://pato.example/Games/truco"
    async with Pato(public_url=f"{public}/", allowed_origins="") as pato, Api(pato.url + passed_on) as api:
        created = (await api.http.post("/v1/rooms", headers={"Origin": "https://pato.example"})).json()
        assert created["invite_url"] == f"{public}/t/{created['id']}"
        assert created["ws_url"] == f"wss://pato.example/Games/truco/v1/rooms/{created['id']}/ws"
        for path in ("/", f"/t/{created['id']}", f"/t/{created['id']}/", "/docs"):
            script = urljoin(public + path, re.search(r'src="([^"]+)"', (await api.http.get(path)).text)[1])
            assert script.startswith(f"{public}/")
            assert (await api.http.head(script.removeprefix(public))).status_code == 200
        assert (await api.http.get("/openapi.json")).json()["servers"] == [{"url": "/Games/truco"}]
        table = await api.table(practice=practice())
        assert (await table[0].act(PLAY[0]))["type"] == "ack"


async def test_the_prefix_alone_leads_to_the_page():
    async with Pato(public_url="https://pato.example/truco") as pato:
        assert (await pato.http.get("/truco", follow_redirects=True)).url == f"{pato.url}/truco/"


@pytest.mark.parametrize("path", ["/t", "/v1/", "/a b", "/truco?x=1", "/truco#top", "//truco", "/../truco"])
def test_a_public_path_that_cannot_work_is_refused(path):
    with pytest.raises(ValidationError, match="path"):
        Settings(public_url=f"https://pato.example{path}")
