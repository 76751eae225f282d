"""A real PostgreSQL on loopback, for tests and benchmarks."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

from tools.server_process import free_port


def find_postgres():
    """The folder of its programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


class Postgres:
    """`with Postgres() as postgres`. It keeps its port and its data when it is started again."""

    def __init__(self):
        self._programs, self.port, self._numbers = find_postgres(), free_port(), count()
        if self._programs is None:
            raise FileNotFoundError("PostgreSQL is not installed")
        self.url = f"postgresql://pato@127.0.0.1:{self.port}/postgres"
        self._folder = tempfile.TemporaryDirectory(prefix="pato-postgres-")
        self._data = Path(self._folder.name, "data")
        self._as_user = {"cwd": self._folder.name, "stdin": subprocess.DEVNULL}
        if os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(self._folder.name, "nobody")
            self._as_user["user"] = "nobody"

    def new_database(self, options=""):
        """The URL of an empty one."""
        name = f"test{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name} {options}")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def start(self, patience=60):
        """Returns once it has recovered and answers. Nothing here cuts the power, so it need not flush."""
        flags = ["-D", self._data, "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F", "-r", "/dev/null"]
        with Path(self._folder.name, "log").open("a+") as log:
            self.process = subprocess.Popen([self._programs / "postgres", *flags], stderr=log, **self._as_user)
            deadline = time.monotonic() + patience
            while self.process.poll() is None and time.monotonic() < deadline:
                with suppress(psycopg.OperationalError), psycopg.connect(self.url):
                    return
                time.sleep(0.03)
            self.kill()
            log.seek(0)
            raise RuntimeError(f"PostgreSQL did not start:\n{log.read()}")

    def pause(self):
        """Its connections stay open and nothing answers."""
        self.process.send_signal(signal.SIGSTOP)
        self._signal(signal.SIGSTOP)

    def resume(self):
        self._signal(signal.SIGCONT)

    def kill(self):
        """`kill -9`, for it and each of its backends."""
        self.pause()
        family = self._signal(signal.SIGKILL)
        self.process.wait()
        while any(map(_is_alive, family)):
            time.sleep(0.01)

    def _signal(self, number):
        if self.process.poll() is not None:
            return []
        parent = psutil.Process(self.process.pid)
        family = [*parent.children(), parent]
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return family

    def __enter__(self):
        command = [
            self._programs / "initdb",
            "-D",
            self._data,
            *["-U", "pato", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"],
        ]
        subprocess.run(command, check=True, capture_output=True, **self._as_user)
        self.start()
        return self

    def __exit__(self, *_):
        self.resume()
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()
        self._folder.cleanup()


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
