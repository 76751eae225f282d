"""Other people's programs, as tests run them."""

import socket
import subprocess
from contextlib import asynccontextmanager

import pytest

from tests.support.clients import eventually
from tools.redis_process import find_program


def installed(program):
    """The program's path, or a skip that says how to get it."""
    how = "run `make cluster-tools`" if program.startswith(("valkey", "docker", "newest")) else "install its package"
    return find_program(program) or pytest.skip(f"{program} is not installed: {how}")


def self_signed(folder):
    """Writes a certificate for 127.0.0.1 and its key, under the names that certbot gives them. Returns both paths."""
    certificate, key = folder / "fullchain.pem", folder / "privkey.pem"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=pato -days 1"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([installed("openssl"), *request.split(), *files], check=True, capture_output=True)
    return certificate, key


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@asynccontextmanager
async def nginx(config, folder, port):
    """Runs a whole configuration that listens on `port`. What nginx would keep in root's folders goes to `folder`."""
    folders = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(config.replace("http {", "http {" + folders, 1))
    flags = ["-e", "stderr", "-c", folder / "nginx.conf", "-g", f"daemon off; pid {folder}/pid;"]
    with subprocess.Popen([installed("nginx"), *flags]) as process:
        try:
            await eventually(lambda: process.poll() is not None or _listening(port))
            assert process.returncode is None, "nginx did not start"
            yield
        finally:
            process.terminate()
