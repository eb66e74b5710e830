"""A real worker is killed or frozen at an exact point, and this process takes over."""

import multiprocessing
import os
import signal

import pytest

from tests.integrations.database import bank
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def halted(app, sqlite_url):
    """Starts a worker on the same store and database, and waits until it has stopped itself."""
    context, started = multiprocessing.get_context("forkserver"), []
    context.set_forkserver_preload([bank.__name__, "callgate.store.drivers.sqlite", "psycopg", "aiosqlite"])

    async def start(stop, where):
        answer, theirs = context.Pipe()
        worker = context.Process(target=bank.main, args=(theirs, sqlite_url, app.url, app.is_async, stop, where))
        worker.start()
        started.append(worker)
        await eventually(answer.poll, 60)
        assert answer.recv() == "halting"

        async def thaw():
            os.kill(worker.pid, signal.SIGCONT)
            await eventually(answer.poll, 60)
            return answer.recv()

        return thaw

    yield start
    for worker in started:
        worker.kill()
        worker.join()


async def settled(app):
    async def paid():
        return (result := await app.pay()).status not in ("pending", "unknown") and [result]

    return (await eventually(paid))[0]


@pytest.mark.parametrize(("where", "attempt"), [("before commit", 2), ("after commit", 1)])
async def test_a_killed_worker_leaves_one_effect(app, halted, where, attempt):
    await halted("SIGKILL", where)
    await app.open(timeout=0.3)
    assert ((await settled(app)).data, app.payments) == ({"ref": "A", "attempt": attempt}, [("A", attempt)])


async def test_a_frozen_worker_cant_commit_once_it_has_been_called_failed(app, halted):
    # Inside its transaction it would hold SQLite's one lock.
    thaw = await halted("SIGSTOP", "connecting" if app.is_sqlite else "inside")
    await app.open(timeout=0.3)
    await eventually(lambda: app.gate.executions(state="FAILED_RETRYABLE"))
    assert (await thaw(), app.payments) == (("succeeded", {"ref": "A", "attempt": 2}), [("A", 2)])


@bank.each_once
async def test_a_frozen_worker_that_has_been_overtaken_does_nothing_and_alarms_nobody(app, halted):
    thaw = await halted("SIGSTOP", "connecting" if app.is_sqlite else "inside")
    await app.open(timeout=0.3)
    assert (await settled(app)).data == {"ref": "A", "attempt": 2}
    assert await thaw() == ("succeeded", {"ref": "A", "attempt": 2})
    assert (app.payments, list(await app.gate.executions(attention=True))) == ([("A", 2)], [])


@bank.each_once
async def test_a_worker_frozen_in_its_commit_is_unknown_until_it_thaws(app, halted):
    thaw = await halted("SIGSTOP", "before commit")
    app.db = app.database(**{"connect_args": {"timeout": 0.05}} if app.is_sqlite else {})
    await app.open(timeout=0.3)

    async def is_past_its_time():
        unknown = await app.gate.executions(state="UNKNOWN")
        return unknown and unknown[0].settles_at < await app.gate._engine.store.now()

    await eventually(is_past_its_time)
    await app.gate.recover()
    assert [execution.state for execution in await app.gate.executions()] == ["UNKNOWN"]
    assert await thaw() == ("succeeded", {"ref": "A", "attempt": 1})
    assert ((await settled(app)).status, app.payments) == ("succeeded", [("A", 1)])
