"""Pica-pica: when it is played, in what order, and that each duel is the heads-up hand of the same cards and score."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.rules import signals
from app.rules.actions import ACCEPT, ENVIDO, FLOR
from app.rules.catalog import game_for
from app.rules.errors import ImpossibleSetup, NotYourTurn
from app.rules.options import HouseRules
from app.rules.records import checked_record, played, referee
from app.rules.retelling import retold
from app.rules.state import Deal
from tests.rules.duels import DEAL, GAME, HANDS, SPANISH, conceded, second_duel
from tests.rules.random_play import random_deal, random_move, rngs, short_and_long


@pytest.mark.parametrize(
    ("score", "target", "kind"),
    [
        ((4, 4), 30, "normal"),
        ((0, 5), 30, "duel"),
        ((24, 3), 30, "duel"),
        ((10, 25), 30, "normal"),
        ((9, 0), 15, "duel"),
        ((10, 0), 15, "normal"),
    ],
)
def test_it_is_played_while_the_team_ahead_has_five_points_and_lacks_more_than_five(score, target, kind):
    game = game_for("argentino", 6, HouseRules(pica_pica=True, target=target))
    assert game.start(DEAL, 0, score).hand.kind == kind
    assert game_for("argentino", 6, HouseRules(target=target)).start(DEAL, 0, score).hand.kind == "normal"


def test_three_duels_go_round_from_the_mano_and_every_other_deal_is_an_ordinary_hand():
    match, hands = GAME.start(DEAL, 4, (5, 5)), []
    for _ in range(6):
        view = GAME.public_view(match)["hand"]
        hands.append((view["number"], view["leader"], view.get("duel")))
        match = conceded(match)
    assert hands == [
        (1, 4, {"index": 0, "seats": [4, 1]}),
        (2, 5, {"index": 1, "seats": [5, 2]}),
        (3, 0, {"index": 2, "seats": [0, 3]}),
        (4, 5, None),
        (5, 0, {"index": 0, "seats": [0, 3]}),
        (6, 1, {"index": 1, "seats": [1, 4]}),
    ]


def test_those_who_wait_see_their_cards_and_are_asked_nothing_and_those_who_have_played_hold_none():
    match = GAME.apply(conceded(GAME.start(DEAL, 0, (5, 5))), 1, ENVIDO["envido"])
    assert GAME.waiting_for(match) == (4,)
    waiting, done = GAME.private_view(match, 2), GAME.private_view(match, 0)
    assert ([held["card"] for held in waiting["cards"]], waiting["legal"]) == (HANDS[2].split(), [])
    assert (done["cards"], done["envido_count"], waiting["envido_count"]) == ([], None, None)
    with pytest.raises(NotYourTurn):
        GAME.apply(match, 2, ACCEPT)


def test_it_needs_six_seats_and_the_spanish_deck():
    with pytest.raises(ImpossibleSetup, match="pica_pica is played at a table of 6 seats, not 4"):
        game_for("gaucho", 4, HouseRules(pica_pica=True))
    with pytest.raises(ImpossibleSetup, match="pica_pica is not a house rule of paulista"):
        game_for("paulista", 6, HouseRules(pica_pica=True))


def at_two_seats(shown):
    """A view with each seat as its team, and without what only a duel has."""
    if isinstance(shown, list):
        return [*map(at_two_seats, shown)]
    if not isinstance(shown, dict):
        return shown
    view = {name: at_two_seats(part) for name, part in shown.items() if name not in ("duel", "spent", "kind", "number")}
    for name in view.keys() & {"seat", "you", "leader", "to_play", "winning"}:
        view[name] = view[name] and view[name] % 2
    for name in view.keys() & {"takers", "sung", "waiting_for"}:
        view[name] = [seat and seat % 2 for seat in view[name]]
    return view


@pytest.mark.parametrize("examples", short_and_long(25, 200))
@pytest.mark.parametrize("variant", SPANISH)
def test_each_duel_is_the_heads_up_hand_of_the_same_cards_and_score(variant, examples):
    options = {"flor": st.booleans(), "falta": st.sampled_from(["leader", "match"])}

    @settings(max_examples=examples)
    @given(st.fixed_dictionaries({**options, "tie_lead": st.sampled_from(["same", "tier"])}), rngs)
    def check(rules, rng):
        six, two = game_for(variant, 6, HouseRules(**rules, pica_pica=True)), game_for(variant, 2, HouseRules(**rules))
        deal, score = random_deal(six, rng), rng.sample([rng.randrange(5, six.target - 5), rng.randrange(6)], 2)
        match = six.start(deal, rng.randrange(6), tuple(score))
        for _ in range(3):
            leader, views = match.hand.leader, []
            seats = sorted([leader, (leader + 3) % 6], key=lambda seat: seat % 2)
            alone = two.start(Deal(tuple(deal.hands[seat] for seat in seats), deal.vira), leader % 2, match.score)
            while match.hand:
                views.append({**six.public_view(match), "last_hand": None})
                assert at_two_seats(views[-1]) == at_two_seats(two.public_view(alone))
                for team, seat in enumerate(seats):
                    assert at_two_seats(six.private_view(match, seat)) == two.private_view(alone, team)
                seat, action = random_move(six, match, rng)
                match, alone = six.apply(match, seat, action), two.apply(alone, seat % 2, action)
            assert at_two_seats(six.public_view(match)) == at_two_seats(two.public_view(alone))
            assert retold(six, match.last_hand) == views
            if match.winner is not None:
                return
            match = six.deal(match, random_deal(six, rng))
        assert match.hand.kind == "normal"

    check()


def test_cards_that_were_played_or_proved_a_count_stay_spent_for_the_later_duels():
    second = second_duel()
    assert sorted(second.hand.spent) == sorted(conceded(second).hand.spent) == ["1e", "6e", "7e"]
    flor = Deal((("1e", "7e", "5e"), *DEAL.hands[1:]))
    game = game_for("argentino", 6, HouseRules(pica_pica=True, flor=True))
    sung = game.apply(game.start(flor, 0, (5, 5)), 0, FLOR["flor"])
    assert sorted(conceded(sung, game, flor).hand.spent) == ["1e", "5e", "7e"]


def test_a_finished_hand_is_reopened_as_it_began():
    for score in ((5, 5), (0, 0)):
        second = conceded(GAME.start(DEAL, 0, score))
        assert GAME.engine.reopen(conceded(second).last_hand, second.score, DEAL) == second.hand


def test_nobody_signals_in_a_duel():
    assert signals.why_none(GAME, GAME.start(DEAL, 0, (5, 5)).hand) == (
        "there are no signals in a duel: each seat plays alone"
    )


def test_a_record_says_which_duel_it_is():
    actions = [{"seat": 1, "type": "truco"}, {"seat": 4, "type": "fold"}]
    record = {"variant": "argentino", "score": [25, 5], "leader": 1, "hands": DEAL.hands, "actions": actions, "duel": 1}
    assert referee(checked_record({**record, "rules": {"pica_pica": True}}))["winner"] == 1
    assert played(checked_record({**record, "rules": {"pica_pica": True}}))["number"] == 1
    with pytest.raises(NotYourTurn):
        referee(
            checked_record({**record, "rules": {"pica_pica": True}, "actions": [actions[0], {**actions[1], "seat": 2}]})
        )
    with pytest.raises(ImpossibleSetup, match="from 0 to 2, and needs the house rule pica_pica"):
        referee(checked_record(record))
