"""One table under a seeded stream of good, bad and badly timed frames."""

import json
import socket as tcp
from collections import Counter
from contextlib import suppress
from random import Random
from typing import get_args

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from app.client.updates import WholeStates
from app.rules.actions import EVERY_ACTION
from app.rules.catalog import VARIANTS
from app.rules.views import Signal
from tests.fuzz.mutations import spell, splinter, spoil
from tests.schemas.published import SHAPES, check_frame, check_reply, openapi_validator
from tests.schemas.recording import PATIENCE, bearer, seeded_deals

BARRIER = '{"type": "barrier", "id": "barrier"}'
"""Frames are answered in order, so the refusal of this one shows that all before it have been."""
MAX_FRAME = 4096


class Client:
    def __init__(self, url, token, seen, updates):
        self.url, self.token, self.seen = url, token, seen
        self.hello = {"type": "hello", "token": token, "updates": updates}
        self.state, self.last_act = {"seq": 0}, None
        self.open()

    def open(self):
        self.socket = connect(self.url, max_queue=None, compression=None, ping_interval=None).__enter__()
        self.states = WholeStates()
        self.exchange(json.dumps(self.hello))
        assert (self.state["you"] is None) == (self.token is None)

    def receive(self):
        frame = json.loads(self.socket.recv(PATIENCE))
        check_frame(frame)
        if frame.get("id") != "barrier":
            self.seen[frame.get("code", frame["type"])] += 1
        if frame["type"] in ("state", "update"):
            assert frame["seq"] >= self.state["seq"]
            self.state = self.states.take(frame)
        return frame

    def exchange(self, *messages, text=True):
        """Returns the errors and acks that the messages got."""
        with suppress(ConnectionClosed):  # Reading tells why.
            for message in messages:
                self.socket.send(message, text=text)
            self.socket.send(BARRIER)
        answers = []
        while True:
            frame = self.receive()
            assert frame.get("code") != "unavailable", messages
            if frame.get("id") == "barrier":
                return answers
            if frame["type"] in ("ack", "error"):
                answers.append(frame)


class FuzzedTable:
    """With no house bot in a seat, a seed gives the same first match each time."""

    def __init__(self, http, seed):
        self.http, self.rng, self.seen = http, Random(seed), Counter()
        variant = [*VARIANTS][seed % len(VARIANTS)]
        players = self.rng.choice(VARIANTS[variant].seats)
        final = VARIANTS[variant].final_at or 0
        score = [self.rng.choice([0, final]) for _ in range(2)]
        practice = {"score": score, "leader": 0, "deals": seeded_deals(self.rng, variant, players)}
        terms = {"variant": variant, "players": players, "turn_seconds": None, "bot_delay_ms": 0}
        terms["signals"] = self.rng.choice(["off", "private", "risky"]) if players > 2 else "off"
        rules = {"concede": self.rng.random() < 0.5, "tie_lead": self.rng.choice(["same", "tier"])}
        self.room = self.ask("POST", "", json={**terms, "rules": rules, "practice": practice}).json()
        self.path, self.host = f"/{self.room['id']}", bearer(self.room["host_token"])
        people = players if (seed + seed // len(VARIANTS)) % 3 else self.rng.randint(1, players - 1)
        tokens = [self.ask("POST", f"{self.path}/seats", json={"name": "Ana"}).json()["token"] for _ in range(people)]
        for _ in range(players - people):
            self.ask("POST", f"{self.path}/bots", json={"bot": "random"}, headers=self.host)
        self.has_bots = people < players
        self.clients = [
            Client(self.room["ws_url"], token, self.seen, updates=(seed + number) % 2 == 0)
            for number, token in enumerate([*tokens, None])
        ]

    def ask(self, method, path, **more):
        reply = self.http.request(method, f"/v1/rooms{path}", **more)
        check_reply(reply)
        assert reply.status_code < 500
        return reply

    def step(self):
        moves = [self.play, self.misplay, self.spoil, self.splinter, self.resend, self.burst, self.vanish, self.manage]
        (move,) = self.rng.choices(moves, [12, 15, 35, 20, 4, 4, 3, 3])
        client = self.rng.choice(self.clients)
        client.exchange()
        move(client)

    def act(self, client, actions):
        act_id = f"c{self.rng.randrange(10**9)}"
        return {"type": "act", "turn": client.state["turn"], "action": self.rng.choice(actions), "id": act_id}

    def any_frame(self, client):
        say = {"type": "say", "phrase": self.rng.choice(SHAPES["SayFrame"]["properties"]["phrase"]["enum"])}
        act = self.act(client, client.state["legal"] or EVERY_ACTION)
        hello = self.rng.choice([client.hello, {**client.hello, "client": "tab", "age_ms": 0}])
        signal = {"type": "signal", "signal": self.rng.choice(get_args(Signal)), "hand": 1}
        aside = self.rng.choice([signal, {"type": "defer", "turn": act["turn"]}, {"type": "ready", "ready": False}])
        frame = self.rng.choice([act, act, act, say, {"type": "ping"}, hello, aside])
        may_cut = frame["type"] in ("act", "hello", "ready") and self.rng.random() < 0.3
        return {**frame, "cut": {"seal": "0" * 64, "nonce": "1" * 32}} if may_cut else frame

    def play(self, client):
        if client.state["legal"]:
            frame = self.act(client, client.state["legal"])
            (answer,) = client.exchange(json.dumps(frame))
            assert answer["type"] == "ack" or (self.has_bots and answer["code"] in ("stale_turn", "not_playing"))
            if answer["type"] == "ack":
                client.last_act = frame, answer

    def misplay(self, client):
        frame, before = self.act(client, EVERY_ACTION), client.state
        frame["turn"] += self.rng.choice([0, 0, 0, -1, 1])
        (answer,) = client.exchange(json.dumps(frame))
        assert answer["id"] == frame["id"]
        if not self.has_bots:
            is_legal = frame["turn"] == before["turn"] and frame["action"] in before["legal"]
            assert (answer["type"] == "ack") == is_legal
            assert client.state["turn"] == before["turn"] + is_legal

    def spoil(self, client):
        self.send_bytes(client, spell(self.rng, spoil(self.rng, self.any_frame(client))))

    def splinter(self, client):
        self.send_bytes(client, splinter(self.rng, spell(self.rng, self.any_frame(client))))

    def send_bytes(self, client, data):
        """Whatever the published schema refuses, the server refuses too, and nothing changes."""
        text, before, cut = self.rng.random() < 0.95, client.state, self.rng.randrange(len(data) + 1)
        try:
            answers = client.exchange(self.rng.choice([data, data, [data[:cut], data[cut:]]]), text=text)
        except ConnectionClosed as closed:
            causes = {1009: len(data) > 16 * MAX_FRAME, 1007: text and data.decode(errors="replace").encode() != data}
            assert causes.get(closed.rcvd.code), data[:200]
            return client.open()
        if len(data) > MAX_FRAME or not text or not _is_client_frame(data):
            expected = "too_large" if len(data) > MAX_FRAME else "invalid_message"
            assert [answer.get("code") for answer in answers] == [expected], data[:200]
            assert self.has_bots or client.state["turn"] == before["turn"]
        return None

    def resend(self, client):
        if client.last_act:
            (frame, ack), turn = client.last_act, client.state["turn"]
            (answer,) = client.exchange(json.dumps(frame))
            assert answer == ack or answer["code"] in ("stale_turn", "not_playing")
            assert self.has_bots or client.state["turn"] == turn

    def burst(self, _):
        """Everyone sends at once, without waiting for answers."""
        for client in self.clients:
            for _ in range(self.rng.randrange(50)):
                client.socket.send(json.dumps(self.any_frame(client)))
            if not self.has_bots:
                client.exchange()
        for client in self.clients:
            client.exchange()

    def vanish(self, client):
        """The socket is cut with no goodbye, or left open while a new one takes the seat."""
        old = client.socket
        if client.token is None or self.rng.random() < 0.5:
            old.socket.shutdown(tcp.SHUT_RDWR)
            client.open()
        else:
            client.open()
            assert _close_code(old) == 4409
        old.close()

    def manage(self, client):
        self.ask("POST", f"{self.path}/start", headers=self.rng.choice([self.host, bearer(client.token)]))
        self.ask("GET", f"{self.path}/history")
        if self.has_bots and client.token and len(self.clients) > 2:
            self.ask("DELETE", f"{self.path}/seats/{client.state['you']}", headers=bearer(client.token))
            self.clients.remove(client)
            assert _close_code(client.socket) == 4401

    def finish(self):
        """The table is not stuck: legal moves alone end its match."""
        spectator = self.clients[-1]
        spectator.exchange()
        while spectator.state["room"]["status"] != "finished":
            turn = spectator.state["turn"]
            for client in self.clients:
                client.exchange()
                self.play(client)
            while spectator.state["turn"] == turn and not self.is_asked(spectator.state):
                spectator.receive()
        for client in self.clients:
            client.socket.close()

    def is_asked(self, state):
        return any(client.state["you"] in state["waiting_for"] for client in self.clients)


def _is_client_frame(data):
    try:
        return openapi_validator("ClientFrame", closed=False).is_valid(json.loads(data.decode()))
    except (ValueError, RecursionError):
        return False


def _close_code(socket):
    try:
        while True:
            check_frame(json.loads(socket.recv(PATIENCE)))
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code
