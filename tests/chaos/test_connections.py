"""What happens between a gate and PostgreSQL: lost acknowledgements, poolers, dropped connections, round trips."""

import asyncio
import contextlib
from collections import Counter

import pytest

from callgate import Approval, Gate, Keyed, Limits, Plan, Quota, Step, StoreError, tool
from tests.chaos.proxy import CLAIM, OUTCOME, parameter
from tests.gate.shop import ALICE, BOSS, FIFTY, code
from tests.support.gates import impatient
from tests.support.pgbouncer import PgBouncer
from tests.support.waiting import eventually


async def reaches(gate, *states):
    async def check():
        with contextlib.suppress(StoreError):
            assert [execution.state for execution in await gate.executions()] == list(states)
            return True

    await eventually(check, within=60)


@pytest.mark.parametrize("mark", [CLAIM, OUTCOME], ids=["claim", "outcome"])
@pytest.mark.parametrize("fault", ["lose_acknowledgement", "hold_back"])
async def test_a_commit_that_is_cut_off_counts_once(proxy, books, mark, fault):
    async with Gate([books.tool(quota=Quota(calls=1))], proxy.url) as gate:
        getattr(proxy, fault)(mark)
        result = await gate.task("t", ALICE).call("refund", FIFTY)
        if fault == "hold_back":
            proxy.deliver()
        assert (result.status, result.replayed, proxy.lost, books.amounts) == ("succeeded", False, 1, [50])
        assert [event.kind for event in await gate.audit()] == ["claimed", "succeeded"]
        await reaches(gate, "SUCCEEDED")


async def test_a_claim_that_was_committed_unheard_is_taken_back_with_its_approval(proxy, books):
    async with impatient(Gate([books.tool(approval=Approval("approve", run="on_commit"))], proxy.url)) as gate:
        task = gate.task("t", ALICE)
        approval = (await task.call("refund", FIFTY)).approval_id
        await gate.approve(approval, by=BOSS)
        proxy.lose_acknowledgement(CLAIM, then_refuse=True)
        refused = await task.commit(approval)
        assert (refused.status, code(refused), books.amounts) == ("refused", "STORE_UNAVAILABLE", [])
        proxy.refusing = False
        await reaches(gate, "FAILED_RETRYABLE")
        assert (await task.commit(approval)).ok
    assert books.amounts == [50]


async def test_a_claim_that_arrives_after_its_caller_gave_up_is_settled_by_recovery(proxy, books):
    async with impatient(Gate([books.tool(lookup=True, timeout=1)], proxy.url, limits=Limits(lease=1))) as gate:
        task = gate.task("t", ALICE)
        proxy.hold_back(CLAIM, then_refuse=True)
        assert code(await task.call("refund", FIFTY)) == "STORE_UNAVAILABLE"
        proxy.deliver()
        proxy.refusing = False
        await reaches(gate, "FAILED_RETRYABLE")
    assert books.requests == []


async def test_an_outcome_that_was_committed_unheard_is_never_reported_as_failed(proxy, books):
    async with impatient(Gate([books.tool()], proxy.url)) as gate:
        task = gate.task("t", ALICE)
        proxy.lose_acknowledgement(OUTCOME, then_refuse=True)
        assert (await task.call("refund", FIFTY)).status == "unknown"
        proxy.refusing = False
        await reaches(gate, "SUCCEEDED")
        assert (await task.call("refund", FIFTY)).replayed
    async with Gate([], proxy.url) as gate:
        assert not await gate.executions(attention=True)
        assert len(await gate.audit(kind="succeeded")) == 1
    assert books.amounts == [50]


@pytest.mark.parametrize("kind", ["approval_requested", "approval_approved"])
async def test_a_request_or_decision_that_is_committed_unheard_counts_once(proxy, books, kind):
    async with Gate([books.tool(approval=Approval("approve", run="on_commit"))], proxy.url) as gate:
        proxy.lose_acknowledgement(parameter(kind))
        asked = await gate.task("t", ALICE).call("refund", FIFTY)
        await gate.approve(asked.approval_id, by=BOSS)
        assert [request.state for request in await gate.approvals()] == ["approved"]
        assert (proxy.lost, len(await gate.audit(kind=kind))) == (1, 1)


async def test_the_claim_and_the_outcome_each_take_one_round_trip(proxy):
    inside, counts = [], []

    @tool(effect="write", permission=None, intent="all")
    async def pay(amount: int):
        inside.append(proxy.round_trips)

    async with Gate([pay], proxy.url) as gate:
        for number in range(40):
            before = proxy.round_trips
            assert (await gate.task(f"t{number}", ALICE).call("pay", {"amount": 1})).ok
            counts.append((inside[-1] - before, proxy.round_trips - inside[-1]))
    # The others also met upkeep in the background, or a statement's preparation.
    assert Counter(counts).most_common(1)[0][0] == (1, 1)


async def test_it_carries_on_when_the_server_has_dropped_every_connection(postgres, postgres_url, books):
    database = postgres_url.rpartition("/")[2]
    drop = "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = %s"
    async with Gate([books.tool()], postgres_url) as gate:

        async def refund(number):
            return code(await gate.task(f"t{number}", ALICE).call("refund", FIFTY | {"order_id": f"A{number}"}))

        assert await asyncio.gather(*map(refund, range(30))) == ["succeeded"] * 30
        assert len(postgres.execute(drop, [database])) > 1
        assert await refund(30) == "succeeded"
    assert books.amounts == [50] * 31


async def test_gates_share_a_ledger_through_pgbouncer_in_transaction_mode(postgres_url, books):
    refund = books.tool(lookup=True, quota=Quota(calls=12))
    books.faults = ["lose reply", ConnectionResetError()] * 2
    with PgBouncer(postgres_url) as pooler:
        async with Gate([refund], pooler.url) as one, Gate([refund], pooler.url) as two:

            async def twice(number):
                calls = (
                    gate.task("t", ALICE).call("refund", FIFTY | {"order_id": f"A{number}"}) for gate in (one, two)
                )
                return tuple(map(code, await asyncio.gather(*calls)))

            first = await asyncio.gather(*map(twice, range(10)))
            pooler.stop()
            pooler.start()
            second = [await twice(number) for number in range(10, 14)]
            assert first + second == [("succeeded",) * 2] * 12 + [("QUOTA_EXCEEDED",) * 2] * 2
            assert (await one.verify_audit()).ok
    assert books.amounts == [50] * 12


@pytest.mark.parametrize("fault", ["lose_acknowledgement", "hold_back"])
async def test_a_claim_in_doubt_that_recovery_could_send_is_not_called_refused(proxy, books, fault):
    refund, limits = books.tool(idempotent=Keyed(), dedupes=True, timeout=0.2), Limits(lease=1)
    async with impatient(Gate([refund], proxy.url, limits=limits)) as gate:
        getattr(proxy, fault)(CLAIM, then_refuse=True)
        told = await gate.task("t", ALICE).call("refund", FIFTY)
    if fault == "hold_back":
        proxy.deliver()
    proxy.refusing = False
    async with Gate([refund], proxy.url, limits=limits) as successor:
        await reaches(successor, "SUCCEEDED")
        assert (await successor.task("t", ALICE).call("refund", FIFTY)).replayed
    assert (told.status, books.amounts) == ("unknown", [50])


@pytest.mark.parametrize("idle", [0, 1.3], ids=["in use", "back in the pool"])
async def test_a_claim_that_was_never_sent_is_refused(postgres, postgres_url, books, idle):
    async with impatient(Gate([books.tool(idempotent=Keyed())], postgres_url)) as gate:
        await asyncio.sleep(idle)
        postgres.stop()
        try:
            told = await gate.task("t", ALICE).call("refund", FIFTY)
        finally:
            postgres.start()
    assert (code(told), books.requests) == ("STORE_UNAVAILABLE", [])


async def test_a_plan_that_was_stored_unheard_is_not_called_refused(proxy, books):
    plan = Plan("p", [Step("pay", "refund", FIFTY)])
    async with impatient(Gate([books.tool()], proxy.url, limits=Limits(lease=1))) as gate:
        proxy.lose_acknowledgement(parameter("plan_started"), then_refuse=True)
        assert (await gate.task("t", ALICE).run(plan)).status == "waiting"
        proxy.refusing = False
        await reaches(gate, "SUCCEEDED")
    assert books.amounts == [50]
