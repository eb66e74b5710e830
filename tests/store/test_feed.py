"""`gate.events` gives every event once, whoever stored it and whenever."""

import asyncio

import pytest

from callgate import BlockingGate, Gate, StoreError
from callgate.store.audit import events
from tests.gate.shop import ADMIN, ALICE, FIFTY
from tests.support.databases import sql


def made(gate, kind):
    return events.event(gate._engine.store, kind, "acme", "alice")


async def put(gate, *kinds):
    await gate._engine.store.commit([], [made(gate, kind) for kind in kinds])


def kinds(page):
    return [event.kind for event in page]


async def test_an_event_that_is_stored_late_is_not_skipped(open_gate):
    reader, writer = await open_gate(), await open_gate()
    empty = await reader.events()
    slow = made(writer, "slow")
    await put(writer, "one", "two", "three")
    first = await reader.events(empty.next, limit=2)
    await writer._engine.store.commit([], [slow])
    second = await writer.events(first.next)
    last = await reader.events(second.next)
    assert list(map(kinds, (empty, first, second, last))) == [[], ["one", "two"], ["three", "slow"], []]
    assert last.next == second.next
    assert await reader.events() == first + second


async def test_a_reader_keeps_up_with_gates_that_write_at_once(open_gate, books):
    gates = [await open_gate(books.tool(resource=None)) for _ in range(2)]
    calls = asyncio.gather(*(gates[n % 2].task(f"t{n}", ALICE).call("refund", FIFTY) for n in range(20)))
    seen, cursor = [], None
    while len(seen) < 40:
        page = await gates[0].events(cursor, wait=30, limit=7)
        assert page
        seen, cursor = seen + page, page.next
    await calls
    assert sorted(event.id for event in seen) == [event.id for event in await gates[1].audit()]


async def test_a_cursor_outlives_a_purge(open_gate, caplog):
    gate = await open_gate()
    await put(gate, "read")
    behind = await gate.events()
    await put(gate, "unread")
    level = await gate.events(behind.next)
    await gate.purge(older_than=0, by=ADMIN)
    assert kinds(await gate.events(level.next)) == kinds(await gate.events()) == ["purged"]
    assert "purged before" not in caplog.text
    assert kinds(await gate.events(behind.next)) == ["purged"]
    assert "purged before" in caplog.text


async def test_what_is_not_this_stores_cursor_is_refused(open_lite, tmp_path):
    gate = await open_lite()
    await put(gate, "one")
    page = await gate.events()
    async with Gate([], f"sqlite:///{tmp_path}/other.db") as other:
        strangers = (await other.events()).next
    for cursor in ("", page[0].id, 0, page, "2" + page.next[1:], "9" * 5000 + "..", strangers):
        with pytest.raises(ValueError, match="not a cursor"):
            await gate.events(cursor)
    for wait in (-1, float("nan"), "5"):
        with pytest.raises(ValueError, match="wait"):
            await gate.events(wait=wait)


async def test_a_cursor_from_after_a_backup_is_refused_by_the_restored_store(open_lite, sqlite_url, tmp_path):
    gate = await open_lite()
    sql(sqlite_url, f"VACUUM INTO '{tmp_path}/backup.db'")
    await put(gate, "lost")
    cursor = (await gate.events()).next
    async with Gate([], f"sqlite:///{tmp_path}/backup.db") as restored:
        await put(restored, "new")
        assert kinds(await restored.events()) == ["new"]
        with pytest.raises(ValueError, match="put back"):
            await restored.events(cursor)


async def test_a_chain_that_cant_grow_is_not_taken_for_a_quiet_one(open_lite, sqlite_url):
    gate = await open_lite()
    sql(sqlite_url, "DELETE FROM callgate_meta WHERE name = 'head'")
    with pytest.raises(StoreError, match="damaged"):
        await gate.events()


def test_a_blocking_gate_has_the_feed(sqlite_url):
    with BlockingGate([], sqlite_url) as gate:
        gate.disable(by=ADMIN, reason="An incident.")
        assert kinds(gate.events()) == ["disabled"]
