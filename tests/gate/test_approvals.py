import asyncio
import dataclasses
from typing import Annotated

import pytest

from callgate import Approval, ApprovalError, Declined, Limits, Quota, Retry, Sensitive, Unavailable, tool
from tests.gate.shop import ADMIN, ALICE, BOB, BOSS, FIFTY, STRANGER, code

LARGE = FIFTY | {"amount": 600}


def policy(**options):
    """These tests are about what an approval allows, so nothing runs until it is committed."""
    return Approval("approve", when=lambda amount: amount > 500, run="on_commit", **options)


@pytest.fixture
async def gate(open_gate, books):
    return await open_gate(books.tool(approval=policy(), retry=Retry(attempts=1)))


@pytest.fixture
def task(gate):
    return gate.task("t", ALICE)


async def approved(gate, arguments=LARGE, task="t"):
    asked = await gate.task(task, ALICE).call("refund", arguments)
    await gate.approve(asked.approval_id, by=BOSS)
    return asked.approval_id


async def test_nothing_runs_until_it_is_approved_and_then_once(gate, task, books):
    asked, *again = await asyncio.gather(*(task.call("refund", LARGE) for _ in range(5)))
    again.append(await task.commit(asked.approval_id))
    assert {(result.status, result.approval_id) for result in again} == {("needs_approval", asked.approval_id)}
    assert code(await task.call("refund", LARGE | {"approved_by": "boss"})) == "INVALID_ARGUMENTS"
    await gate.approve(asked.approval_id, by=BOSS, note="fine")
    assert books.rows == []
    done = await task.call("refund", LARGE)
    await task.allow_repeat(done.execution_id)
    assert (await task.commit(asked.approval_id)).execution_id == done.execution_id
    assert ((await task.call("refund", LARGE)).status, books.amounts) == ("needs_approval", [600])
    assert (await gate.audit(kind="succeeded"))[0].approver == "boss"


async def test_only_the_right_person_decides_and_only_once(gate, task):
    asked = (await task.call("refund", LARGE)).approval_id
    for who in (dataclasses.replace(ALICE, permissions={"approve"}), BOB, STRANGER, ADMIN):
        with pytest.raises(ApprovalError):
            await gate.approve(asked, by=who)
    with pytest.raises(ApprovalError, match="no such"):
        await gate.approve("ap_\x00", by=BOSS)
    await gate.approve(asked, by=BOSS)
    with pytest.raises(ApprovalError, match="already"):
        await gate.approve(asked, by=BOSS)
    await task.commit(asked)
    with pytest.raises(ApprovalError, match="used"):
        await gate.reject(asked, by=BOSS, reason="too late")


async def test_an_approval_is_for_one_user_tenant_and_task(gate, books):
    approval = await approved(gate)
    for other in (gate.task("u", ALICE), gate.task("t", BOB), gate.task("t", STRANGER)):
        assert code(await other.commit(approval)) == "APPROVAL_INVALID"
        assert (await other.call("refund", LARGE)).status == "needs_approval"
        with pytest.raises(ApprovalError):
            await other.withdraw(approval)
    assert books.rows == []


@pytest.mark.parametrize(
    ("change", "first_runs"),
    [({"amount": 700}, False), ({"amount": 400}, False), ({"reason": "other"}, False), ({"order_id": "A2"}, True)],
)
async def test_a_changed_call_isnt_approved_and_closes_the_first_on_its_resource(gate, task, books, change, first_runs):
    approval = await approved(gate)
    assert (await task.call("refund", LARGE | change)).ok == (change == {"amount": 400})
    assert code(await task.commit(approval)) == ("succeeded" if first_runs else "APPROVAL_INVALID")
    assert (600 in books.amounts) == first_runs


async def test_a_new_version_isnt_what_was_approved(open_gate, books):
    gate = await open_gate(books.tool(approval=policy()), books.tool(approval=policy(), version=2))
    approval = await approved(gate)
    await gate.rollout("refund", version=2, percent=100, by=ADMIN)
    assert code(await gate.task("t", ALICE).commit(approval)) == "APPROVAL_INVALID"
    assert ((await gate.task("t", ALICE).call("refund", LARGE)).status, books.rows) == ("needs_approval", [])


async def test_requests_and_approvals_expire(open_gate, books):
    gate = await open_gate(books.tool(approval=policy(ttl=1.5)))
    given, waiting = await approved(gate), await gate.task("u", ALICE).call("refund", LARGE)
    await asyncio.sleep(1.55)
    with pytest.raises(ApprovalError, match="expired"):
        await gate.approve(waiting.approval_id, by=BOSS)
    assert (code(await gate.task("t", ALICE).commit(given)), books.rows) == ("APPROVAL_INVALID", [])
    assert (await gate.approvals(state="pending"), len(await gate.approvals(state="expired"))) == ([], 2)
    await gate.recover()
    assert len(await gate.audit(kind="approval_expired")) == 2


async def test_a_refusal_at_commit_leaves_it_open_but_a_changed_preview_voids_it(open_gate, books):
    refund, world = books.tool(approval=policy()), {"frozen": False, "card": "1111", "known": True}
    refund.preview(lambda amount: f"{amount} to card {world['card']}")

    @refund.rule
    def not_frozen():
        if world["frozen"]:
            raise Declined("FROZEN", "Frozen.")

    gate = await open_gate(refund, identity=lambda who: who if world["known"] else None)
    task, approval = gate.task("t", ALICE), await approved(gate)
    for change, expected in (({"frozen": True}, "FROZEN"), ({"frozen": False, "known": False}, "PERMISSION_DENIED")):
        world |= change
        assert code(await task.commit(approval)) == code(await task.call("refund", LARGE)) == expected
    assert (await gate.approvals())[0].state == "approved"
    for card in ("2222", "1111"):
        world |= {"known": True, "card": card}
        assert code(await task.commit(approval)) == "APPROVAL_INVALID"
    assert books.rows == []


async def test_a_rejection_holds_until_it_is_reversed(gate, task, books):
    asked = (await task.call("refund", LARGE)).approval_id
    await gate.reject(asked, by=BOSS, reason="客户已撤回")
    for result in (await task.call("refund", LARGE | {"reason": "please"}), await task.commit(asked)):
        assert code(result) == "APPROVAL_REJECTED"
        assert "客户已撤回" in result.for_model()
    assert len(await gate.approvals()) == 1
    await gate.approve(asked, by=BOSS)
    assert ((await task.commit(asked)).status, books.amounts) == ("succeeded", [600])


async def test_after_a_rejection_even_a_small_call_on_that_resource_asks(gate, task):
    rejected = await approved(gate)
    await gate.reject(rejected, by=BOSS, reason="no")
    assert (await task.call("refund", FIFTY)).status == "needs_approval"
    assert (await task.call("refund", FIFTY | {"order_id": "A2"})).ok
    with pytest.raises(ApprovalError, match="later call"):
        await gate.approve(rejected, by=BOSS)


async def test_the_standing_tasks_rejections_lapse(open_gate, books):
    gate = await open_gate(books.tool(approval=policy()), limits=Limits(repeat_window=0.01))
    await gate.reject(await approved(gate, task=None), by=BOSS, reason="no")
    await asyncio.sleep(0.02)
    assert (await gate.task(None, ALICE).call("refund", LARGE)).status == "needs_approval"


async def test_a_spent_approval_tries_again_only_after_no_effect(gate, task, books):
    books.faults = [Unavailable(), Declined("NO", "No.")]
    approval = await approved(gate)
    assert [code(await task.commit(approval)) for _ in range(3)] == ["UNAVAILABLE", "NO", "NO"]
    assert ((await task.call("refund", LARGE)).status, len(books.requests)) == ("needs_approval", 2)


async def test_any_write_can_be_prepared_and_withdrawn(open_gate, books):
    gate = await open_gate(books.tool())
    task = gate.task("t", ALICE)
    asked = (await task.prepare("refund", FIFTY)).approval_id
    assert (await task.call("refund", FIFTY)).approval_id == asked
    with pytest.raises(ApprovalError):
        await gate.approve(asked, by=BOSS)
    await gate.approve(asked, by=ALICE)
    assert (await task.prepare("refund", FIFTY)).approval_id == asked
    await task.withdraw(asked)
    assert (code(await task.commit(asked)), books.rows) == ("APPROVAL_INVALID", [])


async def test_a_large_refund_cant_be_split_not_even_through_prepare(open_gate, books):
    gate = await open_gate(books.tool(approval=policy(allowance=Quota(total=100, of="amount"))))
    tasks = [gate.task(f"t{n}", ALICE) for n in range(3)]
    asked = [(await task.prepare("refund", FIFTY)).approval_id for task in tasks]
    for approval in asked:
        await gate.approve(approval, by=ALICE)
    codes = [code(await task.commit(approval)) for task, approval in zip(tasks, asked, strict=True)]
    assert codes == ["succeeded", "succeeded", "APPROVAL_INVALID"]
    assert (await gate.task("u", ALICE).commit(await approved(gate, FIFTY, "u"))).ok


async def test_a_dry_run_checks_everything_and_changes_nothing(open_gate, books):
    gate = await open_gate(books.tool(approval=policy(), quota=Quota(total=650, of="amount"), rate="1/hour"))
    approval, dry = await approved(gate), gate.task("t", ALICE, dry_run=True)
    small, large = await dry.call("refund", FIFTY), await dry.call("refund", LARGE | {"amount": 601})
    assert (small.status, small.data, large.data["needs_approval"]) == ("previewed", None, True)
    assert "amount=50" in small.preview
    assert code(await dry.call("refund", FIFTY | {"amount": 651})) == "QUOTA_EXCEEDED"
    assert (await dry.commit(approval)).status == "previewed"
    assert (books.requests, await gate.executions(), len(await gate.approvals())) == ([], [], 1)
    assert (await gate.task("t", ALICE).commit(approval)).ok


async def test_an_approver_sees_everything_but_secrets_and_tricks(open_lite):
    @tool(effect="irreversible", permission=None, intent="all", resource="account:{account}")
    def wire(account: Annotated[str, Sensitive], memo: str, currency: str = "CNY"):
        """Send money abroad."""

    gate = await open_lite(wire)
    await gate.task("t", ALICE, purpose="付款").call("wire", {"account": "DE-778899", "memo": "\u202e001\x1b[2J"})
    (request,) = await gate.approvals(state="pending", tenant="acme")
    masked = request.arguments["account"]
    assert masked.startswith("[redacted] #")
    assert request.arguments == {"account": masked, "memo": "\\u202e001\\x1b[2J", "currency": "CNY"}
    assert (request.purpose, request.approver, request.undoable) == ("付款", "requester", False)
    assert request.resource == f"account:{masked}"
    assert "Send money abroad." in request.preview
    assert not {"\u202e", "\x1b"} & set(request.preview)
    assert "778899" not in repr(request)
