"""PostgreSQL keeps the plan of a prepared statement, however its table grows."""

from callgate.store.drivers import lane
from callgate.store.opening import open_store


async def test_a_plan_made_for_an_empty_table_gives_way_to_the_index(postgres, postgres_url, monkeypatch):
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
        assert await scans_after(8)
        postgres.execute("INSERT INTO growing SELECT generate_series(1, 5000)", url=postgres_url)
        assert await scans_after(1)
        assert not await scans_after(20)
    finally:
        await store.close()
