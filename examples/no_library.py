"""A whole client without `import pato`: it opens a table, sits with three Ducks and plays at random.

Run it as `python examples/no_library.py http://localhost:8000`. It needs only `pip install websockets`.
"""

import json
import random
import sys
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import connect


def post(url: str, body: object, token: str | None = None) -> Any:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    with urlopen(Request(url, json.dumps(body).encode(), headers)) as response:
        return json.load(response)


def main(server: str) -> None:
    room = post(f"{server}/v1/rooms", {"variant": "paulista", "bot_delay_ms": 0})
    seat = post(f"{server}/v1/rooms/{room['id']}/seats", {"name": "No library"})
    for _ in range(3):
        post(f"{server}/v1/rooms/{room['id']}/bots", {"bot": "duck"}, room["host_token"])

    with connect(room["ws_url"]) as socket:
        socket.send(json.dumps({"type": "hello", "token": seat["token"]}))
        for message in socket:
            frame = json.loads(message)
            # The other frames need no answer. A `stale_turn` error only says that the table had moved on.
            if frame["type"] != "state":
                continue
            if frame["room"]["status"] == "finished":
                print("Final score: {} to {}".format(*frame["match"]["score"]))
                return
            if frame["legal"]:
                socket.send(json.dumps({"type": "act", "turn": frame["turn"], "action": random.choice(frame["legal"])}))


if __name__ == "__main__":
    main(sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://localhost:8000")
