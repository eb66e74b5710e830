"""What people approve runs, once, or someone is told that it didn't."""

import asyncio
import dataclasses
from typing import Annotated

import pytest
from pydantic import AfterValidator, BaseModel, Field

from callgate import (
    Approval,
    ApprovalError,
    Context,
    Declined,
    Plan,
    Principal,
    Retry,
    Sensitive,
    Step,
    ToolCall,
    Unavailable,
    internal,
    tool,
)
from callgate.pipeline.runtime.clock import Tuning
from callgate.store.tables import api_keys
from tests.gate.shop import ADMIN, ALICE, BOSS, FIFTY, code
from tests.support.databases import sql

ASK = Approval("approve", editable=("amount", "reason"))
LARGE = FIFTY | {"amount": 800}
ONCE = Retry(attempts=1, within=0)
ON_DEMAND = Tuning(approvals_poll=600)
"""Approved calls then run only in `gate.recover()`, so a test can act in between."""


def person(name, *permissions):
    return Principal(name, tenant="acme", permissions=permissions)


async def request(gate, approval_id):
    return (await gate.approvals(id=approval_id))[0]


@pytest.mark.parametrize("idempotent", [False, True])
async def test_it_runs_by_itself_in_a_gate_that_has_the_tool(open_gate, books, idempotent):
    serving, deciding = await open_gate(books.tool(approval=ASK, idempotent=idempotent)), await open_gate()
    task = serving.task("t", ALICE)
    asked = await task.call("refund", LARGE)
    assert (await task.wait(asked.approval_id, 0.05)).status == "needs_approval"
    assert (await request(deciding, asked.approval_id)).expires_at > (await serving.audit())[0].at + 86400 * 2.9
    await deciding.approve(asked.approval_id, by=BOSS)
    await books.entered.wait()
    again = await task.call("refund", LARGE)
    assert (again.status, again.replayed, books.amounts) == ("succeeded", True, [800])
    assert (await task.wait(asked.approval_id, 10)).execution_id == again.execution_id
    assert ((await request(deciding, asked.approval_id)).outcome, books.requests[0].principal) == ("succeeded", ALICE)


@pytest.mark.parametrize("why", ["on_commit", "prepare", "requester"])
async def test_some_wait_for_their_commit(open_lite, books, why):
    approval = (
        Approval("requester")
        if why == "requester"
        else Approval("approve", run="on_commit")
        if why == "on_commit"
        else ASK
    )
    gate = await open_lite(books.tool(approval=approval))
    task = gate.task("t", ALICE)
    asked = await (task.prepare if why == "prepare" else task.call)("refund", LARGE)
    assert not (await gate.approve(asked.approval_id, by=ALICE if why == "requester" else BOSS)).runs_itself
    await gate.recover()
    assert books.rows == []
    assert (await task.commit(asked.approval_id)).ok


async def test_a_failure_that_may_pass_is_tried_again_and_can_be_taken_back(open_gate, books):
    gate = await open_gate(books.tool(approval=ASK, retry=ONCE), tuning=ON_DEMAND)
    for name, expected in (("withdrawn", []), ("kept", [800])):
        task, books.faults = gate.task(name, ALICE), [Unavailable()]
        asked = await task.call("refund", LARGE)
        await gate.approve(asked.approval_id, by=BOSS)
        assert "tried again by itself" in (await task.commit(asked.approval_id)).message
        if name == "withdrawn":
            await task.withdraw(asked.approval_id)
        await gate.recover()
        assert books.amounts == expected
    with pytest.raises(ApprovalError, match="used"):
        await task.withdraw(asked.approval_id)


async def test_an_approval_that_comes_to_nothing_is_told(open_gate, books):
    refund, frozen = books.tool(approval=Approval("approve", ttl=1), retry=ONCE), set()

    @refund.rule
    def not_frozen(order_id):
        if order_id in frozen:
            raise Declined("FROZEN", "Frozen.")

    gate = await open_gate(refund, tuning=ON_DEMAND)
    task, asked = gate.task("t", ALICE), {}
    for order, ask in (("refused", task.call), ("failed", task.call), ("unused", task.prepare)):
        asked[order] = (await ask("refund", LARGE | {"order_id": order})).approval_id
        await gate.approve(asked[order], by=BOSS)
    frozen.add("refused")
    books.faults = [Unavailable()]
    await gate.recover()
    await asyncio.sleep(1)
    await gate.recover()
    told = [(result.approval_id, result.status, code(result)) for result in await task.receipts()]
    assert told == [
        (asked["refused"], "refused", "FROZEN"),
        (asked["failed"], "failed", "UNAVAILABLE"),
        (asked["unused"], "refused", "APPROVAL_INVALID"),
    ]
    assert (books.rows, len(await gate.audit(kind="approval_refused"))) == ([], 2)


@pytest.mark.parametrize("edit", [None, {"amount": 600}])
async def test_the_identical_call_hears_once_that_it_ran_by_itself_and_failed(open_lite, books, edit):
    gate = await open_lite(books.tool(approval=ASK), tuning=ON_DEMAND)
    task, books.faults = gate.task("t", ALICE), [Declined("CLOSED", "The card is closed.")]
    await gate.approve((await task.call("refund", LARGE)).approval_id, by=BOSS, arguments=edit)
    await gate.recover()
    assert [code(result) for result in await task.receipts()] == ["CLOSED"]
    assert not await gate.audit(kind="approval_refused")
    assert [code(await task.call("refund", LARGE)) for _ in range(2)] == ["CLOSED", "needs_approval"]
    assert ([code(result) for result in await task.receipts()], len(books.requests)) == (["CLOSED"], 1)


async def test_a_retry_that_no_gate_has_the_tool_for_is_told(open_gate, books):
    old = await open_gate(books.tool(approval=Approval("approve", ttl=1), retry=ONCE), tuning=ON_DEMAND)
    new = await open_gate(books.tool(approval=ASK, version=2), tuning=ON_DEMAND)
    asked, books.faults = (await old.task("t", ALICE).call("refund", LARGE)).approval_id, [Unavailable()]
    await old.approve(asked, by=BOSS)
    await old.recover()
    await asyncio.sleep(1)
    await new.recover()
    assert [event.approval_id for event in await new.audit(kind="approval_refused")] == [asked]
    assert (code(await new.task("t", ALICE).wait(asked, 0)), books.rows) == ("UNAVAILABLE", [])


async def test_a_correction_replaces_an_approved_call_that_was_refused(open_lite, books):
    refund, too_much = books.tool(approval=ASK), set()

    @refund.rule
    def within_balance(amount):
        if amount in too_much:
            raise Declined("TOO_MUCH", "Too much.")

    gate = await open_lite(refund, tuning=ON_DEMAND)
    task = gate.task("t", ALICE)
    asked = (await task.call("refund", LARGE)).approval_id
    await gate.approve(asked, by=BOSS)
    too_much.add(800)
    await gate.recover()
    assert "replaces the earlier request" in (await task.call("refund", FIFTY)).message
    too_much.clear()
    assert (code(await task.commit(asked)), books.rows) == ("APPROVAL_INVALID", [])


@pytest.mark.parametrize("why", ["its attempt failed", "it was rejected at first"])
async def test_a_plan_that_has_stopped_takes_its_approval_back(open_gate, books, why):
    gate = await open_gate(books.tool(approval=ASK, retry=ONCE), tuning=ON_DEMAND)
    task, books.faults = gate.task("t", ALICE), [Unavailable()]
    await task.run(Plan("p", [Step("refund", "refund", LARGE)]))
    (asked,) = await gate.approvals()
    if why == "it was rejected at first":
        await gate.reject(asked.id, by=BOSS, reason="No.")
        await gate.recover()
    await gate.approve(asked.id, by=BOSS)
    await gate.recover()
    assert [event.approval_id for event in await gate.audit(kind="approval_withdrawn")] == [asked.id]
    assert (code(await task.call("refund", LARGE)), books.rows) == ("needs_approval", [])


async def test_an_edit_that_overtakes_the_original_call_leaves_one_request(open_lite, books):
    refund, meanwhile = books.tool(approval=ASK), []

    @refund.rule
    async def slow():
        if meanwhile:
            await gate.approve(meanwhile.pop(), by=BOSS, arguments={"amount": 600})

    gate = await open_lite(refund, tuning=ON_DEMAND)
    task = gate.task("t", ALICE)
    meanwhile.append((await task.call("refund", LARGE)).approval_id)
    assert (await task.call("refund", LARGE)).error.retryable
    assert (await task.call("refund", LARGE)).ok
    assert ([one.state for one in await gate.approvals()], books.amounts) == (["superseded", "spent"], [600])


async def test_a_compensation_cant_be_edited(open_lite, books):
    @tool(effect="write", permission="refund", intent="all")
    async def charge(order_id: str) -> str:
        """Charge for an order."""
        return "C1"

    charge.compensate(lambda: ToolCall("refund", LARGE))
    gate = await open_lite(charge, books.tool(approval=ASK), tuning=ON_DEMAND)
    task = gate.task("t", ALICE)
    asked = await task.compensate((await task.call("charge", {"order_id": "A1"})).execution_id)
    with pytest.raises(ApprovalError, match="can't be edited"):
        await gate.approve(asked.approval_id, by=BOSS, arguments={"amount": 1})
    await gate.approve(asked.approval_id, by=BOSS)
    await gate.recover()
    assert ((await task.receipts())[0].status, books.amounts) == ("compensated", [800])


async def test_one_that_another_call_has_fulfilled_is_void(open_gate, books):
    approval = Approval("approve", when=lambda amount: amount > 500)
    gate = await open_gate(books.tool(approval=approval, intent=("order_id",)), tuning=ON_DEMAND)
    task = gate.task("t", ALICE)
    asked = await task.call("refund", LARGE)
    await gate.approve(asked.approval_id, by=BOSS)
    assert "runs as well" in (await task.call("refund", FIFTY)).message
    await gate.recover()
    assert (await task.commit(asked.approval_id)).status == (await task.wait(asked.approval_id)).status == "duplicate"
    assert ((await request(gate, asked.approval_id)).state, books.amounts) == ("void", [50])


async def test_everyone_who_is_needed_is_a_different_person(open_gate, books):
    gate = await open_gate(books.tool(approval=[ASK, Approval("finance", when=lambda amount: amount > 500, count=2)]))
    asked = (await gate.task("t", ALICE).call("refund", LARGE)).approval_id
    both, finance = person("both", "approve", "finance"), person("fay", "finance")
    await gate.approve(asked, by=both)
    with pytest.raises(ApprovalError, match="already"):
        await gate.approve(asked, by=both)
    waiting = await gate.approve(asked, by=BOSS)
    assert (waiting.state, waiting.approver, waiting.approved_by) == ("pending", "finance", ("both", "boss"))
    assert (await gate.approve(asked, by=finance)).state == "approved"
    assert (await gate.task("t", ALICE).wait(asked, 10)).ok

    other = (await gate.task("u", ALICE).call("refund", LARGE)).approval_id
    await gate.approve(other, by=BOSS)
    assert (await gate.reject(other, by=finance, reason="no")).state == "rejected"


async def test_reversing_anothers_decision_needs_its_revision(open_gate, books):
    gate = await open_gate(books.tool(approval=ASK), tuning=ON_DEMAND)
    asked, other = (await gate.task("t", ALICE).call("refund", LARGE)).approval_id, person("wu", "approve")
    racing = gate.approve(asked, by=BOSS), gate.reject(asked, by=other, reason="no")
    [lost] = [one for one in await asyncio.gather(*racing, return_exceptions=True) if isinstance(one, ApprovalError)]
    stands = await request(gate, asked)
    reverse = (
        (lambda **how: gate.approve(asked, by=BOSS, **how))
        if stands.state == "rejected"
        else (lambda **how: gate.reject(asked, by=other, reason="no", **how))
    )
    with pytest.raises(ApprovalError, match="changed since"):
        await reverse(revision=stands.revision - 1)
    assert lost.cause == "stale" and (await reverse(revision=stands.revision)).state != stands.state


@pytest.mark.parametrize("key", [None, "job"])
@pytest.mark.parametrize("ran_already", [False, True])
async def test_the_original_call_is_answered_with_the_edited_write(open_gate, books, ran_already, key):
    gate = await open_gate(books.tool(approval=ASK), tuning=ON_DEMAND)
    task = gate.task("t", ALICE)
    asked = await task.call("refund", LARGE, key=key)
    edited = await gate.approve(asked.approval_id, by=BOSS, arguments={"amount": 300, "order_id": "A1"})
    assert (edited.state, edited.replaces, edited.arguments["amount"]) == ("approved", asked.approval_id, 300)
    if ran_already:
        await gate.recover()
    results = [await task.call("refund", LARGE, key=key) for _ in range(2)] + [await task.commit(asked.approval_id)]
    assert [(result.status, "`amount` is 300" in result.message) for result in results] == [("succeeded", True)] * 3
    assert books.amounts == [300]


async def test_an_edit_passes_every_gate_and_asks_the_others_afresh(open_gate, books):
    refund = books.tool(approval=[ASK, Approval("finance", when=lambda amount: amount > 500)])

    @refund.rule
    def within_paid(amount):
        if amount > 1000:
            raise Declined("TOO_MUCH", "More than was paid.")

    gate = await open_gate(refund)
    task, finance = gate.task("t", ALICE), person("fay", "finance")
    asked = (await task.call("refund", LARGE)).approval_id
    before = await gate.approve(asked, by=finance)
    for edit in ({"order_id": "A2"}, {"amount": "a lot"}, {"amount": 2000}):
        with pytest.raises(ApprovalError) as refused:
            await gate.approve(asked, by=BOSS, arguments=edit)
        assert (refused.value.cause, await gate.approvals()) == ("invalid", [before])
    edited = await gate.approve(asked, by=BOSS, arguments={"amount": 900})
    assert (edited.state, edited.approver, edited.approved_by) == ("pending", "finance", ("boss",))
    assert (await task.call("refund", LARGE)).approval_id == edited.id
    await gate.approve(edited.id, by=finance)
    assert ((await task.wait(asked, 10)).ok, books.amounts) == (True, [900])


async def test_a_plan_goes_on_with_its_edited_step(open_lite, books):
    gate = await open_lite(books.tool(approval=ASK))
    plan = Plan("p", [Step("a", "refund", LARGE)])
    waiting = await gate.task("t", ALICE).run(plan)
    await gate.approve(waiting.steps["a"].approval_id, by=BOSS, arguments={"amount": 300})
    await gate.recover()
    assert ((await gate.plans())[0].state, books.amounts) == ("succeeded", [300])


async def test_without_a_resource_another_intent_closes_nothing(open_gate, books):
    gate = await open_gate(books.tool(approval=Approval("requester"), resource=None))
    task = gate.task("t", ALICE)
    first = await task.call("refund", LARGE)
    second = await task.call("refund", FIFTY)
    assert f"{first.approval_id} is still open" in second.message
    for asked in (first, second):
        await gate.approve(asked.approval_id, by=ALICE)
    assert (await task.call("refund", FIFTY)).ok
    assert (await request(gate, first.approval_id)).state == "approved"
    assert "approved again" in (await task.call("refund", FIFTY | {"amount": 1})).message
    assert ((await task.commit(first.approval_id)).status, books.amounts) == ("needs_approval", [50])


async def test_an_approver_sees_related_writes_and_requests(open_gate, books):
    gate = await open_gate(books.tool(approval=Approval("approve", when=lambda amount: amount > 500)))
    done = await gate.task("one", ALICE).call("refund", FIFTY)
    await gate.task("one", ALICE).call("refund", FIFTY | {"order_id": "A2"})
    earlier, later = [await gate.task(name, ALICE).call("refund", LARGE) for name in ("two", "three")]
    related = (await request(gate, later.approval_id)).related
    assert [(one.id, one.status) for one in related] == [
        (earlier.approval_id, "pending"),
        (done.execution_id, "succeeded"),
    ]


@pytest.mark.parametrize("how", ["commit", "call", "itself"])
async def test_what_runs_is_fixed_when_it_is_asked(open_lite, how):
    account, paid = ["petty-cash"], []

    @tool(effect="write", permission=None, intent="all", approval=Approval("approve"))
    async def pay(ctx: Context, out_of: Annotated[str, Field(default_factory=lambda: account[0])]):
        paid.append((out_of, ctx.principal.attributes["shop"]))

    gate = await open_lite(pay, tuning=ON_DEMAND)
    asked = await gate.task("t", dataclasses.replace(ALICE, attributes={"shop": "north"})).call("pay")
    assert (await gate.approve(asked.approval_id, by=BOSS)).arguments == {"out_of": "petty-cash"}
    account[0], moved = "payroll", gate.task("t", dataclasses.replace(ALICE, attributes={"shop": "south"}))
    await {
        "commit": lambda: moved.commit(asked.approval_id),
        "call": lambda: moved.call("pay"),
        "itself": gate.recover,
    }[how]()
    assert paid == [("petty-cash", "north")]


async def test_identity_takes_rights_from_deferred_work_and_adds_none(open_lite, books):
    refund = books.tool(approval=ASK)
    now = {"permissions": {"refund", "payroll"}}
    gate = await open_lite(refund, identity=lambda who: dataclasses.replace(who, **now), tuning=ON_DEMAND)
    for name, permissions, expected in (
        ("more", {"refund", "payroll"}, "succeeded"),
        ("less", (), "PERMISSION_DENIED"),
    ):
        now["permissions"], task = permissions, gate.task(name, ALICE)
        asked = await task.call("refund", LARGE)
        await gate.approve(asked.approval_id, by=BOSS)
        await gate.recover()
        assert code(await task.wait(asked.approval_id)) == expected
    assert [request.principal.permissions for request in books.requests] == [{"refund"}]


async def test_work_that_a_key_left_for_another_user_has_no_more_rights_than_its_owner(open_lite, books):
    def identity(who):
        return dataclasses.replace(who, permissions=()) if who.user == "platform" else who

    gate = await open_lite(books.tool(approval=ASK), identity=identity, tuning=ON_DEMAND)
    _, key = await api_keys.create(internal.store(gate), person("platform", "refund", "callgate:delegate"))
    task = internal.with_api_key(gate.task("t", ALICE), key.id)
    asked = await task.call("refund", LARGE)
    await gate.approve(asked.approval_id, by=BOSS)
    await gate.recover()
    assert (code(await task.wait(asked.approval_id)), books.rows) == ("PERMISSION_DENIED", [])


@pytest.mark.parametrize("forgery", ["state = 'approved', due_at = 0", "needed = '[\"refund\"]'", "expires_at = 9e9"])
async def test_a_request_that_was_altered_in_the_database_is_void(open_gate, store, books, forgery):
    gate = await open_gate(books.tool(approval=ASK))
    asked = await gate.task("t", ALICE).call("refund", LARGE)
    sql(store, f"UPDATE callgate_approvals SET {forgery}")
    await gate.recover()
    with pytest.raises(ApprovalError):
        await gate.approve(asked.approval_id, by=BOSS)
    assert (code(await gate.task("t", ALICE).commit(asked.approval_id)), books.rows) == ("APPROVAL_INVALID", [])


async def test_a_purge_keeps_a_retry_that_is_due_and_the_way_to_an_edit(open_gate, books):
    gate = await open_gate(books.tool(approval=ASK, retry=ONCE), tuning=ON_DEMAND)
    task, books.faults = gate.task("t", ALICE), [Unavailable()]
    asked = (await task.call("refund", LARGE)).approval_id
    await gate.approve(asked, by=BOSS, arguments={"amount": 600})
    assert (await gate.purge(by=ADMIN, older_than=0)).approvals == 0
    await gate.recover()
    purged = await gate.purge(by=ADMIN, older_than=0)
    assert (purged.executions, [kept.why for kept in purged.kept]) == (0, ["approved calls that will be tried again"])
    await gate.recover()
    assert ((await task.call("refund", LARGE)).ok, books.amounts) == (True, [600])
    await gate.recover()
    assert (await gate.purge(by=ADMIN, older_than=0)).approvals == 2


@pytest.mark.parametrize("later", [600, 50])
async def test_a_state_that_was_held_up_does_not_overwrite_a_later_one(open_gate, books, later):
    approval = Approval("approve", when=lambda amount: amount > 500)
    gate = await open_gate(books.tool(approval=approval, idempotent=True, retry=ONCE), tuning=ON_DEMAND)
    first, second, books.faults = gate.task("one", ALICE), gate.task("two", ALICE), [Unavailable()]
    held_up = (await first.call("refund", LARGE)).approval_id
    await gate.approve(held_up, by=BOSS)
    await gate.recover()
    if asked := (await second.call("refund", FIFTY | {"amount": later})).approval_id:
        await gate.approve(asked, by=BOSS)
        await second.commit(asked)
    await gate.recover()
    assert (books.amounts, code(await first.wait(held_up, 0))) == ([later], "APPROVAL_INVALID")
    assert [code(result) for result in await first.receipts()] == ["APPROVAL_INVALID"]
    assert [event.approval_id for event in await gate.audit(kind="approval_void")] == [held_up]


async def test_states_that_are_due_together_are_set_in_the_order_of_their_approvals(open_lite, books):
    gate = await open_lite(books.tool(approval=ASK, idempotent=True), tuning=ON_DEMAND)
    asked = {n: await gate.task(f"t{n}", ALICE).call("refund", FIFTY | {"amount": n}) for n in (1, 2, 3)}
    for amount in (3, 1, 2):
        await gate.approve(asked[amount].approval_id, by=BOSS)
    await gate.recover()
    assert books.amounts == [3, 1, 2]


async def test_an_approval_that_a_rollout_has_overtaken_is_not_said_to_be_waiting(open_lite, books):
    gate = await open_lite(books.tool(approval=ASK), books.tool(approval=ASK, version=2), tuning=ON_DEMAND)
    task = gate.task("t", ALICE)
    asked = (await task.call("refund", LARGE)).approval_id
    await gate.rollout("refund", version=2, percent=100, by=ADMIN)
    await gate.approve(asked, by=BOSS)
    await gate.recover()
    told = [await task.wait(asked, 0), *await task.receipts()]
    assert ([code(result) for result in told], books.rows) == (["APPROVAL_INVALID"] * 2, [])


async def test_an_edit_may_send_back_the_other_arguments_as_it_read_them(open_lite, books):
    gate = await open_lite(books.tool(approval=Approval("approve", editable=("amount",))), tuning=ON_DEMAND)
    asked = await gate.task("t", ALICE).call("refund", LARGE | {"reason": "a\u200db"})
    read = (await request(gate, asked.approval_id)).arguments
    await gate.approve(asked.approval_id, by=BOSS, arguments={**read, "amount": 300})
    await gate.recover()
    assert books.amounts == [300]


class Payment(BaseModel):
    card: Annotated[str, Sensitive]
    amount: int
    memo: str = ""


async def test_an_edit_sends_the_tool_no_mask_and_no_spelt_out_character(open_lite):
    paid = []

    @tool(effect="write", permission=None, intent="all", approval=Approval("approve", editable=("payments",)))
    async def pay(payments: list[Payment]) -> None:
        paid.extend(payments)

    gate = await open_lite(pay, tuning=ON_DEMAND)
    payments = [{"card": "4111-1111", "amount": 5}, {"card": "5500-0004", "amount": 800, "memo": "a\tb"}]
    asked = (await gate.task("t", ALICE).call("pay", {"payments": payments})).approval_id
    _, read = (await request(gate, asked)).arguments["payments"]
    with pytest.raises(ApprovalError, match="still holds a mask"):
        await gate.approve(asked, by=BOSS, arguments={"payments": [read | {"memo": read["card"]}]})
    await gate.approve(asked, by=BOSS, arguments={"payments": [read | {"amount": 300, "memo": read["memo"] + "c"}]})
    await gate.recover()
    assert paid == [Payment(card="5500-0004", amount=300, memo="a\tbc")]


async def test_a_number_that_a_validator_converts_waits_for_its_editor_to_see_it(open_lite):
    paid = []

    @tool(effect="write", permission=None, intent="all", approval=Approval("approve", editable=("amount",)))
    async def pay(amount: Annotated[int, AfterValidator(lambda dollars: dollars * 100)]) -> None:
        paid.append(amount)

    gate = await open_lite(pay, tuning=ON_DEMAND)
    asked = await gate.task("t", ALICE).call("pay", {"amount": 8})
    mistaken = await gate.approve(asked.approval_id, by=BOSS, arguments={"amount": 500})
    await gate.recover()
    assert (mistaken.state, mistaken.arguments, paid) == ("pending", {"amount": 50_000}, [])
    await gate.approve((await gate.approve(mistaken.id, by=BOSS, arguments={"amount": 5})).id, by=BOSS)
    await gate.recover()
    assert paid == [500]


async def test_a_commit_after_a_rollout_is_told_how_its_request_ended(open_lite, books):
    gate = await open_lite(books.tool(approval=ASK), books.tool(approval=ASK, version=2), tuning=ON_DEMAND)
    tasks = [gate.task(name, ALICE) for name in "abc"]
    paid, twin, refused = asked = [(await task.call("refund", LARGE)).approval_id for task in tasks]
    await gate.reject(refused, by=BOSS, reason="no")
    for approval_id in (paid, twin):
        await gate.approve(approval_id, by=BOSS)
        await gate.recover()
    await gate.rollout("refund", version=2, percent=100, by=ADMIN)
    told = [code(await task.commit(approval_id)) for task, approval_id in zip(tasks, asked, strict=True)]
    assert (told, books.amounts) == (["succeeded", "duplicate", "APPROVAL_REJECTED"], [800])


async def test_the_rejection_of_an_edit_holds_for_the_original_call_reworded(open_lite, books):
    gate = await open_lite(books.tool(approval=[ASK, Approval("finance")]))
    task = gate.task("t", ALICE)
    edited = await gate.approve((await task.call("refund", LARGE)).approval_id, by=BOSS, arguments={"amount": 600})
    await gate.reject(edited.id, by=person("fay", "finance"), reason="no")
    assert code(await task.call("refund", LARGE | {"reason": "very late"})) == "APPROVAL_REJECTED"


async def test_an_edited_write_counts_for_the_same_call_in_another_task(open_gate, books):
    gate = await open_gate(books.tool(approval=ASK, resource=None), tuning=ON_DEMAND)
    first, second, third = (gate.task(name, ALICE) for name in "abc")
    asked, twin = [(await task.call("refund", LARGE)).approval_id for task in (first, second)]
    await gate.approve(asked, by=BOSS, arguments={"amount": 300})
    assert [one.status for one in (await request(gate, twin)).related] == ["approved"]
    await gate.recover()
    assert [one.arguments["amount"] for one in (await request(gate, twin)).related] == [300]
    await gate.approve(twin, by=BOSS)
    await gate.recover()
    assert (code(await second.wait(twin, 0)), books.amounts) == ("duplicate", [300])
    await first.wait(asked, 0)
    assert code(await third.call("refund", LARGE)) == "needs_approval"


async def test_a_yes_that_is_not_the_last_says_who_is_asked_next(open_lite, books):
    gate = await open_lite(books.tool(approval=[ASK, Approval("finance")]))
    await gate.approve((await gate.task("t", ALICE).call("refund", LARGE)).approval_id, by=BOSS)
    assert [event.detail["asked"] for event in await gate.audit(kind="approval_agreed")] == ["finance"]


async def test_a_task_is_told_why_its_approved_call_came_to_nothing(open_lite, books):
    refund, frozen = books.tool(approval=ASK), set()

    @refund.rule
    def not_frozen(order_id):
        if order_id in frozen:
            raise Declined("FROZEN", f"{order_id} is frozen.")

    gate = await open_lite(refund, tuning=ON_DEMAND)
    task, books.faults = gate.task("t", ALICE), [Declined("CLOSED", "A2 is closed.")]
    await task.call("refund", LARGE)
    await task.call("refund", LARGE | {"order_id": "A2"})
    await task.run(Plan("p", [Step("refund", "refund", LARGE | {"order_id": "A3"})]))
    frozen |= {"A1", "A3"}
    for asked in await gate.approvals():
        await gate.approve(asked.id, by=BOSS)
    await gate.recover()
    reasons = [result.error.message.partition(". ")[2] for result in await task.receipts()]
    assert reasons == ["A1 is frozen.", "A2 is closed.", "A3 is frozen."]
    assert [event.code for event in await gate.audit(kind="approval_refused")] == ["FROZEN"] * 2
