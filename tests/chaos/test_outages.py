"""The store is down, locked or full: before a write, and after its tool has run."""

import asyncio
import contextlib
import os
import resource

import apsw
import psycopg
import pytest

from callgate import Declined, Gate, Limits, StoreError, tool
from tests.gate.shop import ALICE, FIFTY, code
from tests.support.gates import impatient
from tests.support.waiting import eventually

_NO_SPACE = """
CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$;
CREATE TRIGGER no_space BEFORE INSERT ON callgate_audit_inbox FOR EACH ROW EXECUTE FUNCTION no_space()
"""


@pytest.fixture
def sqlite_locked(sqlite_url):
    @contextlib.contextmanager
    def outage():
        with contextlib.closing(apsw.Connection(sqlite_url.removeprefix("sqlite:///"))) as other:
            other.set_busy_timeout(30_000)
            other.execute("BEGIN IMMEDIATE")
            yield

    return sqlite_url, outage


@pytest.fixture
def sqlite_full(sqlite_url):
    @contextlib.contextmanager
    def outage():
        # The kernel refuses this process any write that far into a file, and the log only grows at its end.
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        size = os.path.getsize(sqlite_url.removeprefix("sqlite:///") + "-wal")
        resource.setrlimit(resource.RLIMIT_FSIZE, (size // 2, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return sqlite_url, outage


@pytest.fixture
def postgres_down(postgres, postgres_url):
    @contextlib.contextmanager
    def outage():
        postgres.stop(immediate=True)
        yield
        postgres.start()

    return postgres_url, outage


@pytest.fixture
def postgres_locked(postgres_url):
    @contextlib.contextmanager
    def outage():
        with psycopg.connect(postgres_url) as other:
            other.execute("LOCK callgate_executions IN EXCLUSIVE MODE")
            yield

    return postgres_url, outage


@pytest.fixture
def postgres_full(postgres, postgres_url):
    @contextlib.contextmanager
    def outage():
        postgres.execute(_NO_SPACE, url=postgres_url)
        yield
        postgres.execute("DROP FUNCTION no_space CASCADE", url=postgres_url)

    return postgres_url, outage


@pytest.fixture
def postgres_silent(proxy):
    @contextlib.contextmanager
    def outage():
        proxy.silent = True
        try:
            yield
        finally:
            proxy.silent = False

    return proxy.url, outage


@pytest.fixture(
    params=["sqlite_locked", "sqlite_full", "postgres_down", "postgres_locked", "postgres_full", "postgres_silent"]
)
def broken(request):
    """A store's URL, and a context within which that store is out of order."""
    return request.getfixturevalue(request.param)


async def test_a_new_write_is_refused_and_one_that_has_run_is_recorded_afterwards(broken, books):
    url, outage = broken
    books.faults = [release := asyncio.Event()]
    # There is no lookup, so only the worker's own memory can say what happened.
    async with impatient(Gate([books.tool(timeout=100)], url, limits=Limits(lease=1, same_error=1000))) as gate:
        task, other = gate.task("t", ALICE), FIFTY | {"order_id": "A2", "amount": 7}
        running = asyncio.create_task(task.call("refund", FIFTY))
        await books.entered.wait()
        with outage():
            release.set()
            ran, refused = await asyncio.gather(running, task.call("refund", other))
            assert (ran.status, code(ran)) == ("unknown", "OUTCOME_UNKNOWN")
            assert (refused.status, code(refused), refused.error.retryable) == ("refused", "STORE_UNAVAILABLE", True)
            assert books.amounts == [50]

        async def recorded():
            with contextlib.suppress(StoreError):
                return (await task.result(ran.execution_id)).business_id == "R1"

        async def runs_now():
            return (await task.call("refund", other)).ok

        await eventually(recorded, within=60)
        assert (await task.call("refund", FIFTY)).replayed
        await eventually(runs_now, within=60)
        assert books.amounts == [50, 7]
        answers = {event.trace_id: event.status for event in await gate.audit() if event.answered}
        assert (answers[ran.trace_id], answers[refused.trace_id]) == ("unknown", "refused")
        assert (await gate.verify_audit()).ok


async def test_a_refusal_by_the_downstream_is_recorded_afterwards_too(sqlite_full):
    url, outage = sqlite_full
    stack = contextlib.ExitStack()

    @tool(effect="write", permission=None, intent="all")
    async def pay():
        stack.enter_context(outage())
        raise Declined("CLOSED", "The account is closed.")

    async with Gate([pay], url) as gate:
        task = gate.task("t", ALICE)
        with stack:
            told = await task.call("pay")
        assert told.status == "unknown"
        assert code(await task.result(told.execution_id, wait=60)) == "CLOSED"
