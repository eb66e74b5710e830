"""The costliest inputs that we know of within a gate's default limits, and tools that take them."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from bench.timing import new_name
from callgate import Limits, Plan, Step, ToolCall, tool
from callgate.server.bodies import MOST_VALUES
from callgate.server.edge import BODY_BYTES

LIMITS = Limits()
VALUES, BYTES = LIMITS.argument_values - 10, LIMITS.argument_bytes - 100


class Eq(BaseModel):
    op: Literal["eq"]
    value: int


class All(BaseModel):
    op: Literal["and", "or"]
    of: list["All | Eq"]


@tool(effect="write", permission=None, intent="all")
async def keep(values: list[float] = (), text: str = "", more: Any = None, where: All | Eq | None = None) -> None:
    """Keep something."""


@tool(effect="read", permission=None)
async def mean(values: list[float]) -> None:
    """Average some numbers."""


@tool(effect="read", permission=None)
async def rows(count: int) -> list[dict]:
    """List some rows."""
    return _ROWS[:count]


@tool(effect="write", permission=None, intent="all")
async def export(count: int) -> list[dict]:
    """Export some rows."""
    return _ROWS[:count]


@export.compensate
async def undo_export(count: int) -> ToolCall:
    return ToolCall("keep", {"more": count})


@tool(effect="write", permission=None, intent="all", sourced=("names",))
async def drop(names: list[str]) -> None:
    """Drop some rows. With this tool, a gate keeps sources."""


TOOLS = [keep, mean, rows, export, drop]
_MOST_ROWS = LIMITS.result_bytes // 70
_ROWS = [{"id": number, "price": number / 7, "name": f"row {number}"} for number in range(_MOST_ROWS)]
_NUMBERS = [number + 0.5 for number in range(VALUES)]
_CARD = "4111111111111111 "


@dataclass(frozen=True)
class Request:
    """An input for the server. `{task}` in its path stands for a new task."""

    path: str
    body: bytes


def _json(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _filled(unit, size=BYTES):
    return unit * (size // len(unit.encode()))


def _words(size):
    return " ".join(f"w{number:07}" for number in range(size // 9))


def _deep(leaf):
    for _ in range(28):
        leaf = {"op": "or", "of": [leaf]}
    return {"op": "or", "of": [leaf] * (VALUES // 90)}


def _chat(name, arguments, calls=1):
    function = {"name": name, "arguments": _json(arguments)}
    made = [{"id": f"c{number}", "type": "function", "function": function} for number in range(calls)]
    return {"role": "assistant", "tool_calls": made}


def _anthropic(arguments, calls=1):
    blocks = [{"type": "tool_use", "id": f"c{n}", "name": "keep", "input": arguments} for n in range(calls)]
    return {"role": "assistant", "content": blocks}


def _gemini(arguments):
    return {"role": "model", "parts": [{"functionCall": {"name": "keep", "args": arguments}}]}


def _bedrock(arguments):
    return {"role": "assistant", "content": [{"toolUse": {"toolUseId": "c", "name": "keep", "input": arguments}}]}


def _responses(arguments):
    return [{"type": "function_call", "call_id": "c", "name": "keep", "arguments": _json(arguments)}]


def _pieces(arguments, count):
    text = _json(arguments)
    size = len(text) // count + 1
    return [text[start : start + size] for start in range(0, len(text), size)]


def _chat_stream(arguments, chunks):
    def chunk(finish_reason=None, **call):
        delta = {"tool_calls": [{"index": 0, **call}]}
        return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}

    pieces = [chunk(function={"arguments": piece}) for piece in _pieces(arguments, chunks)]
    return [chunk(id="c", function={"name": "keep"}), *pieces, chunk("tool_calls")]


def _anthropic_stream(arguments, chunks):
    deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in _pieces(arguments, chunks)]
    return [
        {"type": "message_start", "message": {"role": "assistant", "content": []}},
        {"type": "content_block_start", "index": 0, "content_block": _anthropic({})["content"][0]},
        *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use"}},
        {"type": "message_stop"},
    ]


def _arrays(count=BYTES // 3):
    return {"more": [[]] * count}


def _call(name="keep", /, **arguments):
    text = _json(arguments)
    return lambda task: task.call(name, text)


def _text(unit, size=BYTES):
    return _call(text=_filled(unit, size))


def _twice(send):
    async def twice(task):
        await send(task)
        return await send(task)

    return twice


def _reply(reply):
    return lambda task: task.handle(reply)


def _heard(text):
    return lambda task: task.heard(text)


def _plan(steps, **arguments):
    made = [Step(f"s{number}", "keep", {"more": number, **arguments}) for number in range(steps)]
    return lambda task: task.run(Plan(new_name(), made))


def _plan_of_results(name, steps, count):
    made = [Step(f"s{number}", name, {"count": count - number}) for number in range(steps)]
    return lambda task: task.run(Plan(new_name(), made))


def _plan_that_reads_its_result():
    steps = [Step("rows", "rows", {"count": _MOST_ROWS}), Step("keep", "keep", {"more": {"$from": "rows.0.id"}})]
    return lambda task: task.run(Plan(new_name(), steps))


async def _undone(task):
    result = await task.call("export", {"count": _MOST_ROWS})
    assert (await task.compensate(result.execution_id)).ok


async def _undone_by_hand(task):
    await task.call("export", {"count": _MOST_ROWS})
    assert (await task.call("keep", {"more": _MOST_ROWS})).ok


async def _listed(task):
    for number in range(20):
        await task.call("keep", {"values": _NUMBERS[number:]})
    await task.call("export", {"count": _MOST_ROWS})
    assert len(await task._gate.executions(task=task.id)) == 21
    assert len(await task._gate.audit(task=task.id)) == 42
    await task.receipts()


async def _shown_to_an_approver(task):
    asked = await task.prepare("keep", {"text": _filled("a\u200b")})
    assert await task._gate.approvals(id=asked.approval_id)


def _tangle(steps):
    made = [Step(f"s{n}", "keep", {"more": n}, [f"s{need}" for need in range(n)]) for n in range(steps)]
    return lambda task: task.run(Plan(new_name(), made))


def _post(route, body):
    return Request(f"/v1/tasks/{{task}}/{route}", _json(body).encode())


def _repeating(arguments):
    """The first name comes twice, so the body is read three times over."""
    request = _post("calls", {"name": "keep", "arguments": arguments})
    return Request(request.path, request.body.replace(b'"m1":', b'"m0":'))


def _mcp(arguments):
    call = {"name": "keep", "arguments": arguments}
    return Request("/mcp", _json({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}).encode())


INPUTS = {
    "numbers": lambda: _call(values=_NUMBERS),
    "numbers, twice": lambda: _twice(_call(values=_NUMBERS)),
    "numbers to approve": lambda: lambda task: task.prepare("keep", {"values": _NUMBERS}),
    "invisible characters to approve": lambda: _shown_to_an_approver,
    "numbers to repair": lambda: _call(values=list(map(str, _NUMBERS))),
    "wrong items": lambda: _call(values=[[]] * (VALUES // 2)),
    "undeclared fields": lambda: _call(more={f"field_{number}": number for number in range(VALUES)}),
    "secrets": lambda: _call(
        more={"password": [f"pass word/{n}" for n in range(VALUES // 2)], "a": _filled("pas ", BYTES // 8)}
    ),
    "a deep union": lambda: _call(where=_deep({"op": "eq", "value": 1})),
    "a deep union, wrong": lambda: _call(where=_deep({"op": "eq", "value": "x"})),
    "values without a source": lambda: _call("drop", names=[f"row {number}" for number in range(VALUES)]),
    "prose": lambda: _text("Dear Ann: the parcel came late, and it is damaged. "),
    "card numbers": lambda: _text(_CARD),
    "7 kB of card numbers": lambda: _text(_CARD, 7000),
    "1 kB of card numbers": lambda: _text(_CARD, 1400),
    "200 numbers": lambda: _call(values=_NUMBERS[:200]),
    "account numbers": lambda: _text("DE00 "),
    "labels": lambda: _text("a=b "),
    "Chinese": lambda: _text("密码是\uff11\uff12 "),
    "accents": lambda: _text("\u0315\u0300"),
    "ligatures": lambda: _text("\ufdfa"),
    "markup": lambda: _text("<parameter name="),
    "a long name": lambda: _call(_filled(_CARD, BODY_BYTES)),
    "empty arrays, Chat": lambda: _reply(_chat("keep", _arrays(), 4)),
    "empty arrays, Responses": lambda: _reply(_responses(_arrays())),
    "empty arrays, Anthropic": lambda: _reply(_anthropic(_arrays(240_000))),
    "empty arrays, Gemini": lambda: _reply(_gemini(_arrays())),
    "empty arrays, Bedrock": lambda: _reply(_bedrock(_arrays())),
    "a long stream, Chat": lambda: _reply(_chat_stream(_arrays(), 20_000)),
    "a long stream, Anthropic": lambda: _reply(_anthropic_stream(_arrays(), 20_000)),
    "a reply of long text": lambda: _reply({"role": "assistant", "content": _filled("<tool_call>{é", BODY_BYTES)}),
    "a reply of large reads": lambda: _reply(_chat("mean", {"values": _NUMBERS}, 3)),
    "a reply of 128 middling reads": lambda: _reply(_chat("mean", {"values": _NUMBERS[:180]}, 128)),
    "a reply of 40,000 calls": lambda: _reply(_chat("mean", {"values": []}, 40_000)),
    "a plan of 1,000 steps": lambda: _plan(1000, values=_NUMBERS[:5]),
    "a plan of many numbers": lambda: _plan(3, values=_NUMBERS),
    "a plan of long texts": lambda: _plan(3, text=_filled("é ")),
    "a plan of many needs": lambda: _tangle(int((5 * VALUES) ** 0.5)),
    "a plan of the largest reads": lambda: _plan_of_results("rows", 2, _MOST_ROWS),
    "a plan of the largest writes": lambda: _plan_of_results("export", 2, _MOST_ROWS),
    "a plan of 60 reads of 1,000 rows": lambda: _plan_of_results("rows", 60, 1000),
    "a plan of 60 writes of 1,000 rows": lambda: _plan_of_results("export", 60, 1000),
    "a plan that uses the largest read": _plan_that_reads_its_result,
    "a long message heard": lambda: _heard(_words(BODY_BYTES)),
    "a read's largest result": lambda: _reply(_chat("rows", {"count": _MOST_ROWS})),
    "a write's largest result, twice": lambda: _twice(_call("export", count=_MOST_ROWS)),
    "a write's largest result, undone": lambda: _undone,
    "a write's largest result, undone by hand": lambda: _undone_by_hand,
    "large writes, listed": lambda: _listed,
    "a reply of 128 reads of 1,000 rows": lambda: _reply(_chat("rows", {"count": 1000}, 128)),
    "HTTP: numbers": lambda: _post("calls", {"name": "keep", "arguments": {"values": _NUMBERS}}),
    "HTTP: the longest body": lambda: _post(
        "calls", {"name": "keep", "arguments": {"text": _filled("é", BODY_BYTES - 99)}}
    ),
    "HTTP: empty arrays": lambda: _post("replies", _anthropic(_arrays(MOST_VALUES - 99))),
    "HTTP: a long stream": lambda: _post("replies", _chat_stream(_arrays(), MOST_VALUES // 12)),
    "HTTP: a reply of 40,000 calls": lambda: _post("replies", _chat("mean", {}, MOST_VALUES // 6 - 1)),
    "HTTP: undeclared members": lambda: _post("calls", {f"m{number}": 0 for number in range(MOST_VALUES)}),
    "HTTP: a repeated argument": lambda: _repeating({f"m{number}": 0 for number in range(MOST_VALUES - 9)}),
    "HTTP: wrong steps": lambda: _post("plans", {"id": "p", "steps": [{}] * (MOST_VALUES - 9)}),
    "HTTP: a long message heard": lambda: _post("heard", {"text": _words(BODY_BYTES - 99)}),
    "HTTP: the largest result": lambda: _post("calls", {"name": "rows", "arguments": {"count": _MOST_ROWS}}),
    "MCP: numbers": lambda: _mcp({"values": _NUMBERS}),
    "MCP: empty arrays": lambda: _mcp(_arrays(MOST_VALUES - 99)),
}
"""Each makes a `Request`, or a function that sends its input in a task."""

OF_EACH_KIND = (
    "numbers",
    "card numbers",
    "7 kB of card numbers",
    "empty arrays, Anthropic",
    "a reply of 128 middling reads",
    "a plan of 1,000 steps",
    "a read's largest result",
    "HTTP: empty arrays",
    "HTTP: a long stream",
)
"""A P99 takes too long to measure for every input."""
