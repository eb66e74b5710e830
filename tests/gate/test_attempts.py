"""An attempt is never given up while it may still send, and only proof says that it had no effect."""

import asyncio
import threading
import time

import httpx
import pytest

from callgate import Context, Declined, Gate, Keyed, Limits, Retry, ToolCall, http_errors, tool
from callgate.pipeline.runtime.clock import Clock, Jumps
from tests.gate.shop import ADMIN, ALICE, FIFTY, QUICK, code
from tests.support.databases import sql
from tests.support.waiting import eventually

WRITE = {"effect": "write", "permission": None, "intent": "all"}
HASTY = Retry(delay=0.001, within=0.3)


def answering(*statuses):
    left = list(statuses)
    return httpx.Client(transport=httpx.MockTransport(lambda request: httpx.Response(left.pop(0))), base_url="http://x")


async def test_a_body_that_waits_on_a_thread_is_not_cancelled_at_its_timeout(open_gate):
    paid, go_on = [], threading.Event()

    @tool(**WRITE, timeout=0.05, settle=0, retry=HASTY)
    async def pay(ctx: Context):
        await asyncio.to_thread(lambda: (go_on.wait(), paid.append(ctx.idempotency_key)))

    pay.lookup(lambda: paid or None)
    gate = await open_gate(pay)
    task = gate.task("t", ALICE)
    lost = await task.call("pay")
    assert (lost.status, await gate.recover()) == ("unknown", 0)
    go_on.set()
    assert ((await task.result(lost.execution_id, wait=10)).status, len(paid)) == ("succeeded", 1)
    assert not await gate.executions(attention=True)


async def test_a_body_that_returns_after_its_lookup_found_it_is_no_late_result(store):
    paid = []

    @tool(**WRITE, timeout=0.05, settle=0)
    async def pay():
        paid.append(1)
        await found.wait()

    found = asyncio.Event()
    pay.lookup(lambda: paid)
    async with Gate([pay], store) as gate:
        assert (await gate.task("t", ALICE).call("pay")).ok
        found.set()
        await asyncio.sleep(0.1)
        assert [event.kind for event in await gate.audit()] == ["claimed", "unknown", "succeeded", "call"]


async def test_an_abandoned_body_is_cancelled_raised_and_never_resent(open_gate, books):
    books.faults = [asyncio.Event()]
    refund = books.tool(lookup=True, idempotent=Keyed(), timeout=0.02, settle=0, retry=HASTY)
    gate = await open_gate(refund, limits=Limits(abandon_after=0.05))
    lost = await gate.task("t", ALICE).call("refund", FIFTY)
    [raised] = await eventually(lambda: gate.executions(attention=True))
    await gate.recover()
    assert (lost.status, (await gate.task("t", ALICE).call("refund", FIFTY)).status) == ("unknown", "unknown")
    assert ("given up" in raised.attention, len(books.requests)) == (True, 1)
    await gate.resolve(raised.id, by=ADMIN, happened=False, note="not on the statement")
    assert ((await gate.task("t", ALICE).call("refund", FIFTY)).ok, books.amounts) == (True, [50])


async def test_closing_abandons_a_body_at_its_timeout(sqlite_url, books):
    books.faults = [asyncio.Event()]
    async with Gate([books.tool(timeout=0.05)], sqlite_url) as gate:
        await gate.task("t", ALICE).call("refund", FIFTY)
    async with Gate([], sqlite_url) as gate:
        assert [write.state for write in await gate.executions(attention=True)] == ["UNKNOWN"]


async def test_a_lease_that_is_being_renewed_outlives_a_step_of_the_clock(open_gate, store, books):
    books.faults = [go_on := asyncio.Event()]
    limits = Limits(lease=2)
    running, other = [await open_gate(books.tool(lookup=True, settle=0), limits=limits) for _ in range(2)]
    first = asyncio.create_task(running.task("t", ALICE).call("refund", FIFTY))
    await books.entered.wait()
    # As the row looks once the database's clock has gone forward by an hour.
    sql(store, "UPDATE callgate_executions SET lease_until = lease_until - 3600, deadline = deadline - 3600")
    second = asyncio.create_task(other.task("t", ALICE).call("refund", FIFTY))
    await other.recover()
    go_on.set()
    assert ((await first).ok, (await second).ok, len(books.requests)) == (True, True, 1)


async def test_a_jump_of_the_databases_clock_is_told_from_a_slow_read():
    steady, ahead = [100.0], [5000.0]
    jumps = Jumps(Clock(steady=lambda: steady[0]))

    async def slow_read():
        now = steady[0] + ahead[0]
        steady[0] += 3
        return now

    await jumps.compare(slow_read)
    assert jumps.steady_for(steady[0] + ahead[0]) == float("inf")
    ahead[0] += 60
    assert jumps.steady_for(steady[0] + ahead[0]) == 0
    steady[0] += 10
    assert jumps.steady_for(steady[0] + ahead[0]) == 10


async def test_a_body_that_was_never_entered_had_no_effect(open_lite, monkeypatch):
    ran = []
    gate = await open_lite(tool(name="pay", retry=Retry(attempts=1), **WRITE)(lambda: ran.append(1)))

    def no_thread(self):
        raise RuntimeError("can't start new thread")

    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "start", no_thread)
        result = await gate.task("t", ALICE).call("pay")
    assert (result.status in ("failed", "refused"), ran) == (True, [])


@pytest.mark.parametrize(
    ("status", "told"), [(200, "succeeded"), (422, "HTTP_422"), (429, "RATE_LIMITED"), (502, "OUTCOME_UNKNOWN")]
)
async def test_a_returned_response_has_its_status_judged(open_lite, status, told):
    client = answering(status)
    gate = await open_lite(tool(name="post", retry=Retry(attempts=1), **WRITE)(lambda: client.post("/")))
    result = await gate.task("t", ALICE).call("post")
    assert code(result) == told
    assert status != 502 or "HTTP 502" in result.error.message


@pytest.mark.parametrize(("status", "told", "requests"), [(409, "HTTP_409", 1), (503, "succeeded", 2)])
async def test_a_refusal_that_the_lookup_bears_out_is_final(open_lite, status, told, requests):
    client, sent = answering(status, 200), []

    @tool(**WRITE, settle=0, retry=QUICK)
    def post():
        sent.append(1)
        with http_errors():
            client.post("/").raise_for_status()

    post.lookup(lambda: None)
    assert (code(await (await open_lite(post)).task("t", ALICE).call("post")), len(sent)) == (told, requests)


async def test_in_verify_only_declined_is_a_verdict_and_the_business_id_is_kept(open_gate, books):
    refund, bounced = books.tool(), False

    @refund.verify
    def arrived():
        if bounced:
            raise Declined("BOUNCED", "It bounced.")
        with http_errors():
            answering(401).get("/").raise_for_status()

    gate = await open_gate(refund, limits=Limits(lease=600))
    results = [await gate.task("t", ALICE).call("refund", FIFTY)]
    bounced = True
    results.append(await gate.task("t", ALICE).result(results[0].execution_id, wait=10))
    assert [(code(result), result.business_id) for result in results] == [("pending", "R1"), ("BOUNCED", "R1")]
    assert ([write.state for write in await gate.executions(business_id="R1")], books.amounts) == (
        ["FAILED_FINAL"],
        [50],
    )


async def test_a_result_that_verify_cant_be_given_is_raised(open_lite):
    pay = tool(name="pay", **WRITE)(lambda: object())
    pay.verify(lambda result: result.done)
    gate = await open_lite(pay)
    assert (await gate.task("t", ALICE).call("pay")).status == "pending"
    assert "couldn't be stored" in (await gate.executions(attention=True))[0].attention


async def test_a_lookup_gets_what_was_noted_before_and_when_it_was_sent(open_gate):
    logs, asked = [30], []

    @tool(**WRITE, settle=0, retry=Retry(attempts=1, within=0))
    async def log_time(ctx: Context, minutes: int):
        asked.append(ctx.first_sent_at)
        logs.append(minutes)
        raise TimeoutError

    log_time.before(lambda: len(logs))

    @log_time.lookup
    def find(ctx, before):
        asked.append(ctx.first_sent_at)
        return {"new": logs[before:]} if reachable else 1 / 0

    reachable, began = False, time.time()
    lost = await (await open_gate(log_time)).task("t", ALICE).call("log_time", {"minutes": 45})
    reachable = True
    assert (await (await open_gate(log_time)).task("t", ALICE).result(lost.execution_id, wait=5)).data == {"new": [45]}
    assert len(set(asked)) == 1 and began <= asked[0] <= time.time()


async def test_a_lookup_that_finds_an_earlier_writes_id_has_not_found_this_one(open_gate, books):
    refund = books.tool(settle=0, retry=HASTY)
    refund.lookup(lambda: books.rows[0])
    task = (await open_gate(refund)).task("t", ALICE)
    await task.allow_repeat((await task.call("refund", FIFTY)).execution_id)
    books.faults = [TimeoutError()]
    assert ((await task.call("refund", FIFTY)).status, books.amounts) == ("unknown", [50])


async def test_a_miss_that_proves_nothing_waits_for_a_person(open_lite, books):
    books.faults = [TimeoutError()]
    gate = await open_lite(books.tool(lookup=True, settle="never"))
    lost = await gate.task("t", ALICE).call("refund", FIFTY)
    assert (lost.status, await gate.recover(), len(books.requests)) == ("unknown", 0, 1)
    await gate.resolve(lost.execution_id, by=ADMIN, happened=False, note="not on the statement")
    assert (await gate.task("t", ALICE).call("refund", FIFTY)).ok


async def test_a_compensate_hook_that_failed_is_raised_and_asked_again(open_gate, books):
    refund, mended = books.tool(), False
    refund.compensate(lambda: ToolCall("undo") if mended else 1 / 0)
    gate = await open_gate(refund, tool(name="undo", **WRITE)(lambda: books.rows.clear()))
    task = gate.task("t", ALICE)
    done = await task.call("refund", FIFTY)
    assert (done.ok, len(await gate.executions(attention=True))) == (True, 1)
    assert code(await task.compensate(done.execution_id)) == "INTERNAL_ERROR"
    mended = True
    assert ((await task.compensate(done.execution_id)).ok, books.rows) == (True, [])
    assert not await gate.executions(attention=True)


async def test_a_state_that_was_sent_twice_cant_overwrite_the_next(open_gate):
    states, landings = [], []

    @tool(**WRITE, idempotent=True, settle=0.5, retry=QUICK)
    async def switch(ctx: Context, to: str):
        if (to, ctx.attempt) == ("on", 1):
            landings.append(asyncio.get_running_loop().call_later(0.3, states.append, to))
            raise TimeoutError
        states.append(to)

    task = (await open_gate(switch)).task("t", ALICE)
    assert [(await task.call("switch", {"to": to})).ok for to in ("on", "off")] == [True, True]
    assert states == ["on", "on", "off"]


async def test_a_purge_doesnt_forget_a_request_that_could_still_land(open_gate):
    @tool(**WRITE, resource="lamp", idempotent=True, settle=600, retry=QUICK)
    async def switch(ctx: Context, to: str):
        if (to, ctx.attempt) == ("on", 1):
            raise TimeoutError

    gate = await open_gate(switch)
    assert (await gate.task("t", ALICE).call("switch", {"to": "on"})).ok
    await gate.purge(older_than=0, by=ADMIN)
    assert code(await gate.task("another", ALICE).call("switch", {"to": "off"})) == "RESOURCE_BUSY"
