"""The trainer has its own copy of the rules and of what the Duck sees. These tests hold it to the real ones."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from app.arena.frames import room_of
from app.bots.duck import moves
from app.bots.duck.choice import NETWORKS
from app.bots.duck.features import features
from app.bots.duck.network import Network
from app.bots.duck.situation import Situation
from app.rooms.model.views import frame_of
from app.rules import actions
from app.rules.catalog import game_for
from app.rules.signals import MadeSignal, claimed_strengths, true_for
from training import stages
from training.tables import encode, tables_of

pytestmark = pytest.mark.slow
TRAINER = Path(__file__).parents[2] / "training/trainer"
MODES = ("off", "private", "risky")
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
    moves.CONTRAFLOR: {"type": "contraflor"},
    moves.AL_RESTO: {"type": "contraflor_al_resto"},
}


def action_of(step, game, hand):
    if step["move"] == moves.TRUCO:
        return actions.TRUCO if hand.stake.caller is None else actions.RAISE
    if step["move"] in ANSWERS:
        return ANSWERS[step["move"]]
    strengths = game.variant.strengths(hand.vira)
    held = sorted((strengths[card], slot) for slot, card in enumerate(hand.held[step["seat"]]) if card)
    return (actions.PLAY_FACE_DOWN if step["move"] == moves.HIDE else actions.PLAY)[held[step["index"]][1]]


def signals_of(numbers, game, vira):
    claims = claimed_strengths(game.variant, vira)
    names = {1: "nothing", 2: "envido"} | {strength: signal for signal, strength in claims.items()}
    never_true = [signal for signal in game.variant.signals if signal not in names.values()]
    return [
        MadeSignal(seat, names.get(signal) or never_true[0], tuple(other for other in range(6) if seen_by >> other & 1))
        for seat, signal, seen_by in zip(*[iter(numbers)] * 3, strict=True)
    ]


def after_singing(game, match):
    while singers := [seat for seat in game.waiting_for(match) if actions.FLOR["flor"] in game.legal(match, seat)]:
        match = game.apply(match, singers[0], actions.FLOR["flor"])
    return match


def replay(traced, game):
    """Plays a traced match on the real rules. Returns its steps with their frames, and both lists of scores."""
    match, steps, scores, room = None, [], [], room_of(game, signals=MODES[traced["mode"]])
    for hand in traced["hands"]:
        deal = game.deal_from([game.deck[card] for card in hand["deck"]])
        match = game.deal(match, deal) if match else game.start(deal, hand["mano"], tuple(traced["score"]))
        made = signals_of(hand["signals"], game, deal.vira)
        for seat in hand["truthful"]:
            assert [each.signal for each in made if each.seat == seat] == true_for(game, match.hand, seat)[:1]
        match = after_singing(game, match)
        for step in hand["steps"]:
            if match.hand.kind != "iron" or game.rules.iron_hand == "open":
                steps.append((step, Situation(frame_of(game, match, room, step["seat"], 1, 1, made=made))))
            match = game.apply(match, step["seat"], action_of(step, game, match.hand))
        scores.append((hand["score"], [*match.score]))
    assert match.winner is not None
    return steps, scores


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("trainer") / "trace"
    subprocess.run(["cc", "-O1", "-o", path, TRAINER / "trace.c", "-lm"], check=True)
    return path


@pytest.mark.parametrize("name", sorted(NETWORKS))
def test_trainer_plays_and_sees_as_the_rules_and_the_duck_do(program, name, tmp_path):
    family, players = name.split("-")
    tables = tables_of(family, int(players))
    (tmp_path / "tables").write_bytes(encode(tables))
    command = [program, tmp_path / "tables", str(2 * len(tables)), tmp_path / "network"]
    lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    network, open_moves = Network((tmp_path / "network").read_bytes()), set()
    for traced in map(json.loads, lines):
        steps, scores = replay(traced, list(tables)[traced["table"]])
        assert [pair for pair in scores if pair[0] != pair[1]] == []
        for step, now in steps:
            assert features(now) == step["features"]
            assert sum(1 << move for move in moves.open_moves(now)) == step["open"]
            open_moves.update(moves.open_moves(now))
        for step, _ in steps[::20]:
            expected = [score / 1000 for score in step["scores"]]
            assert network.scores(step["features"]) == pytest.approx(expected, abs=0.1)
    assert (moves.AL_RESTO if family == "spanish" else moves.DECLINE) in open_moves


def test_training_from_a_network_keeps_it_until_the_first_update_and_refuses_another_tables(tmp_path):
    subprocess.run(["cc", "-O2", "-o", tmp_path / "train", TRAINER / "train.c", "-lm"], check=True)
    (tmp_path / "tables").write_bytes(encode({game_for("simplificado", 2): 1}))

    def train(start):
        files = [stages.NETWORKS / start, tmp_path / "network", tmp_path / "tables"]
        command = [tmp_path / "train", "1", *files, "0", "0,0,0", "0,0,0,0", "0,10", "1,0,0,0,0,0", "1,0,0", "0"]
        return subprocess.run(command, capture_output=True, text=True)

    assert "is no network for these tables" in train("brazilian-4.bin").stderr
    assert 49 < float(re.search(r"wins ([\d.]+)%", train("brazilian-2.bin").stdout)[1]) < 51
    assert (tmp_path / "network").read_bytes() == (stages.NETWORKS / "brazilian-2.bin").read_bytes()
