"""A call's statements go by indexes, however the tables grow."""

import re

import pytest

from callgate.store.drivers import lane
from callgate.store.opening import open_store
from callgate.store.tables import views


async def test_a_plan_made_for_an_empty_table_gives_way_to_the_index(postgres, postgres_url, monkeypatch):
    """PostgreSQL keeps the plan of a prepared statement."""
    monkeypatch.setattr(lane, "_PLAN_LIFE", 20)
    store = await open_store(postgres_url, None)

    async def scans_after(reads):
        for _ in range(reads):
            await store.read("SELECT id FROM growing WHERE id = :id", id="a")
        [(name,)] = await store.read("SELECT name FROM pg_prepared_statements WHERE statement LIKE 'SELECT id FROM g%'")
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
