"""Builds the real Dockerfile and plays against the image, with no Docker engine or registry: `make check-image`.

It needs root, debootstrap and buildah. The base is a Debian made here, which trusts the same certificates as this
machine so that pip can reach its index.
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

from tools.packaging.visit import PATIENCE, expect_quiet, visit, wait_for
from tools.server_process import free_port

ROOT = Path(__file__).parents[2]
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
        self("build", *_CHROOT, "--pull-never", "--format=docker", "--build-arg=BASE=localhost/base", "-t=pato", ROOT)


class Container:
    def __init__(self, buildah: Buildah, folder: Path) -> None:
        self.config = json.loads(buildah("inspect", "--type=image", "pato"))["Docker"]["config"]
        self.port, self.volume, self.log = free_port(), folder / "data", folder / "log"
        self.url = f"http://127.0.0.1:{self.port}"
        name = buildah("from", "--pull-never", "pato")
        # As an engine does, the new volume takes the owner of the image's folder.
        owner = (Path(buildah("mount", name)) / "data").stat()
        self.volume.mkdir()
        shutil.chown(self.volume, owner.st_uid, owner.st_gid)
        # Otherwise buildah may mount a volume of its own there instead.
        buildah("config", "--volume=/data-", name)
        options = [*_CHROOT, f"--volume={self.volume}:/data", f"--env=PATO_PORT={self.port}"]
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


def check(container: Container) -> None:
    config, url = container.config, container.url
    expect("PATO_PORT=8000" in config["Env"] and "8000/tcp" in config["ExposedPorts"], "its port is 8000")
    expect("/data" in config["Volumes"], "/data is a volume")
    expect(container.succeeds("python", "-c", "import redis, hiredis"), "it has the redis extra")
    expect(not container.is_healthy(), "the health check fails with no server")
    with container.serving() as server:
        expect(server.uids().effective == USER, "the server is not root")
        expect(f"http://0.0.0.0:{container.port}" in container.log.read_text(), "it listens on every address")
        expect(container.is_healthy(), "the health check passes")
        room_id = visit(url)
        with connect(f"ws://127.0.0.1:{container.port}/v1/rooms/{room_id}/ws", proxy=None) as socket:
            socket.send('{"type": "hello", "token": null}')
            socket.recv(PATIENCE)
            server.terminate()
            with suppress(ConnectionClosed):
                while socket.recv(PATIENCE):
                    pass
        expect(socket.close_code == 1012, "SIGTERM reaches the server, which closes its sockets with 1012")
    expect((container.volume / "pato.db").exists(), "its tables are in the volume")
    with container.serving() as server:
        room = httpx.get(f"{url}/v1/rooms/{room_id}", trust_env=False).json()
        expect(room.get("status") == "finished", "the table is still there after a restart")
        server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        buildah = Buildah(Path(scratch))
        buildah.build(Path(sys.argv[1]))
        check(Container(buildah, Path(scratch)))
