"""Clients that know the public protocol and nothing else. They work with any server's URL."""

import asyncio
import json
from contextlib import AsyncExitStack

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 30
PLAY = [{"type": "play", "slot": slot} for slot in range(3)]
TRUCO, ACCEPT, FOLD, RAISE = ({"type": kind} for kind in ("truco", "accept", "fold", "raise"))
DEAL = {"hands": [["4c", "Qh", "3d"], ["Kd", "6s", "2h"], ["5s", "Jc", "As"], ["7h", "4d", "Kc"]], "vira": "7d"}


def practice(score=(0, 0), leader=0, deals=(DEAL,)):
    return {"score": list(score), "leader": leader, "deals": list(deals)}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def refusal(reply):
    assert set(reply.json()) == {"code", "message"}
    return reply.status_code, reply.json()["code"]


async def eventually(holds):
    """Waits for something that has no frame to announce it."""
    async with asyncio.timeout(PATIENCE):
        while not holds():
            await asyncio.sleep(0.002)


class Client:
    """One socket, every frame that it has read, and the newest state among them."""

    def __init__(self, socket):
        self.socket, self.frames, self.state = socket, [], None

    async def send(self, **frame):
        await self.socket.send(json.dumps(frame))

    async def until(self, wanted):
        async with asyncio.timeout(PATIENCE):
            while True:
                frame = json.loads(await self.socket.recv())
                self.frames.append(frame)
                if frame["type"] == "state":
                    self.state = frame
                if wanted(frame):
                    return frame

    async def next(self, *types):
        return await self.until(lambda frame: frame["type"] in types)

    async def sees(self, wanted):
        """The newest state, or the first later one, of which `wanted` holds."""
        if self.state is None or not wanted(self.state):
            await self.until(lambda frame: frame["type"] == "state" and wanted(frame))
        return self.state

    async def sync(self):
        """The state once everything that the server has sent so far is read."""
        await self.send(type="ping")
        await self.next("pong")
        return self.state

    async def act(self, action, turn=None, id="a"):
        """Answers the present turn, or the one given. Returns the ack or the error."""
        turn = (await self.sync())["turn"] if turn is None else turn
        await self.send(type="act", turn=turn, action=action, id=id)
        reply = await self.next("ack", "error")
        await self.sync()
        return reply

    async def closed(self):
        """Reads to the end, and returns the close code."""
        try:
            await self.until(lambda _: False)
        except ConnectionClosed:
            return self.socket.close_code

    async def play_to_the_end(self, choose=lambda legal: legal[0]):
        answered = None
        while self.state["room"]["status"] != "finished":
            if self.state["legal"] and self.state["turn"] != answered:
                answered = self.state["turn"]
                await self.send(type="act", turn=answered, action=choose(self.state["legal"]))
            await self.next("state")
        return self.state


class Table:
    def __init__(self, api, created):
        self.api, self.id, self.host_token = api, created["id"], created["host_token"]
        self.path, self.tokens, self.clients = f"/v1/rooms/{self.id}", {}, {}

    def __getitem__(self, seat):
        return self.clients[seat]

    async def sit(self, seat=None, name="Ana"):
        reply = await self.api.http.post(f"{self.path}/seats", json={"name": name, "seat": seat})
        assert reply.status_code == 201, reply.text
        self.tokens[reply.json()["seat"]] = reply.json()["token"]
        return reply.json()["seat"]

    async def add_bot(self, bot="steady", seat=None):
        body = {"bot": bot, "seat": seat}
        reply = await self.api.http.post(f"{self.path}/bots", json=body, headers=bearer(self.host_token))
        assert reply.status_code == 201, reply.text

    async def connect(self, seat, api=None, **options):
        """A seat's new socket, or with `None` a spectator's, once it has its first state."""
        client = await (api or self.api).socket(self.id, **options)
        await client.send(type="hello", token=None if seat is None else self.tokens[seat])
        await client.next("state")
        self.clients[seat] = client
        return client

    async def free(self, seat, token):
        return await self.api.http.delete(f"{self.path}/seats/{seat}", headers=bearer(token))

    async def start(self, token):
        return await self.api.http.post(f"{self.path}/start", headers=bearer(token))

    async def room(self):
        return (await self.api.http.get(self.path)).json()

    async def history(self):
        return (await self.api.http.get(f"{self.path}/history")).json()["hands"]


class Api:
    """A server's API. As a context manager it closes whatever it opened."""

    def __init__(self, url):
        self.url, self._opened = url, AsyncExitStack()
        self.http = httpx.AsyncClient(base_url=url, trust_env=False, verify=False, timeout=PATIENCE)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self._opened.aclose()
        await self.http.aclose()

    async def socket(self, room_id, **options):
        url = f"ws{self.url.removeprefix('http')}/v1/rooms/{room_id}/ws"
        socket = await connect(url, **{"proxy": None, "max_queue": None, "ping_interval": None, **options})
        self._opened.callback(socket.transport.abort)
        return Client(socket)

    async def hello(self, room_id, token, **options):
        """A socket that has said hello and read nothing yet."""
        client = await self.socket(room_id, **options)
        await client.send(type="hello", token=token)
        return client

    async def create(self, **fields):
        reply = await self.http.post("/v1/rooms", json=fields)
        assert reply.status_code == 201, reply.text
        return Table(self, reply.json())

    async def table(self, seats="PPPP", **fields):
        """A full table with each person connected. A seat is P for a person, or D, S or R for a house bot."""
        table = await self.create(players=len(seats), **fields)
        for kind in seats:
            await (table.sit() if kind == "P" else table.add_bot({"D": "duck", "S": "steady", "R": "random"}[kind]))
        for seat in table.tokens:
            await table.connect(seat)
        return table
