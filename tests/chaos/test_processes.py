"""A real worker is killed, frozen or blocked at an exact point, and another process takes over."""

import asyncio

import pytest

from callgate import Gate
from callgate.demo.payments import Payments
from tests.chaos.victim import LEASE, Victim, gate_for
from tests.gate.shop import ALICE, BOSS, code
from tests.support.waiting import eventually


@pytest.fixture
def payments():
    with Payments(dict.fromkeys("ABCDE", 100)) as service:
        yield service


@pytest.fixture
async def gate(store, payments):
    async with gate_for(store, payments.url) as opened:
        yield opened


async def call(gate, name, order):
    return await gate.task(order, ALICE).call(name, {"order_id": order})


async def execution(gate, order):
    (only,) = await gate.executions(task=order)
    return only


async def reaches(gate, **states):
    async def check():
        assert {order: (await execution(gate, order)).state for order in states} == states
        return True

    await eventually(check, within=60)


async def test_a_kill_after_spending_an_approval_neither_loses_nor_doubles_it(store, payments, gate):
    stops = {"A": ("approved", "before"), "B": ("approved", "after"), "C": ("blind", "before"), "D": ("blind", "after")}
    approvals = {order: (await call(gate, name, order)).approval_id for order, (name, _) in stops.items()}
    for approval in approvals.values():
        await gate.approve(approval, by=BOSS)
    async with Victim(store, payments.url, stops) as victim:
        victim.kill()
    assert [request.state for request in await gate.approvals()] == ["spent"] * 4
    assert sorted(refund.order_id for refund in payments.books()) == ["B", "D"]

    async def commit_all():
        return [code(await gate.task(order, ALICE).commit(approval)) for order, approval in approvals.items()]

    async def has_settled():
        return await gate._engine.store.now() > (await execution(gate, "C")).settles_at

    await reaches(gate, A="FAILED_RETRYABLE", B="SUCCEEDED", C="UNKNOWN", D="UNKNOWN")
    assert await commit_all() == ["succeeded", "succeeded", "OUTCOME_UNKNOWN", "OUTCOME_UNKNOWN"]
    await eventually(has_settled)
    for order in "CD":
        await gate.resolve((await execution(gate, order)).id, by=BOSS, happened=order == "D", note="Asked the bank.")
    assert await commit_all() == await commit_all() == ["succeeded"] * 4
    assert sorted(refund.order_id for refund in payments.books()) == ["A", "B", "C", "D"]
    spent_on = {request.task: request.execution_id for request in await gate.approvals()}
    assert spent_on == {made.task: made.id for made in await gate.executions()}


async def test_an_approved_call_has_one_effect_wherever_its_worker_is_killed(store, payments):
    stops = {
        order: ("by_itself", point) for order, point in zip("ABCD", ("rule", "before", "after", "outcome"), strict=True)
    }
    async with gate_for(store, payments.url) as asking:
        asked = {order: (await call(asking, "by_itself", order)).approval_id for order in "ABCDE"}
    async with Gate([], store) as deciding:
        for order in stops:
            await deciding.approve(asked[order], by=BOSS)
        async with Victim(store, payments.url, stops) as victim:
            victim.kill()
        # This one is approved while no gate that has the tool is alive.
        await deciding.approve(asked["E"], by=BOSS)
    assert sorted(refund.order_id for refund in payments.books()) == ["C", "D"]

    async with gate_for(store, payments.url) as heir:
        results = [await heir.task(order, ALICE).wait(approval, 60) for order, approval in asked.items()]
    assert [result.status for result in results] == ["succeeded"] * 5
    assert sorted(refund.order_id for refund in payments.books()) == [*"ABCDE"]


async def test_a_worker_frozen_beyond_the_limit_is_raised_to_an_operator(store, payments, gate):
    stops = {"A": ("plain", "before"), "B": ("plain", "before"), "C": ("plain", "after")}
    async with Victim(store, payments.url, stops) as victim:
        victim.freeze()
        await reaches(gate, A="FAILED_RETRYABLE", B="FAILED_RETRYABLE", C="SUCCEEDED")
        assert (await call(gate, "plain", "B")).ok
        told = await victim.finish()
    assert "failed" not in told.values()
    alone, overtaken, harmless = [await execution(gate, order) for order in stops]

    # Nothing was sent again, so its late result settles it.
    assert (alone.state, payments.refunded("A")) == ("SUCCEEDED", [10])
    assert (await call(gate, "plain", "A")).replayed

    # The promise ends here. Both effects have one key, so a downstream that honours it would have made one.
    first, late = (refund for refund in payments.books() if refund.order_id == "B")
    assert (overtaken.business_id, first.reference) == (first.id, late.reference)
    evidence = await gate.audit(kind="late_result", execution_id=overtaken.id)
    assert late.id in [event.business_id for event in evidence]

    assert (payments.refunded("C"), harmless.attention) == ([10], None)
    assert overtaken.id in [raised.id for raised in await gate.executions(attention=True)]
    await gate.resolve(overtaken.id, by=BOSS, happened=True, note="Took the second refund back.")
    assert (await execution(gate, "B")).attention is None


async def test_a_late_send_that_gets_no_answer_is_raised_too(store, payments, gate):
    async with Victim(store, payments.url, {"A": ("plain", "before")}) as victim:
        victim.freeze()
        await reaches(gate, A="FAILED_RETRYABLE")
        assert (await call(gate, "plain", "A")).ok
        payments.lose_next_reply()
        await victim.finish()
    assert payments.refunded("A") == [10, 10]
    assert "second effect" in ((await execution(gate, "A")).attention or "")


@pytest.mark.parametrize("name", ["blocking", "plain"], ids=["blocked event loop", "thread past its timeout"])
async def test_a_living_worker_keeps_its_lease(store, payments, gate, name):
    async with Victim(store, payments.url, {"A": (name, "before")}) as victim:
        first = await execution(gate, "A")
        duplicate = asyncio.create_task(call(gate, name, "A"))

        async def renewed_for_long():
            return (await execution(gate, "A")).settles_at > first.settles_at + 1.5 * LEASE

        await eventually(renewed_for_long, within=60)
        assert payments.requests == 0
        await victim.finish()
    assert (await duplicate).status in ("pending", "succeeded")
    await reaches(gate, A="SUCCEEDED")
    assert payments.refunded("A") == [10]
