"""The package's import graph, and the modules that programs import from `pato`."""

from graphlib import TopologicalSorter
from importlib import import_module

import grimp
import pytest

RELEASED = {
    "backoff": "FIRST LONGEST pauses",
    "bot": "Bot BotError blamed checked own_copy",
    "cards": "envido_count strength unseen winning_team",
    "connection": "BACKLOG REPLY_SECONDS Connection",
    "line": "PATIENCE_SECONDS Disconnected Line log",
    "links": "is_local parse_link parse_server",
    "requests": "PASSING TIMEOUT_SECONDS TRIES request",
    "seat": "Seat is_away play_match",
    "table": "Table",
}


@pytest.mark.parametrize("module", RELEASED)
def test_released_module_keeps_its_names(module):
    assert set(RELEASED[module].split()) <= set(vars(import_module(f"pato.{module}")))


def test_no_module_imports_itself_through_others_even_for_types():
    graph = grimp.build_graph("app", exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "app.rules.game" in imports["app.arena.match"]
    TopologicalSorter(imports).prepare()  # Raises CycleError, which lists the circle.
