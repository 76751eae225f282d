"""The trainer has its own copy of the rules and of what the Duck sees. These tests hold it to the real ones."""

import json
import subprocess
from pathlib import Path

import pytest

from app.arena.frames import room_of
from app.bots.duck import moves
from app.bots.duck.features import features
from app.bots.duck.network import Network
from app.bots.duck.situation import Situation
from app.rules import actions
from app.rules.catalog import game_for
from app.rules.options import HouseRules

pytestmark = pytest.mark.slow
TRAINER = Path(__file__).parents[2] / "training/trainer"
VARIANTS = ("paulista", "mineiro", "simplificado", "argentino")
BRAZILIAN_CARDS = [rank + suit for rank in "4567QJKA23" for suit in "dshc"]
SPANISH_CARDS = [f"{number}{suit}" for number in (1, 2, 3, 4, 5, 6, 7, 10, 11, 12) for suit in "eboc"]
ANSWERS = {
    moves.ACCEPT: actions.ACCEPT,
    moves.FOLD: actions.FOLD,
    moves.RAISE: actions.RAISE,
    moves.PLAY_FINAL: actions.DECIDE[0],
    moves.DECLINE: actions.DECIDE[1],
    moves.ENVIDO: {"type": "envido"},
    moves.REAL: {"type": "real_envido"},
    moves.FALTA: {"type": "falta_envido"},
    moves.TAKE_BET: actions.ACCEPT,
    moves.REFUSE_BET: actions.FOLD,
}


def action_of(step, game, match):
    hand = match.hand
    if step["move"] == moves.TRUCO:
        return actions.TRUCO if hand.stake.caller is None else actions.RAISE
    if step["move"] in ANSWERS:
        return ANSWERS[step["move"]]
    strengths = game.variant.strengths(hand.vira)
    held = sorted((strengths[card], slot) for slot, card in enumerate(hand.held[step["seat"]]) if card)
    return (actions.PLAY_FACE_DOWN if step["move"] == moves.HIDE else actions.PLAY)[held[step["index"]][1]]


def replay(traced):
    """Plays a traced match on the real rules. Returns its steps with their frames, and both lists of scores."""
    variant, players, target, tier, open_iron = traced["terms"]
    rules = HouseRules("tier" if tier else "same", "open" if open_iron else "blind", target=target)
    game = game_for(VARIANTS[variant], players, rules)
    names = SPANISH_CARDS if game.variant.name == "argentino" else BRAZILIAN_CARDS
    match, steps, scores = None, [], []
    for hand in traced["hands"]:
        deal = game.deal_from([names[card] for card in hand["deck"]])
        match = game.deal(match, deal) if match else game.start(deal, hand["mano"], tuple(traced["score"]))
        for step in hand["steps"]:
            if match.hand.kind != "iron" or open_iron:
                state = {"room": room_of(game), **game.public_view(match), **game.private_view(match, step["seat"])}
                steps.append((step, Situation(state)))
            match = game.apply(match, step["seat"], action_of(step, game, match))
        scores.append((hand["score"], [*match.score]))
    assert match.winner is not None
    return steps, scores


@pytest.fixture(scope="module")
def trace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trainer")
    subprocess.run(["cc", "-O1", "-o", folder / "trace", TRAINER / "trace.c", "-lm"], check=True)
    lines = subprocess.run([folder / "trace", "240", folder / "network"], check=True, capture_output=True).stdout
    replays = [replay(json.loads(line)) for line in lines.splitlines()]
    return {
        "steps": [step for steps, _ in replays for step in steps],
        "scores": [pair for _, scores in replays for pair in scores],
        "network": Network((folder / "network").read_bytes()),
    }


def test_trainer_scores_every_hand_as_the_rules_do(trace):
    assert len(trace["scores"]) > 1000
    assert [pair for pair in trace["scores"] if pair[0] != pair[1]] == []


def test_trainer_sees_what_the_duck_reads_from_its_frame(trace):
    assert {now.hand["kind"] for _, now in trace["steps"]} == {"normal", "final", "iron"}
    for step, now in trace["steps"]:
        assert features(now) == step["features"]


def test_trainer_weighs_the_same_moves_as_the_duck(trace):
    for step, now in trace["steps"]:
        assert sum(1 << move for move in moves.open_moves(now)) == step["open"]


def test_exported_network_scores_moves_as_the_trainers_does(trace):
    for step, _ in trace["steps"][::20]:
        expected = [score / 1000 for score in step["scores"]]
        assert trace["network"].scores(step["features"]) == pytest.approx(expected, abs=0.05)
