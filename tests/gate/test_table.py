"""A gate is one function and one row, and then holds on every path."""

import pytest

from callgate import Approval, Context, Keyed, Plan, Retry, Step, ToolCall, tool
from callgate.contract.refusals import refusal
from callgate.pipeline.call.kinds import Kind
from callgate.pipeline.gates import table
from callgate.pipeline.gates.check import Check
from tests.gate.shop import ALICE, BOSS, FIFTY, code, reply

WRITE = {"effect": "write", "permission": None, "intent": "all"}


class Curfew:
    def __init__(self):
        self.closed_to, self.kinds = set(), set()

    async def check(self, call):
        if call.tool.name in self.closed_to:
            self.kinds.add(call.proposal.kind)
            raise refusal("PERMISSION_DENIED", "Not at night.")


@pytest.fixture
def curfew(monkeypatch):
    added = Curfew()
    monkeypatch.setattr(table, "TABLE", table.Table((*table.GATES, Check("curfew", added.check))))
    return added


async def test_a_new_gate_holds_for_proposals(open_lite, books, curfew):
    ran = []
    look = tool(name="look", effect="read", permission=None)(lambda: ran.append("look"))
    gate = await open_lite(books.tool(), look, plan_tool=True)
    curfew.closed_to = {"refund", "look", "run_plan"}
    task = gate.task("t", ALICE)
    results = [
        await task.call("refund", FIFTY),  # A task's first write, which doesn't read the ledger.
        await task.call("refund", FIFTY | {"amount": 1}),
        await task.call("refund", FIFTY | {"amount": 2}, key="job"),
        await task.call("refund", FIFTY | {"amount": 3}, dry_run=True),
        await task.prepare("refund", FIFTY | {"amount": 4}),
        await task.call("look"),
        await task.call("run_plan", {"steps": [{"id": "a", "tool": "look"}]}),
        *(await task.handle(reply(("refund", FIFTY | {"amount": 5})))).results,
        (await task.run(Plan("p", [Step("a", "refund", FIFTY)]))).steps["a"],
    ]
    assert ({code(result) for result in results}, books.requests, ran) == ({"PERMISSION_DENIED"}, [], [])
    assert (await gate.audit(code="PERMISSION_DENIED"))[0].gates["curfew"] == "PERMISSION_DENIED"


async def test_a_new_gate_holds_for_what_comes_later(open_lite, books, curfew):
    ran = []

    @tool(**WRITE)
    async def book(room: str):
        ran.append(room)

    @tool(**WRITE)
    async def cancel(room: str):
        ran.append(f"cancel {room}")

    @tool(**WRITE, idempotent=Keyed(), retry=Retry(attempts=1))
    async def lose(ctx: Context):
        ran.append("lose")
        raise TimeoutError

    book.compensate(lambda room: ToolCall("cancel", {"room": room}))
    gate = await open_lite(book, cancel, lose, books.tool(approval=Approval("approve")))
    task = gate.task("t", ALICE)
    booked, asked = await task.call("book", {"room": "1"}), await task.call("refund", FIFTY)
    await task.call("lose")
    curfew.closed_to = {"cancel", "lose", "refund"}

    await gate.approve(asked.approval_id, by=BOSS)
    await gate.recover()
    await task.commit(asked.approval_id)
    await task.compensate(booked.execution_id)
    await task.run(Plan("p", [Step("a", "book", {"room": "2"}), Step("b", "refund", FIFTY | {"amount": 1}, needs="a")]))

    later = {Kind.APPROVED, Kind.COMMIT, Kind.RESEND, Kind.COMPENSATION}
    assert curfew.kinds >= later
    assert (ran, books.requests) == (["1", "lose", "2"], [])


async def test_a_new_gate_holds_for_a_plans_compensation(open_lite, books, curfew):
    refund = books.tool()
    undo = tool(name="undo", hidden=True, **WRITE)(lambda: books.rows.clear())
    refund.compensate(lambda: ToolCall("undo"))
    gate = await open_lite(refund, undo, tool(name="last", **WRITE)(lambda: None))
    curfew.closed_to = {"undo", "last"}
    done = await gate.task("t", ALICE).run(Plan("p", [Step("a", "refund", FIFTY), Step("b", "last", needs="a")]))
    assert (done.status, books.amounts) == ("needs_attention", [50])
    assert curfew.kinds == {Kind.PLAN_STEP, Kind.PLAN_COMPENSATION}
