"""How long the page holds what the server has already moved on from. The page's clock stands still unless told."""

import pytest
from playwright.sync_api import expect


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


def test_held_result_gives_way_when_the_clock_is_short(tables, player):
    tables.practice(player)
    stop_clock(player)
    waits = player.page.evaluate(
        """async (state) => {
          const { Director } = await import(new URL("table/director.js", document.querySelector("script").src));
          const waits = [], later = setTimeout;
          window.setTimeout = (_, ms) => waits.push(ms);
          for (const turn_seconds of [null, 4]) {
            const director = new Director(() => {}), room = { ...state.room, turn_seconds };
            const last_hand = { ...state.hand, ending: "fold", points: 1 };
            director.take({ ...state, room });
            director.take({ ...state, room, turn: -1, last_hand, hand: { ...state.hand, number: 2 } }, {});
          }
          window.setTimeout = later;
          return waits;
        }""",
        player.last_state(),
    )
    assert waits == pytest.approx([3400, 1000])


def test_tap_meant_for_the_question_before_does_not_answer_the_next(tables, player):
    table = tables.practice(player)
    stop_clock(player)
    player.press("truco")
    table.act(1, "raise")
    catch_up(player, 2)
    player.page.clock.run_for(1150)
    player.page.dispatch_event("[data-action=raise]", "click")
    player.page.clock.run_for(300)
    player.page.dblclick("[data-action=accept]")
    catch_up(player, 3)
    assert [frame["action"]["type"] for frame in player.sent if frame["type"] == "act"] == ["truco", "accept"]
