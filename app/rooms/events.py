"""What a step reports. Events are stored with the room that they led to, so they are part of the stored format."""

from msgspec import Struct

from ..rules.state import Score
from ..rules.views import HandResult


class MatchStarted(Struct, frozen=True, tag="match_started"):
    pass


class HandEnded(Struct, frozen=True, tag="hand_ended"):
    result: HandResult


class MatchEnded(Struct, frozen=True, tag="match_ended"):
    winner: int
    score: Score


Event = MatchStarted | HandEnded | MatchEnded
