import asyncio
import functools
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from callgate import (
    BlockingGate,
    Context,
    Declined,
    Gate,
    Limits,
    Outcome,
    Principal,
    Result,
    Sensitive,
    Task,
    tool,
)
from callgate.blocking import BlockingTask
from tests.gate.shop import ALICE, FIFTY, QUICK, code, reply
from tests.gate.test_arguments import VALUES

READ = {"effect": "read", "permission": None}


async def test_only_permitted_tools_are_offered_suggested_or_run(open_lite, books):
    gate = await open_lite(books.tool(), books.tool(name="undo", hidden=True), roles={"clerk": ["refund"]})
    guest, clerk = gate.task("t", Principal("eve")), gate.task("t", Principal("cy", roles=["clerk"]))
    assert await guest.tools("anthropic") == []
    assert [offered["name"] for offered in await clerk.tools("anthropic")] == ["refund"]
    assert code(await guest.call("refund", "not even JSON")) == "PERMISSION_DENIED"
    assert "refund" not in (await guest.call("refunt", FIFTY)).for_model()
    assert "refund" in (await clerk.call("refunt", FIFTY)).error.message
    assert code(await clerk.call("undo", FIFTY)) == code(await clerk.call(None, FIFTY)) == "UNKNOWN_TOOL"
    assert books.requests == []
    assert (await clerk.call("functions.refund ", FIFTY)).ok


async def hangs():
    await asyncio.sleep(60)


async def is_cancelled():
    raise asyncio.CancelledError


def raises():
    raise RuntimeError("database password hunter2")


@pytest.mark.parametrize("kind", ["authorize", "rule"])
@pytest.mark.parametrize("hook", [raises, hangs, is_cancelled, lambda: "yes", lambda: 1, lambda: exit(1)])
async def test_a_gate_that_doesnt_answer_properly_refuses(open_lite, books, kind, hook):
    refund = books.tool()
    getattr(refund, kind)(hook)
    gate = await open_lite(refund, limits=Limits(hook_timeout=0.2))
    result = await gate.task("t", ALICE).call("refund", FIFTY)
    assert (result.status, code(result), books.requests) == ("refused", "INTERNAL_ERROR", [])
    assert "hunter2" not in result.for_model()


async def test_authorize_and_every_rule_have_their_say(open_lite, books):
    refund = books.tool()
    refund.authorize(lambda ctx, order_id: order_id in ctx.deps)
    refund.rule(lambda: None)

    @refund.rule
    async def small(arguments):
        if arguments["amount"] > 100:
            raise Declined("TOO_MUCH", "金额过大", suggested_action="Ask for less.")

    task = (await open_lite(refund, deps={"A1"})).task("t", ALICE)
    assert code(await task.call("refund", FIFTY | {"order_id": "B1"})) == "PERMISSION_DENIED"
    declined = await task.call("refund", FIFTY | {"amount": 101})
    assert (declined.status, declined.error.kind, books.requests) == ("refused", "business", [])
    assert "金额过大" in declined.for_model()


async def test_visible_drops_rows_refuses_a_read_and_keeps_a_writes_status(open_lite, books):
    @tool(**READ)
    def orders(one: bool):
        rows = [{"owner": "bob"}, {"owner": "alice"}]
        return rows[0] if one else rows

    refund = books.tool()
    orders.visible(lambda ctx, row: row["owner"] == ctx.principal.user)
    refund.visible(lambda row: False)
    task = (await open_lite(orders, refund)).task("t", ALICE)
    assert (await task.call("orders", {"one": False})).data == [{"owner": "alice"}]
    assert code(await task.call("orders", {"one": True})) == "PERMISSION_DENIED"
    for result in [await task.call("refund", FIFTY), await task.call("refund", FIFTY), *await task.receipts()]:
        assert (result.status, result.data) == ("succeeded", None)


async def test_a_read_is_retried_only_when_that_may_help(open_lite):
    attempts = []

    @tool(**READ, retry=QUICK, timeout=0.05, breaker=None)
    async def fetch(ctx: Context, fault: str):
        attempts.append((fault, ctx.attempt))
        if fault == "slow":
            await asyncio.sleep(60)
        raise {"reset": ConnectionResetError(), "bug": KeyError("secret"), "no": Declined("NO", "No.")}[fault]

    task = (await open_lite(fetch)).task("t", ALICE)
    results = [await task.call("fetch", {"fault": fault}) for fault in ("slow", "reset", "bug", "no")]
    assert [code(result) for result in results] == ["TIMEOUT", "UNAVAILABLE", "INTERNAL_ERROR", "NO"]
    assert {result.status for result in results} == {"failed"}
    assert dict(attempts) == {"slow": 3, "reset": 3, "bug": 1, "no": 1}


async def test_reads_of_a_reply_run_together_and_writes_in_order(open_lite, books):
    together = threading.Barrier(50)

    @tool(**READ)
    def look(wait: bool = False):
        if wait:
            together.wait(20)
        return len(books.rows)

    task = (await open_lite(look, books.tool())).task("t", ALICE)
    calls = [("look", {"wait": True})] * 50 + [("refund", FIFTY), ("look", {}), ("refund", FIFTY | {"amount": 1})]
    turn = await task.handle(reply(*calls))
    assert [result.data for result in turn.results if result.tool == "look"] == [0] * 50 + [1]
    assert (books.amounts, turn.stop) == ([50, 1], False)
    assert (await task.handle({"role": "assistant", "content": "Done."})).stop


async def test_a_write_that_doesnt_succeed_stops_later_ones_but_not_their_replay(open_lite, books):
    task = (await open_lite(books.tool())).task("t", ALICE)
    await task.call("refund", FIFTY)
    calls = [("refund", FIFTY | {"amount": 1}), ("nothing", {}), ("refund", {}), ("refund", FIFTY | {"amount": 2})]
    turn = await task.handle(reply(*calls, ("refund", FIFTY)))
    codes = ["succeeded", "UNKNOWN_TOOL", "INVALID_ARGUMENTS", "DEPENDENCY_FAILED", "duplicate"]
    assert ([code(result) for result in turn.results], books.amounts) == (codes, [50, 1])


async def test_calls_past_the_limit_are_answered_but_not_run(open_lite, books):
    task = (await open_lite(books.tool(), limits=Limits(calls_per_reply=2))).task("t", ALICE)
    turn = await task.handle(reply(*[("refund", FIFTY | {"amount": n}) for n in range(1, 2001)]))
    assert [code(result) for result in turn.results] == ["succeeded"] * 2 + ["TOO_LARGE"] * 1998
    assert (len(turn.messages), books.amounts) == (2001, [1, 2])


async def test_whatever_is_awaitable_is_awaited_and_changes_to_arguments_stay_private(open_lite):
    seen = []

    def plain(function):
        return functools.wraps(function)(lambda *args, **kwargs: function(*args, **kwargs))

    @tool(effect="write", permission=None, intent="all", retry=QUICK, idempotent=True, resource=None)
    @plain
    async def tag(ctx: Context, tags: list[str], result: str):
        seen.append(list(tags))
        tags.append("body")
        if ctx.attempt == 1:
            raise ConnectionError

    @tag.rule
    @plain
    async def meddle(tags, result):
        seen.append(result)
        tags.clear()

    assert (await (await open_lite(tag)).task("t", ALICE).call("tag", {"tags": ["a"], "result": "own"})).ok
    assert seen == ["own", ["a"], ["a"]]


async def test_the_model_reads_no_sensitive_value_even_on_replay(open_lite):
    class Card(BaseModel):
        number: Annotated[str, Sensitive]
        bank: str

    @tool(effect="write", permission=None, intent="all", system="bank")
    def issue(pin: Annotated[str, Sensitive]):
        return Outcome([Card(number="N-123456", bank="招商")], message=f"PIN {pin} set", next_actions=["Activate it."])

    task = (await open_lite(issue)).task("t", ALICE)
    for _ in range(2):
        result = await task.call("issue", {"pin": "918273"})
        told = json.loads(result.for_model())
        assert result.data == [{"number": "N-123456", "bank": "招商"}]
        assert told["data"] == [{"number": "[redacted]", "bank": "招商"}]
        assert (told["next_actions"], told["source_system"]) == (["Activate it."], "bank")
        assert "918273" not in told["message"]
        assert "error" not in told


@given(VALUES, st.integers(150, 600))
def test_a_long_result_is_cut_and_stays_valid(value, chars):
    text = Result("succeeded", {"rows": [value] * 300, "text": "退\n" * 500, "total": 7}, _chars=chars).for_model()
    told = json.loads(text)
    assert len(text) <= chars
    assert (told["status"], told["truncated"], told["data"]["total"]) == ("succeeded", True, 7)


def test_a_result_has_no_truth_value():
    with pytest.raises(TypeError):
        bool(Result("unknown"))


def test_threads_share_a_blocking_gate(store, books):
    with BlockingGate([books.tool()], store=store) as gate, ThreadPoolExecutor(8) as threads:
        results = list(threads.map(lambda _: gate.task("t", ALICE).call("refund", FIFTY), range(16)))
        assert [result.replayed for result in results].count(False) == 1
        assert (books.amounts, gate.verify_audit().ok) == ([50], True)
    with pytest.raises(RuntimeError, match="isn't open"):
        gate.recover()


@pytest.mark.parametrize(("blocking", "original"), [(BlockingGate, Gate), (BlockingTask, Task)])
def test_the_blocking_front_has_every_method(blocking, original):
    assert {name for name in dir(blocking) if name[0] != "_"} == {name for name in dir(original) if name[0] != "_"}


async def test_a_gate_opens_nothing_until_entered_and_leaves_nothing_after(tmp_path, books):
    threads = set(threading.enumerate())
    gate = Gate([books.tool()], store=f"sqlite:///{tmp_path}/gate.db")
    task = gate.task("t", ALICE)
    assert (list(tmp_path.iterdir()), set(threading.enumerate()) - threads) == ([], set())
    with pytest.raises(RuntimeError, match="isn't open"):
        await task.call("refund", FIFTY)
    for replayed in (False, True):
        async with gate:
            assert (await task.call("refund", FIFTY)).replayed == replayed
    assert not [t for t in set(threading.enumerate()) - threads if t.name in ("callgate-keeper", "callgate-sqlite")]
    assert asyncio.all_tasks() == {asyncio.current_task()}
