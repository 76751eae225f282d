from bench.load.process import run
from tests.chaos.harness.soak import Reading, left_behind, soak


def test_abandoned_tables_leave_no_room_timer_socket_or_row():
    readings = []
    assert run(soak(tables=16, waves=1, lifetime=4, patience=60, tell=readings.append)) == []
    assert readings[-1].played == 16
    assert set(readings[-1].held.values()) == {0}


def test_tables_that_outlive_the_soak_fail_it():
    left = run(soak(tables=16, waves=1, lifetime=600, patience=0, tell=lambda _: None))
    assert {"tables: 16", "rows of rooms: 16"} <= set(left)


def test_a_timer_or_a_kilobyte_a_table_left_behind_fails_the_soak():
    readings = [Reading(played, 50_000_000 + 1000 * played, {"timers": played}) for played in (0, 1, 2, 20_000)]
    assert [cause.partition(":")[0] for cause in left_behind(readings)] == ["timers", "memory"]
