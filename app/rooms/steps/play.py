"""Starting a match and moving it on."""

from math import perm
from random import Random

from msgspec.structs import replace

from ...protocol.errors import Refusal
from ...rules.actions import Action
from ...rules.errors import IllegalAction, NotYourTurn
from ...rules.state import Deal, Match, scored
from ..events import HandEnded, MatchEnded, MatchStarted
from ..room import Claim, Receipt, Room, Script
from . import presence
from .timing import Move


def start_match(room: Room, now: float, rng: Random) -> Room:
    script = room.script
    leader = rng.randrange(room.terms.players) if script.leader is None else script.leader
    deal, rest = _next_deal(room, rng)
    match = room.game.start(deal, leader, script.score)
    room = replace(room, match=match, script=rest, turn=room.turn + 1, asked_at=now)
    return presence.expect_everyone(room, now).reporting(MatchStarted())


def act(room: Room, claim: Claim, turn: int, action: Action, act_id: str | None, now: float, rng: Random) -> Room:
    """A person's action. The same room comes back if it is the seat's last one, sent again."""
    number, receipts = claim.seat, room.receipts
    if not presence.honours(room, claim):
        raise Refusal("not_seated", "this socket no longer holds its seat")
    last = receipts[number]
    if last is not None and last.id == act_id and last.turn == turn:
        return room
    if turn != room.turn and room.status == "playing":
        raise Refusal("stale_turn", f"that answers turn {turn}, and the table is at turn {room.turn}")
    after = _apply(room, number, action, False, now, rng)
    if act_id is not None or last is not None:
        receipt = None if act_id is None else Receipt(act_id, turn, room.seq + 1)
        after = replace(after, receipts=(*receipts[:number], receipt, *receipts[number + 1 :]))
    return presence.take_back(after, number, now)


def make(room: Room, move: Move, action: Action, now: float, rng: Random) -> Room:
    """A move that the server makes: a house bot's, or one for a person who is late or away."""
    return presence.time_out(_apply(room, move.seat, action, move.auto, now, rng), move.late)


def _apply(room: Room, seat: int, action: Action, auto: bool, now: float, rng: Random) -> Room:
    game, match = room.game, room.match
    if match is None or match.winner is not None:
        raise Refusal("not_playing", f"no match is running: the table is {room.status}")
    try:
        match = game.apply(match, seat, action, auto)
    except NotYourTurn as error:
        raise Refusal("not_your_turn", str(error)) from None
    except IllegalAction as error:
        raise Refusal("illegal_action", str(error)) from None
    room = replace(room, match=match, turn=room.turn + 1, asked_at=now)
    if match.hand is not None:
        return room
    room = end_hand(room, match)
    return room if match.winner is not None else deal_hand(room, match, rng)


def end_hand(room: Room, match: Match) -> Room:
    """Reports the hand that `match` has just finished, and the match's end if it was the last."""
    assert match.last_hand is not None
    room = room.reporting(HandEnded(match.last_hand))
    if match.winner is None:
        return room
    return replace(room, tally=scored(room.tally, match.winner, 1)).reporting(MatchEnded(match.winner, match.score))


def deal_hand(room: Room, match: Match, rng: Random) -> Room:
    """Deals the next hand of a match that is between hands."""
    deal, script = _next_deal(room, rng)
    return replace(room, match=room.game.deal(match, deal), script=script)


def _next_deal(room: Room, rng: Random) -> tuple[Deal, Script]:
    game, deals = room.game, room.script.deals
    deal = deals[0] if deals else game.deal_from(_draw(game.variant.deck, game.cards_dealt, rng))
    return deal, Script(deals=deals[1:])


def _draw(deck: tuple[str, ...], count: int, rng: Random) -> list[str]:
    """As `rng.sample`, but from one random number, since each is a system call. Each number is a different draw."""
    left, number, drawn = list(deck), rng.randrange(perm(len(deck), count)), []
    for _ in range(count):
        number, place = divmod(number, len(left))
        drawn.append(left.pop(place))
    return drawn
