"""Seats in different processes draw what they would have drawn in one, unless one of them seeds a generator."""

import random

import pytest

from app.arena.seats.chance import Seeding, Streams, seed
from app.arena.seats.counted import Counted

SEEDING = Seeding("key", False, 0, 1)


@pytest.fixture(autouse=True)
def _chance_restored():
    before = random.getstate()
    yield
    random.setstate(before)


def moves_of(*seats):
    """Takes a turn for one of these seats, each with a generator of its own."""
    positions, streams = SEEDING.positions(), [Streams(SEEDING, Counted(), [generator]) for generator in seats]

    def move(seat, draw):
        streams[seat].catch_up(positions)
        drawn = draw(seats[seat])
        streams[seat].note_draws(positions)
        return drawn

    return move


def test_seats_take_up_the_stream_where_the_last_one_left_it():
    move, script = moves_of(random.Random(), Counted(), Counted()), random.Random(1)
    seed(SEEDING, [shared := random.Random()])
    for _ in range(150):
        count = script.choice([0, 0, 1, 3, 311, 312, 624, 2000])

        def draw(generator, count=count):
            return [generator.random() for _ in range(count)]

        assert move(script.randrange(3), draw) == draw(shared)


@pytest.mark.parametrize("meddling", [lambda own: own.seed(1), lambda own: own.setstate(random.Random(2).getstate())])
def test_seat_that_seeds_changes_nothing_for_another(meddling):
    move = moves_of(Counted(), random.Random())
    seed(SEEDING, [alone := random.Random()])
    for _ in range(3):
        move(0, lambda own: (meddling(own), own.random()))
        assert move(1, random.Random.random) == alone.random()


def test_counted_generator_draws_as_the_module_does_and_notices_every_use():
    counted, plain = Counted(1), random.Random(1)
    draws = {"choice": ["abc"], "randrange": [10**30], "sample": [range(40), 13], "randbytes": [5], "uniform": [0, 9]}
    for name, arguments in (draws | {"gauss": [0, 1], "seed": [2], "setstate": [plain.getstate()]}).items():
        before = counted.uses
        assert getattr(counted, name)(*arguments) == getattr(plain, name)(*arguments)
        assert counted.uses > before
