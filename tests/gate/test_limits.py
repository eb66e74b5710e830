import asyncio
import dataclasses
import time
from unittest.mock import AsyncMock

import pytest

from callgate import Breaker, Declined, Limits, Principal, Quota, Retry, Unavailable, tool
from callgate.pipeline.runtime.clock import Tuning
from callgate.store.tables import shares
from tests.gate.shop import ADMIN, ALICE, BOB, FIFTY, STRANGER, code, reply
from tests.support.waiting import eventually

READ = {"effect": "read", "permission": None}
ONCE = Retry(attempts=1)


def order(number, amount=1):
    return {"order_id": f"A{number}", "amount": amount}


async def test_retry_after_is_honoured_within_the_time_allowed(open_lite, books):
    books.faults = [Unavailable(retry_after=0.2), None, Unavailable(retry_after=3600)]
    task = (await open_lite(books.tool())).task("t", ALICE)
    assert (await task.call("refund", order(1))).ok
    assert books.requests[1].deadline - books.requests[0].deadline >= 0.19
    late = await task.call("refund", order(2))
    assert (late.status, late.error.retry_after, len(books.requests)) == ("failed", 3600, 3)


async def test_a_rate_limit_refuses_and_says_how_long(open_lite, books):
    task = (await open_lite(books.tool(rate="2/hour"))).task("t", ALICE)
    results = [await task.call("refund", order(n)) for n in (1, 1, 2, 3, 2)]
    assert list(map(code, results)) == ["succeeded"] * 3 + ["RATE_LIMITED", "succeeded"]
    assert 3000 < results[3].error.retry_after < 3601


async def test_concurrency_is_capped(open_lite):
    running, peaks = set(), []

    @tool(**READ, concurrency=3)
    def fetch(n: int):
        running.add(n)
        time.sleep(0.01)
        peaks.append(len(running))
        running.remove(n)

    task = (await open_lite(fetch)).task("t", ALICE)
    assert all(result.ok for result in await asyncio.gather(*(task.call("fetch", {"n": n}) for n in range(20))))
    assert max(peaks) <= 3


async def test_a_breaker_covers_its_system_and_lets_one_probe_through(open_lite, books):
    options = {"system": "pay", "retry": ONCE, "breaker": Breaker(failures=2, cooldown=1)}
    tools = books.tool(**options), books.tool(name="payout", **options), books.tool(name="other")
    task = (await open_lite(*tools)).task("t", ALICE)
    release = asyncio.Event()
    books.faults = [Declined("NO", "No.")] * 3 + [Unavailable()] * 2 + [None, release]
    assert [code(await task.call("refund", order(n))) for n in range(5)] == ["NO"] * 3 + ["UNAVAILABLE"] * 2
    refused = await task.call("payout", order(5))
    assert (code(refused), (await task.call("other", order(6))).ok) == ("CIRCUIT_OPEN", True)
    await asyncio.sleep(refused.error.retry_after)
    probe = asyncio.create_task(task.call("payout", order(7)))
    await eventually(lambda: not books.faults)
    assert code(await task.call("refund", order(8))) == "CIRCUIT_OPEN"
    release.set()
    assert (await probe).ok
    assert (await task.call("refund", order(8))).ok


async def test_a_cached_answer_is_per_principal_gated_and_cleared_by_a_write(open_lite, books):
    reads, allowed = [], [True]

    @tool(**READ, cache=600, system="pay")
    def balance():
        reads.append(1)
        return {"paid": len(books.rows)}

    balance.authorize(lambda: allowed[-1])
    gate = await open_lite(balance, books.tool(system="pay"))
    task = gate.task("t", ALICE)
    (await task.call("balance")).data["paid"] = "changed by the caller"
    assert ((await gate.task("u", ALICE).call("balance")).data, len(reads)) == ({"paid": 0}, 1)
    await gate.task("t", BOB).call("balance")
    await task.call("refund", FIFTY)
    assert ((await task.call("balance")).data, len(reads)) == ({"paid": 1}, 3)
    allowed.append(False)
    assert code(await task.call("balance")) == "PERMISSION_DENIED"


async def test_a_quota_is_exact_and_a_write_without_effect_gives_its_share_back(open_gate, books):
    gate = await open_gate(books.tool(quota=Quota(total=0.3, of="amount")))
    task = gate.task("t", ALICE)
    books.faults = [Declined("NO", "No.")]
    amounts = ["0.3", "-100", "0.1", "0.2", "0.000000000000000000000000000000001"]
    codes = [code(await task.call("refund", order(n, amount))) for n, amount in enumerate(amounts)]
    assert codes == ["NO", "succeeded", "succeeded", "succeeded", "QUOTA_EXCEEDED"]
    assert (await gate.task("t", BOB).call("refund", order(9, "0.3"))).ok


async def test_a_quota_is_looked_into_only_when_its_sum_leaves_no_room(open_gate, books, monkeypatch):
    counted = AsyncMock(wraps=shares.counted)
    monkeypatch.setattr(shares, "counted", counted)
    task = (await open_gate(books.tool(quota=Quota(calls=10)))).task("t", ALICE)
    books.faults = [Declined("NO", "No.")] * 2
    for number in range(10):
        await task.call("refund", order(number))
    assert counted.await_count == 0
    codes = [code(await task.call("refund", order(number))) for number in range(10, 13)]
    assert (codes, len(books.rows)) == (["succeeded", "succeeded", "QUOTA_EXCEEDED"], 10)


async def test_an_amount_with_many_digits_leaves_a_short_ceiling_above_it(open_lite, books):
    gate = await open_lite(books.tool(quota=Quota(total=2, of="amount")))
    amounts = ["1." + "0" * 300 + "1", "1", "0.9"]
    codes = [code(await gate.task("t", ALICE).call("refund", order(n, amount))) for n, amount in enumerate(amounts)]
    assert codes == ["succeeded", "QUOTA_EXCEEDED", "succeeded"]
    assert (await gate._engine.store.read("SELECT max(length(revision)) FROM callgate_revisions"))[0][0] < 100


async def test_a_quota_holds_under_races(open_gate, books):
    refund = books.tool(quota=Quota(calls=7, by="tenant"))
    gates = [await open_gate(refund), await open_gate(refund)]
    calls = (gates[n % 2].task(f"t{n}", [ALICE, BOB][n % 3 == 0]).call("refund", order(n)) for n in range(30))
    assert sorted(map(code, await asyncio.gather(*calls))) == ["QUOTA_EXCEEDED"] * 23 + ["succeeded"] * 7
    assert len(books.rows) == 7


async def test_a_quotas_window_slides_and_covers_reads(open_gate):
    @tool(**READ, quota=Quota(calls=1, per=1))
    def search(): ...

    task = (await open_gate(search)).task("t", ALICE)
    first, second = sorted(await asyncio.gather(task.call("search"), task.call("search")), key=code, reverse=True)
    assert (first.ok, code(second)) == (True, "QUOTA_EXCEEDED")
    await asyncio.sleep(second.error.retry_after)
    assert (await task.call("search")).ok


@pytest.mark.parametrize("call", [("nothing", {}), ("refund", {}), ("refund", FIFTY)])
async def test_a_loop_is_stopped_until_a_write_succeeds(open_lite, books, call):
    gate = await open_lite(books.tool())
    books.faults = [Declined("NO", "No.")] * 3 if call[1] else []
    turns = [await gate.task("t", ALICE).handle(reply(call)) for _ in range(5)]
    assert [(code(turn.results[0]) == "LOOP_DETECTED", turn.stop) for turn in turns[2:]] == [(False, False)] + [
        (True, True)
    ] * 2
    assert code(await gate.task("u", ALICE).call(*call)) != "LOOP_DETECTED"
    await gate.task("t", ALICE).call("refund", order(2))
    assert code(await gate.task("t", ALICE).call(*call)) != "LOOP_DETECTED"


async def test_budgets_count_every_proposal(open_lite, books):
    gate = await open_lite(books.tool(breaker=None), limits=Limits(calls_per_task=3, retries_per_task=1))
    task = gate.task("t", ALICE)
    await task.call("nothing")
    await task.call("refund", "{")
    books.faults = [Unavailable()] * 3
    assert (await task.handle(reply(("refund", FIFTY)))).stop
    assert code(await task.call("refund", order(2))) == code(await task.call("other")) == "BUDGET_EXCEEDED"
    assert len(books.requests) == 2


async def test_the_guards_memory_is_bounded(open_lite):
    gate = await open_lite(tuning=Tuning(tasks_remembered=5, errors_remembered=3))
    for number in range(60):
        await gate.task(f"t{number // 6}", ALICE).call(f"tool{number}")
    assert [len(memory.errors) for memory in gate._engine.guard._tasks.values()] == [3] * 5


@pytest.mark.parametrize(
    ("scope", "left"),
    [
        ({"tool": "refund"}, ["look"]),
        ({"system": "pay"}, []),
        ({"writes_only": True}, ["look"]),
        ({"tenant": "acme"}, []),
    ],
)
async def test_a_switch_reaches_every_gate(open_gate, books, scope, left):
    @tool(**READ, system="pay")
    def look(): ...

    here, there = [await open_gate(look, books.tool(system="pay")) for _ in range(2)]

    async def offers(names):
        return [offered["name"] for offered in await there.task("t", ALICE).tools("anthropic")] == names

    await here.disable(by=ADMIN, reason="incident", **scope)
    assert code(await here.task("t", ALICE).call("refund", FIFTY)) == "TOOL_DISABLED"
    await eventually(lambda: offers(left))
    assert code(await there.task("t", ALICE).call("refund", FIFTY)) == "TOOL_DISABLED"
    assert (books.rows, (await here.audit(kind="disabled"))[0].note) == ([], "incident")
    await here.enable(by=ADMIN, **scope)
    await eventually(lambda: offers(["look", "refund"]))


async def test_a_tenants_operator_reaches_only_that_tenant_and_cant_lift_an_admins_switch(open_gate, books):
    gate = await open_gate(books.tool())
    operator = Principal("olga", tenant="acme", permissions={"callgate:switch"})
    for who, scope in ((ALICE, {}), (operator, {"tenant": "other"})):
        with pytest.raises(PermissionError):
            await gate.disable(by=who, reason="no", **scope)
    with pytest.raises(LookupError):
        await gate.disable(by=operator, reason="misspelt", tool="refunt")
    await gate.disable(by=operator, reason="ours", tool="refund")
    assert code(await gate.task("t", ALICE).call("refund", FIFTY)) == "TOOL_DISABLED"
    assert (await gate.task("t", STRANGER).call("refund", FIFTY)).ok
    assert await gate.enable(by=dataclasses.replace(operator, tenant="other"), tool="refund") == []
    await gate.disable(by=ADMIN, reason="everyone's", tool="refund")
    await gate.enable(by=operator, tool="refund")
    with pytest.raises(PermissionError):
        await gate.enable(by=operator, tool="refund")
    assert code(await gate.task("t", ALICE).call("refund", FIFTY)) == "TOOL_DISABLED"
