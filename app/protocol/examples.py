"""An example of each shape, for the published schemas. They are typed, so one that goes stale fails mypy."""

from ..rules import actions, views
from . import replies
from . import server_frames as frames

_TOKEN = "sY0q1mVx3kq8Zr2LwTb7HfNc5GdJ9aEu"
_MANILHAS = ["Qd", "Qs", "Qh", "Qc"]
_RULES: frames.RulesView = {"tie_lead": "same", "iron_hand": "blind", "concede": False, "target": 12}
_ANA: frames.SeatView = {"name": "Ana", "bot": False, "connected": True, "away": False, "ready": False}
_DUCK: frames.SeatView = {"name": "Duck", "bot": True, "connected": True, "away": False, "ready": False}
_ROOM: frames.RoomView = {
    "id": "K7QM2XWD",
    "variant": "paulista",
    "status": "playing",
    "practice": False,
    "seats": [_ANA, _DUCK, _DUCK, _DUCK],
    "players": 4,
    "start": "when_full",
    "turn_seconds": 30,
    "bot_delay_ms": 700,
    "public": False,
    "rules": _RULES,
    "paused": False,
    "tally": [0, 0],
    "latecomers": False,
    "best_of": 1,
    "series": {"wins": [0, 0], "winner": None},
    "host_seat": 0,
    "watchers": 0,
    "queue": [],
    "lineup": None,
    "match_id": "5f1c9a07be42d6388a1e",
    "ending": None,
    "title": None,
    "absence": "cover",
    "forfeit_seconds": 120,
    "fill_seconds": None,
}
_PLAYERS: list[frames.PlayerView] = [{"name": "Ana", "bot": False}, {"name": "Duck", "bot": True}]
_INVITE, _SOCKET = "http://localhost:8000/t/K7QM2XWD", "ws://localhost:8000/v1/rooms/K7QM2XWD/ws"
_OPEN_ROOM: frames.RoomView = {**_ROOM, "status": "waiting", "public": True, "seats": [_ANA, None, None, None]}
_HAND: views.HandView = {
    "number": 2,
    "kind": "normal",
    "leader": 1,
    "vira": "7d",
    "manilhas": _MANILHAS,
    "value": 1,
    "next_value": 6,
    "concede_value": None,
    "call": {"seat": 3, "value": 3},
    "decision": None,
    "to_play": 3,
    "rounds": [],
    "takers": [],
    "table": [{"seat": 1, "card": "Kd"}, {"seat": 2, "card": "5s"}],
    "winning": 1,
    "events": [
        {"seat": 1, "type": "play", "card": "Kd"},
        {"seat": 2, "type": "play", "card": "5s"},
        {"seat": 3, "type": "truco"},
    ],
}
_RESULT: views.HandResult = {
    "number": 1,
    "kind": "normal",
    "leader": 0,
    "vira": "7h",
    "manilhas": _MANILHAS,
    "rounds": [],
    "takers": [],
    "winner": 0,
    "points": 1,
    "ending": "fold",
    "score": [1, 0],
    "events": [{"seat": 0, "type": "truco"}, {"seat": 1, "type": "fold"}],
}
_STATE: frames.StateFrame = {
    "type": "state",
    "seq": 11,
    "turn": 6,
    "room": _ROOM,
    "match": {"score": [1, 0], "target": 12, "winner": None},
    "hand": _HAND,
    "last_hand": _RESULT,
    "waiting_for": [0, 2],
    "time_left_ms": 30000,
    "you": 0,
    "cards": [{"slot": 0, "card": "4c"}, {"slot": 1, "card": "Qh"}, {"slot": 2, "card": "3d"}],
    "partner_cards": None,
    "legal": [actions.ACCEPT, actions.FOLD, actions.RAISE],
}
_ENVIDO: views.EnvidoView = {
    "chain": [{"seat": 0, "type": "envido"}],
    "accept": 2,
    "fold": 1,
    "raises": {"envido": 4, "real_envido": 5, "falta_envido": 30},
    "said": [],
    "result": None,
}
_SHOWDOWN: views.Showdown = {
    "said": [{"seat": 0, "count": 31}, {"seat": 1, "count": None}],
    "seat": 0,
    "cards": ["7o", "4o"],
}
_RANKS = [[rank + suit for suit in "dshc"] for rank in "QJKA23"]
_VARIANT: replies.VariantView = {
    "name": "simplificado",
    "players": [4, 2],
    "deck": [card for cards in _RANKS for card in cards],
    "order": _RANKS,
    "has_vira": True,
    "manilhas": [],
    "ladder": [1, 3, 6],
    "target": 6,
    "final_at": None,
    "defaults": {**_RULES, "target": 6},
    "options": {"tie_lead": ["same", "tier"], "iron_hand": [], "concede": [False, True], "target": [6]},
}
_DEAL = {"hands": [["4c", "Qh", "3d"], ["Kd", "6s", "2h"], ["5s", "Jc", "As"], ["7h", "4d", "Kc"]], "vira": "7d"}

EXAMPLES: dict[str, object] = {
    "RoomRequest": {"variant": "paulista", "turn_seconds": 30},
    "RulesRequest": {"tie_lead": "tier", "concede": True},
    "PracticeRequest": {"score": [11, 3], "leader": 0, "deals": [_DEAL]},
    "DealRequest": _DEAL,
    "SeatRequest": {"name": "Ana"},
    "BotRequest": {"bot": "duck"},
    "ReservedPerson": {"name": "Ana", "external_id": "user-17"},
    "ReservedBot": {"bot": "duck"},
    "QueueRequest": {"name": "Ana"},
    "SwapRequest": {"seats": [1, 2]},
    "QuickRequest": {"name": "Ana", "variant": "paulista", "players": 4},
    "ActionRequest": {"turn": 6, "action": actions.ACCEPT, "id": "c1"},
    "ReservedSeat": replies.ReservedSeat(seat=0, token=_TOKEN, join_url=f"{_INVITE}#seat={_TOKEN}"),
    "QuickSeat": replies.QuickSeat(id="K7QM2XWD", invite_url=_INVITE, ws_url=_SOCKET, seat=0, token=_TOKEN),
    "Queued": replies.Queued(token=_TOKEN),
    "ReadyFrame": {"type": "ready"},
    "PlayerView": _PLAYERS[0],
    "QueuedView": frames.QueuedView(name="Ana", connected=True, seat=2),
    "SeriesView": _ROOM["series"],
    "ErrorReply": replies.ErrorReply(code="seat_taken", message="seat 0 is taken"),
    "RoomCreated": replies.RoomCreated(
        id="K7QM2XWD",
        invite_url=_INVITE,
        ws_url=_SOCKET,
        host_token="Hn4Tz8pQ1vXe6Bk0RcWm2LyA7sUd3FgJ",
    ),
    "SeatTaken": replies.SeatTaken(seat=0, token=_TOKEN),
    "BotSeated": replies.BotSeated(seat=1),
    "RoomPage": replies.RoomPage(rooms=[_OPEN_ROOM], next=None),
    "History": replies.History(hands=[_RESULT], players=[_PLAYERS * 2]),
    "VariantList": replies.VariantList(variants=[_VARIANT]),
    "VariantView": _VARIANT,
    "VariantOptions": _VARIANT["options"],
    "Health": replies.Health(ok=True),
    "HelloFrame": {"type": "hello", "token": _TOKEN},
    "ActFrame": {"type": "act", "turn": 6, "action": actions.ACCEPT, "id": "c1"},
    "PingFrame": {"type": "ping"},
    "SayFrame": {"type": "say", "phrase": "nice"},
    "StateFrame": _STATE,
    "AckFrame": frames.AckFrame(type="ack", id="c1", seq=12),
    "ErrorFrame": frames.ErrorFrame(
        type="error", code="stale_turn", message="that answers turn 6, and the table is at turn 7", id="c1"
    ),
    "PongFrame": frames.PongFrame(type="pong"),
    "TalkFrame": frames.TalkFrame(type="talk", seat=0, phrase="nice"),
    "RoomView": _ROOM,
    "SeatView": _ANA,
    "RulesView": _RULES,
    "MatchView": _STATE["match"],
    "HandView": _HAND,
    "HandResult": _RESULT,
    "HeldCard": _STATE["cards"][1],
    "PartnerCards": {"seat": 2, "cards": [{"slot": 0, "card": "5s"}, {"slot": 1, "card": "Jc"}]},
    "Play": _HAND["table"][0],
    "Event": _HAND["events"][0],
    "CallView": _HAND["call"],
    "DecisionView": views.DecisionView(team=0, play=3, fold=1),
    "EnvidoView": _ENVIDO,
    "EnvidoLink": _ENVIDO["chain"][0],
    "EnvidoResult": views.EnvidoResult(winner=0, points=2),
    "Showdown": _SHOWDOWN,
    "Saying": _SHOWDOWN["said"][0],
    "PlayAction": actions.PLAY[0],
    "CallAction": actions.TRUCO,
    "AnswerAction": actions.ACCEPT,
    "DecideAction": actions.DECIDE[0],
    "ConcedeAction": actions.CONCEDE,
    "EnvidoAction": actions.ENVIDO["envido"],
}
"""By the name of the schema."""
