"""A verdict counts only for the write that was seen, and a switch is its maker's own."""

import pytest
from pydantic import BaseModel

from callgate import InvalidResult, Principal, StaleRevision, ToolCall, tool

ALICE = Principal("alice", "acme")
LI, MA = (Principal(name, "acme", {"callgate:resolve", "callgate:switch"}) for name in ("li", "ma"))
ROOT = Principal("root", "hq", {"callgate:admin"})
LOST = {"effect": "write", "permission": None, "intent": "all", "settle": 0}


class Payment(BaseModel):
    id: str
    fee: int


def paying(returns, sent):
    @tool(**LOST, system="bank")
    async def pay(payee: str) -> returns:
        """Pay a supplier, and lose the reply."""
        sent.append(payee)
        raise ConnectionResetError

    @tool(effect="write", permission=None, intent="all")
    async def recall(payment: str) -> None:
        """Take a payment back."""
        sent.append(f"recall {payment}")

    @tool(effect="read", permission=None, system="directory")
    async def find(payee: str) -> str:
        """Find a supplier."""
        return payee

    return pay, recall, find


async def test_a_verdict_on_an_earlier_attempt_is_stale(open_gate):
    sent = []
    gate = await open_gate(*paying(dict, sent))
    task = gate.task("t", ALICE)
    await task.call("pay", {"payee": "S1"})
    [seen] = await gate.executions()
    await gate.recover()
    await gate.resolve(seen.id, by=LI, happened=False, note="not there", revision=seen.revision)
    await task.call("pay", {"payee": "S1"})
    with pytest.raises(StaleRevision):
        await gate.resolve(seen.id, by=MA, happened=False, note="not there", revision=seen.revision)
    assert ((await task.call("pay", {"payee": "S1"})).status, sent) == ("unknown", ["S1", "S1"])


@pytest.mark.parametrize(
    ("returns", "wrong"),
    [(Payment, None), (Payment, {"id": "P7"}), (Payment, ["P7"]), (dict, None), (dict, {"number": "P7"})],
)
async def test_a_result_that_would_lose_the_compensation_settles_nothing(open_gate, returns, wrong):
    sent = []
    pay, recall, _ = paying(returns, sent)
    pay.compensate(lambda result: ToolCall("recall", {"payment": dict(result)["id"]}))
    gate = await open_gate(pay, recall)
    task = gate.task("t", ALICE)
    made = (await task.call("pay", {"payee": "S1"})).execution_id
    [seen] = await gate.executions()
    verdict = {"by": LI, "happened": True, "note": "seen", "revision": seen.revision}
    with pytest.raises(InvalidResult):
        await gate.resolve(made, **verdict, result=wrong)
    await gate.resolve(made, **verdict, result={"id": "P7", "fee": 2})
    assert ((await task.compensate(made)).status, sent) == ("succeeded", ["S1", "recall P7"])


async def test_no_result_is_needed_where_nothing_reads_it(open_gate):
    pay, recall, _ = paying(Payment, [])
    pay.compensate(lambda payee: ToolCall("recall", {"payment": payee}))
    gate = await open_gate(pay, recall)
    made = (await gate.task("t", ALICE).call("pay", {"payee": "S1"})).execution_id
    assert (await gate.resolve(made, by=LI, happened=True, note="seen")).state == "SUCCEEDED"


async def test_lifting_a_switch_leaves_a_colleagues_on(open_gate):
    sent = []
    gate = await open_gate(*paying(dict, sent))
    scope = {"tool": "pay", "tenant": "acme"}
    for who in (LI, MA, ROOT):
        await gate.disable(by=who, reason="incident", **scope)
    for who in (ROOT, LI):
        assert [switch.by for switch in await gate.enable(by=who, **scope)] == [who.user]
        with pytest.raises(PermissionError, match="ma"):
            await gate.enable(by=who, **scope)
    assert ((await gate.task("t", ALICE).call("pay", {"payee": "S1"})).error.code, sent) == ("TOOL_DISABLED", [])
    await gate.enable(by=LI, set_by="ma", **scope)
    last = (await gate.audit(kind="enabled"))[-1]
    assert (await gate.switches(), last.by, last.detail["set_by"]) == ([], "li", "ma")
    assert last.message == "It covers all calls of pay in tenant acme."


async def test_a_switch_that_matches_nothing_is_refused_or_warned_of(open_gate):
    gate = await open_gate(*paying(dict, []))
    await gate.task("t", ALICE).call("find", {"payee": "S1"})
    for scope in (
        {"tenant": "Acme"},
        {"tenant": "ａｃｍｅ "},
        {"tool": "find", "writes_only": True},
        {"system": "directory", "writes_only": True},
        {"tool": "pay", "system": "directory"},
    ):
        with pytest.raises(LookupError):
            await gate.disable(by=ROOT, reason="incident", **scope)
    assert await gate.switches() == []
    for _ in range(2):
        assert "nothing known" in (await gate.disable(by=ROOT, reason="incident", tenant="acne")).warning
    assert (await gate.disable(by=ROOT, reason="incident", tenant="acme")).warning is None
