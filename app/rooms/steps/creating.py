"""A new, empty table from its creator's request."""

from ...protocol.errors import Refusal
from ...protocol.requests import PracticeRequest, RoomRequest
from ...rules.catalog import game_for
from ...rules.errors import ImpossibleSetup
from ...rules.game import Game
from ...rules.options import HouseRules
from ...rules.setup import checked_deal, checked_leader, checked_score
from ..room import Room, Script, Terms


def new_room(room_id: str, request: RoomRequest, host_hash: str) -> Room:
    try:
        game = game_for(request.variant, request.players, HouseRules(**request.rules.model_dump()))
        script = Script() if request.practice is None else _script(game, request.practice)
    except ImpossibleSetup as error:
        raise Refusal("invalid_message", str(error)) from None
    terms = Terms(
        variant=request.variant,
        players=request.players,
        rules=game.rules,
        start=request.start,
        turn_seconds=request.turn_seconds,
        bot_delay_ms=request.bot_delay_ms,
        public=request.public,
        practice=request.practice is not None,
    )
    nobody = (None,) * request.players
    return Room(room_id, terms, host_hash, seats=nobody, receipts=nobody, script=script)


def _script(game: Game, practice: PracticeRequest) -> Script:
    return Script(
        checked_score(game, practice.score),
        None if practice.leader is None else checked_leader(game, practice.leader),
        tuple(checked_deal(game, deal.hands, deal.vira) for deal in practice.deals),
    )
