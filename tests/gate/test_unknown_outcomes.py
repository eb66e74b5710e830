import asyncio
import dataclasses
import threading

import pytest

from callgate import Context, Declined, Keyed, Limits, Outcome, Retry, Unavailable, internal, tool
from tests.gate.shop import ADMIN, ALICE, BOSS, FIFTY, STRANGER, code
from tests.support.waiting import eventually

HASTY = Retry(attempts=1, within=0)


async def reaches(gate, state):
    async def there():
        return await gate.executions(state=state)

    await eventually(there)


async def test_a_lost_reply_pays_once_and_says_so(open_gate, books):
    books.faults = ["lose reply"]
    result = await (await open_gate(books.tool(lookup=True))).task("t", ALICE).call("refund", FIFTY)
    assert (result.status, result.replayed, result.business_id, books.amounts) == ("succeeded", False, "R1", [50])


async def test_a_lost_request_is_sent_again_under_the_same_key(open_gate, books):
    books.faults = [TimeoutError()]
    assert (await (await open_gate(books.tool(lookup=True))).task("t", ALICE).call("refund", FIFTY)).ok
    assert [(ctx.attempt, ctx.idempotency_key) for ctx in books.requests] == [(n, books.rows[0]["key"]) for n in (1, 2)]


async def test_not_there_proves_nothing_until_the_attempt_has_settled(open_gate, books):
    books.faults = [TimeoutError()]
    refund, asked = books.tool(settle=600), []

    @refund.lookup
    def lands_late(ctx):
        asked.append(ctx)
        return {"id": "late"} if len(asked) > 3 else None

    result = await (await open_gate(refund)).task("t", ALICE).call("refund", FIFTY)
    assert (result.business_id, len(books.requests)) == ("late", 1)


@pytest.mark.parametrize("fault", [RuntimeError("boom"), asyncio.CancelledError(), SystemExit(1), asyncio.Event()])
async def test_any_other_end_is_unknown_and_never_sent_again(open_lite, books, fault):
    books.faults = [fault]
    task = (await open_lite(books.tool(timeout=0.1))).task("t", ALICE)
    for _ in range(5):
        result = await task.call("refund", FIFTY)
        assert (result.status, code(result), result.error.retryable) == ("unknown", "OUTCOME_UNKNOWN", False)
    assert code(await task.call("refund", FIFTY | {"amount": 1})) == "EARLIER_CALL_UNSETTLED"
    assert len(books.requests) == 1


@pytest.mark.parametrize(
    ("answer", "status"), [(False, "unknown"), ([], "unknown"), ("", "unknown"), (Outcome(None), "succeeded")]
)
async def test_a_vague_lookup_cant_tell(open_lite, books, answer, status):
    books.faults = [TimeoutError()]
    refund = books.tool(settle=0, retry=Retry(within=0.1))
    refund.lookup(lambda: answer)
    assert (await (await open_lite(refund)).task("t", ALICE).call("refund", FIFTY)).status == status
    assert len(books.requests) == 1


async def test_a_person_settles_what_nothing_else_can(open_gate, books):
    books.faults = ["lose reply"]
    gate = await open_gate(books.tool(settle=600))
    task = gate.task("t", ALICE)
    made = (await task.call("refund", FIFTY)).execution_id
    await gate.purge(older_than=0, by=ADMIN)
    for who in (ALICE, STRANGER):
        with pytest.raises(PermissionError):
            await gate.resolve(made, by=who, happened=True, note="seen")
    with pytest.raises(ValueError, match="may still land"):
        await gate.resolve(made, by=BOSS, happened=False, note="not seen")
    await gate.resolve(made, by=BOSS, happened=True, note="seen", result={"id": "R1"})
    assert ((await task.call("refund", FIFTY)).business_id, books.amounts) == ("R1", [50])
    with pytest.raises(ValueError, match="SUCCEEDED"):
        await gate.resolve(made, by=BOSS, happened=False, note="again")
    assert [(event.by, event.note) for event in await gate.audit(kind="succeeded")] == [("boss", "seen")]
    assert await gate.audit(kind="claimed")


async def test_a_write_resolved_as_not_done_may_run_under_its_key(open_gate, books):
    books.faults = [TimeoutError()]
    gate = await open_gate(books.tool(settle=0))
    task = gate.task("t", ALICE)
    await gate.resolve((await task.call("refund", FIFTY)).execution_id, by=BOSS, happened=False, note="checked")
    assert (await task.call("refund", FIFTY)).ok
    assert len({ctx.idempotency_key for ctx in books.requests}) == 1


async def test_a_keyed_write_is_sent_again_and_a_refusal_then_proves_nothing(open_gate, books):
    books.faults = ["lose reply", Unavailable(), Declined("NO", "No.")]
    gate = await open_gate(books.tool(idempotent=Keyed(), dedupes=True), limits=Limits(lease=600))
    result = await gate.task("t", ALICE).call("refund", FIFTY)
    assert (result.status, len(books.requests)) == ("unknown", 3)
    assert await gate.recover() == 1
    assert ((await gate.task("t", ALICE).result(result.execution_id)).status, books.amounts) == ("succeeded", [50])


@pytest.mark.parametrize("obstacle", ["ttl", "switch", "identity", "version"])
async def test_nothing_is_sent_again_that_may_not_be(open_gate, books, obstacle):
    books.faults = [TimeoutError()]
    keyed = {"idempotent": Keyed(ttl=1e-6 if obstacle == "ttl" else 600), "retry": HASTY}
    identity = (lambda who: dataclasses.replace(who, permissions=())) if obstacle == "identity" else None
    gate = await open_gate(books.tool(**keyed), identity=identity, limits=Limits(lease=600))
    # Its first pass could otherwise come before the obstacle.
    await internal.stop_recovery(gate)
    await gate.task("t", ALICE).call("refund", FIFTY)
    if obstacle == "switch":
        await gate.disable(by=ADMIN, reason="incident", writes_only=True)
    if obstacle == "version":
        gate = await open_gate(books.tool(**keyed, version=2))
    assert (await gate.recover(), len(books.requests)) == (0, 1)


async def test_a_state_is_set_again_only_for_a_waiting_caller(open_gate, books):
    books.faults = [TimeoutError()] * 3
    gate = await open_gate(books.tool(idempotent=True, retry=Retry(attempts=2, delay=0), settle=0.3))
    task = gate.task("t", ALICE)
    assert (await task.call("refund", FIFTY)).status == "unknown"
    await asyncio.sleep(0.35)
    await gate.recover()
    assert len(books.requests) == 2
    assert (await task.call("refund", FIFTY | {"amount": 1})).ok
    assert books.amounts == [1]


async def test_a_straggler_is_looked_for_before_its_key_is_given_up(open_gate, books):
    books.faults = [TimeoutError(), Declined("NO", "No.")]
    task = (await open_gate(books.tool(lookup=True))).task("t", ALICE)
    assert code(await task.call("refund", FIFTY)) == "NO"
    books.rows.append({"id": "late", "amount": 50, "key": books.requests[0].idempotency_key})
    assert ((await task.call("refund", FIFTY)).business_id, books.amounts) == ("late", [50])


async def test_recovery_carries_on_by_itself_even_while_switched_off(open_gate, books):
    books.faults = [TimeoutError()]
    gate = await open_gate(books.tool(lookup=True, retry=HASTY, settle=0.5), limits=Limits(lease=0.6))
    assert (await gate.task("t", ALICE).call("refund", FIFTY)).status == "unknown"
    await gate.disable(by=ADMIN, reason="incident")
    await reaches(gate, "FAILED_RETRYABLE")
    assert len(books.requests) == 1


async def test_recovery_backs_off_from_a_lookup_that_keeps_failing(open_lite, books):
    books.faults = [TimeoutError()]
    refund, asked = books.tool(retry=HASTY), []
    refund.lookup(lambda: asked.append(1) or 1 / 0)
    gate = await open_lite(refund, limits=Limits(lease=0.03))
    await gate.task("t", ALICE).call("refund", FIFTY)
    await eventually(lambda: len(asked) > 2)
    await asyncio.sleep(1)
    assert len(asked) < 15


async def test_a_thread_that_outlives_its_timeout_settles_its_own_execution(open_gate):
    release, runs = threading.Event(), []

    @tool(effect="write", permission=None, intent="all", timeout=0.05, settle=0)
    def send(ctx: Context):
        runs.append(release.wait(30))
        return "sent"

    gate = await open_gate(send)
    task = gate.task("t", ALICE)
    result = await task.call("send")
    assert result.status == "unknown"
    with pytest.raises(ValueError, match="may still land"):
        await gate.resolve(result.execution_id, by=BOSS, happened=False, note="too soon")
    release.set()
    assert ((await task.result(result.execution_id, wait=20)).data, runs) == ("sent", [True])


@pytest.mark.parametrize(("end", "status"), [(True, "succeeded"), (Declined("BOUNCED", "It bounced."), "failed")])
async def test_an_accepted_write_is_pending_until_verified(open_gate, books, end, status):
    refund, answers = books.tool(), [False]

    @refund.verify
    def completed(result):
        assert result["id"] == "R1"
        if isinstance(answers[-1], Exception):
            raise answers[-1]
        return answers[-1]

    gate = await open_gate(refund, limits=Limits(verify_within=0.01))
    task = gate.task("t", ALICE)
    first = await task.call("refund", FIFTY)
    for answer in (False, "yes", RuntimeError()):
        answers.append(answer)
        assert first.status == (await task.call("refund", FIFTY)).status == "pending"
    assert code(await task.call("refund", FIFTY | {"amount": 1})) == "EARLIER_CALL_UNSETTLED"
    await asyncio.sleep(0.02)
    await gate.recover()
    assert len(await gate.executions(attention=True)) == len(await gate.audit(kind="overdue")) == 1
    answers.append(end)
    assert (await task.result(first.execution_id, wait=20)).status == status
    assert (await gate.executions(attention=True), books.amounts) == ([], [50])
