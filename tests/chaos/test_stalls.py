"""A PostgreSQL that takes a claim and then stalls, and a SQLite that a thread has to commit to."""

import asyncio
import time

import psycopg
import pytest

from callgate import Gate, Keyed, Limits, StoreError, tool
from callgate.store.drivers import postgres, sqlite
from tests.chaos.proxy import Proxy
from tests.gate.shop import ALICE, FIFTY, Books, code
from tests.support.gates import impatient
from tests.support.postgres import Postgres
from tests.support.waiting import eventually


def refunds(gate, count):
    return asyncio.gather(*(gate.task(f"t{n}", ALICE).call("refund", FIFTY) for n in range(count)))


async def test_no_refused_claim_of_a_pipeline_is_sent_when_the_stall_ends(postgres_url):
    books = Books()
    async with impatient(
        Gate([books.tool(idempotent=Keyed(), resource=None, timeout=0.1)], postgres_url, limits=Limits(lease=1)), 0.5
    ) as gate:
        await gate.task("first", ALICE).call("refund", FIFTY)
        with psycopg.connect(postgres_url) as blocker:
            blocker.execute("LOCK callgate_executions IN SHARE MODE")
            assert set(map(code, await refunds(gate, 6))) == {"STORE_UNAVAILABLE"}
        await asyncio.sleep(1.5)
        await gate.recover()
    assert books.amounts == [50]


async def test_a_claim_that_its_standby_never_confirmed_runs_nothing():
    books = Books()
    with Postgres() as server:
        async with impatient(Gate([books.tool(resource=None)], server.url()), 0.5) as gate:
            server.execute("ALTER SYSTEM SET synchronous_standby_names = 'absent'")
            server.execute("SELECT pg_reload_conf()")
            await asyncio.sleep(0.5)
            assert set(map(code, await refunds(gate, 2))) == {"STORE_UNAVAILABLE"}
            server.execute("ALTER SYSTEM RESET synchronous_standby_names")
            server.execute("SELECT pg_reload_conf()")
    assert books.requests == []


@pytest.mark.parametrize("quick", [0, 60], ids=["by the thread", "by the event loop"])
async def test_a_groups_losers_are_rolled_back_alone(sqlite_url, monkeypatch, quick):
    monkeypatch.setattr(sqlite, "_QUICK", quick)
    monkeypatch.setattr(sqlite, "_CHECKPOINT_PAGES", 20)
    books = Books()
    async with (
        Gate([books.tool(resource=None)], sqlite_url) as gate,
        Gate([books.tool(resource=None)], sqlite_url) as twin,
    ):
        await refunds(twin, 5)
        results = await refunds(gate, 20)
        assert [(result.ok, result.replayed) for result in results] == [(True, True)] * 5 + [(True, False)] * 15
        assert len(await gate.audit(kind="claimed")) == len(books.rows) == 20


async def test_a_claim_that_waits_for_a_lock_holds_up_no_other(postgres_url):
    books = Books()
    async with Gate([books.tool()], postgres_url) as gate:

        def refund(order, amount):
            return gate.task(f"{order} {amount}", ALICE).call("refund", {"order_id": order, "amount": amount})

        await refund("held", 1)
        with psycopg.connect(postgres_url) as blocker:
            blocker.execute("SELECT 1 FROM callgate_revisions FOR UPDATE")
            held = asyncio.create_task(refund("held", 2))
            await asyncio.sleep(0.2)
            others = await asyncio.gather(*(refund(f"A{n}", 3) for n in range(100)))
            assert all(result.ok for result in others) and not held.done()
        assert (await held).ok
    assert books.amounts == [1, *[3] * 100, 2]


async def test_claims_too_large_for_the_socket_go_through_together(postgres_url):
    books, arguments = Books(), FIFTY | {"reason": "late " * 190_000}
    async with Gate([books.tool(resource=None)], postgres_url) as gate:
        results = await asyncio.gather(*(gate.task(f"t{n}", ALICE).call("refund", arguments) for n in range(12)))
        assert all(result.ok for result in results) and (await gate.verify_audit()).events == 24
    assert books.amounts == [50] * 12


async def test_lists_have_the_connections_back_once_a_burst_is_over(postgres_url):
    async with Gate([Books().tool(resource=None)], postgres_url) as gate:
        await refunds(gate, 200)
        pool = gate._engine.store.driver._pool
        # One lane stays, since the gate keeps looking for approved calls.
        await eventually(lambda: pool.get_stats()["pool_available"] >= pool.get_stats()["pool_size"] - 1, within=30)
        assert len(await gate.executions()) == 200


async def test_a_reset_while_an_outcome_is_half_written_hangs_nothing(postgres_url):
    @tool(effect="write", permission=None, intent="all")
    async def export(month: int):
        proxy.silent = True
        return "x" * 12_000_000

    with Proxy(postgres_url) as proxy:
        async with Gate([export], proxy.url, limits=Limits(result_bytes=20_000_000)) as gate:
            call = asyncio.create_task(gate.task("t", ALICE).call("export", {"month": 1}))
            await eventually(lambda: proxy.silent)
            await asyncio.sleep(1)
            proxy.reset()
            proxy.silent = False
            await asyncio.wait_for(call, 30)
            assert (await gate.task("t", ALICE).call("export", {"month": 1})).replayed


async def test_lists_get_a_connection_from_a_server_that_allows_few():
    books, busy = Books(), True

    async def call_on(gate, caller):
        while busy:
            assert (await gate.task(f"{caller} {len(books.rows)}", ALICE).call("refund", FIFTY)).ok
            await asyncio.sleep(0.05)

    with Postgres() as server:
        server.execute("CREATE ROLE shop LOGIN CONNECTION LIMIT 6")
        server.execute("GRANT ALL ON SCHEMA public TO shop")
        async with Gate([books.tool(resource=None)], server.url().replace("postgres@", "shop@")) as gate:
            await asyncio.sleep(0.6)
            callers = asyncio.gather(*(call_on(gate, caller) for caller in range(20)))
            await asyncio.sleep(1)
            try:
                assert len(await gate.executions(limit=1)) == 1
            finally:
                busy = False
                await callers


async def test_a_blocked_event_loop_is_not_taken_for_an_outage(postgres_url):
    async with impatient(Gate([Books().tool(resource=None)], postgres_url), 2) as gate:
        calls = refunds(gate, 200)
        for _ in range(3):
            await asyncio.sleep(0)
        time.sleep(2.2)
        assert {result.status for result in await calls} == {"succeeded"}


async def test_a_crashing_servers_warning_casts_no_doubt_on_what_it_had_answered():
    with Postgres() as server:
        async with Gate([], server.url()) as gate:
            driver = gate._engine.store.driver
            await driver.read("SELECT 1", {})
            answer = asyncio.create_task(driver.read("SELECT 1", {}))
            await asyncio.sleep(0)
            time.sleep(0.5)
            server.restart(immediate=True)
            assert await answer == [(1,)]


async def test_closing_while_a_statement_is_unanswered_warns_of_nothing(postgres_url, caplog):
    driver = postgres.Postgres(postgres_url, 5)
    await driver.open()
    await driver.read("SELECT 1", {})
    reading = asyncio.create_task(driver.read("SELECT pg_sleep(2)", {}))
    await asyncio.sleep(0)
    await driver.close()
    with pytest.raises(StoreError):
        await reading
    assert caplog.messages == []
