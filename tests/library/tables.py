"""Tables with chosen cards, on a real server."""

import pato

HANDS = [["Qc", "Qh", "3d"], ["Kd", "6s", "2h"], ["5s", "Jc", "As"], ["7h", "4d", "Kc"]]
"""With the vira 7d, seat 0 holds the zap and the copas."""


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
