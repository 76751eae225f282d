import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.web.player import Player
from tests.web.tables import Tables

FEATURES_OFF = [
    # Each player's window would load the address bar's own pages, which doubles the CPU that opening it takes.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI",
    "SpareRendererForSitePerProcess",
    # Playwright's own list, which this one replaces.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable",
    "LensOverlay,MediaRouter,PaintHolding,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect",
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
]
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP pato.test 127.0.0.1", "--no-proxy-server"),
    f"--disable-features={','.join(FEATURES_OFF)}",
]


# Playwright keeps an event loop running, which the asyncio tests of other modules could not share.
@pytest.fixture(scope="module")
def browser():
    # The headless shell is the same engine, and takes a quarter less CPU.
    names = [os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("no Chromium on PATH: install it, or set CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def new_player(browser):
    """Opens a browser with storage of its own. The test fails if its console shows an error."""
    players = []

    def new(**options):
        players.append(Player(browser, **options))
        return players[-1]

    yield new
    errors = [error for player in players for error in player.errors]
    for player in players:
        player.context.close()
    assert errors == []


@pytest.fixture
def player(new_player):
    return new_player()


@pytest.fixture
def tables(server):
    with Tables(server.url) as tables:
        yield tables
