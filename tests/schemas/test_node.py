"""The published files, as the tools of another language read them."""

import json
import re
import shutil
import subprocess

import pytest

from tests.schemas.published import ASYNCAPI, ROOT

EXAMPLE = ROOT / "examples" / "typescript"


def run(*command, cwd):
    if not (EXAMPLE / "node_modules").is_dir():
        pytest.skip("needs Node.js and `make node-packages`")
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=200, check=False)


@pytest.mark.slow
def test_the_asyncapi_parser_finds_no_fault():
    done = run("node", "check-asyncapi.js", ROOT / "asyncapi.json", cwd=EXAMPLE)
    assert done.returncode == 0, done.stderr
    assert set(done.stdout.split()) == {"hello", "act", "ping", "say", "state", "ack", "error", "pong", "talk"}


@pytest.mark.slow
def test_the_asyncapi_parser_catches_a_wrong_schema(tmp_path):
    (tmp_path / "wrong.json").write_text(json.dumps(ASYNCAPI).replace('"type": "boolean"', '"type": "flag"'))
    done = run("node", "check-asyncapi.js", tmp_path / "wrong.json", cwd=EXAMPLE)
    assert done.returncode == 1
    assert "type" in done.stderr


@pytest.mark.slow
def test_the_typescript_example_compiles_strictly_and_plays_a_whole_match(server, tmp_path):
    # In a copy, so that the checkout stays as it is.
    copy = shutil.copytree(EXAMPLE, tmp_path / "examples/typescript", ignore=lambda *_: ["node_modules", "build"])
    (copy / "node_modules").symlink_to(EXAMPLE / "node_modules")
    shutil.copy(ROOT / "openapi.json", tmp_path)
    built = run("npm", "run", "build", cwd=copy)
    assert built.returncode == 0, built.stdout + built.stderr
    played = run("node", "build/client.js", server.url, "argentino", cwd=copy)
    assert (played.returncode, played.stderr) == (0, "")
    assert max(map(int, re.fullmatch(r"Final score: (\d+) to (\d+)\n", played.stdout).groups())) >= 30


def test_the_lock_file_holds_no_download_address():
    packages = json.loads((EXAMPLE / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
