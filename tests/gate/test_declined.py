"""What a tool can say when it declines, and the versions that its calls are recorded with."""

from typing import Annotated

import pytest
from pydantic import BaseModel

from callgate import DeclarationError, Declined, Sensitive, ToolCall, tool
from tests.gate.shop import ALICE, FIFTY


@pytest.mark.parametrize("where", ["body", "rule"])
async def test_a_conflict_names_what_is_in_the_way_and_the_read_to_make_again(open_lite, books, where):
    reads = []

    @tool(effect="read", permission=None, cache=60, system="orders")
    async def get_order(order_id: str) -> int:
        reads.append(order_id)
        return len(reads)

    conflict = Declined("STALE", "It has changed.", business_id=7, reread=ToolCall("get_order", {"order_id": "A1"}))

    def rule():
        raise conflict

    refund = books.tool()
    books.faults.append(conflict) if where == "body" else refund.rule(rule)
    gate = await open_lite(refund, get_order)
    task = gate.task("t", ALICE, agent="desk", agent_version="2.1")
    await task.call("get_order", {"order_id": "A1"})
    result = await task.call("refund", FIFTY)
    assert (result.ok, result.error.code, result.business_id) == (False, "STALE", "7")
    assert 'Call get_order again with {"order_id":"A1"}' in result.error.suggested_action
    assert (await task.call("get_order", {"order_id": "A1"})).data == 2
    assert [event.agent_version for event in await gate.audit(code="STALE", business_id="7")] == ["2.1"]


async def test_a_read_names_an_id_and_the_model_is_never_sent_to_a_write(open_lite, books):
    @tool(effect="read", permission=None)
    async def get_order() -> None:
        raise Declined("MERGED", "It was merged.", business_id="A2", reread="refund")

    result = await (await open_lite(books.tool(), get_order)).task("t", ALICE).call("get_order")
    assert (result.status, result.business_id, result.error.suggested_action) == ("failed", "A2", None)


async def test_an_id_of_a_kind_that_the_tool_marks_is_masked(open_lite):
    class Card(BaseModel):
        number: Annotated[str, Sensitive]

    @tool(effect="write", permission=None, intent="all", business_id="number")
    async def issue_card() -> Card:
        raise Declined("HAS_ONE", "There is a card already.", business_id="N-7788")

    gate = await open_lite(issue_card)
    result = await gate.task("t", ALICE).call("issue_card")
    assert (result.error.code, "7788" in result.for_model() + str(list(await gate.audit()))) == ("HAS_ONE", False)


@pytest.mark.parametrize("errors", [["STALE"], {"STALE": None}, {"": "Nothing."}])
def test_error_codes_are_declared_with_their_meanings(books, errors):
    with pytest.raises(DeclarationError, match="errors="):
        books.tool(errors=errors)
