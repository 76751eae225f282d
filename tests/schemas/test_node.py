"""The published files, as the tools of another language read them."""

import json
import re
import shutil
import subprocess

import pytest

from tests.library.tables import RestorableServer
from tests.schemas.published import ASYNCAPI, ROOT

EXAMPLE = ROOT / "examples" / "typescript"

PLAYER = """
import { createInterface } from "node:readline";
import { Pato } from "pato-truco";

// The reply to the first request for a seat is lost.
const realFetch = fetch;
let lost = false;
globalThis.fetch = async (request, options) => {
  const response = await realFetch(request, options);
  if (lost || !request.url.endsWith("/seats")) return response;
  lost = true;
  throw new TypeError("fetch failed");
};
const pato = new Pato(process.argv[2]), lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const deals = [{ hands: [["Qc", "Qh", "3d"], ["Kd", "6s", "2h"]], vira: "7d" }];
const practice = { score: [11, 11], leader: 0, deals };
const table = await pato.create({ players: 2, practice, turn_seconds: null, bot_delay_ms: 0 });
const { token } = await pato.sit(table.id, { name: "Ana" });
await pato.addBot(table.id, table.host_token, { bot: "steady" });
const connection = pato.connect(table.id, token);
const { match, room } = await connection.play(async ({ turn, legal }) => {
  console.log(`asked at turn ${turn}`);
  await lines.next();
  return legal[0];
});
connection.close();
console.log(`${match.score.join(" to ")}, ${room.seats.filter(Boolean).length} seats taken`);
"""

LATE_PLAYER = """
import { bearer, Pato } from "pato-truco";

try {
  new Pato("localhost:8000");
} catch (error) {
  console.log(error.message);
}
const pato = new Pato(process.argv[1]);
const table = await pato.create({ players: 2, locked: true, absence: "forfeit" });
const [ana, bia] = [await pato.sit(table.id, { name: "Ana" }), await pato.sit(table.id, { name: "Bia" })];
await pato.api.DELETE(`/v1/rooms/${table.id}/seats/1`, { headers: bearer(bia.token) });
const connection = pato.connect(table.id, ana.token);
const { room, match } = await connection.play(({ legal }) => legal[0]);
connection.close();
console.log(`${room.ending} ${match.winner}`);
"""


def run(*command, cwd):
    if not (EXAMPLE / "node_modules").is_dir():
        pytest.skip("needs Node.js and `make node-packages`")
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=200, check=False)


@pytest.mark.slow
def test_the_asyncapi_parser_finds_no_fault():
    done = run("node", "check-asyncapi.js", ROOT / "asyncapi.json", cwd=EXAMPLE)
    assert done.returncode == 0, done.stderr
    assert set(done.stdout.split()) == {
        *["hello", "act", "ping", "say", "ready", "signal", "defer", "state", "ack", "error", "pong", "talk"]
    }


@pytest.mark.slow
def test_the_asyncapi_parser_catches_a_wrong_schema(tmp_path):
    (tmp_path / "wrong.json").write_text(json.dumps(ASYNCAPI).replace('"type": "boolean"', '"type": "flag"'))
    done = run("node", "check-asyncapi.js", tmp_path / "wrong.json", cwd=EXAMPLE)
    assert done.returncode == 1
    assert "type" in done.stderr


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A copy of the checkout's Node files, packed at its root, which is what npm does with a git URL."""
    root = tmp_path_factory.mktemp("checkout")
    shutil.copytree(EXAMPLE, root / "examples/typescript", ignore=lambda *_: ["node_modules", "build"])
    for name in ("package.json", "openapi.json", ".gitignore"):
        shutil.copy(ROOT / name, root)
    packed = run("npm", "pack", "--prefer-offline", cwd=root)
    assert packed.returncode == 0, packed.stdout + packed.stderr
    return root


@pytest.mark.slow
def test_the_typescript_example_compiles_strictly_and_plays_a_whole_match(server, built):
    played = run("node", "build/client.js", server.url, "argentino", cwd=built / "examples/typescript")
    assert (played.returncode, played.stderr) == (0, "")
    assert max(map(int, re.fullmatch(r"Final score: (\d+) to (\d+)\n", played.stdout).groups())) >= 30


@pytest.mark.slow
def test_the_packed_client_plays_through_a_restart_and_a_store_that_goes_back(built, tmp_path):
    package = tmp_path / "node_modules/pato-truco"
    package.mkdir(parents=True)
    subprocess.run(["tar", "xf", *built.glob("*.tgz"), "--strip-components=1"], cwd=package, check=True)
    assert (package / "examples/typescript/build/src/index.d.ts").is_file()
    for name in json.loads((package / "package.json").read_text())["dependencies"]:
        (package.parent / name).symlink_to(EXAMPLE / "node_modules" / name)
    (tmp_path / "player.mjs").write_text(PLAYER)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1, "cwd": tmp_path}
    with RestorableServer(tmp_path) as server, subprocess.Popen(["node", "player.mjs", server.url], **pipes) as player:
        try:
            assert player.stdout.readline() == "asked at turn 1\n"
            server.back_up()
            server.kill()
            player.stdin.write("Answer while the server is down.\n")
            server.start()
            assert player.stdout.readline() == "asked at turn 3\n"
            server.restore()
            player.stdin.write("This answers a turn that is gone.\n")
            assert player.stdout.readline() == "asked at turn 1\n"
            assert player.communicate("Play on.\n" * 2)[0] == "asked at turn 3\n12 to 11, 2 seats taken\n"
        finally:
            player.kill()


@pytest.mark.slow
def test_the_client_refuses_a_bare_address_and_returns_a_locked_tables_result(server, built):
    played = run("node", "--input-type=module", "--eval", LATE_PLAYER, server.url, cwd=built)
    assert (played.stdout, played.stderr) == ("a server's address starts with http:// or https://\nwalkover 0\n", "")


def test_the_installed_package_has_the_dependencies_that_the_client_is_built_with():
    installed, built_with = (json.loads((folder / "package.json").read_text()) for folder in (ROOT, EXAMPLE))
    for field in ("name", "version", "engines", "dependencies"):
        assert installed[field] == built_with[field]


def test_the_lock_file_holds_no_download_address():
    packages = json.loads((EXAMPLE / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
