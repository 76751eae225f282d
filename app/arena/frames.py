"""The frame that a bot is shown in the arena, and which seat is asked."""

from ..bots.reading import open_envido
from ..protocol.server_frames import RoomView, StateFrame
from ..rules.game import Game
from ..rules.state import Match
from ..rules.views import PublicView


def room_of(game: Game) -> RoomView:
    """A full table with no clock. Its names do not say which bot sits where."""
    rules = game.rules
    return {
        "id": "ARENA222",
        "variant": game.variant.name,
        "status": "playing",
        "practice": False,
        "seats": [
            {"name": f"Seat {seat}", "bot": False, "connected": True, "away": False} for seat in range(game.players)
        ],
        "players": game.players,
        "start": "when_full",
        "turn_seconds": None,
        "bot_delay_ms": 0,
        "public": False,
        "rules": {
            "tie_lead": rules.tie_lead,
            "iron_hand": rules.iron_hand,
            "concede": bool(rules.concede),
            "target": game.target,
        },
        "paused": False,
        "tally": [0, 0],
    }


def asked_seat(view: PublicView, players: int) -> int:
    """Of two partners, the first after the caller answers, and the first from the leader decides a final hand."""
    hand, waiting = view["hand"], view["waiting_for"]
    if hand is None or len(waiting) == 1:
        return waiting[0]
    if envido := open_envido(hand):
        first = envido["chain"][-1]["seat"]
    else:
        first = hand["call"]["seat"] if hand["call"] else hand["leader"]
    return first if first in waiting else (first + 1) % players


def question(game: Game, match: Match, room: RoomView, turn: int) -> tuple[int, StateFrame]:
    """The seat that acts next, and its frame. The frame shares its parts with `match` and `room`."""
    public = game.public_view(match)
    seat = asked_seat(public, game.players)
    private = game.private_view(match, seat)
    return seat, {"type": "state", "seq": turn, "turn": turn, "room": room, **public, "time_left_ms": None, **private}
