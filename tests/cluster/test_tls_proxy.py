"""The operator's manual's nginx configuration, run for real."""

import httpx

import pato as library
from tests.support.programs import nginx, self_signed
from tests.support.servers import Pato
from tools.packaging import manual
from tools.server_process import free_port


def configuration(folder, port, url):
    [text] = manual.blocks("docs/operations.md", "nginx")
    text = text.replace("443", f"127.0.0.1:{port}", 1).replace("http://127.0.0.1:8000", url)
    return f"events {{}} http {{ access_log off; {text.replace('/etc/ssl/truco', str(folder))} }}"


async def test_a_bot_plays_through_it_over_tls_and_the_metrics_stay_inside(tmp_path, monkeypatch):
    (certificate, _), port = self_signed(tmp_path), free_port()
    url = f"https://127.0.0.1:{port}"
    async with (
        Pato(trusted_proxies="127.0.0.1") as pato,
        nginx(configuration(tmp_path, port, pato.url), tmp_path, port),
    ):
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        table = await library.Table.create(url, variant="simplificado", players=2, bot_delay_ms=0)
        seat = await table.sit("Ana")
        await table.add_bot()
        assert (await seat.play(lambda state: state["legal"][0]))["room"]["status"] == "finished"
        async with httpx.AsyncClient(base_url=url, verify=httpx.create_ssl_context(), trust_env=False) as http:
            assert (await http.post("/v1/rooms")).json()["ws_url"].startswith(f"wss://127.0.0.1:{port}/")
            assert [(await http.get(path)).status_code for path in ("/metrics", "/metrics/")] == [404, 404]
