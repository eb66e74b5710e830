"""The costliest inputs that we know of within a gate's default limits, and tools that take them."""

import json
from typing import Any, Literal

from pydantic import BaseModel

from bench.timing import new_name
from callgate import Limits, Plan, Step, tool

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


TOOLS = [keep, mean, rows]
_ROWS = [{"id": number, "price": number / 7, "name": f"row {number}"} for number in range(50_000)]
_NUMBERS = [number + 0.5 for number in range(VALUES)]


def _call(**arguments):
    text = json.dumps(arguments, separators=(",", ":"), ensure_ascii=False)
    return lambda task: task.call("keep", text)


def _twice(send):
    async def twice(task):
        await send(task)
        return await send(task)

    return twice


def _text(unit):
    return _call(text=unit * (BYTES // len(unit.encode())))


def _reply(name, arguments, calls):
    function = {"name": name, "arguments": json.dumps(arguments, separators=(",", ":"))}
    made = [{"id": f"c{number}", "type": "function", "function": function} for number in range(calls)]
    return lambda task: task.handle({"role": "assistant", "tool_calls": made})


def _plan(steps, values):
    made = [Step(f"s{number}", "keep", {"values": [number, *_NUMBERS[:values]]}) for number in range(steps)]
    return lambda task: task.run(Plan(new_name(), made))


def _deep(leaf):
    for _ in range(28):
        leaf = {"op": "or", "of": [leaf]}
    return {"op": "or", "of": [leaf] * (VALUES // 90)}


INPUTS = {
    "numbers": _call(values=_NUMBERS),
    "numbers, twice": _twice(_call(values=_NUMBERS)),
    "numbers to approve": lambda task: task.prepare("keep", {"values": _NUMBERS}),
    "numbers to repair": _call(values=list(map(str, _NUMBERS))),
    "wrong items": _call(values=[[]] * (VALUES // 2)),
    "undeclared fields": _call(more={f"field_{number}": number for number in range(VALUES)}),
    "secrets": _call(more={"password": [f"pass word/{number}" for number in range(VALUES // 2)], "a": "pas " * 30_000}),
    "a deep union": _call(where=_deep({"op": "eq", "value": 1})),
    "a deep union, wrong": _call(where=_deep({"op": "eq", "value": "x"})),
    "card numbers": _text("4111111111111111, "),
    "account numbers": _text("DE00 "),
    "labels": _text("a=b "),
    "Chinese": _text("密码是\uff11\uff12 "),
    "markup": _text("<parameter name="),
    "a reply of large reads": _reply("mean", {"values": _NUMBERS}, 8),
    "a reply of 128 middling reads": _reply("mean", {"values": _NUMBERS[:180]}, 128),
    "a reply of 50,000 calls": _reply("mean", {"values": []}, 50_000),
    "a plan of 1,000 steps": _plan(1000, 5),
    "a plan of large steps": _plan(3, VALUES),
    "a result of 50,000 rows": _reply("rows", {"count": 50_000}, 1),
}
"""Each sends its input in a task."""
