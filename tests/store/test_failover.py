"""PostgreSQL turns read-only, fails over, or crashes with commits that didn't wait for its disk."""

import asyncio
import itertools
import os
import signal
import subprocess
from collections import Counter

import pytest

from callgate import Context, Gate, Limits, Principal, StoreError, internal, tool
from callgate.store.audit import chain, events
from callgate.store.opening import open_store
from tests.support.postgres import Postgres
from tests.support.waiting import eventually

ALICE = Principal("alice")


def payments():
    """A tool, and the numbers and keys that its downstream has seen."""
    seen = []

    @tool(effect="write", permission=None, intent="all", settle=0.2, timeout=1)
    async def pay(ctx: Context, n: int) -> dict:
        """Pay."""
        seen.append((n, ctx.idempotency_key))
        await asyncio.sleep(0.005)
        return {"n": n}

    @pay.lookup
    async def find(ctx: Context, n: int):
        return {"n": n} if (n, ctx.idempotency_key) in seen else None

    return pay, seen


async def test_writes_are_refused_while_postgres_is_read_only_and_then_resume(postgres, postgres_url):
    pay, seen = payments()
    name = postgres_url.rpartition("/")[2]
    async with Gate([pay], postgres_url) as gate:
        task, store = gate.task("t", ALICE), internal.store(gate)
        await store.check_writable()
        postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        postgres.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        refused, probed = await asyncio.gather(
            task.call("pay", {"n": 1}), store.check_writable(), return_exceptions=True
        )
        assert refused.error.code == "STORE_UNAVAILABLE"
        assert isinstance(probed, StoreError) and "read-only" in str(probed)

        postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = off")
        await eventually(lambda: succeeds(gate, 2))
        await store.check_writable()
    assert [n for n, _ in seen] == [2]


async def succeeds(gate, n):
    return (await gate.task(f"t{n}", ALICE).call("pay", {"n": n})).ok


@pytest.mark.slow
async def test_a_failover_to_a_synchronous_standby_under_load_loses_and_repeats_no_write():
    pay, seen = payments()
    with Postgres() as primary:
        standby = Postgres()
        copy = [primary.programs / "pg_basebackup", "-d", primary.url(), "-D", standby.data, "-R", "-N", "-c", "fast"]
        subprocess.run(copy, check=True, cwd=standby.folder, **standby.account)
        with standby:
            primary.execute("ALTER SYSTEM SET synchronous_standby_names = '*'")
            primary.execute("SELECT pg_reload_conf()")
            await eventually(lambda: primary.execute("SELECT sync_state FROM pg_stat_replication") == [("sync",)])
            # The standby comes first, and the URL doesn't say which is which.
            url = f"postgresql://postgres@127.0.0.1:{standby.port},127.0.0.1:{primary.port}/postgres"
            numbers, done, stop = itertools.count(), [], asyncio.Event()
            limits = Limits(lease=1, calls_per_task=10_000)

            async def keep_paying(gate):
                while not stop.is_set():
                    n = next(numbers)
                    await eventually(lambda n=n: succeeds(gate, n), within=60)
                    done.append(n)

            async with Gate([pay], url, limits=limits) as one, Gate([pay], url, limits=limits) as other:
                callers = asyncio.gather(*(keep_paying(gate) for gate in (one, other) * 4))
                await eventually(lambda: len(done) > 40)
                await asyncio.to_thread(primary.stop, immediate=True)
                await asyncio.to_thread(standby.execute, "SELECT pg_promote()")
                before = len(done)
                await eventually(lambda: len(done) > before + 40)
                stop.set()
                await callers

                for n in done:
                    assert (await other.task(f"t{n}", ALICE).call("pay", {"n": n})).replayed
                assert Counter(n for n, _ in seen) == Counter(done)
                assert (await one.verify_audit()).ok


async def test_the_chain_takes_in_no_event_that_a_crash_has_lost(postgres, postgres_url, monkeypatch):
    store = await open_store(postgres_url, None)
    [(writer,)] = postgres.execute("SELECT pid FROM pg_stat_activity WHERE backend_type = 'walwriter'")
    lost, commit = events.event(store, "call", "default", "alice"), store.commit

    async def crash_first(*given, **options):
        monkeypatch.undo()
        os.kill(writer, signal.SIGKILL)
        await asyncio.to_thread(postgres.restart, immediate=True)
        await commit(*given, **options)

    try:
        # This worker's own server now keeps whatever nobody waits for in its memory.
        os.kill(writer, signal.SIGSTOP)
        try:
            await store.commit([], [lost], durable=False)
            monkeypatch.setattr(store, "commit", crash_first)
            await chain.extend(store)
        except BaseException:
            postgres.restart(immediate=True)
            raise
        await store.commit([], [events.event(store, "call", "default", "alice")])
        check = await chain.verify(store, None)
        assert check.ok, check.problem
        assert check.events == 1 + await store.has_event(lost.id)
    finally:
        await store.close()


async def test_sqlite_waits_for_the_disk_unless_a_commit_holds_only_reads(sqlite_url):
    store = await open_store(sqlite_url, None)

    async def commit(*durable):
        await asyncio.gather(*(store.commit([], [events.event(store, "call", "t", "u")], durable=d) for d in durable))
        return store.driver._writer.pragma("synchronous")

    try:
        normal, full = 1, 2
        assert [await commit(False), await commit(True), await commit(False, False)] == [normal, full, normal]
        store.driver._slow = False  # so that the next three are one group
        assert await commit(False, True, False) == full
    finally:
        await store.close()
