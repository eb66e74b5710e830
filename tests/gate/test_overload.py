"""What one call costs, and what it can take from others, stays bounded however many there are."""

import asyncio
import itertools
import threading
from unittest.mock import AsyncMock

import pytest
from pydantic import BaseModel, Field

from callgate import Approval, Declined, Limits, Plan, Quota, Retry, Step, Unavailable, tool
from callgate.pipeline.runtime.clock import Tuning
from callgate.plans.stored import progress
from callgate.store.sql import Statement
from callgate.store.tables import executions, rests, shares
from tests.gate.shop import ADMIN, ALICE, BOSS, FIFTY, code
from tests.gate.test_limits import ONCE, READ, order
from tests.gate.test_shared_limits import Trips, quiet
from tests.support.gates import Dial
from tests.support.waiting import eventually

WRITE = {"effect": "write", "permission": None, "intent": "all"}
HASTY = {"timeout": 0.2, "retry": Retry(attempts=1, within=0), "breaker": None}


@pytest.fixture
def hang():
    """A function that blocks until the test ends, and counts those who have entered it."""
    go = threading.Event()

    def hang():
        hang.entered.append(1)
        go.wait()
        return True

    hang.entered, hang.end = [], go.set
    yield hang
    go.set()


async def test_a_hung_system_takes_only_its_own_threads(open_lite, hang):
    @tool(**READ, **HASTY, system="slow")
    def look(n: int):
        hang()

    @tool(**READ, system="slow")
    def checked(n: int): ...

    @tool(**WRITE, system="slow")
    def pay(): ...

    @tool(**READ, system="quick")
    def other(): ...

    checked.authorize(lambda: hang())
    other.authorize(lambda: True)
    task = (await open_lite(look, checked, pay, other, limits=Limits(threads_per_system=3, hook_timeout=0.3))).task
    calls = (task(f"t{n}", ALICE).call(name, {"n": n}) for name in ("look", "checked") for n in range(10))
    codes = sorted(map(code, await asyncio.gather(*calls)))
    assert (codes, len(hang.entered)) == (["INTERNAL_ERROR"] * 10 + ["RATE_LIMITED"] * 7 + ["TIMEOUT"] * 3, 6)
    assert [code(await task("u", ALICE).call(name)) for name in ("pay", "other")] == ["succeeded"] * 2
    hang.end()
    assert (await task("u", ALICE).call("look", {"n": 0})).ok


async def test_a_write_that_finds_no_thread_is_refused_and_never_claimed(open_lite, hang):
    @tool(**WRITE, **HASTY, resource="{n}")
    def pay(n: int):
        hang()

    gate = await open_lite(pay, limits=Limits(threads_per_system=1))
    told = [await gate.task("t", ALICE).call("pay", {"n": n}) for n in range(2)]
    assert [(result.status, code(result)) for result in told[1:]] == [("refused", "RATE_LIMITED")]
    assert (told[0].status, len(await gate.executions()), len(hang.entered)) == ("unknown", 1, 1)
    hang.end()


async def test_a_result_past_the_limit_fails_a_read_and_leaves_a_write_its_id(open_lite):
    class Node(BaseModel):
        parent: object = Field(None, exclude=True)

    @tool(**READ)
    def look(what: str):
        node = Node()
        node.parent = node
        return {"text": {"body": "文" * 400}, "endless": itertools.count(), "fits": ["x" * 900], "node": node}[what]

    @tool(**WRITE, business_id="id")
    def export():
        return {"id": "E1", "rows": ["x" * 100] * 100}

    task = (await open_lite(look, export, limits=Limits(result_bytes=1000))).task("t", ALICE)
    codes = [code(await task.call("look", {"what": what})) for what in ("text", "endless", "fits", "node")]
    assert codes == ["TOO_LARGE", "TOO_LARGE", "succeeded", "succeeded"]
    for told in (await task.call("export"), await task.call("export")):
        assert (told.status, told.business_id, told.data) == ("succeeded", "E1", None)
        assert "too large" in told.message


async def test_the_read_cache_is_bounded_in_bytes_and_lets_go_of_what_has_expired(open_lite):
    reads, dial = [], Dial()

    @tool(**READ, cache=60)
    async def document(n: int):
        reads.append(n)
        return "x" * 1000

    gate = await open_lite(document, tuning=Tuning(cache_bytes=5000), clock=dial.clock)
    for n in (*range(10), 9, 0):
        await gate.task("t", ALICE).call("document", {"n": n})
    assert (reads, 3000 < gate._engine.cache.size <= 5000) == ([*range(10), 0], True)
    dial.ahead = 61
    await gate.task("t", ALICE).call("document", {"n": 1})
    assert gate._engine.cache.size < 2000


async def test_reads_that_come_together_on_one_quota_cost_what_each_would_alone(open_lite):
    @tool(**READ, quota=Quota(calls=40, by="tenant"))
    async def look(): ...

    gate = await quiet(await open_lite(look))
    trips = Trips(gate)
    alone = await trips.of(gate.task("t", ALICE).call("look"))
    results = await asyncio.gather(*(gate.task(f"t{n}", ALICE).call("look") for n in range(39)))
    assert (all(result.ok for result in results), trips.count) == (True, 40 * alone)


async def test_a_quotas_sum_follows_expiry_retries_and_purges_without_being_counted(open_gate, books, monkeypatch):
    add_up = AsyncMock(wraps=shares._add_up)
    monkeypatch.setattr(shares, "_add_up", add_up)
    gate = await open_gate(books.tool(quota=Quota(total=10, of="amount")))
    numbers, store = itertools.count(), gate._engine.store

    async def refunds(*amounts):
        return [(await gate.task("t", ALICE).call("refund", order(next(numbers), one))).ok for one in amounts]

    books.faults = [Unavailable(), Unavailable(), None, Declined("NO", "No.")]
    assert await refunds(4, 5, 3, 4, 3, 1) == [True, False, True, False, True, False]
    await store.commit([Statement("UPDATE callgate_shares SET expires_at = 1 WHERE amount = '4'", {})])
    assert await refunds(5, 2) == [False, True]
    await gate.purge(older_than=0, by=ADMIN)
    assert (await refunds(3, 2, 1), add_up.await_count) == ([False, True, False], 0)
    # As format 1 left it.
    await store.commit([Statement("UPDATE callgate_revisions SET revision = 'r 0 0' WHERE revision LIKE '% %'", {})])
    assert (await refunds(1, 0), add_up.await_count) == ([False, True], 1)


async def test_plans_that_wait_for_people_arent_read_until_one_acts(open_gate, books, monkeypatch):
    gate = await open_gate(books.tool(approval=Approval("approve")), limits=Limits(lease=600))
    for n in range(3):
        plan = Plan("p", [Step("pay", "refund", order(n, n + 1))])
        assert (await gate.task(f"t{n}", ALICE).run(plan)).status == "waiting"
    read, restless = AsyncMock(wraps=progress.read), AsyncMock(wraps=rests.restless)
    monkeypatch.setattr(progress, "read", read)
    monkeypatch.setattr(rests, "restless", restless)

    async def costs_one_row():
        restless.reset_mock()
        await gate._opened.plans.resume(False)
        return not restless.await_count

    await eventually(costs_one_row)
    assert read.await_count == 0
    await gate.approve((await gate.approvals(task="t1"))[0].id, by=BOSS)

    async def has_gone_on():
        await gate._opened.plans.resume(False)
        return await gate.plans(state="succeeded")

    assert ([plan.task for plan in await eventually(has_gone_on)], books.amounts) == (["t1"], [2])


@pytest.mark.parametrize("table", ["executions", "approvals", "plans"])
@pytest.mark.parametrize(("where", "index"), [("", "user"), ("task = '' AND", "task")])
async def test_a_users_rows_are_found_by_an_index(open_lite, table, where, index):
    sql = f"SELECT * FROM callgate_{table} WHERE {where} tenant = 'a' AND user_id = 'b' ORDER BY id LIMIT 9"
    ((*_, how),) = await (await open_lite())._engine.store.read(f"EXPLAIN QUERY PLAN {sql}")
    assert f"SEARCH callgate_{table} USING INDEX callgate_{table}_{index} " in how


async def test_a_purge_goes_past_a_released_write_and_says_what_stops_it(open_gate, books):
    sets_state = books.tool(name="flag", idempotent=True, settle=0, retry=ONCE)
    gate = await open_gate(sets_state, books.tool(settle=600))
    books.faults = [TimeoutError()]
    await gate.task("a", ALICE).call("flag", order(7))

    async def is_purged():
        await gate.recover()
        assert (await gate.purge(older_than=0, by=ADMIN)).kept == ()
        return not await gate.audit(task="a") and not await gate.executions()

    await eventually(is_purged)
    books.faults = ["lose reply"]
    lost = await gate.task("b", ALICE).call("refund", FIFTY)
    assert (await gate.purge(older_than=3600, by=ADMIN)).kept == ()
    (kept,) = (await gate.purge(older_than=0, by=ADMIN)).kept
    assert (kept.why, kept.count, kept.oldest) == ("writes that aren't settled", 1, lost.execution_id)
    assert await gate.audit(task="b", kind="claimed")


async def test_a_waiter_does_not_sleep_through_a_change_that_was_made_while_it_read(open_lite):
    seen = []

    @tool(**WRITE)
    async def pay(order: int) -> None:
        """Pay for an order."""
        seen.extend(await executions.select(gate._engine.store, "TRUE"))

    gate = await open_lite(pay)
    paid, ledger = await gate.task("t", ALICE).call("pay", {"order": 1}), gate._engine.ledger
    latest = (await ledger.load(paid.execution_id)).write
    stale, current = (asyncio.create_task(ledger.await_change(write, 60)) for write in (*seen, latest))
    await asyncio.sleep(0)
    assert (stale.done(), current.done()) == (True, False)
    current.cancel()
