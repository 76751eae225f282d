"""The docs' `docker` commands, as far as they go without an engine. `make check-image` follows them on a real image."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import httpx
import pytest

from tests.support.programs import installed
from tools.packaging import docker_steps, manual
from tools.packaging.visit import expect_quiet, play_match, wait_for
from tools.server_process import free_port

LAST_STAGE = manual.text("Dockerfile").replace("\\\n", "").rpartition("\nFROM ")[2]
IMAGE = dict(re.findall(r"^([A-Z]+) (.*)", LAST_STAGE, re.MULTILINE))
VARIABLES = dict(pair.split("=") for pair in IMAGE["ENV"].split())


class Container:
    """The Dockerfile's command and environment as a plain process, on a free port, with a folder for the volume."""

    def __init__(self, volume):
        port, self.volume = free_port(), volume
        self.url = f"http://127.0.0.1:{port}"
        path = os.pathsep.join((str(Path(sys.executable).parent), os.defpath))
        variables = {name: self._moved(value) for name, value in VARIABLES.items()}
        self._place = {"cwd": self._moved(IMAGE["WORKDIR"]), "env": variables | {"PATH": path, "PORT": str(port)}}

    def _moved(self, text):
        return text.replace(IMAGE["VOLUME"], str(self.volume))

    def succeeds(self, *command):
        return subprocess.run(list(map(self._moved, command)), capture_output=True, **self._place).returncode == 0

    def is_healthy(self):
        return self.succeeds(*json.loads(IMAGE["HEALTHCHECK"].partition(" CMD ")[2]))

    @contextmanager
    def serving(self):
        """Ends with `kill -9`, which leaves the log beside the database."""
        command = json.loads(IMAGE["ENTRYPOINT"]) + json.loads(IMAGE["CMD"])
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **self._place) as process:
            try:
                wait_for(self.url, process)
                with httpx.Client(base_url=self.url, trust_env=False) as http:
                    yield http
            finally:
                process.kill()
                expect_quiet(process.stderr.read())


@pytest.mark.parametrize("words", manual.every_command("docker"), ids=" ".join)
def test_the_real_client_finds_nothing_wrong_but_that_there_is_no_engine(words, tmp_path):
    command = [installed("docker-compose"), *words[2:]] if words[1] == "compose" else [installed("docker"), *words[1:]]
    # A socket that does not exist, and no one's settings, so that an engine on this machine is left alone.
    variables = {"DOCKER_HOST": "unix:///dev/null/no-engine", "HOME": str(tmp_path), "PATH": os.defpath}
    if not subprocess.check_output([command[0], "--version"], env=variables).startswith(b"Docker"):
        pytest.skip("this `docker` stands for another program, such as Podman, which would really run the command")
    done = subprocess.run(command, cwd=manual.ROOT, env=variables, capture_output=True, text=True, timeout=120)
    assert done.returncode != 0
    assert re.search(r"connect.*no-engine|no-engine.*connect", done.stderr), done.stderr


def test_the_commands_name_the_images_port_and_volume():
    steps = docker_steps.read()
    assert (steps.context / "Dockerfile").samefile(manual.ROOT / "Dockerfile")
    assert str(steps.port) == IMAGE["EXPOSE"] == VARIABLES["PORT"]
    assert steps.mount == IMAGE["VOLUME"]
    assert VARIABLES["PATO_HOST"] == "0.0.0.0"
    assert docker_steps.read("README.md") == replace(steps, name=None)


def test_the_images_command_serves_and_the_backup_restores_its_moment(tmp_path_factory):
    volume, backups = tmp_path_factory.mktemp("volume"), tmp_path_factory.mktemp("backups")
    container = Container(volume)
    assert not container.is_healthy()
    with container.serving() as http:
        assert container.is_healthy()
        before = play_match(container.url)["room"]["id"]
        [match] = http.get(f"/v1/rooms/{before}/matches").json()["matches"]
        docker_steps.back_up(container.succeeds, volume, backups)
        after = http.post("/v1/rooms").json()["id"]
    databases = {f"{name}{log}" for name in ("pato.db", "pato.db-archive") for log in ("", "-wal", "-shm")}
    assert {file.name for file in volume.iterdir()} == {*databases, "pato.db-lock"}
    (volume / "pato.db-archive").write_bytes(b"lost")
    docker_steps.restore(min(backups.iterdir()), volume)
    with container.serving() as http:
        assert http.get(f"/v1/rooms/{before}").json()["status"] == "finished"
        assert http.get(f"/v1/matches/{match['id']}").json()["room"] == before
        assert http.get(f"/v1/rooms/{after}").status_code == 404
