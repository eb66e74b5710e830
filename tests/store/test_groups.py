"""On PostgreSQL, callers who come together share a statement. Each must fare as it would have alone."""

import asyncio
import itertools
import json
import re
import secrets

import psycopg
import pytest

from callgate import Gate, Principal, StoreError, internal, tool
from callgate.store.audit import events
from callgate.store.drivers import lane, lanes
from callgate.store.opening import open_store
from callgate.store.sql import Conflict, Statement, insert, update
from callgate.store.tables import revisions

ALICE = Principal("alice", "acme")


@pytest.fixture
async def store(postgres, postgres_url):
    opened = await open_store(postgres_url, None)
    columns = "id TEXT PRIMARY KEY, kind TEXT, note TEXT, number BIGINT, amount DOUBLE PRECISION, body BYTEA"
    postgres.execute(f"CREATE TABLE things ({columns})", url=postgres_url)
    yield opened
    await opened.close()


@pytest.fixture
def groups(monkeypatch):
    """Each statement that has been sent for a group, with its members' values and the future of its rows."""
    sent, ask = [], lanes.Lanes.ask

    def watched(self, text, values):
        answer = ask(self, text, values)
        if text.startswith(b"WITH members"):
            sent.append((text, json.loads(values[0]), answer))
        return answer

    monkeypatch.setattr(lanes.Lanes, "ask", watched)
    return sent


async def together(store, calls):
    """Behind another statement, since one that finds the server idle goes alone."""
    _, *ends = await asyncio.gather(store.read("SELECT 1"), *calls, return_exceptions=True)
    return ends


def with_event(store, name, *statements):
    return store.commit(statements, [events.event(store, "call", "acme", name)])


async def users_with_events(store):
    return sorted(user for (user,) in await store.read(f"SELECT user_id FROM {events.INBOX}"))


async def make(store, *names):
    for name in names:
        await store.commit([insert("things", {"id": name, "kind": name[0], "number": 0})])


def lock(name):
    return revisions.advance(name.encode().hex(), None, secrets.token_hex())


def advance(where):
    return update("things", {"number": 1}, where | {"number": 0})


async def test_values_arrive_as_they_were_and_in_one_transaction(store):
    rows = [
        ("a", "订单 'A' \"1\" \\ \n {group} :id $1", 2**63 - 1, 0.1, b"\x00\xff"),
        ("b", "null", -(2**63), 1e-300, b""),
        ("c", "", 0, 1798761600.123456, b"\\x41"),
        ("d", "[1] 🙂", 7, -1e22, b"plain"),
    ]
    names = ("id", "note", "number", "amount", "body")
    commits = [store.commit([insert("things", dict(zip(names, row, strict=True)) | {"kind": None})]) for row in rows]
    assert await together(store, commits) == [None] * 4
    assert await store.read(f"SELECT {', '.join(names)} FROM things WHERE kind IS NULL ORDER BY id") == rows
    assert await store.read("SELECT count(DISTINCT CAST(xmin AS TEXT)) FROM things") == [(1,)]


async def test_each_query_gets_its_own_row(store, groups):
    await make(store, "a1", "a2", "b1")
    sql = "SELECT CAST(:kind AS TEXT), (SELECT count(*) FROM things WHERE kind = :kind)"
    kinds = list("bacab" * 4)
    found = await together(store, [store.read_row(sql, {"kind": kind}) for kind in kinds])
    assert found == [(kind, {"a": 2, "b": 1, "c": 0}[kind]) for kind in kinds]
    assert sum(len(members) for _, members, _ in groups) == len(kinds)


@pytest.mark.parametrize("earlier_parts", [0, 1])
async def test_a_member_that_loses_its_race_loses_alone(store, groups, earlier_parts):
    await make(store, "a", "c")
    parts = {name: [*[lock(name)] * earlier_parts, advance({"id": name})] for name in "abc"}
    ends = await together(store, [with_event(store, name, *parts[name]) for name in parts])
    assert [type(end) for end in ends] == [type(None), Conflict, type(None)]
    assert await users_with_events(store) == ["a", "c"]
    assert await store.read("SELECT count(*) FROM callgate_revisions") == [(2 * earlier_parts,)]
    assert len(groups) == 1


@pytest.mark.parametrize("part", [lambda: advance({"id": "a"}), lambda: lock("a")], ids=["update", "insert"])
async def test_of_members_that_want_one_row_one_gets_it_and_the_server_logs_no_error(store, groups, part):
    await make(store, "a")
    ends = await together(store, [with_event(store, name, part()) for name in "xyz"])
    winners = [name for name, end in zip("xyz", ends, strict=True) if not isinstance(end, Conflict)]
    assert len(winners) == 1
    assert await users_with_events(store) == winners
    [(_, _, answer)] = groups
    assert sorted(answer.result()) == [(0,), (0,), (1,)]


@pytest.mark.parametrize("required", [True, False])
async def test_members_that_change_one_row_without_a_race_all_go_through(store, required):
    await make(store, "a")
    add = "UPDATE things SET number = number + :more {group} WHERE id {equals[id]} AND {won}"
    changes = [with_event(store, name, Statement(add, (1, "a"), required)) for name in "xyz"]
    assert await together(store, changes) == [None] * 3
    assert await users_with_events(store) == ["x", "y", "z"]
    assert await store.read("SELECT number FROM things") == [(3,)]


async def test_members_are_sent_alone_if_their_group_is_cancelled_early(store, monkeypatch):
    ask = lanes.Lanes.ask

    def cancelling(self, text, values):
        if text.startswith(b"WITH members"):
            return ask(self, b"SELECT pg_cancel_backend(pg_backend_pid()), pg_sleep(1)", [])
        return ask(self, text, values)

    monkeypatch.setattr(lanes.Lanes, "ask", cancelling)
    assert await together(store, [with_event(store, name) for name in "abc"]) == [None] * 3
    assert await users_with_events(store) == ["a", "b", "c"]


@pytest.mark.parametrize("text", ["a\x00b", "half \ud83d"], ids=["nul", "surrogate"])
async def test_a_value_that_cannot_be_stored_fails_only_its_member(store, text):
    notes = {"a": "fine", "b": text, "c": "fine"}
    ends = await together(store, [store.commit([insert("things", {"id": n, "note": notes[n]})]) for n in notes])
    assert [type(end) for end in ends] == [type(None), StoreError, type(None)]
    assert await store.read("SELECT id FROM things ORDER BY id") == [("a",), ("c",)]


async def test_a_locked_row_holds_up_only_its_member(store, groups, postgres_url):
    await make(store, *"abc")
    with psycopg.connect(postgres_url) as other:
        other.execute("SELECT 1 FROM things WHERE id = 'b' FOR UPDATE")
        first = asyncio.create_task(store.read("SELECT 1"))
        a, b, c = (asyncio.create_task(store.commit([advance({"id": name})])) for name in "abc")
        await asyncio.gather(first, a, c)
        assert not b.done()
    await b
    assert await store.read("SELECT sum(number) FROM things") == [(3,)]
    assert len(groups) == 1


async def test_a_group_locks_its_rows_in_the_order_of_their_keys(store):
    await make(store, *"abc")
    await together(store, [store.commit([advance({"id": name})]) for name in "cab"])
    await together(store, [store.commit([lock(name)]) for name in "cab"])
    assert await store.read("SELECT id FROM things ORDER BY ctid") == [("a",), ("b",), ("c",)]
    assert await store.read("SELECT id FROM callgate_revisions ORDER BY ctid") == [(b"a",), (b"b",), (b"c",)]


@pytest.mark.parametrize("turns", [1, 2], ids=["before it is sent", "after it is sent"])
async def test_a_member_that_is_cancelled_leaves_the_rest_their_answers(store, turns):
    first = asyncio.create_task(store.read("SELECT 1"))
    a, b, c = (asyncio.create_task(store.commit([insert("things", {"id": name})])) for name in "abc")
    for _ in range(turns):
        await asyncio.sleep(0)
    a.cancel()
    await asyncio.gather(first, b, c)
    assert await store.read("SELECT id FROM things WHERE id <> 'a' ORDER BY id") == [("b",), ("c",)]


async def test_a_group_whose_answer_is_lost_is_committed_once(store, monkeypatch):
    await make(store, *"abc")
    ask, lost = lanes.Lanes.ask, []

    async def lose_answer(answer):
        lost.append(await answer)
        raise lane.Lost("the connection was lost")

    def lossy(self, text, values):
        answer = ask(self, text, values)
        return asyncio.ensure_future(lose_answer(answer)) if text.startswith(b"WITH members") else answer

    monkeypatch.setattr(lanes.Lanes, "ask", lossy)
    assert await together(store, [with_event(store, name, advance({"id": name})) for name in "abc"]) == [None] * 3
    assert lost == [[(1,)] * 3]
    assert await users_with_events(store) == ["a", "b", "c"]


def shop(paid):
    async def pay(order: int) -> dict:
        """Pay for an order."""
        paid.append(order)
        return {"id": f"付款{order}"}

    options = {"effect": "write", "permission": None, "intent": "all", "business_id": "id"}
    ruled = tool(name="ruled", resource="order:{order}", **options)(pay)

    @ruled.rule
    async def allowed() -> None:
        pass

    return [ruled, tool(name="bare", **options)(pay)]


def crowd(gate, name, orders):
    return asyncio.gather(*(gate.task(f"t{order}", ALICE).call(name, {"order": order}) for order in orders))


@pytest.mark.parametrize("name", ["ruled", "bare"])
async def test_a_crowd_shares_commits_and_each_write_runs_once(postgres, postgres_url, name):
    paid, orders = [], [*range(40), *range(0, 40, 5)]
    async with Gate(shop(paid), postgres_url) as gate:
        results = await crowd(gate, name, orders)
        assert [result.business_id for result in results] == [f"付款{order}" for order in orders]
        assert sorted(paid) == list(range(40))
        assert all(result.replayed for result in await crowd(gate, name, orders))
        assert (await gate.verify_audit()).ok
    for table in ("callgate_revisions", "callgate_executions"):
        [(commits,)] = postgres.execute(f"SELECT count(DISTINCT CAST(xmin AS TEXT)) FROM {table}", url=postgres_url)
        assert commits < 35, table


def kept_plan(url, text):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("SET enable_seqscan = off; SET plan_cache_mode = force_generic_plan")
        connection.execute(b"PREPARE statement AS " + text)
        return "\n".join(line for (line,) in connection.execute("EXPLAIN EXECUTE statement('[]')"))


async def test_a_group_reads_no_index_through_at_any_size(postgres, postgres_url, groups):
    async with Gate(shop([]), postgres_url) as gate:
        for name in ("ruled", "bare"):
            await crowd(gate, name, range(20))
    texts = {text for text, _, _ in groups}
    assert len(texts) >= 4

    url = postgres.new_database()
    async with Gate(shop([]), url) as gate:
        for start, end in itertools.pairwise((0, 0, 1, 5, 60, 400)):
            await crowd(gate, "ruled", range(start, end))
            await internal.chain_audit(gate)
            for upkeep in ("SELECT 1", "VACUUM ANALYZE"):
                postgres.execute(upkeep, url=url)
                for text in texts:
                    plan = kept_plan(url, text)
                    assert re.findall(r"Index (?:Only )?Scan.*callgate_.*\n(?! *Index Cond)", plan) == [], end
                    assert "Seq Scan" not in plan, (end, plan)
    postgres.drop_database(url)
