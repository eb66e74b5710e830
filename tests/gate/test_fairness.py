"""A tenant whose large inputs hold the process up waits for it. Nobody else does."""

import asyncio
import types

import pytest

from callgate import Principal, internal, tool
from callgate.contract import pacing
from callgate.pipeline.runtime.clock import Clock
from callgate.pipeline.runtime.fairness import Fairness
from tests.support.waiting import eventually

ALICE, BOB = Principal("alice", "acme"), Principal("bob", "other")
NUMBERS = [number + 0.5 for number in range(600)]


class Time:
    """A clock that moves only when something pauses."""

    now, closing = 0.0, False

    async def pause(self, seconds):
        self.now += seconds
        await asyncio.sleep(0)

    def fairness(self, *tenants):
        fairness = Fairness(Clock(lambda: self.now), self, longest_wait=5)
        for tenant in tenants:
            fairness.note(tenant)
        return fairness


@pytest.mark.parametrize(
    ("tenants", "held", "waits"),
    [(["acme"], 60, 0), (["other", "acme"], 0.01, 0), (["other", "acme"], 0.06, 2), (["other", "acme"], 60, 5)],
    ids=["alone", "now and then", "in proportion", "never past the limit"],
)
async def test_a_tenant_waits_for_having_held_others_up(tenants, held, waits):
    time = Time()
    fairness = time.fairness(*tenants)
    fairness.charge("acme", held)
    assert not fairness.owed("other")
    await fairness.wait(("acme", "alice"))
    assert time.now == pytest.approx(waits, abs=0.02)


async def test_a_tenant_is_alone_again_once_the_others_have_gone_quiet():
    time = Time()
    fairness = time.fairness("other", "acme")
    time.now += 60
    fairness.charge("acme", 60)
    assert not fairness.owed("acme")


async def test_a_hold_that_has_been_paid_for_is_remembered_for_a_while_and_gives_no_credit():
    time = Time()
    fairness = time.fairness("other", "acme")
    fairness.charge("acme", 0.01)
    time.now += 9
    assert fairness.has_held_lately("acme") and not fairness.has_held_lately("other")
    fairness.charge("acme", 0.06)
    assert fairness.owed("acme") == pytest.approx(2)
    time.now += 100
    assert not fairness.has_held_lately("acme")


async def test_one_user_has_one_place_in_a_tenants_line():
    order = []

    async def take(user):
        async with pacing.turn(("acme", user)):
            await asyncio.sleep(0)
            order.append(user)

    await asyncio.gather(*map(take, ["mallory"] * 5 + ["alice"]))
    assert order.index("alice") <= 2


async def test_watched_work_reports_its_own_long_steps_once_and_can_be_cancelled(monkeypatch):
    cpu, holds, began = [0.0], [], asyncio.Event()
    monkeypatch.setattr(pacing, "time", types.SimpleNamespace(thread_time=lambda: cpu[0]))

    async def work():
        await asyncio.sleep(0)
        cpu[0] += 1
        began.set()
        try:
            await asyncio.Future()
        except asyncio.CancelledError:
            return "cancelled"

    running = asyncio.create_task(pacing.watched(pacing.watched(work(), holds.append), holds.append))
    await began.wait()
    cpu[0] += 100
    running.cancel()
    assert await running == "cancelled" and holds == [pytest.approx(1, abs=0.01)]


async def test_middling_arguments_leave_the_loop_only_for_a_tenant_that_has_held_it(open_lite, monkeypatch):
    paced_for = []

    async def paced(whose, function, *args):
        paced_for.append(whose[0])
        return function(*args)

    @tool(effect="read", permission=None)
    async def mean(values: list[float]) -> None:
        """Average some numbers."""

    gate = await open_lite(mean, clock=Clock(lambda: 0.0))
    monkeypatch.setattr("callgate.pipeline.call.call.paced", paced)
    monkeypatch.setattr(Fairness, "is_shared", True)
    internal.fairness(gate).charge("acme", 60)
    assert (await gate.task("t", ALICE).call("mean", {"values": NUMBERS[:5]})).ok and not paced_for
    for who in (ALICE, BOB):
        assert (await gate.task("t", who).call("mean", {"values": NUMBERS[:100]})).ok
    assert set(paced_for) == {"acme"}


async def test_only_the_large_inputs_of_a_tenant_in_debt_wait(open_lite, monkeypatch):
    seen, debts = [], {"acme": 0.01}

    @tool(effect="write", permission=None, intent="all")
    async def keep(values: list[float]) -> list[float]:
        """Keep some numbers."""
        seen.append(len(values))
        return NUMBERS * 30

    gate = await open_lite(keep)
    fairness = internal.fairness(gate)
    monkeypatch.setattr(Fairness, "is_shared", True)
    monkeypatch.setattr(fairness, "owed", lambda tenant: debts.get(tenant, 0))
    large = asyncio.create_task(gate.task("t", ALICE).call("keep", {"values": NUMBERS}))
    await eventually(lambda: fairness.is_queueing("acme"))
    # Its result is large, and is stored without a wait all the same.
    assert (await gate.task("t", ALICE).call("keep", {"values": [1.5]})).data == NUMBERS * 30
    assert (await gate.task("t", BOB).call("keep", {"values": NUMBERS[1:]})).ok and not large.done()
    debts.clear()
    assert (await large).ok and seen == [1, 599, 600]
