"""What a first visitor does with a newly installed server."""

import json
import re
import subprocess
import time
from typing import Any
from urllib.parse import urljoin

import httpx
from websockets.sync.client import connect

PATIENCE = 90
_LINK = re.compile(r"""(?:\b(?:src|href)="|\burl\(["']?|\b(?:from|import) ["'](?=\.))([^"')\s]+\.\w+)["')]""")
_JSDOC = re.compile(r"/\*\*.*?\*/", re.DOTALL)
"""Its imports are of types, which a browser never loads."""


def wait_for(url: str, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + PATIENCE
    with httpx.Client(trust_env=False) as http:
        while process.poll() is None and time.monotonic() < deadline:
            try:
                http.get(f"{url}/readyz").raise_for_status()
                return
            except httpx.TransportError:
                time.sleep(0.05)
    raise RuntimeError("the server did not start")


def load_pages(url: str) -> set[str]:
    """Fetches the page, the API's documentation and every file that they link to. Returns the addresses."""
    loaded, wanted = set(), [f"{url}/", f"{url}/docs", f"{url}/openapi.json", f"{url}/asyncapi.json"]
    with httpx.Client(trust_env=False, timeout=PATIENCE) as http:
        while wanted:
            if (address := wanted.pop()) not in loaded and address.startswith(f"{url}/"):
                loaded.add(address)
                reply = http.get(address).raise_for_status()
                if reply.headers["content-type"].startswith("text/") and "/docs/static/" not in address:
                    wanted += [urljoin(address, link) for link in _LINK.findall(_JSDOC.sub("", reply.text))]
    if not any(address.endswith(".js") and "/docs/" not in address for address in loaded):
        raise RuntimeError("the page loads no script")
    return loaded


def play_match(url: str) -> Any:
    """With three Ducks. Returns the last state."""
    with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as http:
        room = http.post("/v1/rooms", json={"bot_delay_ms": 0}).raise_for_status().json()
        path, host = f"/v1/rooms/{room['id']}", {"Authorization": f"Bearer {room['host_token']}"}
        token = http.post(f"{path}/seats", json={"name": "Ana"}).raise_for_status().json()["token"]
        for _ in range(3):
            http.post(f"{path}/bots", json={"bot": "duck"}, headers=host).raise_for_status()
    with connect(room["ws_url"], proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "token": token}))
        while True:
            frame = json.loads(socket.recv(PATIENCE))
            if frame["type"] == "state" and frame["room"]["status"] == "finished":
                return frame
            if frame.get("legal"):
                socket.send(json.dumps({"type": "act", "turn": frame["turn"], "action": frame["legal"][0]}))


def visit(url: str) -> str:
    """Returns the id of the table that it played at."""
    files, state = load_pages(url), play_match(url)
    print(f"Loaded {len(files)} files and played a match to {state['match']['score']}.", flush=True)
    return str(state["room"]["id"])


def expect_quiet(log: str) -> None:
    """A Duck whose files were not shipped would be covered for, and only the log would tell."""
    if re.search(r'"level": "(warning|error|critical)"|Traceback', log):
        raise RuntimeError(f"the server complained:\n{log}")
