import asyncio
import json
import time

import pytest

from callgate import Approval, Declined, Gate, Plan, Principal, Retry, Step, ToolCall, Unavailable, tool
from callgate.registry.stats import collect, history
from callgate.store.audit import chain, events, tallies
from callgate.store.ids import first_id
from tests.support.waiting import eventually

ALICE = Principal("alice", tenant="acme", permissions={"pay"})
BOSS = Principal("boss", tenant="acme", permissions={"approve", "callgate:admin"})
QUICK = Retry(attempts=3, delay=0.001)


def tools():
    tries = []

    @tool(effect="read", permission=None, system="orders", sla=0.5, retry=QUICK, breaker=None, cache=60)
    async def look(mode: str = "") -> str:
        """Look."""
        if mode == "down":
            raise Unavailable
        if mode.startswith("no"):
            raise Declined(mode.upper(), "No.")
        return mode

    @tool(
        effect="write",
        permission="pay",
        intent="all",
        system="bank",
        retry=QUICK,
        breaker=None,
        timeout=1,
        approval=Approval("approve", when=lambda amount: amount > 100, run="on_commit"),
    )
    async def pay(amount: int) -> int:
        """Pay."""
        tries.append(amount)
        if amount == 2 and tries.count(2) == 1:
            raise Unavailable
        if amount == 3:
            await asyncio.sleep(60)
        return amount

    @tool(effect="write", permission="pay", intent="all", system="bank")
    async def unpay(amount: int) -> int:
        """Take a payment back."""
        return amount

    pay.compensate(lambda amount: ToolCall("unpay", {"amount": amount}))
    return [look, pay, unpay]


async def figures(gate, **filters):
    await gate._engine.keeper.flush()
    return await collect(gate._engine.store, gate._settings.catalogue, **filters)


async def tally(store):
    await chain.extend(store)
    await tallies.advance(store)


def counts(stats):
    return [item.to_dict() | {"oldest_unknown": None} for item in (stats.total, stats.other, *stats.tools)]


async def backdate(gate, calls):
    """Stores an answered call for each time and duration."""
    store = gate._engine.store
    facts = {"tool": "look", "version": 1, "status": "succeeded", "answered": True}
    rows = []
    for number, (at, duration) in enumerate(calls):
        row = events.event(store, "call", "acme", "alice", task=f"t{number}", duration=duration, **facts)
        rows.append(row._replace(id=first_id("ev", at) + row.id[-12:], at=round(at * 1e6)))
    await store.commit([events.insert_events(rows)])


async def test_every_figure_counts_what_happened_before_and_after_tallying(store):
    async with Gate(tools(), store) as gate:
        task = gate.task("one", ALICE, agent="客服")
        for mode in ("a", "a", "down", "no_x", "no_y", 7.5):
            await task.call("look", {"mode": mode})
        await task.call("made_up", {})
        paid = await task.call("pay", {"amount": 1})
        await task.call("pay", {"amount": 1})
        await task.call("pay", {"amount": 2})
        await task.compensate(paid.execution_id)
        await gate.reject((await task.call("pay", {"amount": 200})).approval_id, by=BOSS, reason="No.")
        await gate.approve((await task.call("pay", {"amount": 300})).approval_id, by=BOSS)
        await gate.task("two", Principal("bob", tenant="acme"), agent="intruder").call("pay", {"amount": 1})
        await gate.task("three", ALICE).run(Plan("payday", [Step("s", "pay", {"amount": 9})]))
        lost = await gate.task("four", ALICE).call("pay", {"amount": 3})
        await gate.task("five", ALICE).call("pay", {"amount": 400})
        assert lost.status == "unknown"

        stats = await figures(gate)
        look, pay = stats.of("look", 1), stats.of("pay", 1)
        assert look.statuses == {"succeeded": 2, "failed": 3, "refused": 1}
        assert look.codes == {"DECLINED": 2, "UNAVAILABLE": 1, "INVALID_ARGUMENTS": 1}
        assert (look.success_rate, look.invalid_rate) == (2 / 6, 1 / 6)
        assert (look.retries, look.replays, look.duplicates, look.downstream_errors) == (2, 1, 0, 3)
        assert pay.statuses == {"succeeded": 4, "needs_approval": 3, "refused": 1, "unknown": 1}
        assert (pay.duplicate_rate, pay.denied_rate, pay.rejection_rate) == (1 / 9, 1 / 9, 1 / 2)
        assert (pay.retries, pay.replays, pay.compensations, pay.approvals_pending) == (1, 1, 1, 1)
        assert stats.system_errors == {"orders": 3, "bank": 2}
        assert (pay.unknown_open, stats.total.unknown_open) == (1, 1) and pay.oldest_unknown >= 0.9
        assert [caller.name for caller in (*pay.agents, *pay.plans)] == ["客服", "payday"]
        assert (stats.other.codes, stats.total.calls) == ({"UNKNOWN_TOOL": 1}, 17)
        assert (stats.total.calls_per_task, look.calls_per_task, pay.calls_per_task) == (17 / 5, 6, 9 / 5)
        assert "made_up" not in json.dumps(stats.to_dict())

        await tally(gate._engine.store)
        assert counts(await figures(gate)) == counts(stats)
        assert counts(await figures(gate, tenant="acme", since=time.time() - 3600)) == counts(stats)
        stranger = await figures(gate, tenant="globex")
        assert (stranger.total.calls, stranger.total.unknown_open, stranger.of("pay", 1).agents) == (0, 0, ())


async def test_counts_outlive_a_purge(store):
    async with Gate(tools(), store) as gate:
        for amount in (5, 6):
            await gate.task("t", ALICE).call("pay", {"amount": amount})
        assert (await gate.purge(older_than=0, by=BOSS)).events >= 4
        await gate.task("t", ALICE).call("pay", {"amount": 7})
        assert (await figures(gate)).total.statuses == {"succeeded": 3}


async def test_gates_that_tally_at_once_count_each_call_once_and_never_backwards(store):
    async with Gate(tools(), store) as one, Gate(tools(), store) as two:

        async def work(gate, name):
            seen = 0
            for number in range(15):
                await gate.task(f"t{number % 5}", ALICE).call("look", {"mode": f"no{name}{number}"})
                await tally(gate._engine.store)
                before, seen = seen, (await figures(gate)).total.calls
                assert seen > before

        await asyncio.gather(work(one, "a"), work(two, "b"), work(two, "c"))
        total = (await figures(one)).total
        assert (total.calls, total.tasks) == (45, 5)


async def test_an_open_gate_keeps_the_tallies_up_by_itself(sqlite_url):
    async with Gate(tools(), sqlite_url) as gate:
        await backdate(gate, [(time.time(), 0.01)] * 2000)
        await eventually(lambda: gate._engine.store.read("SELECT 1 FROM callgate_tallies"))


async def test_a_window_starts_where_it_is_asked_to(store):
    now = time.time()
    ages = [5, 50, 70, 1800, 4000, 30_000, 90_000, 150_000, 10 * 86400, 100 * 86400]
    async with Gate(tools(), store) as gate:
        await backdate(gate, [(now - age, 0.01) for age in ages])
        for _ in range(2):
            for number, age in enumerate(ages, 1):
                total = (await figures(gate, since=now - age - 0.01)).total
                assert (total.calls, total.tasks) == (number, number)
                if age < 2 * 86400:
                    assert (await figures(gate, since=now - age + 0.01)).total.calls == number - 1
            days = await history(gate._engine.store, span=86400, count=30)
            assert (len(days), sum(day.statuses.get("succeeded", 0) for day in days)) == (30, 9)
            await tally(gate._engine.store)


@pytest.mark.parametrize(("slowest", "within"), [(0.52, True), (0.54, False)])
async def test_percentiles_are_near_the_true_ones_and_judge_the_sla_rightly(sqlite_url, slowest, within):
    async with Gate(tools(), sqlite_url) as gate:
        await backdate(gate, [(time.time(), slowest * step / 200) for step in range(1, 201)])
        look = (await figures(gate)).of("look", 1)
        assert (look.p50, look.p95, look.p99) == pytest.approx((slowest / 2, slowest * 0.95, slowest * 0.99), rel=0.15)
        assert look.within_sla is within
