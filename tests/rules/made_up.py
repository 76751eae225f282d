"""Two variants that exist only in tests, each with six seats. As a pytest plugin, it adds them to the catalog."""

from dataclasses import replace

import pytest

from app.rules import catalog
from app.rules.argentine.cards import ARGENTINO
from app.rules.argentine.engine import ArgentineEngine
from app.rules.brazilian.engine import BrazilianEngine
from app.rules.brazilian.variants import PAULISTA

MADE_UP = ("made_up_brazilian", "made_up_argentine")


def register():
    brazilian = replace(PAULISTA, name=MADE_UP[0], seats=(6,), ladder=(1, 3, 5, 9), targets=(9,), final_at=8)
    catalog.register(brazilian, BrazilianEngine)
    catalog.register(replace(ARGENTINO, name=MADE_UP[1], seats=(6,), targets=(12,)), ArgentineEngine)


def pytest_configure():
    register()


@pytest.fixture
def made_up():
    """Adds them for one test."""
    register()
    yield
    for name in MADE_UP:
        del catalog.VARIANTS[name]
    catalog.game_for.cache_clear()
