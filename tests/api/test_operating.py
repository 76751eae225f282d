import asyncio
import json
import os
import re
import socket
import subprocess
import sys

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.clients import DEAL, PLAY, Api, bearer, practice, refusal
from tools.packaging.visit import wait_for
from tools.server_process import ServerProcess, free_port


def pato(*arguments, cwd, **variables):
    command = [sys.executable, "-m", "app.cli", *arguments]
    return subprocess.run(command, env=os.environ | variables, cwd=cwd, capture_output=True, text=True, timeout=60)


async def test_metrics_count_tables_sockets_actions_and_refusals(transport, pato):
    table = await pato.table("PSPP", practice=practice())
    await table[0].act(PLAY[0])
    await table[0].act(PLAY[0], turn=1, id="late")
    await table[0].act(PLAY[0], turn=1)
    await pato.clock.advance(31)
    text = (await pato.http.get("/metrics")).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    values = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert (values["pato_tables",], values["pato_live_tables",], values["pato_sockets",]) == (1, 1, 3)
    assert [values["pato_actions_total", by] for by in ("client", "bot", "auto")] == [1, 1, 1]
    assert values["pato_refusals_total", "stale_turn"] == 1
    assert all(values[f"pato_{name}_seconds_count",] for name in ("action", "store", "event_loop_lag"))
    assert table.id not in text


async def test_a_stopping_server_is_not_ready_and_sends_new_sockets_away(transport, pato):
    table = await pato.create()
    pato.services.hub.stop()
    assert refusal(await pato.http.get("/readyz")) == (503, "unavailable")
    assert await (await pato.socket(table.id)).closed() == 1012


@pytest.mark.slow
async def test_sigterm_closes_with_1012_and_exits_despite_stuck_clients_and_play_goes_on(tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path}/pato.db") as server:
        async with Api(server.url) as api:
            table = await api.table(practice=practice(), turn_seconds=None)
            table[3].socket.transport.pause_reading()
            with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))) as stuck:
                stuck.sendall(b"POST /v1/rooms HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
                await table[0].sync()
                assert await asyncio.gather(asyncio.to_thread(server.stop), table[0].closed()) == [0, 1012]
                assert stuck.recv(12) == b"HTTP/1.1 503"
            await asyncio.to_thread(server.start)
            assert (await (await table.connect(0)).act(PLAY[0]))["type"] == "ack"


async def test_logs_are_json_lines_with_no_token_or_card_even_at_debug_level():
    with ServerProcess(log_level="debug") as server:
        async with Api(server.url) as api:
            table = await api.table("PDDD", practice=practice(), bot_delay_ms=0)
            await api.http.get(f"{table.path}?token={table.host_token}", headers=bearer(table.host_token))
            await table[0].send(type="hello", token=table.tokens[0], unknown=DEAL)
            await table[0].play_to_the_end()
    log = server.log()
    events = [json.loads(line)["event"] for line in log.splitlines()]
    assert events == ["serving", "table created", "match started", "match ended", "stopping"]
    assert table.host_token not in log and table.tokens[0] not in log
    assert table.id not in log and json.loads(log.splitlines()[1])["table"] == table.id[:4]
    assert not re.search(r"\b[4567QJKA23][dshc]\b", log)


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_an_exception_is_logged_without_its_message(log_format):
    script = f"""
import logging
from app.log import log
from app.api import settings
from app.serve import logs
logs.configure(settings.Settings(log_format="{log_format}"))
try:
    dict()["".join(["Q", "h"])]
except KeyError:
    log.exception("ours")
    logging.getLogger("uvicorn.error").exception("a library's")
"""
    log = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr
    assert (log.count("KeyError"), "Qh" in log) == (2, False)


def test_every_bad_setting_is_named_and_no_password_is_shown(tmp_path):
    bad = {"PATO_MAX_TABLES": "0", "PATO_PUBLIC_URL": "truco.example", "PATO_TRUSTED_PROXIES": "nginx"}
    result = pato("serve", "--port", "x", "--store", "rediz://:hunter2@db", cwd=tmp_path, PATO_PRACTISE="no", **bad)
    assert result.returncode == 2
    assert all(f"bad setting {name}" in result.stderr for name in (*bad, "PATO_PORT", "PATO_STORE"))
    assert "did you mean PATO_PRACTICE?" in result.stderr
    assert "hunter2" not in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["PORT", "PATO_PORT"])
def test_a_hosting_services_variables_are_heeded_unless_pato_has_its_own(name):
    variables = os.environ | {"WEB_CONCURRENCY": "", "PORT": "unused", name: str(port := free_port())}
    command = [sys.executable, "-m", "app.cli", "serve", "--store", "memory://"]
    with subprocess.Popen(command, env=variables) as process:
        try:
            wait_for(f"http://127.0.0.1:{port}", process)
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.mark.slow
def test_a_bad_port_from_a_hosting_service_is_named(tmp_path):
    assert "bad setting PORT: " in pato("serve", cwd=tmp_path, PORT="x").stderr


@pytest.mark.slow
def test_a_port_in_use_is_named(server, tmp_path):
    result = pato("serve", "--port", server.url.rpartition(":")[2], "--store", "memory://", cwd=tmp_path)
    assert (result.returncode, "already in use" in result.stderr, "Traceback" in result.stderr) == (2, True, False)


@pytest.mark.slow
async def test_a_running_server_is_backed_up_and_keeps_a_second_one_off_its_file(tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path}/pato.db") as server:
        async with Api(server.url) as api:
            table = await api.table(practice=practice(), turn_seconds=None)
            await table[0].act(PLAY[0])
            second = pato("serve", "--port", "0", cwd=tmp_path)
            assert (second.returncode, "in use by another Pato server" in second.stderr) == (2, True)
            assert pato("backup", "copy.db", cwd=tmp_path).returncode == 0
            assert (await table[1].act(PLAY[0]))["type"] == "ack"
    assert "exists" in pato("backup", "copy.db", cwd=tmp_path).stderr
    with ServerProcess(f"sqlite:///{tmp_path}/copy.db") as restored:
        async with Api(restored.url) as api:
            assert (await table.connect(1, api)).state["turn"] == 2
