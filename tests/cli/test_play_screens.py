import re
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from app.arena.frames import room_of
from app.arena.match import play_match
from app.bots.baselines import random_bot, steady
from app.cli.terminal.labels import Labels
from app.cli.terminal.menu import menu
from app.cli.terminal.question import Question
from app.cli.terminal.story import Story
from app.cli.terminal.words import LANGUAGES, Words, local_language
from app.protocol.server_frames import Phrase
from app.rules.catalog import VARIANTS, game_for
from app.rules.state import Deal

WORDS = {language: Words(language) for language in LANGUAGES}


def frame(game, match, seat):
    views = game.public_view(match) | game.private_view(match, seat)
    return {"turn": 1, "room": room_of(game), "time_left_ms": 30000, **views}


def frames_of_a_match(game, key, seat):
    """One for every question at the table, and the last."""
    steps = []

    def bot(state, rng):
        return rng.choice([random_bot, steady, lambda *_: rng.choice(state["legal"])])(state, rng)

    play_match(game, [bot] * game.players, key, lambda _deal, before, _seat, _act, after: steps.append((before, after)))
    return [frame(game, match, seat) for match in [*(before for before, _ in steps), steps[-1][1]]]


def told(frames, language="en"):
    story = Story()
    lines = [line for state in frames for line in story.news(Labels(WORDS[language], state))]
    return [getattr(line, "title", line).plain for line in lines]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_same_lines_with_the_same_parts(language):
    def parts(words):
        return {key: set(re.findall(r"{(\w+)}", line)) for key, line in words.templates.items()}

    assert parts(WORDS[language]) == parts(WORDS["en"])
    assert all(f"phrase.{phrase}" in WORDS[language].templates for phrase in get_args(Phrase))


@pytest.mark.parametrize("language", LANGUAGES)
def test_terminal_and_page_have_the_same_phrases_cries_and_names(language):
    texts = Path(__file__).parents[2] / "app/web/js/texts"
    page = "".join(file.read_text() for file in texts.glob(f"{language}*.js"))
    shared = re.compile(r"(phrase|cry|suit|variant)\..*|default_name|you|duck|us|them|dropped")
    lines = [line for key, line in WORDS[language].templates.items() if shared.fullmatch(key)]
    assert len(lines) > 20
    assert [line for line in lines if f'"{line}"' not in page] == []


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "pt"),
        ({"LANG": "pt_BR.UTF-8", "LC_ALL": "es_UY"}, "es"),
        ({"LANG": "en_US", "LANGUAGE": "fr:es_AR:en"}, "es"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "C"}, "en"),
    ],
)
def test_language_comes_from_the_locale(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert local_language() == language


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("variant", VARIANTS)
def test_told_points_add_up_to_the_score_and_every_choice_reads_differently(variant, players):
    for number in range(6):
        seat, language = number % players, LANGUAGES[number % 3]
        frames = frames_of_a_match(game_for(variant, players), str(number), seat)
        story, score = "\n".join(told(frames)), frames[-1]["match"]["score"]
        for pattern, team in (
            (r"(?:We take the hand|is ours)", seat % 2),
            (r"(?:They take the hand|is theirs)", 1 - seat % 2),
        ):
            assert sum(map(int, re.findall(pattern + r": \+(\d+)", story))) == score[team]
        assert len(told(frames, language)) == len(told(frames))
        for state in frames:
            if state["legal"]:
                choices = [line.plain[5:] for line in menu(Labels(WORDS[language], state), 1)][-len(state["legal"]) :]
                assert len(set(choices)) == len(state["legal"])
                assert "None" not in "".join(choices)


def test_states_that_never_came_leave_no_move_untold():
    frames, rng = frames_of_a_match(game_for("argentino"), "skips", 0), Random(1)
    some = [state for state in frames if not state["hand"] or not state["hand"]["events"] or rng.random() < 0.2]
    assert len(some) < len(frames) / 2
    assert told(some) == told(frames)


def test_envido_in_answer_to_a_truco_shows_its_stakes_and_then_the_truco_again():
    game = game_for("argentino", 2)
    match = game.start(Deal((("7o", "6o", "1e"), ("12b", "5b", "4c"))), 0, (20, 3))

    def after(seat, kind, viewer):
        nonlocal match
        match = game.apply(match, seat, {"type": kind})
        return [line.plain.strip() for line in menu(Labels(WORDS["en"], frame(game, match, viewer)), 1)][3:]

    assert after(0, "truco", 1)[-3:] == [
        "4  call envido: play for 2",
        "5  call real envido: play for 3",
        "6  call falta envido: play for 10",
    ]
    assert after(1, "real_envido", 0) == [
        "Your envido: 33",
        "Call from Seat 1: real envido",
        "1  quiero: accept, for 3",
        "2  no quiero: refuse, and they score 1",
        "3  call falta envido: play for 10",
    ]
    assert after(0, "accept", 1) == [
        "Call from Seat 0: truco",
        "1  quiero: accept, for 2",
        "2  no quiero: refuse, and they score 1",
        "3  call retruco: play for 3",
    ]


def test_mineiro_names_its_final_hand_and_a_name_cannot_drive_the_terminal():
    game = game_for("mineiro", 2)
    state = frame(game, game.start(game.deal_from(game.variant.deck), 1, (10, 0)), 0)
    state["room"]["seats"][1]["name"] = "\x1b[2J\u202eAna"
    lines = told([state])
    assert "Hand of 10: no calls." in lines
    assert lines[-1] == "First to play: \ufffd[2J\ufffdAna"


def test_each_question_after_a_missed_one_has_numbers_of_its_own_until_one_is_answered():
    question, state, firsts = Question(), {"legal": [{"type": "accept"}, {"type": "fold"}]}, []
    for _ in range(3):
        question.open(state)
        firsts.append(question.first)
        assert question.answer("9") is None
        question.withdraw()
    question.open(state)
    assert firsts == [1, 11, 21]
    assert [question.answer(text) for text in ("2", "22", "32", "32")] == [None, None, {"type": "fold"}, None]
    question.open(state)
    assert question.first == 1
