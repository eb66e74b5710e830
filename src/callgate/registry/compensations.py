"""Which tools a `compensate` hook names, learned without running any tool."""

from __future__ import annotations

import ast
import contextlib
import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any

from ..contract.hooks import Hook
from ..contract.result import ToolCall
from ..contract.tool import AnyTool, Tool

_STAND_IN = "MagicMock"


@dataclass(frozen=True)
class Named:
    tool: str
    arguments: frozenset[str] | None
    """None if they can't be read."""


@dataclass(frozen=True)
class Compensation:
    """With neither `calls` nor `fault`, the hook couldn't be read."""

    calls: tuple[Named, ...] = ()
    fault: str | None = None

    @property
    def tools(self) -> list[str]:
        return sorted({call.tool for call in self.calls})


class _RanATool(BaseException):
    """Not an Exception, so that the hook can't swallow it."""


def compensation_of(tool: AnyTool) -> Compensation | None:
    hook = tool._hooks.get("compensate")
    return hook and _read(hook, tool)


@functools.lru_cache(maxsize=4096)
def _read(hook: Hook, tool: AnyTool) -> Compensation:
    # The source shows every branch. Evaluation shows one, but sees through names that are computed.
    written = list(_written(hook.function))
    calls = [call for call in written if call]
    if calls and len(calls) == len(written):
        return Compensation(tuple(dict.fromkeys(calls)))
    try:
        undo = _evaluate(hook, tool)
    except _RanATool:
        return Compensation(fault="runs a tool itself")
    except Exception:
        return Compensation(tuple(calls))
    if isinstance(undo, ToolCall):
        if _STAND_IN not in str(undo.name):
            calls.append(Named(str(undo.name), None))
    elif not written and _STAND_IN not in repr(type(undo)) and (undo is not None or _calls_nothing(hook.function)):
        return Compensation(fault="returns nothing" if undo is None else f"returns a {type(undo).__name__}")
    return Compensation(tuple(dict.fromkeys(calls)))


def _calls_nothing(function: Callable[..., Any]) -> bool:
    """Otherwise None may only be its answer to the stand-in values."""
    tree = _tree(function)
    return tree is not None and not any(isinstance(node, ast.Return) and node.value for node in ast.walk(tree))


def _tree(function: Callable[..., Any]) -> ast.AST | None:
    with contextlib.suppress(OSError, TypeError, SyntaxError, AttributeError):
        function = inspect.unwrap(function)
        line = function.__code__.co_firstlineno
        found = _functions("".join(inspect.findsource(function)[0])).get(line, [])
        return found[0] if len(found) == 1 else None
    return None


@functools.lru_cache(maxsize=8)
def _functions(source: str) -> dict[int, list[ast.AST]]:
    by_line: dict[int, list[ast.AST]] = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            by_line.setdefault(first, []).append(node)
    return by_line


def _written(function: Callable[..., Any]) -> Iterator[Named | None]:
    """Each `ToolCall(...)` in the source; None for one whose name is computed."""
    if (tree := _tree(function)) is None:
        return
    function = inspect.unwrap(function)
    scope = dict(function.__globals__)
    with contextlib.suppress(ValueError):
        scope |= inspect.getclosurevars(function).nonlocals
    for local in function.__code__.co_varnames:
        scope.pop(local, None)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and _value(node.func, scope) is ToolCall:
            given = dict(zip(("name", "arguments"), node.args, strict=False)) | {k.arg: k.value for k in node.keywords}
            name = given.get("name")
            for choice in (name.body, name.orelse) if isinstance(name, ast.IfExp) else (name,):
                value = _value(choice, scope)
                yield Named(str(value), _keys(given)) if isinstance(value, str | Tool) else None


def _value(node: ast.AST | None, scope: dict[str, Any]) -> object:
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Name):
        return scope.get(node.id)
    if isinstance(node, ast.Attribute):
        return inspect.getattr_static(_value(node.value, scope), node.attr, None)
    return None


def _keys(given: dict[Any, ast.expr]) -> frozenset[str] | None:
    arguments = given.get("arguments")
    if arguments is None:
        return None if None in given else frozenset()
    if not isinstance(arguments, ast.Dict):
        return None
    keys = [key.value for key in arguments.keys if isinstance(key, ast.Constant) and isinstance(key.value, str)]
    return frozenset(keys) if len(keys) == len(arguments.keys) else None


def _evaluate(hook: Hook, tool: AnyTool) -> object:
    from unittest.mock import MagicMock

    values: dict[str, Any] = {name: MagicMock() for name in tool._names}
    with contextlib.suppress(Exception):
        values |= tool._schema.revive(dict(tool.examples[0])).values
    bound = hook.bind(MagicMock(), values, MagicMock())
    forbidden = (Tool.__call__.__code__, getattr(tool.function, "__code__", None))

    def watch(frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and frame.f_code in forbidden:
            raise _RanATool

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        undo = hook.function(**bound)
        if not inspect.iscoroutine(undo):
            return undo
        try:
            # A pure hook has nothing to wait for, so one step finishes it.
            undo.send(None)
        except StopIteration as finished:
            return finished.value
        undo.close()
        raise RuntimeError("the hook waited for something")
    finally:
        sys.setprofile(before)
