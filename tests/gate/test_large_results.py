"""Whatever is done with a large result, the event loop never does much of it in one go.

Work is counted in calls of Python functions and not in time, so that a slow machine gives the same count.
"""

import asyncio
import sys
import threading

import pytest
from pydantic import BaseModel, field_validator

from callgate import Approval, Context, Plan, Principal, Retry, Step, ToolCall, tool
from callgate.contract import pacing
from callgate.contract.sizes import LARGE_RESULT

ALICE, BOSS = Principal("alice"), Principal("boss", permissions={"approve"})
PRICES = [number / 7 + 0.01 for number in range(LARGE_RESULT + 2000)]
MOST_CALLS = len(PRICES) // 2
READ, WRITE = {"effect": "read", "permission": None}, {"effect": "write", "permission": None, "intent": "all"}


@pytest.fixture(autouse=True)
def _no_step_is_long(monkeypatch):
    calls, longest, run = 0, 0, asyncio.Handle._run

    def count(frame, event, argument):
        nonlocal calls
        calls += event == "call"

    def counted(handle):
        nonlocal calls, longest
        if threading.current_thread() is not threading.main_thread():
            return run(handle)
        calls = 0
        sys.setprofile(count)
        try:
            return run(handle)
        finally:
            sys.setprofile(None)
            longest = max(longest, calls)

    monkeypatch.setattr(pacing, "REST", 0)
    monkeypatch.setattr(pacing, "_LONGEST_RUN", 0)
    monkeypatch.setattr(asyncio.Handle, "_run", counted)
    yield
    assert 0 < longest < MOST_CALLS


def pricing(name, kind, returns=PRICES, **options):
    async def prices(month: int) -> list[float]:
        """Give a month's prices."""
        return list(returns)

    return tool(name=name, **kind, **options)(prices)


def keeper(kept, **options):
    @tool(**WRITE, **options)
    async def keep(values: list[float]) -> None:
        """Keep some numbers."""
        kept.append(values)

    return keep


async def test_each_caller_has_its_own_copy_of_a_cached_result(open_lite):
    task = (await open_lite(pricing("prices", READ, cache=60))).task("t", ALICE)
    for is_cached in (False, True, True):
        result = await task.call("prices", {"month": 1})
        assert (result.replayed, result.data) == (is_cached, PRICES)
        result.data.clear()


@pytest.mark.parametrize("kind", [READ, WRITE], ids=["read", "write"])
async def test_visible_is_asked_about_every_row(open_lite, kind):
    prices = pricing("prices", kind)

    @prices.visible
    async def is_cheap(row) -> bool:
        return row < 1

    assert (await (await open_lite(prices)).task("t", ALICE).call("prices", {"month": 1})).data == PRICES[:7]


@pytest.mark.parametrize("by_hand", [False, True], ids=["compensated", "by hand"])
async def test_a_write_is_verified_and_undone(open_lite, by_hand):
    kept, export = [], pricing("export", WRITE)

    @export.verify
    async def is_whole(result) -> bool:
        return result == PRICES

    @export.compensate
    async def undo(result) -> ToolCall:
        return ToolCall("keep", {"values": result[-1:]})

    gate = await open_lite(export, keeper(kept))
    task = gate.task("t", ALICE)
    made = await task.call("export", {"month": 1})
    undone = await (task.call("keep", {"values": PRICES[-1:]}) if by_hand else task.compensate(made.execution_id))
    assert made.ok and undone.ok and kept == [PRICES[-1:]]
    assert [write.state for write in await gate.executions()] == ["COMPENSATED", "SUCCEEDED"]


async def test_a_lookup_is_told_apart_from_an_earlier_writes_result(open_lite):
    sent = []

    @tool(**WRITE, business_id="id", settle=0.01, retry=Retry(within=0.2))
    async def export(month: int) -> dict:
        """Export a month's prices."""
        sent.append(month)
        if len(sent) > 1:
            raise TimeoutError
        return {"id": "E1", "prices": PRICES}

    @export.lookup
    async def find(ctx: Context) -> dict:
        return {"id": "E1"}

    gate = await open_lite(export)
    first, second = [await gate.task(name, ALICE).call("export", {"month": 1}) for name in ("one", "two")]
    assert (first.status, second.status) == ("succeeded", "unknown")


@pytest.mark.parametrize("kind", [READ, WRITE], ids=["read", "write"])
async def test_a_later_step_takes_a_value_from_it(open_lite, kind):
    kept = []
    gate = await open_lite(pricing("prices", kind), keeper(kept))
    steps = [Step("all", "prices", {"month": 1}), Step("one", "keep", {"values": [{"$from": "all.3"}]})]
    done = await gate.task("t", ALICE).run(Plan("p", steps))
    assert done.ok and done.steps["all"].data == PRICES and kept == [[PRICES[3]]]


async def test_many_middling_results_are_no_worse_in_a_plan(open_lite):
    gate = await open_lite(pricing("prices", READ, PRICES[:1000]))
    task = gate.task("t", ALICE)
    steps = [Step(f"s{month}", "prices", {"month": month}, [f"s{month - 1}"][:month]) for month in range(8)]
    assert (await task.run(Plan("p", steps))).ok
    assert [len(plan.steps) for plan in await gate.plans()] == [8]


async def test_nor_are_many_middling_arguments_in_a_list(open_lite):
    gate = await open_lite(keeper([], approval=Approval("approve")))
    task = gate.task("t", ALICE)
    for start in range(12):
        asked = await task.call("keep", {"values": PRICES[start : start + 400]})
        await gate.approve(asked.approval_id, by=BOSS)
        assert (await task.commit(asked.approval_id)).ok
    for records in (await gate.executions(), await gate.approvals(), await gate.audit(kind="claimed")):
        assert [record.arguments["values"][0] for record in records] == PRICES[:12]


async def test_a_long_list_is_given_to_hooks_as_its_type_and_validated_on_the_loop(open_lite):
    threads, given = set(), []

    class Row(BaseModel):
        prices: list[float]

        @field_validator("prices")
        @classmethod
        def note_thread(cls, prices):
            threads.add(threading.current_thread())
            return prices

    rows = [Row(prices=PRICES[start : start + 20]) for start in range(700)]

    @tool(**WRITE)
    async def export(month: int) -> list[Row]:
        """Export a month's rows."""
        return rows

    @export.compensate
    async def undo(result) -> None:
        given.append(result)

    assert (await (await open_lite(export)).task("t", ALICE).call("export", {"month": 1})).ok
    assert given == [rows] and threads == {threading.main_thread()}
