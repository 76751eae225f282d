import pytest

from app.arena.loading.bots import command_of, house_bot, load
from app.arena.loading.entrants import entrants_of, fingerprint, only
from app.arena.loading.errors import LoadError
from app.bots.baselines import steady

FUNCTION = "def bot(state): return 'mine'"


def test_house_bot_goes_by_its_name_in_any_case():
    assert house_bot(" Steady ") is steady


@pytest.mark.parametrize("spec", ["mine.py:bot", "./mine.py:bot", "mine:bot"])
def test_bot_comes_from_a_file_or_a_module_in_the_working_folder(write, spec):
    write(FUNCTION)
    assert load(spec).fresh()({}) == "mine"


def test_two_versions_of_a_bot_each_import_their_own_neighbours(write):
    for version in ("v1", "v2"):
        write("import tactics\ndef bot(state): return tactics.NAME", f"{version}/bot.py")
        write(f"NAME = {version!r}", f"{version}/tactics.py")
    bots = [load("v1/bot.py:bot"), load("v2/bot.py:bot")]
    assert [bot.fresh()({}) for bot in bots] == ["v1", "v2"]


def test_files_main_block_does_not_run_and_its_dataclasses_work(write):
    write("""
        from __future__ import annotations
        from dataclasses import dataclass
        @dataclass
        class Bot:
            calls: int = 0
            def __call__(self, state): return self.calls
        if __name__ == "__main__":
            raise SystemExit
    """)
    assert load("mine.py:Bot").fresh()({}) == 0


@pytest.mark.parametrize(
    ("source", "spec", "cause"),
    [
        (FUNCTION, "stedy", "Did you mean steady?"),
        (FUNCTION, "mine.py", "Did you mean mine.py:bot?"),
        (FUNCTION, "mine", "Did you mean mine.py:bot?"),
        (FUNCTION, "bot.js", "Did you mean 'cmd:node bot.js'?"),
        (FUNCTION, "bot.cjs", "Did you mean 'cmd:node bot.cjs'?"),
        (FUNCTION, "", "a bot is one of duck, steady, random"),
        (FUNCTION, "mien.py:bot", "there is no file mien.py. Did you mean mine.py?"),
        (FUNCTION, "mine.py:bots", "nothing named bots. Did you mean bot?"),
        (FUNCTION, "mine.py:player", "It defines bot."),
        (FUNCTION, "absent.module:bot", "there is no module absent.module"),
        ("import absent", "mine:bot", "No module named 'absent'"),
        ("def bot(state:", "mine.py:bot", "SyntaxError"),
        ("\n1 / 0", "mine.py:bot", 'mine.py", line 2'),
        ("raise SystemExit(0)", "mine.py:bot", "failed as it loaded"),
        ("bot = 3", "mine.py:bot", "cannot be called"),
        ("class Bot: pass", "mine.py:Bot", "__call__(self, state)"),
        ("def bot(state, rng): pass", "mine.py:bot", "must take one argument"),
        ("class Bot:\n def __init__(self, depth): pass", "mine.py:Bot", "called with no arguments"),
        ("import threading\nbot = threading.Lock()", "mine.py:bot", "is copied for each seat and match"),
    ],
)
def test_bot_that_cannot_be_had_is_refused_with_the_cause(write, source, spec, cause):
    write(source)
    with pytest.raises(LoadError) as refusal:
        load(spec)
    assert cause in str(refusal.value)
    assert "importlib" not in str(refusal.value)


def test_refusal_does_not_repeat_the_file_that_the_arena_names_before_it(write):
    write("def bot(state, rng): pass")
    with pytest.raises(LoadError, match=r"^bot must take one argument"):
        load("mine.py:bot")


def test_command_is_split_as_a_shell_would_split_it():
    assert command_of(" CMD: node 'my bot.js' --depth 2") == ["node", "my bot.js", "--depth", "2"]
    assert command_of("cmd.py:bot") is None
    for spec, cause in (("cmd:", "needs a command"), ("cmd:node 'bot.js", "no closing quotation")):
        with pytest.raises(LoadError, match=cause):
            command_of(spec)


def test_folder_holds_files_and_folders_of_bots_and_says_what_else_it_holds(write, tmp_path):
    (tmp_path / "class").mkdir()
    names = "ana.py|bo b.js|Cy.java|dee/Bot.py|dee/helper.py|eve/command.txt|fay/notes.md|gus.zip|_util.py|._ana.py"
    for name in names.split("|"):
        write("", f"class/{name}")
    (tmp_path / "class/eve/command.txt").write_bytes(b"\xef\xbb\xbfruby bot.rb\r\n")
    entrants, others = entrants_of(["class/", "duck"])
    assert [(name, spec, folder and folder.name) for name, spec, folder in entrants] == [
        ("Cy.java", "cmd:java ./Cy.java", "class"),
        ("ana.py", "./ana.py:bot", "class"),
        ("bo b.js", "cmd:node './bo b.js'", "class"),
        ("dee/", "./Bot.py:bot", "dee"),
        ("eve/", "cmd:ruby bot.rb", "eve"),
        ("duck", "duck", None),
    ]
    assert [path.name for path in others] == ["fay", "gus.zip"]
    assert [each.name for each in only(entrants, ["duck", "dee"])] == ["dee/", "duck"]
    with pytest.raises(LoadError, match=r"Did you mean ana\.py"):
        only(entrants, ["anna.py"])

    before = fingerprint(entrants)
    write("a log", "class/dee/log.txt")
    assert fingerprint(entrants) == before
    write("mended", "class/dee/helper.py")
    assert fingerprint(entrants) != before


def test_bot_counts_as_edited_when_a_helper_in_a_folder_of_its_own_is(write, tmp_path):
    for folder in ("lib", "node_modules", ".cache"):
        (tmp_path / "class/dee" / folder).mkdir(parents=True)
    write(FUNCTION, "class/dee/bot.py")
    write("first", "class/dee/lib/helper.py")
    entrants, _ = entrants_of(["class"])
    before = fingerprint(entrants)
    write("installed", "class/dee/node_modules/package.js")
    write("cached", "class/dee/.cache/compiled.py")
    assert fingerprint(entrants) == before
    write("mended", "class/dee/lib/helper.py")
    assert fingerprint(entrants) != before
