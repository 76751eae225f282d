"""A real Redis or Valkey on loopback, for tests and benchmarks."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import redis

from tools.server_process import free_port

CLUSTER_TOOLS = Path(__file__).parents[1] / ".venv" / "cluster" / "bin"
"""Where `make cluster-tools` puts its programs."""


def find_program(name: str) -> str | None:
    return shutil.which(name, path=os.pathsep.join((os.environ.get("PATH", ""), "/usr/sbin", str(CLUSTER_TOOLS))))


class RedisProcess:
    """Keywords are Redis's own settings, with `_` for `-`: `RedisProcess(appendonly="yes", appendfsync="always")`.

    Without them nothing reaches the disk. It keeps its port and its folder when it is started again.
    """

    def __init__(self, program: str = "redis-server", **settings: object) -> None:
        found = find_program(program)
        if found is None:
            raise FileNotFoundError(f"{program} is not installed")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._password = str(settings["requirepass"]) if "requirepass" in settings else None
        self._folder = tempfile.TemporaryDirectory(prefix="pato-redis-")
        self.folder = Path(self._folder.name)
        settings = {"bind": "127.0.0.1", "port": self.port, "dir": self.folder, "save": "", **settings}
        self._command = [found, "--logfile", "log"]
        for name, value in settings.items():
            self._command += [f"--{name.replace('_', '-')}", str(value)]

    def start(self, patience: float = 60) -> None:
        """Returns once it has loaded its data and answers."""
        self.process = subprocess.Popen(self._command, cwd=self.folder, stdin=subprocess.DEVNULL)
        deadline = time.monotonic() + patience
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(redis.ConnectionError):
                self.command("PING")
                return
            time.sleep(0.01)
        self.kill()
        raise RuntimeError(f"Redis did not start:\n{self.log()}")

    @property
    def pid(self) -> int:
        return self.process.pid

    def command(self, *words: str | bytes | int) -> Any:
        """Runs one command and returns its raw reply: `command("CONFIG", "SET", "maxmemory", 1)`."""
        connect: Any = redis.Connection
        connection = connect(host="127.0.0.1", port=self.port, password=self._password, protocol=2)
        try:
            connection.send_command(*words)
            return connection.read_response()
        finally:
            connection.disconnect()

    def info(self) -> dict[str, str]:
        """INFO's fields, such as `used_memory` and `used_cpu_user`."""
        return dict(line.split(":", 1) for line in self.command("INFO", "all").decode().splitlines() if ":" in line)

    def kill(self) -> None:
        """`kill -9`."""
        self.process.kill()
        self.process.wait()

    def pause(self) -> None:
        """Its connections stay open and nothing answers, as when a network drops every packet."""
        self.process.send_signal(signal.SIGSTOP)

    def resume(self) -> None:
        self.process.send_signal(signal.SIGCONT)

    def log(self) -> str:
        path = self.folder / "log"
        return path.read_text(errors="replace") if path.exists() else ""

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._folder.cleanup()
