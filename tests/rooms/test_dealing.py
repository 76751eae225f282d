from itertools import permutations
from types import SimpleNamespace

from app.rooms.steps.dealing import _draw


def test_each_random_number_is_a_different_draw_so_every_deal_is_as_likely():
    def drawn(number):
        return tuple(_draw(tuple("abcde"), 3, SimpleNamespace(randrange=lambda choices: range(choices)[number])))

    assert sorted(map(drawn, range(60))) == list(permutations("abcde", 3))
    assert drawn(-1) == drawn(59)
