"""Work that is run without a task."""

import asyncio

import pytest

from app.rooms.background import Background
from app.rooms.metrics import Metrics
from app.stores.base import StoreError
from tests.support.clock import FakeClock


@pytest.fixture
async def background():
    return Background(FakeClock(), Metrics())


async def test_work_runs_at_once_and_goes_on_with_what_it_waited_for(background):
    first, second, seen = asyncio.Future(), asyncio.Future(), []

    async def work():
        seen.append("began")
        seen.append(await first)
        try:
            await second
        except StoreError as error:
            seen.append(str(error))

    background.run(work())
    assert (seen, background.tasks) == (["began"], {first})
    first.set_result("stored")
    await asyncio.sleep(0)
    assert (seen, background.tasks) == (["began", "stored"], {second})
    second.set_exception(StoreError("full"))
    await asyncio.sleep(0)
    assert (seen, background.tasks) == (["began", "stored", "full"], set())


async def test_work_takes_its_turn_at_a_lock_among_tasks(background):
    lock, order = asyncio.Lock(), []

    async def work(name):
        async with lock:
            order.append(name)

    async with lock:
        background.run(work("first"))
        task = asyncio.create_task(work("second"))
        await asyncio.sleep(0)
        background.run(work("third"))
    await task
    async with lock:
        assert order == ["first", "second", "third"]


async def test_a_failure_is_reported_and_not_raised_at_the_caller(background):
    reported, error = [], ValueError("a bug")
    background.report = reported.append

    async def work():
        raise error

    background.run(work())
    assert reported == [error]


@pytest.mark.parametrize("answered", [False, True])
async def test_stopping_unwinds_waiting_work_even_if_its_answer_has_just_come(background, answered):
    answer, lock, seen = asyncio.Future(), asyncio.Lock(), []

    async def work():
        async with lock:
            seen.append(await answer)

    background.run(work())
    if answered:
        answer.set_result("stored")
    background.stop()
    await asyncio.sleep(0)
    assert (seen, lock.locked(), background.tasks) == ([], False, set())


async def test_work_whose_future_is_cancelled_ends_quietly(background):
    answer, failures = asyncio.Future(), []
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: failures.append(context))

    async def work():
        await answer

    background.run(work())
    answer.cancel()
    await asyncio.sleep(0)
    assert (failures, background.tasks) == ([], set())


async def test_a_request_queued_behind_stopped_work_gets_the_lock(background):
    lock = asyncio.Lock()

    async def work():
        async with lock:
            await asyncio.Future()

    await lock.acquire()
    background.run(work())
    request = asyncio.create_task(lock.acquire())
    await asyncio.sleep(0)
    lock.release()
    background.stop()
    assert await asyncio.wait_for(request, 10)


async def test_others_may_await_the_same_future(background):
    answer, seen = asyncio.Future(), []

    async def work():
        seen.append(await answer)

    background.run(work())
    background.run(work())
    answer.set_result("stored")
    await asyncio.sleep(0)
    assert seen == ["stored", "stored"]
