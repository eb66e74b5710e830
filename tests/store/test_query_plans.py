"""A call's statements go by indexes, however the tables grow."""

import asyncio
import itertools
import re

import psycopg
import pytest

from callgate import Gate, Principal, tool
from callgate.store.drivers import lane, postgres_sql
from callgate.store.opening import open_store
from callgate.store.tables import views


async def read_often(store, reads):
    for _ in range(reads):
        await store.read("SELECT id FROM growing WHERE id = :id", id="a")


async def prepared(store):
    """The statement's name, and how often it has been planned for one run alone."""
    sql = "SELECT name, custom_plans FROM pg_prepared_statements WHERE statement LIKE 'SELECT id FROM g%'"
    [found] = await store.read(sql)
    return found


async def test_a_plan_made_for_an_empty_table_gives_way_to_the_index(postgres, postgres_url, monkeypatch):
    """PostgreSQL keeps the plan of a prepared statement."""
    monkeypatch.setattr(lane, "_PLAN_LIFE", 20)
    store = await open_store(postgres_url, None)

    async def scans_after(reads):
        await read_often(store, reads)
        name, _ = await prepared(store)
        return "Seq Scan" in str(await store.read(f"EXPLAIN EXECUTE {name}('a')"))

    try:
        postgres.execute("CREATE TABLE growing (id TEXT PRIMARY KEY) WITH (autovacuum_enabled = off)", url=postgres_url)
        postgres.execute("INSERT INTO growing VALUES ('a'); ANALYZE growing", url=postgres_url)
        assert not await scans_after(8)
        # With a full scan allowed, as a stand-in for any plan that suits only a small table.
        await store.read("SELECT set_config('enable_seqscan', 'on', false)")
        assert await scans_after(20)
        postgres.execute("INSERT INTO growing SELECT generate_series(1, 5000)", url=postgres_url)
        assert not await scans_after(20)
    finally:
        await store.close()


async def test_a_statement_that_is_planned_for_every_run_gets_a_kept_plan_again(postgres, postgres_url, monkeypatch):
    monkeypatch.setattr(lane, "_PLAN_LIFE", 50)
    store = await open_store(postgres_url, None)
    try:
        # While nearly all rows have one other value, a plan for any value looks far costlier than one for this.
        postgres.execute(
            "CREATE TABLE growing (id TEXT) WITH (autovacuum_enabled = off); CREATE INDEX ON growing (id); "
            "INSERT INTO growing SELECT 'b' FROM generate_series(1, 20000); ANALYZE growing",
            url=postgres_url,
        )
        await read_often(store, 30)
        assert (await prepared(store))[1] == 30
        postgres.execute(
            "TRUNCATE growing; INSERT INTO growing SELECT generate_series(1, 5000); ANALYZE growing", url=postgres_url
        )
        await read_often(store, 60)
        assert (await prepared(store))[1] == 5
    finally:
        await store.close()


def kept_plan(url, sql):
    text, (names,) = postgres_sql.query(sql)
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("SET enable_seqscan = off; SET plan_cache_mode = force_generic_plan")
        connection.execute(b"PREPARE view AS " + text)
        values = ", ".join(["'00'"] * len(names))
        return "\n".join(line for (line,) in connection.execute(f"EXPLAIN EXECUTE view({values})"))


async def test_postgresql_finds_a_view_by_each_ways_own_index_at_any_size(postgres, postgres_url):
    @tool(effect="write", permission=None, intent="all")
    async def pay(order: int) -> None:
        """Pay for an order."""

    queries = views._queries((), True)
    async with Gate([pay], postgres_url) as gate:
        for start, end in itertools.pairwise((0, 0, 5, 60, 400)):
            tasks = {number: gate.task(f"t{number}", Principal("alice")) for number in range(start, end)}
            await asyncio.gather(*(task.call("pay", {"order": number}) for number, task in tasks.items()))
            for sql in (queries.probe, queries.whole):
                # These hold a task's and a user's whole history.
                assert re.findall(r"callgate_executions_(?:task|user)\b", kept_plan(postgres_url, sql)) == [], end

    postgres.execute("VACUUM ANALYZE", url=postgres_url)
    for sql in (queries.probe, queries.whole):
        plan = kept_plan(postgres_url, sql)
        assert re.findall(r"callgate_executions_(?:task|user)\b", plan) == []
        # With no condition, an index is read from end to end.
        assert re.findall(r"Index (?:Only )?Scan.*callgate_executions_.*\n(?! *Index Cond)", plan) == []


@pytest.mark.parametrize("query", ["probe", "whole"])
async def test_a_write_finds_its_view_without_reading_a_table_through(sqlite_url, query):
    sql = getattr(views._queries(views._OPTIONAL, True), query)
    store = await open_store(sqlite_url, None)
    try:
        plan = await store.read(f"EXPLAIN QUERY PLAN {sql}", **dict.fromkeys(re.findall(r"[:\[](\w+)", sql), "00"))
    finally:
        await store.close()
    assert len(plan) > len(views._WAYS)
    assert [step for *_, step in plan if step.startswith("SCAN") and "callgate" in step] == []
    assert [step for *_, step in plan if re.search(r"callgate_executions_(task|user)\b", step)] == []
    assert any("callgate_executions_likeness (likeness=? AND <expr>=?" in step for *_, step in plan)
