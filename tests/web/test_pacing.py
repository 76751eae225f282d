"""How long the page holds what the server has already moved on from. The page's clock stands still unless told."""

from itertools import groupby

import pytest
from playwright.sync_api import expect

from tests.web.source import evaluate


@pytest.fixture
def player(new_player):
    player = new_player(hurry=False)
    player.page.clock.install()
    return player


def stop_clock(player):
    player.page.wait_for_selector(".held[aria-disabled=false]")
    player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000") + 120)


def catch_up(player, turns):
    """Waits until the frame of that many actions has reached the page."""
    first = next(frame["turn"] for frame in player.frames if frame.get("hand"))
    player.until(lambda: player.last_state()["turn"] >= first + turns)
    player.page.evaluate("fetch('../healthz').then(() => {})")


def scene(player):
    return player.page.get_attribute(".board", "data-scene")


def test_finished_round_and_hand_stay_up_say_why_and_offer_nothing(tables, player):
    table = tables.practice(player, leader=1)
    table.play(1, 2, 3, slot=0)
    stop_clock(player)
    player.play(0)
    player.sees("You take the roundBest card: queen of clubs, zap")
    player.page.clock.run_for(1400)
    assert player.cards(".plays") == ["4s", "7h", "6c", "Qc"]
    expect(player.page.locator("[data-action], .held[aria-disabled=false]")).to_have_count(0)

    player.page.clock.run_for(600)
    player.press("truco")
    table.act(1, "fold")
    catch_up(player, 6)
    player.page.clock.run_for(1200)
    player.sees("Our hand! +1Bia folded to the call.")
    player.page.clock.run_for(3000)
    assert (scene(player), player.cards(".hand")) == ("hand", ["3h", "Kd"])
    player.page.click("#onward")
    assert (scene(player), player.cards(".hand")) == ("live", ["Qc", "3h", "Kd"])


def test_held_result_gives_way_only_when_the_players_own_clock_is_half_gone(tables, player):
    tables.practice(player)
    stop_clock(player)
    script = """((state) => {
      const waits = [], later = setTimeout;
      window.setTimeout = (_, ms) => waits.push(ms);
      for (const [turn_seconds, legal] of [[null, state.legal], [4, []], [4, state.legal]]) {
        const queue = new module.SceneQueue(() => {}), before = { ...state, room: { ...state.room, turn_seconds } };
        const last_hand = { ...state.hand, ending: "fold", points: 1, score: [1, 0] };
        const hand = { ...state.hand, number: 2 };
        const time_left_ms = turn_seconds && turn_seconds * 1000;
        queue.take(before, null);
        queue.take({ ...before, turn: -1, last_hand, hand, legal, time_left_ms }, before, {});
      }
      window.setTimeout = later;
      return waits;
    })(given)"""
    waits = evaluate(player, "table/sceneQueue.ts", script, player.last_state())
    assert waits == pytest.approx([3400, 3400, 2000])


def scenes_for(player, ms):
    """Each result that is shown as that much time passes, and for how long at least."""
    shown = []
    for _ in range(ms // 400):
        shown.append(player.page.evaluate("document.querySelector('.board').dataset.scene"))
        player.page.clock.run_for(400)
    return [(kind, 400 * len([*times])) for kind, times in groupby(shown) if kind != "live"]


def test_screen_that_is_far_behind_shows_each_result_whole_though_the_next_match_has_begun(tables, player):
    table = tables.practice(player, "argentino", score=(0, 25), leader=1, best_of=3)
    player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000") + 120)
    for seat, action in [(1, "envido"), (2, "accept"), (1, "truco"), (2, "raise"), (1, "raise"), (2, "fold")]:
        table.act(seat, action)
    table.act(2, "concede")
    tables.http.post(f"{table.path}/start", headers=table.host).raise_for_status()
    catch_up(player, 8)
    shown = scenes_for(player, 22_000)
    assert [kind for kind, _ in shown] == ["bet", "hand", "match"]
    # The two hands' results follow each other, and the first also shows the envido's cards.
    assert [ms >= least for (_, ms), least in zip(shown, [3600, 8400, 3600], strict=True)] == [True] * 3, shown
    assert scene(player) == "live"
    player.sees("Best of 3", within=".strip")
    expect(player.page.locator(".series [data-won]")).to_have_count(1)
    expect(player.page.locator(".side[data-tone=far] .series")).to_have_accessible_name(
        "Matches won: 1, in a best of 3"
    )


def tap(player, box):
    player.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def acts(player):
    return [frame["action"]["type"] for frame in player.sent if frame["type"] == "act"]


def test_no_call_appears_under_a_finger_that_was_aiming_at_an_answer(tables, player):
    table = tables.practice(player)
    stop_clock(player)
    player.press("truco")
    table.act(1, "raise")
    catch_up(player, 2)
    player.page.clock.run_for(2000)
    accept = player.page.locator("[data-action=accept]").bounding_box()
    table.act(2, "accept")
    catch_up(player, 3)
    player.page.clock.run_for(800)
    expect(player.page.locator("[data-action=raise]")).to_be_hidden()
    tap(player, {**accept, "x": accept["x"] + accept["width"] / 2 - 4})
    player.page.clock.run_for(200)
    assert acts(player) == ["truco"]
    player.page.dblclick("[data-action=raise]")
    catch_up(player, 4)
    assert acts(player) == ["truco", "raise"]


def test_double_tap_on_the_last_continue_stays_at_the_result(tables, player):
    table = tables.practice(player, "argentino", score=(29, 0), leader=1)
    player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000") + 120)
    table.act(1, "concede")
    catch_up(player, 1)
    player.page.clock.run_for(1200)
    onward = player.page.locator("#onward").bounding_box()
    for _ in range(2):
        tap(player, {**onward, "x": onward["x"] + onward["width"] / 3})
        player.page.clock.run_for(400)
    assert (scene(player), player.page.url) == ("match", table.url)
    expect(player.page.locator(".after button:visible")).to_have_count(0)
    player.page.clock.run_for(200)
    expect(player.page.locator(".after button:visible")).to_have_count(4)


def test_quick_partner_does_not_take_their_cards_away(tables, player):
    player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000") + 120)
    table = tables.practice(player, score=(11, 4), leader=2)
    table.act(2, "decide", play=True)
    table.play(2, slot=0)
    catch_up(player, 2)
    player.page.clock.run_for(2800)
    assert player.cards("#partner-cards") == ["7h", "As", "2c"]
    player.page.clock.resume()
    player.page.reload()
    expect(player.page.locator(".seat[data-place=top] .chip")).to_have_text(["A", "2"])


def test_double_tap_in_a_sheet_does_not_reach_the_table_below_it(tables, player):
    tables.practice(player)
    stop_clock(player)
    truco = player.page.locator("[data-action=truco]").bounding_box()
    player.page.click(".to-log")
    player.page.clock.run_for(500)
    for _ in range(2):
        tap(player, truco)
        player.page.clock.run_for(300)
    expect(player.page.locator("dialog")).to_be_hidden()
    player.page.clock.run_for(400)
    player.play(0)
    catch_up(player, 1)
    assert acts(player) == ["play"]


def test_double_tap_on_create_does_not_start_the_match_before_the_friends_have_the_link(tables, player):
    player.page.goto(tables.url)
    player.page.click("#new-table")
    player.page.fill("#name", "Ana")
    player.page.click("#create", trial=True)
    player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000") + 120)
    tap(player, player.page.locator("#create").bounding_box())
    start = player.page.locator("#start").bounding_box()
    player.page.clock.run_for(300)
    tap(player, start)
    player.page.evaluate("fetch('../healthz').then(() => {})")
    assert [url for url in player.urls if url.endswith(("/bots", "/start"))] == []
    player.page.clock.resume()
    player.page.click("#start")
    expect(player.page.locator(".held")).to_have_count(3)
