"""The operator's manual's nginx configuration, run for real."""

import re
import subprocess

import httpx

import pato as library
from tests.cluster.test_deployment import ROOT, listening
from tests.stores.redis_servers import eventually, installed
from tests.support.servers import Pato
from tools.server_process import free_port


def configure(folder, port, url):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=pato -days 1"
    files = "-keyout privkey.pem -out fullchain.pem -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([installed("openssl"), *f"{request} {files}".split()], cwd=folder, check=True, capture_output=True)
    [text] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "operations.md").read_text(), re.DOTALL)
    text = text.replace("http://127.0.0.1:8000", url).replace("443", f"127.0.0.1:{port}", 1)
    folders = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    text = f"events {{}} http {{ access_log off; {folders} {text.replace('/etc/ssl/truco', str(folder))} }}"
    (folder / "nginx.conf").write_text(text)
    return ["-e", "stderr", "-c", folder / "nginx.conf", "-g", f"daemon off; pid {folder}/pid;"]


async def test_a_bot_plays_through_it_over_tls_and_the_metrics_stay_inside(tmp_path, monkeypatch):
    port = free_port()
    url = f"https://127.0.0.1:{port}"
    async with Pato(trusted_proxies="127.0.0.1") as pato:
        with subprocess.Popen([installed("nginx"), *configure(tmp_path, port, pato.url)]) as nginx:
            try:
                monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
                await eventually(lambda: listening(port))
                table = await library.Table.create(url, variant="simplificado", players=2, bot_delay_ms=0)
                seat = await table.sit("Ana")
                await table.add_bot()
                assert (await seat.play(lambda state: state["legal"][0]))["room"]["status"] == "finished"
                async with httpx.AsyncClient(base_url=url, verify=httpx.create_ssl_context(), trust_env=False) as http:
                    assert (await http.post("/v1/rooms")).json()["ws_url"].startswith(f"wss://127.0.0.1:{port}/")
                    assert [(await http.get(path)).status_code for path in ("/metrics", "/metrics/")] == [404, 404]
            finally:
                nginx.terminate()
