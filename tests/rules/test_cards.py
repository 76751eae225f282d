"""Decks, the order of the cards, and what each variant says about itself."""

import doctest
import pkgutil
from dataclasses import replace
from importlib import import_module
from itertools import groupby

import pytest

import app.rules
from app.rules.catalog import VARIANTS


def order(variant, vira=None):
    """Weakest first, with the cards that tie in one set."""
    strengths = VARIANTS[variant].strengths(vira)
    return [set(group) for _, group in groupby(sorted(strengths, key=strengths.get), key=strengths.get)]


def ranks(names, suits="dshc"):
    return [{rank + suit for suit in suits} for rank in names.split()]


def singly(cards):
    return [{card} for card in cards.split()]


@pytest.mark.parametrize(
    ("name", "cards", "ladder", "targets", "final_at", "has_vira", "concede"),
    [
        ("paulista", 40, (1, 3, 6, 9, 12), (12,), 11, True, False),
        ("mineiro", 40, (2, 4, 6, 8, 10, 12), (12,), 10, False, False),
        ("simplificado", 24, (1, 3, 6), (6,), None, True, False),
        ("argentino", 40, (1, 2, 3, 4), (30, 15), None, False, True),
    ],
)
def test_each_variant_has_its_own_terms(name, cards, ladder, targets, final_at, has_vira, concede):
    variant = VARIANTS[name]
    assert len(variant.deck) == len(set(variant.deck)) == cards
    assert (variant.ladder, variant.targets, variant.final_at) == (ladder, targets, final_at)
    assert (variant.has_vira, variant.concede) == (has_vira, concede)


def test_paulista_ranks_ascend_and_suits_matter_only_among_manilhas():
    assert order("paulista", "7d") == ranks("4 5 6 7 J K A 2 3") + singly("Qd Qs Qh Qc")


def test_mineiro_has_four_fixed_manilhas():
    fixed = {"7d", "As", "7h", "4c"}
    assert order("mineiro") == [rank - fixed for rank in ranks("4 5 6 7 Q J K A 2 3")] + singly("7d As 7h 4c")
    assert VARIANTS["mineiro"].manilhas(None) == ("7d", "As", "7h", "4c")


def test_simplificado_has_no_card_below_the_queen():
    assert order("simplificado", "Kh") == ranks("Q J K 2 3") + singly("Ad As Ah Ac")


@pytest.mark.parametrize(("variant", "circle"), [("paulista", "4567QJKA234"), ("simplificado", "QJKA23Q")])
def test_manilhas_are_the_rank_after_the_vira_and_the_lowest_rank_follows_the_three(variant, circle):
    # A copy works its tables out afresh, whichever test ran before.
    fresh = replace(VARIANTS[variant])
    for vira in fresh.deck:
        rank = circle[circle.index(vira[0]) + 1]
        assert fresh.manilhas(vira) == tuple(rank + suit for suit in "dshc")
        assert order(variant, vira)[-4:] == [{rank + suit} for suit in "dshc"]


def test_argentine_cards_rank_in_fourteen_steps():
    assert order("argentino") == [
        *ranks("4 5 6", "eboc"),
        {"7b", "7c"},
        *ranks("10 11 12", "eboc"),
        {"1o", "1c"},
        *ranks("2 3", "eboc"),
        *singly("7o 7e 1b 1e"),
    ]
    assert VARIANTS["argentino"].manilhas(None) == ()


def test_the_examples_in_docstrings_are_true():
    names = [module.name for module in pkgutil.walk_packages(app.rules.__path__, "app.rules.")]
    results = [doctest.testmod(import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
