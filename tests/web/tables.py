"""Tables that are set up through the public API, with seats that a test plays by hand."""

import json
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

BRAZILIAN_DEAL = {
    "hands": [["Qc", "3h", "Kd"], ["4s", "5d", "Qs"], ["7h", "As", "2c"], ["6c", "Jd", "5h"]],
    "vira": "7d",
}
ARGENTINE_DEAL = {"hands": [["7o", "6o", "1e"], ["12b", "5b", "4c"], ["3c", "10e", "2b"], ["11c", "7c", "4e"]]}
SIMPLIFICADO_DEAL = {
    "hands": [["Kc", "3h", "Qd"], ["Qs", "Jd", "Qh"], ["Jh", "As", "2c"], ["Ac", "Qc", "Jc"]],
    "vira": "Js",
}


class Table:
    def __init__(self, http, sockets, terms):
        self.http, self.sockets = http, sockets
        made = http.post("/v1/rooms", json={"turn_seconds": None, **terms}).raise_for_status().json()
        self.id, self.url, self.ws_url = made["id"], made["invite_url"], made["ws_url"]
        self.host = {"Authorization": f"Bearer {made['host_token']}"}
        self.path = f"/v1/rooms/{self.id}"
        self.tokens, self.reserved = {}, made.get("seats")

    def room(self):
        return self.http.get(self.path).json()

    def seat(self, seat, name):
        taken = self.http.post(f"{self.path}/seats", json={"name": name, "seat": seat})
        self.tokens[seat] = taken.raise_for_status().json()["token"]
        self.hello(seat)

    def hello(self, seat):
        socket = self.sockets.enter_context(connect(self.ws_url, proxy=None, max_queue=None))
        socket.send(json.dumps({"type": "hello", "token": self.tokens[seat]}))
        return socket, json.loads(socket.recv(20))

    def ducks(self, *seats):
        for seat in seats:
            self.http.post(f"{self.path}/bots", json={"seat": seat}, headers=self.host).raise_for_status()

    def act(self, seat, kind, **fields):
        """Waits until the action is legal for the seat, takes it, and waits until it is stored."""
        action = {"type": kind, **fields}
        socket, frame = self.hello(seat)
        while action not in frame.get("legal", []):
            frame = json.loads(socket.recv(20))
        socket.send(json.dumps({"type": "act", "turn": frame["turn"], "action": action, "id": f"t{frame['turn']}"}))
        while frame["type"] != "ack":
            frame = json.loads(socket.recv(20))
            assert frame["type"] != "error", frame

    def play(self, *seats, slot):
        for seat in seats:
            self.act(seat, "play", slot=slot)


class Tables(ExitStack):
    def __init__(self, url):
        super().__init__()
        self.url = url
        self.http = self.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=20))

    def new(self, **terms):
        return Table(self.http, self, terms)

    def practice(self, player, variant="paulista", score=(0, 0), leader=0, names=("Bia", "Caio", "Duda"), **terms):
        """A match with known cards. `player` is Ana, in seat 0, and the test plays the other seats."""
        deal = {"argentino": ARGENTINE_DEAL, "simplificado": SIMPLIFICADO_DEAL}.get(variant, BRAZILIAN_DEAL)
        deal = terms.pop("deal", {"hands": deal["hands"]} if variant == "mineiro" else deal)
        table = self.new(variant=variant, practice={"score": score, "leader": leader, "deals": [deal] * 2}, **terms)
        for seat, name in enumerate(names, 1):
            table.seat(seat, name)
        player.join(table.url, "Ana")
        player.page.wait_for_selector(".held")
        return table
