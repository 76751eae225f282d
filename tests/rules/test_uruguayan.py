"""The muestra, its piezas, and what they count."""

from itertools import combinations

import pytest

from app.rules.argentine.cards import ARGENTINO
from app.rules.argentine.muestra import URUGUAYO, _piezas
from tests.rules.scene import Scene


def test_the_sums_over_every_hand_and_the_ten_muestras_of_a_suit():
    flores, envidos = [], []
    for muestra in [card for card in URUGUAYO.deck if card.endswith("o")]:
        for cards in combinations([card for card in URUGUAYO.deck if card != muestra], 3):
            if flor := URUGUAYO.flor_count(cards, muestra):
                flores.append(flor)
            else:
                envidos.append(URUGUAYO.envido_count(cards, muestra))
    assert (len(flores) + len(envidos), len(flores), sum(flores), sum(envidos)) == (91_390, 14_190, 480_554, 1_678_126)
    assert (max(flores), max(envidos)) == (47, 37)


@pytest.mark.parametrize(
    ("muestra", "piezas"),
    [
        ("3o", "10o 11o 5o 4o 2o"),
        ("12c", "10c 11c 5c 4c 2c"),
        ("2e", "10e 11e 5e 4e 12e"),
        ("5b", "10b 11b 12b 4b 2b"),
        ("10o", "12o 11o 5o 4o 2o"),
    ],
)
def test_five_piezas_rank_above_all_and_the_12_stands_in_for_the_muestra(muestra, piezas):
    piezas = piezas.split()
    assert [*URUGUAYO.manilhas(muestra)] == piezas
    assert URUGUAYO.strengths(muestra) == ARGENTINO.strengths(None) | dict(zip(piezas, range(15, 20), strict=True))
    assert [URUGUAYO.pips(muestra)[card] for card in piezas] == [7, 7, 8, 9, 10]


@pytest.mark.parametrize(
    ("cards", "envido", "flor"),
    [
        ("2o 7e 6b", 37, None),
        ("12o 12e 11b", 29, None),
        ("7e 6e 1b", 33, None),
        ("10o 3e 6e", 33, 36),
        ("2o 12o 1c", 39, 40),
        ("2o 12o 5o", 39, 47),
        ("1o 3o 6o", 29, 30),
    ],
)
def test_a_pieza_is_of_every_suit(cards, envido, flor):
    assert (URUGUAYO.envido_count(cards.split(), "4o"), URUGUAYO.flor_count(cards.split(), "4o")) == (envido, flor)


def test_a_frame_says_which_pieza_each_trump_is():
    scene = Scene("uruguayo", "12o 7e 6b / 1e 3b 4c", vira="4o")
    named = dict(zip(scene.hand["manilhas"], scene.hand["piezas"], strict=True))
    assert (scene.hand["vira"], named["12o"]) == ("4o", {"number": 4, "count": 9})
    assert [pieza["number"] for pieza in named.values()] == [10, 11, 5, 4, 2]
    assert scene.play("0 12o, 1 1e").hand["takers"] == [0]
    assert scene.play("0 concede").last_hand["piezas"] == [*named.values()]
    assert "piezas" not in Scene("argentino").hand


def test_the_pieza_and_the_better_other_card_prove_an_envido():
    scene = Scene("uruguayo", "6b 12o 7e / 1e 3b 4c", vira="4o").play("0 envido, 1 accept, 0 concede")
    assert scene.last_hand["showdown"]["cards"] == ["12o", "7e"]
    assert scene.last_hand["showdown"]["said"][0] == {"seat": 0, "count": 36}


def test_the_piezas_are_of_the_muestras_suit_and_the_twelve_stands_in_for_the_muestra():
    assert _piezas("3o") == ("10o", "11o", "5o", "4o", "2o")
    assert _piezas("11c") == ("10c", "12c", "5c", "4c", "2c")


def test_a_pieza_makes_a_flor_at_the_table_of_any_two_cards_of_a_suit():
    scene = Scene("uruguayo", "2c 7e 6e / 4o 5b 1e", vira="3c")
    assert (scene.legal(0), scene.private(0)["flor_count"]) == ({"flor"}, 43)


def test_an_envido_is_proved_by_the_pieza_and_the_best_other_card_of_any_suit():
    assert URUGUAYO.counting_cards(["11c", "1c", "7e"], "3c") == ("11c", "7e")
