"""A room's pure steps, in any order."""

from contextlib import suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from app.bots.baselines import random_bot
from app.protocol.errors import Refusal
from app.protocol.requests import RoomRequest
from app.rooms import codec, views
from app.rooms.events import MatchEnded, MatchStarted
from app.rooms.room import Claim, Seat
from app.rooms.steps import creating, play, presence, seating, timing
from app.rules.catalog import VARIANTS

LIFETIMES = timing.Lifetimes(away=20, waiting=100, paused=200, finished=50)
SEATS = st.integers(0, 3)


class RoomLife(RuleBasedStateMachine):
    @initialize(
        variant=st.sampled_from(sorted(VARIANTS)),
        players=st.sampled_from([2, 4]),
        start=st.sampled_from(["when_full", "by_host"]),
        clock=st.sampled_from([None, 5, 30]),
        nearly_over=st.booleans(),
        seated=st.lists(st.booleans(), min_size=3, max_size=4),
        seed=st.integers(0, 99),
    )
    def found(self, variant, players, start, clock, nearly_over, seated, seed):
        score = [VARIANTS[variant].targets[0] - 2] * 2 if nearly_over else [0, 0]
        fields = {"players": players, "start": start, "turn_seconds": clock, "practice": {"score": score}}
        self.room = creating.new_room("K7QM2XWD", RoomRequest(variant=variant, **fields), "host")
        self.now, self.rng, self.node = 1000.0, Random(seed), "node 0"
        self.claims, self.hands, self.wins = {}, [], 0
        for bot in seated:
            self.join(None, bot)

    def step(self, step):
        before = self.room.without_events()
        with suppress(Refusal):
            after = step(before)
            if after is not before:
                self.room = replace(after, seq=after.seq + 1, expires_at=timing.expiry(after, self.now, LIFETIMES))
                self.check_change(before, self.room)
        self.claims = {seat: claim for seat, claim in self.claims.items() if presence.honours(self.room, claim)}

    def check_change(self, before, after):
        assert after.turn == before.turn + (after.match != before.match)
        assert after.expires_at > self.now
        kinds, was_playing = [type(event) for event in after.events], before.status == "playing"
        assert kinds.count(MatchStarted) == (after.status == "playing" and not was_playing)
        assert kinds.count(MatchEnded) == (after.status == "finished" and was_playing)
        if before.status == "playing":
            owners = [(old.token_hash, new.token_hash) for old, new in zip(before.seats, after.seats, strict=True)]
            assert all(new in (old, None) for old, new in owners), "a person got into a seat that is in play"
            self.wins += after.status == "finished"
        elif after.status == "playing":
            self.hands = []
        if hand := codec.to_store(before, after).hand:
            self.hands.append(codec.hand_from(hand)["number"])

    @rule(wanted=st.none() | SEATS, bot=st.booleans())
    def join(self, wanted, bot):
        seat = seating.house_bot("random") if bot else Seat("Ana", f"token {self.room.seq}")
        self.step(lambda room: seating.sit(room, seating.choose_seat(room, wanted), seat, self.now, self.rng))

    @rule(number=SEATS, by_host=st.booleans())
    def free(self, number, by_host):
        token = "host" if by_host or number not in self.claims else self.claims[number].token_hash
        self.step(lambda room: seating.vacate(room, number, token))

    @rule()
    def start(self):
        self.step(lambda room: seating.start(room, "host", self.now, self.rng))

    @rule(numbers=st.sets(SEATS, min_size=1))
    def hello(self, numbers):
        for number, seat in presence.people(self.room):
            if number in numbers:
                self.claims[number] = Claim(number, seat.token_hash, self.room.seq + 1)
                self.step(lambda room, number=number: presence.connect(room, number, self.node, self.now))
                assert not self.room.seats[number].away

    @rule(number=SEATS)
    def hang_up(self, number):
        self.claims.pop(number, None)
        self.step(lambda room: presence.reconcile(room, self.node, self.claims.values(), (), self.now))

    @rule(times=st.integers(1, 12))
    def act_and_resend(self, times):
        for _ in range(times):
            for claim in list(self.claims.values()):
                state = views.state_frame(self.room, claim.seat, self.now)
                if state["legal"]:
                    sent = (claim, state["turn"], random_bot(state, self.rng), "id", self.now, self.rng)
                    self.step(lambda room, sent=sent: play.act(room, *sent))
                    assert self.room.turn == state["turn"] + 1
                    assert play.act(self.room, *sent) is self.room

    @rule(times=st.integers(1, 12))
    def wait(self, times):
        for _ in range(times if self.room.running else 0):
            move, chores_at = timing.next_move(self.room), timing.chores_at(self.room, LIFETIMES)
            if move and move.at < chores_at:
                self.now = max(self.now, move.at)
                action = random_bot(views.state_frame(self.room, move.seat, self.now), self.rng)
                self.step(lambda room, move=move, action=action: play.make(room, move, action, self.now, self.rng))
                assert self.room.turn == move.turn + 1
            elif self.room.running:
                self.now = max(self.now, chores_at)
                self.step(lambda room: presence.give_up_on(replace(room), LIFETIMES.away, self.now))
                assert timing.chores_at(self.room, LIFETIMES) > self.now

    @rule()
    def reload(self):
        loaded = codec.room_from(codec.to_store(None, self.room).row)
        assert loaded == self.room
        self.room = loaded

    @rule()
    def restart(self):
        self.reload()
        match, dead, self.node, self.claims = self.room.match, {self.node}, f"node {self.room.seq}", {}
        self.step(
            lambda room: presence.restart_clocks(presence.reconcile(room, self.node, (), dead, self.now), self.now)
        )
        assert self.room.match == match

    @invariant()
    def connected_means_a_socket(self):
        assert {number for number, seat in presence.people(self.room) if seat.node} == set(self.claims)

    @invariant()
    def a_running_match_is_never_stuck_and_a_paused_one_never_moves(self):
        room, move = self.room, timing.next_move(self.room)
        if not room.running:
            assert move is None
        elif move is None:
            assert room.terms.turn_seconds is None
            assert any(room.seats[number].bot is None for number in room.game.waiting_for(room.match))
        for _, seat in presence.people(room) if room.running else ():
            assert seat.node or seat.away or seat.gone_at is not None

    @invariant()
    def the_tally_and_history_count_everything_once(self):
        last = self.room.match and self.room.match.last_hand
        assert self.hands == list(range(1, last["number"] + 1 if last else 1))
        assert sum(self.room.tally) == self.wins

    @invariant()
    def spliced_frames_are_the_plain_ones(self):
        seats = [None, *range(self.room.terms.players)]
        plain = [views.encode(views.state_frame(self.room, seat, self.now)) for seat in seats]
        assert views.encoded_frames(self.room, seats, self.now) == plain


TestRoomLife = RoomLife.TestCase
TestRoomLife.settings = settings(max_examples=120, stateful_step_count=50)
