"""Builds the real Dockerfile and plays against the image, with no Docker engine or registry: `make check-image`.

It needs root, debootstrap and buildah. The base is a Debian made here, which trusts the same certificates as this
machine so that pip can reach its index. The tag, the port, the volume and the backup come from the manual.
"""

import json
import shutil
import ssl
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import certifi
import httpx
import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tools.packaging import docker_steps
from tools.packaging.visit import PATIENCE, expect_quiet, visit, wait_for
from tools.server_process import free_port

STEPS = docker_steps.read()
USER = 10001
_CHROOT = ("--isolation", "chroot")


def expect(holds: bool, claim: str) -> None:
    print("ok:" if holds else "FAILED:", claim, flush=True)
    if not holds:
        raise SystemExit(1)


class Buildah:
    """Its images live in `folder`, and go with it."""

    def __init__(self, folder: Path) -> None:
        self.command = ["buildah", "--storage-driver=vfs", f"--root={folder}/images", f"--runroot={folder}/run"]

    def __call__(self, *arguments: str | Path) -> str:
        return subprocess.run([*self.command, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout.strip()

    def build(self, debian: Path) -> None:
        base, bundle = self("from", "scratch"), "/etc/ssl/certs/builder.pem"
        self("copy", "--quiet", base, debian, "/")
        self("copy", "--quiet", base, Path(ssl.get_default_verify_paths().cafile or certifi.where()).resolve(), bundle)
        self("config", f"--env=PIP_CERT={bundle}", "--env=PATH=/usr/sbin:/usr/bin", base)
        self("commit", "--quiet", "--rm", base, "base")
        # Only Docker's format keeps a health check.
        options = [*_CHROOT, "--pull-never", "--format=docker", "--build-arg=BASE=localhost/base"]
        self("build", *options, "-t", STEPS.tag, STEPS.context)


class Container:
    def __init__(self, buildah: Buildah, folder: Path) -> None:
        self.config = json.loads(buildah("inspect", "--type=image", STEPS.tag))["Docker"]["config"]
        self.port, self.volume, self.log = free_port(), folder / "data", folder / "log"
        self.url = f"http://127.0.0.1:{self.port}"
        name = buildah("from", "--pull-never", STEPS.tag)
        # As an engine does, the new volume takes the owner of the image's folder.
        owner = Path(buildah("mount", name) + STEPS.mount).stat()
        self.volume.mkdir()
        shutil.chown(self.volume, owner.st_uid, owner.st_gid)
        # Otherwise buildah may mount a volume of its own there instead.
        buildah("config", f"--volume={STEPS.mount}-", name)
        options = [*_CHROOT, f"--volume={self.volume}:{STEPS.mount}", f"--env=PATO_PORT={self.port}"]
        self._run = [*buildah.command, "run", *options, name, "--"]

    def succeeds(self, *command: str) -> bool:
        return subprocess.run([*self._run, *command], capture_output=True, check=False).returncode == 0

    def is_healthy(self) -> bool:
        return self.succeeds(*self.config["Healthcheck"]["Test"][1:])

    @contextmanager
    def serving(self) -> Iterator[psutil.Process]:
        """Yields the container's first process, which is the one that an engine signals."""
        with self.log.open("ab") as log:
            command = [*self._run, *self.config["Entrypoint"], *self.config["Cmd"]]
            runner = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            wait_for(self.url, runner)
            inside = psutil.Process(runner.pid).children(recursive=True)
            yield next(process for process in inside if "buildah" not in process.cmdline()[0])
            expect(runner.wait(PATIENCE) == 0, "it exits with status 0")
        finally:
            if runner.poll() is None:
                for process in psutil.Process(runner.pid).children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
                runner.wait()
            expect_quiet(self.log.read_text())

    def has_finished(self, room_id: str) -> bool:
        """Starts the server to ask."""
        with self.serving() as server:
            room = httpx.get(f"{self.url}/v1/rooms/{room_id}", trust_env=False).json()
            server.terminate()
        return bool(room.get("status") == "finished")


def check(container: Container, backups: Path) -> None:
    config, url = container.config, container.url
    expect(f"PORT={STEPS.port}" in config["Env"], f"its port is {STEPS.port}")
    expect(f"{STEPS.port}/tcp" in config["ExposedPorts"], "that port is exposed")
    expect(STEPS.mount in config["Volumes"], f"{STEPS.mount} is a volume")
    expect(container.succeeds("python", "-c", "import redis, hiredis"), "it has the redis extra")
    expect(not container.is_healthy(), "the health check fails with no server")
    with container.serving() as server:
        expect(server.uids().effective == USER, "the server is not root")
        expect(f"http://0.0.0.0:{container.port}" in container.log.read_text(), "it listens on every address")
        expect(container.is_healthy(), "the health check passes")
        room_id = visit(url)
        docker_steps.back_up(container.succeeds, container.volume, backups)
        with connect(f"ws://127.0.0.1:{container.port}/v1/rooms/{room_id}/ws", proxy=None) as socket:
            socket.send('{"type": "hello", "token": null}')
            socket.recv(PATIENCE)
            server.terminate()
            with suppress(ConnectionClosed):
                while socket.recv(PATIENCE):
                    pass
        expect(socket.close_code == 1012, "SIGTERM reaches the server, which closes its sockets with 1012")
    expect((container.volume / "pato.db").exists(), "its tables are in the volume")
    expect(container.has_finished(room_id), "the table is still there after a restart")
    copy = min(backups.iterdir())
    docker_steps.restore(copy, container.volume)
    expect(container.has_finished(room_id), "the table is in the backup too")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as backups:
        buildah = Buildah(Path(scratch))
        buildah.build(Path(sys.argv[1]))
        check(Container(buildah, Path(scratch)), Path(backups))
