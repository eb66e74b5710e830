import asyncio
import dataclasses
import re
import uuid
from decimal import Decimal

import pytest
from pydantic import BaseModel, Field

from callgate import Context, Declined, Gate, Limits, Tool, ToolCall, Unavailable, tool
from tests.gate.shop import ADMIN, ALICE, BOB, FIFTY, STRANGER, code, reply

WRITE = {"effect": "write", "permission": None, "intent": "all"}


async def test_one_intent_is_one_write_however_it_is_spelt(open_gate, books):
    refund = books.tool()
    task = (await open_gate(refund)).task("t", ALICE)
    first = await task.call("refund", FIFTY)
    other = (await open_gate(refund)).task("t", ALICE)
    for again in (FIFTY | {"amount": "50.00"}, {"amount": 50.0, "order_id": "A1"}, FIFTY | {"reason": "迟到"}):
        result = await other.call("refund", again)
        assert (result.replayed, result.execution_id, result.data) == (True, first.execution_id, first.data)
        assert "Nothing new" in result.message
    assert (first.replayed, first.business_id, books.amounts) == (False, "R1", [50])
    assert re.fullmatch("[0-9a-f]{32}", books.requests[0].idempotency_key)


async def test_another_task_user_tenant_or_amount_is_another_write(open_gate, books):
    gate = await open_gate(books.tool())
    for name, who in (("t", ALICE), ("u", ALICE), (None, ALICE), ("t", BOB), ("t", STRANGER)):
        await gate.task(name, who).call("refund", FIFTY)
    await gate.task("t", ALICE).call("refund", FIFTY | {"amount": "50.000000000000000000000000000001"})
    assert len({row["key"] for row in books.rows}) == 6


async def test_a_default_given_or_left_out_is_one_write(open_lite):
    seen = []
    schema = {"properties": {"to": {"type": "string"}, "copies": {"type": "integer", "default": 1}}}
    task = (await open_lite(Tool.from_schema("send", "", schema, lambda c, a: seen.append(a), **WRITE))).task(
        "t", ALICE
    )
    await task.call("send", {"to": "a"})
    assert (await task.call("send", {"to": "a", "copies": 1})).replayed
    assert seen == [{"to": "a"}]


async def test_duplicates_at_once_in_two_gates_run_once(open_gate, books):
    refund = books.tool(rate="1/hour")
    gates = [await open_gate(refund), await open_gate(refund)]
    results = await asyncio.gather(*(gates[n % 2].task("t", ALICE).call("refund", FIFTY) for n in range(20)))
    assert {(result.status, result.business_id) for result in results} == {("succeeded", "R1")}
    assert ([result.replayed for result in results].count(False), books.amounts) == (1, [50])


async def test_replay_comes_after_permission_and_before_all_else(open_gate, books):
    refund = books.tool()

    @refund.rule
    def once():
        if books.rows:
            raise Declined("REFUNDED", "Already refunded.")

    gate = await open_gate(refund, limits=Limits(calls_per_task=3))
    done = await gate.task("t", ALICE).call("refund", FIFTY)
    await gate.disable(by=ADMIN, reason="incident")
    assert (await gate.task("t", ALICE).call("refund", FIFTY)).ok
    demoted = gate.task("t", dataclasses.replace(ALICE, permissions=()))
    assert code(await demoted.call("refund", FIFTY)) == "PERMISSION_DENIED"
    standing = await demoted.result(done.execution_id)
    assert (standing.status, standing.data, standing.business_id) == ("succeeded", None, None)


async def test_a_duplicate_whose_rule_sees_its_twins_effect_hears_success(open_gate, books):
    refund, asked, twin_done = books.tool(), asyncio.Event(), asyncio.Event()

    @refund.rule
    async def once(reason):
        if reason == "slow":
            asked.set()
            await twin_done.wait()
            raise Declined("REFUNDED", "Already refunded.")

    task = (await open_gate(refund)).task("t", ALICE)
    slow = asyncio.create_task(task.call("refund", FIFTY | {"reason": "slow"}))
    await asked.wait()
    await task.call("refund", FIFTY)
    twin_done.set()
    assert ((await slow).status, books.amounts) == ("succeeded", [50])


async def test_rules_hold_at_the_moment_of_the_write(open_gate, books):
    refund = books.tool()

    @refund.rule
    async def within_balance(amount):
        left = 100 - sum(books.amounts)
        await asyncio.sleep(0.01)
        if amount > left:
            raise Declined("EXCEEDED", "Too much.")

    gates = [await open_gate(refund), await open_gate(refund)]
    calls = (gates[n % 2].task(f"t{n}", ALICE).call("refund", FIFTY | {"amount": 30}) for n in range(12))
    assert sorted(map(code, await asyncio.gather(*calls))) == ["EXCEEDED"] * 9 + ["succeeded"] * 3
    assert books.amounts == [30] * 3


async def test_a_running_write_holds_its_resource_and_no_other(open_gate, books):
    release = asyncio.Event()
    books.faults = [release]
    slow, hasty = await open_gate(books.tool()), await open_gate(books.tool(timeout=0.2))
    first = asyncio.create_task(slow.task("t", ALICE).call("refund", FIFTY))
    await books.entered.wait()
    assert (await hasty.task("t", ALICE).call("refund", FIFTY)).status == "pending"
    assert code(await hasty.task("u", BOB).call("refund", FIFTY)) == "RESOURCE_BUSY"
    assert (await slow.task("u", BOB).call("refund", FIFTY | {"order_id": "A2", "amount": 1})).ok
    assert (await slow.task("u", STRANGER).call("refund", FIFTY | {"amount": 2})).ok
    release.set()
    assert ((await first).status, books.amounts) == ("succeeded", [1, 2, 50])


async def test_an_explicit_key_holds_across_tasks_for_one_user_and_intent(open_gate, books):
    gate = await open_gate(books.tool())
    task = gate.task("t", ALICE)
    await task.call("refund", FIFTY, key="k")
    assert (await gate.task("u", ALICE).call("refund", FIFTY | {"reason": "other"}, key="k")).replayed
    assert (await task.call("refund", FIFTY)).replayed
    assert code(await task.call("refund", FIFTY | {"amount": 1}, key="k")) == "KEY_REUSED"
    assert code(await gate.task("t", BOB).call("refund", FIFTY, key="k")) == "KEY_REUSED"
    assert books.amounts == [50]
    await task.call("refund", FIFTY, key="new")
    await gate.task("t", STRANGER).call("refund", FIFTY, key="k")
    assert books.amounts == [50] * 3


async def test_each_execution_can_be_repeated_once(open_gate, books):
    gate = await open_gate(books.tool())
    task = gate.task("t", ALICE)
    first = await task.call("refund", FIFTY)
    for _ in range(3):
        await task.allow_repeat(first.execution_id)
        await task.call("refund", FIFTY)
    assert len({row["key"] for row in books.rows}) == len(books.rows) == 2
    for foreign in (gate.task("u", ALICE), gate.task("t", BOB), gate.task("t", STRANGER)):
        for method in (foreign.allow_repeat, foreign.result):
            with pytest.raises(LookupError):
                await method(first.execution_id)
        assert (await foreign.compensate(first.execution_id)).status == "refused"
        assert await foreign.receipts() == []


async def test_a_failure_blocks_nothing_and_only_a_decline_changes_the_key(open_gate, books):
    books.faults = [Unavailable()] * 3 + [Declined("NO", "No.")]
    task = (await open_gate(books.tool())).task("t", ALICE)
    results = [await task.call("refund", FIFTY) for _ in range(3)]
    assert [(r.status, code(r)) for r in results[:2]] == [("failed", "UNAVAILABLE"), ("failed", "NO")]
    assert [ctx.attempt for ctx in books.requests] == [1, 2, 3, 4, 1]
    assert len({ctx.idempotency_key for ctx in books.requests[:4]}) == 1
    assert books.requests[4].idempotency_key != books.requests[0].idempotency_key
    assert [receipt.execution_id for receipt in await task.receipts()] == [results[2].execution_id]


async def test_a_write_that_sets_a_state_is_not_replayed(open_gate, books):
    task = (await open_gate(books.tool(idempotent=True))).task("t", ALICE)
    for amount in (1, 2, 1, 1):
        await task.call("refund", FIFTY | {"amount": amount})
    assert books.amounts == [1, 2, 1, 1]


async def test_the_standing_tasks_replays_lapse(open_gate, books):
    await (await open_gate(books.tool())).task(None, ALICE).call("refund", FIFTY)
    assert (await (await open_gate(books.tool())).task(None, ALICE).call("refund", FIFTY)).replayed
    await asyncio.sleep(0.02)
    brief = await open_gate(books.tool(), limits=Limits(repeat_window=0.01))
    assert not (await brief.task(None, ALICE).call("refund", FIFTY)).replayed


@pytest.fixture
def seats():
    log = []

    @tool(**WRITE)
    def book(seat: str, note: str = ""):
        log.append("book")

    @tool(**WRITE)
    def cancel(seat: str):
        log.append("cancel")

    book.compensate(lambda seat: ToolCall("cancel", {"seat": seat}))
    return log, book, cancel


async def test_book_cancel_book_cancel_all_run(open_gate, seats):
    log, *tools = seats
    task = (await open_gate(*tools)).task("t", ALICE)
    for name in ("book", "book", "cancel", "cancel", "book", "cancel"):
        assert (await task.call(name, {"seat": "1A"})).ok
    assert log == ["book", "cancel"] * 2
    assert [receipt.status for receipt in await task.receipts()] == ["compensated", "succeeded"] * 2


async def test_each_stored_compensation_runs_once_even_if_they_look_alike(open_gate, seats):
    log, *tools = seats
    task = (await open_gate(*tools)).task("t", ALICE)
    made = [await task.call("book", {"seat": "1A", "note": note}, key=note) for note in "abc"]
    await task.call("cancel", {"seat": "1A"})
    assert [(await task.result(r.execution_id)).status for r in made] == ["succeeded", "succeeded", "compensated"]
    undone = await asyncio.gather(*(task.compensate(result.execution_id) for result in made * 3))
    assert {result.status for result in undone} == {"succeeded"}
    assert log == ["book"] * 3 + ["cancel"] * 3
    assert code(await task.call("book", {"seat": "1A", "note": "a"}, key="a")) == "ALREADY_COMPENSATED"
    assert (await task.compensate(undone[0].execution_id)).status == "refused"


async def test_a_cancelled_caller_doesnt_cancel_a_write_that_has_started(open_gate, books):
    release = asyncio.Event()
    books.faults = [release]
    task = (await open_gate(books.tool())).task("t", ALICE)
    asked = reply(("refund", FIFTY), ("refund", FIFTY | {"amount": 1}))
    caller = asyncio.create_task(task.handle(asked))
    await books.entered.wait()
    caller.cancel()
    await asyncio.wait([caller])
    release.set()
    assert [result.replayed for result in (await task.handle(asked)).results] == [True, False]
    assert books.amounts == [50, 1]


async def test_a_caller_cancelled_at_any_moment_leaves_nothing_in_doubt(store, books):
    async with Gate([books.tool()], store=store) as gate:
        for turns in range(40):
            caller = asyncio.create_task(
                gate.task(f"t{turns}", ALICE).call("refund", {"order_id": str(turns), "amount": 1})
            )
            for _ in range(turns):
                await asyncio.sleep(0.0002 * (turns % 2))
            caller.cancel()
    async with gate:
        states = [execution.state for execution in await gate.executions()]
    assert set(states) <= {"SUCCEEDED", "FAILED_RETRYABLE"}
    assert states.count("SUCCEEDED") == len(books.rows)


async def test_closing_waits_for_a_running_write(store, books):
    release = asyncio.Event()
    books.faults = [release]
    async with Gate([books.tool()], store=store) as gate:
        caller = asyncio.create_task(gate.task("t", ALICE).call("refund", FIFTY))
        await books.entered.wait()
        asyncio.get_running_loop().call_later(0.2, release.set)
    assert (await caller).ok


@dataclasses.dataclass
class Odd:
    id: str


@pytest.mark.parametrize(
    ("returned", "data"),
    [
        ({"id": "a\x00\ud83d😀", "\ud83d": float("nan")}, {"id": "a\x00\ufffd😀", "\ufffd": None}),
        (Odd("\udc00"), {"id": "\ufffd"}),
        ({"id": 2**70, "paid": Decimal("0.10")}, {"id": 2**70, "paid": "0.10"}),
        (object(), None),
        ((lambda loop: (loop.append(loop), loop)[1])([]), None),
    ],
    ids=["text", "dataclass", "numbers", "object", "cycle"],
)
async def test_any_result_is_still_a_recorded_success(open_gate, returned, data):
    @tool(**WRITE, business_id="id")
    def make(note: str):
        return returned

    gate = await open_gate(make)
    for replayed in (False, True):
        result = await gate.task("t", ALICE, purpose="\x00\ud800").call("make", {"note": "\x00"})
        assert (result.status, result.data, result.replayed) == ("succeeded", data, replayed)
        assert result.for_model().encode()
    assert code(await gate.task("t", ALICE).call("\x00\ud800", "\ud800")) == "UNKNOWN_TOOL"
    assert (await gate.verify_audit()).ok


async def test_hooks_see_the_same_values_after_a_restart(store):
    class Ticket(BaseModel):
        price: Decimal

    seen = []

    @tool(**WRITE | {"intent": ("price",)})
    def sell(ctx: Context, price: Decimal, ref: uuid.UUID = Field(default_factory=uuid.uuid4)) -> Ticket:  # noqa: B008
        return Ticket(price=price)

    @sell.verify
    def done(ctx, price, ref, result):
        seen.append((ctx.principal, ctx.idempotency_key, price, ref, result))
        return False

    who = dataclasses.replace(ALICE, attributes={"department": "华东"})
    async with Gate([sell], store=store) as gate:
        await gate.task("t", who).call("sell", '{"price": 0.12345678901234567891}')
    async with gate:
        await gate.recover()
    assert len(seen) > 1
    assert seen[0] == seen[-1]
    assert seen[0][4] == Ticket(price=Decimal("0.12345678901234567891"))
