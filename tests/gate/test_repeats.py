"""Which execution answers a call that is made again, and how: one test for each row of the manual's table."""

import asyncio
import contextlib
import dataclasses
import json
from typing import Annotated

import pytest
from pydantic import AfterValidator, BaseModel

from callgate import Approval, Context, Declined, Gate, Keyed, Limits, Plan, Retry, Step, ToolCall, Unavailable, tool
from tests.gate.shop import ADMIN, ALICE, BOSS, FIFTY, code

WRITE = {"effect": "write", "permission": None, "intent": "all"}
ONCE = Retry(attempts=1, within=0)


def said(call_id, name, arguments, reply_id=None):
    call = {"id": call_id, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    choice = {"index": 0, "finish_reason": "tool_calls", "message": {"role": "assistant", "tool_calls": [call]}}
    return {"object": "chat.completion", "choices": [choice]} | ({"id": reply_id} if reply_id else {})


async def answer(task, *call):
    return (await task.handle(said(*call))).results[0]


class Hotel:
    """Keeps every write that reaches it."""

    def __init__(self, **options):
        self.log, self.cancel_fault = [], None

        @tool(**WRITE, **options)
        async def move(guest: str, room: str):
            self.log.append(room)

        @tool(**WRITE)
        async def book(room: str):
            self.log.append("book")
            return {"room": room}

        @tool(**WRITE | {"intent": ("room",)}, retry=ONCE)
        async def cancel(room: str, why: str = "undo"):
            self.log.append("cancel")
            if self.cancel_fault:
                raise self.cancel_fault

        book.compensate(lambda room: ToolCall("cancel", {"room": room}))
        self.tools = move, book, cancel


ROOM = {"room": "1"}


async def test_a_b_a_is_a_duplicate_until_the_repeat_is_allowed(open_gate):
    hotel = Hotel(resource="guest:{guest}")
    task = (await open_gate(*hotel.tools)).task("t", ALICE)
    first, _, again = [await task.call("move", {"guest": "li", "room": room}) for room in "ABA"]
    assert (again.status, again.ok, again.replayed, again.error) == ("duplicate", False, True, None)
    assert (again.execution_id, hotel.log) == (first.execution_id, ["A", "B"])
    assert "changed the same thing" in again.message
    await task.allow_repeat(again.execution_id)
    results = [await task.call("move", {"guest": "li", "room": "A"}) for _ in range(2)]
    assert ([(one.status, one.replayed) for one in results], hotel.log) == (
        [("succeeded", False), ("succeeded", True)],
        [*"ABA"],
    )


async def test_without_a_resource_only_a_models_calls_of_one_tool_are_the_same_thing(open_lite):
    hotel = Hotel()
    gate = await open_lite(*hotel.tools)
    calls = [{"guest": "li", "room": room} for room in "ABA"]
    by_model = [await answer(gate.task("m", ALICE), f"c{n}", "move", call) for n, call in enumerate(calls)]
    by_hand = [await gate.task("h", ALICE).call("move", call) for call in calls]
    assert (by_model[-1].status, by_hand[-1].status, hotel.log) == ("duplicate", "succeeded", [*"ABAB"])


async def test_a_state_is_set_again_unless_the_very_call_is_redelivered(open_gate):
    hotel = Hotel(idempotent=True, resource="guest:{guest}")
    task = (await open_gate(*hotel.tools)).task("t", ALICE)
    calls = [("c1", "A", "r1"), ("c1", "B", "r2"), ("c1", "A", "r3"), ("c1", "B", "r2")]
    results = [await answer(task, call, "move", {"guest": "li", "room": room}, reply) for call, room, reply in calls]
    assert ([result.replayed for result in results], hotel.log) == ([False, False, False, True], [*"ABA"])


async def test_a_call_id_that_was_used_for_something_else_names_nothing(open_gate):
    hotel = Hotel()
    first, second = await open_gate(*hotel.tools), await open_gate(*hotel.tools)
    for gate, name in ((first, "book"), (first, "cancel"), (second, "book")):
        assert (await answer(gate.task("t", ALICE), "call_0", name, ROOM)).ok
    assert hotel.log == ["book", "cancel", "book"]


async def test_a_name_whose_write_is_undone_or_being_undone_is_not_replayed(open_gate):
    hotel = Hotel()
    gate = await open_gate(*hotel.tools)
    task = gate.task("t", ALICE)
    await task.compensate((await answer(task, "c1", "book", ROOM)).execution_id)
    assert code(await answer(task, "c1", "book", ROOM)) == "ALREADY_COMPENSATED"
    hotel.cancel_fault = TimeoutError()
    await task.compensate((await task.call("book", ROOM, key="job")).execution_id)
    assert (
        code(await task.call("book", ROOM, key="job"))
        == code(await task.call("book", ROOM))
        == "EARLIER_CALL_UNSETTLED"
    )
    assert hotel.log == ["book", "cancel"] * 2


async def test_only_the_exact_compensation_undoes_a_write(open_lite):
    hotel = Hotel()
    gate = await open_lite(*hotel.tools)
    for why, expected in (("undo", "succeeded"), ("no show", "duplicate")):
        task = gate.task(why, ALICE)
        await task.call("book", ROOM)
        await task.call("cancel", ROOM | {"why": why})
        assert (await task.call("book", ROOM)).status == expected
    assert hotel.log == ["book", "cancel", "book", "book", "cancel"]
    assert not (await gate.task("undo", ALICE).call("cancel", ROOM)).replayed


@pytest.mark.parametrize("respelt", ["a1", " A1", "Ａ１"])
async def test_a_respelt_call_is_a_duplicate(open_lite, books, respelt):
    task = (await open_lite(books.tool())).task("t", ALICE)
    await task.call("refund", FIFTY)
    again = await task.call("refund", FIFTY | {"order_id": respelt})
    assert (again.status, again.data["id"], books.amounts) == ("duplicate", "R1", [50])
    await task.allow_repeat(again.execution_id)
    assert not (await task.call("refund", FIFTY | {"order_id": respelt})).replayed


async def test_other_attributes_make_a_duplicate_and_other_arguments_are_named(open_lite, books):
    gate = await open_lite(books.tool())
    await gate.task("t", ALICE).call("refund", FIFTY)
    elsewhere = gate.task("t", dataclasses.replace(ALICE, attributes={"shop": "north"}))
    assert (await elsewhere.call("refund", FIFTY)).status == "duplicate"
    reworded = await gate.task("t", ALICE).call("refund", FIFTY | {"amount": "50.00", "reason": "broken"})
    assert reworded.ok and "`reason`" in reworded.message and "`amount`" not in reworded.message


async def test_a_write_that_nobody_has_heard_of_is_not_made_again_from_another_task(open_gate, books):
    books.faults = ["lose reply"]
    gate = await open_gate(books.tool(resource=None))
    lost = await gate.task("one", ALICE).call("refund", FIFTY)
    two = gate.task("two", ALICE)
    assert code(await two.call("refund", FIFTY)) == "EARLIER_CALL_UNSETTLED"
    await gate.resolve(lost.execution_id, by=ADMIN, happened=True, note="on the statement")
    told = await two.call("refund", FIFTY)
    assert (told.status, (await two.call("refund", FIFTY)).replayed, books.amounts) == ("duplicate", True, [50])
    await two.allow_repeat(told.execution_id)
    assert (await gate.task("one", ALICE).call("refund", FIFTY)).replayed
    assert not (await two.call("refund", FIFTY)).replayed
    assert not (await gate.task("three", ALICE).call("refund", FIFTY)).replayed


async def test_a_caller_who_went_away_has_not_heard(open_lite, books):
    books.faults = [go_on := asyncio.Event()]
    gate = await open_lite(books.tool(resource=None))
    gone = asyncio.create_task(gate.task("one", ALICE).call("refund", FIFTY))
    await books.entered.wait()
    gone.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await gone
    again = asyncio.create_task(gate.task("two", ALICE).call("refund", FIFTY))
    await asyncio.sleep(0.05)
    go_on.set()
    assert ((await again).status, books.amounts) == ("duplicate", [50])


@pytest.mark.parametrize("how", ["result", "receipts"])
async def test_asking_after_a_write_is_hearing_of_it(open_lite, books, how):
    books.faults = ["lose reply"]
    gate = await open_lite(books.tool())
    task = gate.task("one", ALICE)
    lost = await task.call("refund", FIFTY)
    await gate.resolve(lost.execution_id, by=ADMIN, happened=True, note="on the statement")
    await (task.result(lost.execution_id) if how == "result" else task.receipts())
    assert not (await gate.task("two", ALICE).call("refund", FIFTY)).replayed


async def test_the_standing_task_remembers_for_its_window_from_when_it_heard(open_lite, books):
    books.faults = ["lose reply"]
    gate = await open_lite(books.tool(resource=None), limits=Limits(repeat_window=0.4))
    task = gate.task(None, ALICE)
    lost = await task.call("refund", FIFTY)
    assert code(await task.call("refund", FIFTY | {"amount": 1})) == "EARLIER_CALL_UNSETTLED"
    await asyncio.sleep(0.45)
    assert (await task.call("refund", FIFTY | {"amount": 1})).ok
    assert (await task.call("refund", FIFTY)).status == "unknown"
    await gate.resolve(lost.execution_id, by=ADMIN, happened=True, note="on the statement")
    await asyncio.sleep(0.45)
    assert [(await task.call("refund", FIFTY)).status for _ in range(2)] == ["succeeded", "duplicate"]
    assert books.amounts == [50, 1]


async def test_a_repeat_is_used_once_and_not_by_a_write_that_fails(open_gate, books):
    refund = books.tool(resource=None, retry=ONCE)

    @refund.rule
    async def slowly():
        await asyncio.sleep(0.02)

    gate = await open_gate(refund)
    one, two = gate.task("one", ALICE), gate.task("two", ALICE)
    await one.allow_repeat((await one.call("refund", FIFTY, key="job")).execution_id)
    books.faults = [Unavailable()]
    assert (await one.call("refund", FIFTY)).status == "failed"
    await asyncio.gather(one.call("refund", FIFTY), two.call("refund", FIFTY, key="job"))
    assert books.amounts == [50, 50]


@pytest.mark.parametrize("resent", [{}, {"notify": None}])
@pytest.mark.parametrize("key", [None, "job"])
async def test_a_deploy_that_adds_an_argument_repeats_nothing(open_lite, key, resent):
    paid = []

    @tool(name="pay", **WRITE)
    async def before(amount: int):
        paid.append(amount)

    @tool(name="pay", **WRITE)
    async def after(amount: int, notify: bool | None = None):
        paid.append(amount)

    await (await open_lite(before)).task("t", ALICE).call("pay", {"amount": 5}, key=key)
    again = await (await open_lite(after)).task("t", ALICE).call("pay", {"amount": 5, **resent}, key=key)
    assert (again.status, again.replayed, paid) == ("succeeded", True, [5])


@pytest.mark.parametrize("refuser", ["authorize", "validator"])
async def test_a_call_that_is_now_refused_hears_its_own_status_without_data(open_lite, refuser):
    documents = {"D1", "D2"}

    def exists(name):
        if refuser == "validator" and name not in documents:
            raise ValueError("no such document")
        return name

    @tool(**WRITE | {"permission": "refund"})
    async def delete(name: Annotated[str, AfterValidator(exists)]):
        documents.remove(name)
        return {"text": "confidential"}

    delete.authorize(lambda name: name in documents)
    gate = await open_lite(delete)
    for name, key in (("D1", None), ("D2", "job")):
        await gate.task("t", ALICE).call("delete", {"name": name}, key=key)
        again = await gate.task("t", ALICE).call("delete", {"name": name}, key=key)
        assert (again.status, again.replayed, again.data) == ("succeeded", True, None)
    assert (await gate.task("other", ALICE).call("delete", {"name": "D1"})).status == "refused"
    without_permission = gate.task("t", dataclasses.replace(ALICE, permissions=()))
    assert code(await without_permission.call("delete", {"name": "D1"})) == "PERMISSION_DENIED"


async def test_a_key_gives_the_same_downstream_key_after_a_purge(open_gate, books):
    gate = await open_gate(books.tool(idempotent=Keyed(), dedupes=True))
    task = gate.task("t", ALICE)
    await task.call("refund", FIFTY, key="job")
    assert (await gate.purge(older_than=0, by=ADMIN)).executions == 1
    await task.allow_repeat((await task.call("refund", FIFTY, key="job")).execution_id)
    await task.call("refund", FIFTY, key="job")
    assert (len(books.requests), books.amounts) == (3, [50, 50])


@pytest.mark.parametrize(("allowed", "rooms"), [(False, "ABC"), (True, "ABAC")])
async def test_a_plan_stops_at_a_duplicate_until_it_is_retried(open_gate, allowed, rooms):
    hotel = Hotel(resource="guest:{guest}")
    gate = await open_gate(*hotel.tools)
    task = gate.task("t", ALICE)
    for room in "AB":
        await task.call("move", {"guest": "li", "room": room})
    plan = Plan(
        "p", [Step("a", "move", {"guest": "li", "room": "A"}), Step("c", "move", {"guest": "wu", "room": "C"}, "a")]
    )
    for _ in range(2):
        stopped = await task.run(plan)
        assert (stopped.status, stopped.steps["a"].status, hotel.log) == ("needs_attention", "duplicate", ["A", "B"])
    if allowed:
        await task.allow_repeat(stopped.steps["a"].execution_id)
    assert ((await gate.retry_plan(stopped.plan_id, by=ADMIN)).status, hotel.log) == ("succeeded", [*rooms])


async def test_a_models_plan_is_judged_by_its_steps(open_lite):
    for options, status, rooms in (({"idempotent": True}, "succeeded", "ABA"), ({}, "duplicate", "AB")):
        hotel = Hotel(resource="guest:{guest}", **options)
        task = (await open_lite(*hotel.tools, plan_tool=True)).task(status, ALICE)
        plan = {"steps": [{"id": "a", "tool": "move", "arguments": {"guest": "li", "room": "A"}}]}
        await answer(task, "c1", "run_plan", plan)
        assert (await answer(task, "c1", "run_plan", plan)).replayed
        await task.call("move", {"guest": "li", "room": "B"})
        assert ((await answer(task, "c2", "run_plan", plan)).status, hotel.log) == (status, [*rooms])


async def test_a_plan_doesnt_undo_what_a_direct_call_was_told_of(open_gate, books):
    hotel = Hotel()
    gate = await open_gate(*hotel.tools, books.tool(approval=Approval("approve")))
    task = gate.task("t", ALICE)
    plan = Plan("p", [Step("b", "book", ROOM), Step("r", "refund", FIFTY, "b")])
    waiting = await task.run(plan)
    assert (await task.call("book", ROOM)).ok
    await gate.reject(waiting.steps["r"].approval_id, by=BOSS, reason="no")
    assert ((await task.run(plan)).status, hotel.log) == ("needs_attention", ["book"])


async def test_a_plan_whose_write_was_undone_no_longer_says_succeeded(open_lite):
    hotel = Hotel()
    task = (await open_lite(*hotel.tools)).task("t", ALICE)
    plan = Plan("p", [Step("b", "book", ROOM)])
    await task.compensate((await task.run(plan)).steps["b"].execution_id)
    assert ((await task.run(plan)).status, hotel.log) == ("compensated", ["book", "cancel"])


async def test_a_declined_delivery_is_not_sent_again_but_a_new_call_is(open_lite):
    sent = []

    @tool(**WRITE)
    async def charge(ctx: Context):
        sent.append(ctx.idempotency_key)
        raise Declined("NO_FUNDS", "No funds.")

    task = (await open_lite(charge)).task("t", ALICE)
    results = [await answer(task, "c1", "charge", {}, reply_id) for reply_id in ("r1", "r1", "r2")]
    assert ({code(result) for result in results}, len(sent), len(set(sent))) == ({"NO_FUNDS"}, 2, 2)


@pytest.mark.parametrize(("sent", "was", "now"), [("EUR", "EUR", "USD"), (None, None, "USD"), (None, "EUR", None)])
@pytest.mark.parametrize("loses_reply", [False, True])
async def test_a_deploy_that_changes_a_default_and_adds_an_argument_repeats_nothing(store, loses_reply, sent, was, now):
    paid, payment = [], {"amount": 5, "currency": sent}
    declare = tool(name="pay", effect="write", permission=None, intent="all")

    async def before(amount: int, currency: str | None = was):
        paid.append(amount)
        if loses_reply:
            raise ConnectionResetError

    async def after(amount: int, currency: str | None = now, fee: int = 0):
        paid.append(amount)

    async with Gate([declare(before)], store) as gate:
        await gate.task("t", ALICE).call("pay", payment)
    async with Gate([declare(after)], store) as gate:
        again = await gate.task("another" if loses_reply else "t", ALICE).call("pay", payment)
    assert (code(again), paid) == ("EARLIER_CALL_UNSETTLED" if loses_reply else "succeeded", [5])


@pytest.mark.parametrize("added", [{"unit": None}, {"country": "CN"}])
async def test_a_deploy_that_adds_a_field_inside_an_argument_repeats_nothing(open_lite, added):
    shipped = []

    class Address(BaseModel):
        city: str

    class LongerAddress(Address):
        unit: str | None = None
        country: str = "CN"

    @tool(name="ship", **WRITE)
    async def before(to: list[Address]):
        shipped.append(to[0].city)

    @tool(name="ship", **WRITE)
    async def after(to: list[LongerAddress]):
        shipped.append(to[0].city)

    await (await open_lite(before)).task("t", ALICE).call("ship", {"to": [{"city": "Wuhan"}]})
    task = (await open_lite(after)).task("t", ALICE)
    assert (code(await task.call("ship", {"to": [{"city": "Wuhan", **added}]})), shipped) == ("duplicate", ["Wuhan"])
    assert (await task.call("ship", {"to": [{"city": "Wuhan", "unit": "7"}]})).ok


@pytest.mark.parametrize("then", ["undo", "charge again", "charge after an inexact refund", "found late"])
async def test_a_compensation_that_is_made_by_hand_after_a_deploy_is_known_as_one(open_gate, store, then):
    books, lookups = [], [ConnectionError()]

    @tool(**WRITE, retry=ONCE, settle=0)
    async def charge(order: str):
        books.append("charge")
        if then == "found late":
            raise ConnectionResetError

    @charge.lookup
    def find():
        if lookups:
            raise lookups[0]
        return {"id": "C1"}

    charge.compensate(lambda order: ToolCall("refund", {"order": order}))

    @tool(name="refund", **WRITE | {"intent": ("order",)})
    async def before(order: str, reason: str = ""):
        books.append("refund")

    @tool(name="refund", **WRITE | {"intent": ("order", "to")})
    async def after(order: str, reason: str = "", to: str = "card"):
        books.append("refund")

    async with Gate([charge, before], store) as old:
        charged = await old.task("t", ALICE).call("charge", {"order": "A1"})
        if then == "found late":
            await old.task("t", ALICE).call("refund", {"order": "A1"})
    lookups.clear()
    gate = await open_gate(charge, after)
    task = gate.task("t", ALICE)
    if then == "found late":
        await gate.recover()
    else:
        assert (await task.call("refund", {"order": "A1", "reason": "late" if "inexact" in then else ""})).ok

    if then == "charge again":
        assert ((await task.call("charge", {"order": "A1"})).replayed, books) == (False, ["charge", "refund", "charge"])
    elif "inexact" in then:
        assert code(await task.call("charge", {"order": "A1"})) == "duplicate"
    else:
        assert ((await task.compensate(charged.execution_id)).ok, books) == (True, ["charge", "refund"])
