"""Tables with chosen cards, on a real server."""

import sqlite3
from contextlib import closing

import pato
from tools.server_process import ServerProcess

HANDS = [["Qc", "Qh", "3d"], ["Kd", "6s", "2h"], ["5s", "Jc", "As"], ["7h", "4d", "Kc"]]
"""With the vira 7d, seat 0 holds the zap and the copas."""


class RestorableServer(ServerProcess):
    """A server on SQLite whose operator takes a backup, and later goes back to it."""

    def __init__(self, folder):
        self._live, self._backup = folder / "pato.db", folder / "backup.db"
        super().__init__(f"sqlite:///{self._live}")

    def back_up(self):
        copy_database(self._live, self._backup)

    def restore(self):
        self.kill()
        copy_database(self._backup, self._live)
        self.start()


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


async def chosen_table(server, players=2, score=(0, 0), leader=0, **options):
    practice = {"score": score, "leader": leader, "deals": [{"hands": HANDS[:players], "vira": "7d"}]}
    options = {"players": players, "bot_delay_ms": 0, "turn_seconds": None, "practice": practice} | options
    return await pato.Table.create(server.url, **options)


async def until(connection, condition):
    return await anext(state async for state in connection if condition(state))


def asked(state):
    return state["legal"]


def first_legal(state):
    return state["legal"][0]
