"""Which tools a `compensate` hook names, read from its source.

The hook is never run: one that wrongly does the undoing itself would do it whenever the tools were listed.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ..contract.result import ToolCall
from ..contract.tool import AnyTool, Tool

_UNKNOWN = object()
_DEPTH = 4
_LITERALS = {ast.Dict: "dict", ast.Tuple: "tuple", ast.List: "list", ast.JoinedStr: "str"}
_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass(frozen=True)
class Named:
    tool: str
    arguments: frozenset[str] | None
    """None if they can't be read."""


@dataclass(frozen=True)
class Compensation:
    """With neither `calls` nor `fault`, the name is only known when the hook runs."""

    calls: tuple[Named, ...] = ()
    fault: str | None = None

    @property
    def tools(self) -> list[str]:
        return sorted({call.tool for call in self.calls})


def compensation_of(tool: AnyTool) -> Compensation | None:
    hook = tool._hooks.compensate
    if hook is None:
        return None
    found = list(dict.fromkeys(_returned(hook.function, [], {}, _DEPTH)))
    fault = next((item for item in found if isinstance(item, str)), None if found else "returns nothing")
    return Compensation(tuple(item for item in found if isinstance(item, Named)), fault)


def _returned(function: Any, given: list[Any], named: dict[str, Any], depth: int) -> Iterator[Named | str | None]:
    """For each thing that it may return: the call, or what is wrong, or None if that can't be read."""
    function = inspect.unwrap(function) if not inspect.ismethod(function) else function
    if isinstance(function, functools.partial):
        yield from _returned(function.func, [*function.args, *given], function.keywords | named, depth)
    elif inspect.ismethod(function):
        yield from _returned(function.__func__, [function.__self__, *given], named, depth)
    elif depth and inspect.isfunction(function) and (tree := _tree(function)):
        body = _Body(function, tree, given, named)
        for node in body.returns:
            yield from body.meanings(node, depth)
    else:
        yield None


class _Body:
    def __init__(self, function: Any, tree: _Function, given: list[Any], named: dict[str, Any]) -> None:
        code, nodes = function.__code__, list(_own_nodes(tree))
        self._scope = dict(function.__globals__)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with contextlib.suppress(ValueError):
                self._scope[name] = cell.cell_contents
        self._scope |= dict.fromkeys((*code.co_varnames, *code.co_cellvars), _UNKNOWN)
        parameters = inspect.signature(function).parameters
        self._scope |= {name: one.default for name, one in parameters.items() if one.default is not one.empty}
        self._scope |= dict(zip(code.co_varnames[: code.co_argcount], given, strict=False)) | named
        self._assigned: dict[str, list[ast.expr]] = {}
        for node in nodes:
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    if isinstance(target, ast.Name):
                        self._assigned.setdefault(target.id, []).append(node.value)
        self.returns = [node.value for node in nodes if isinstance(node, ast.Return) and node.value]
        if isinstance(tree, ast.Lambda):
            self.returns = [tree.body]

    def meanings(self, returned: ast.expr, depth: int) -> Iterator[Named | str | None]:
        for node in self._choices(returned):
            if isinstance(node, ast.Call):
                yield from self._called(node, depth)
            elif isinstance(node, ast.Constant):
                if node.value is not None:
                    yield f"returns a {type(node.value).__name__}"
            elif kind := next((name for literal, name in _LITERALS.items() if isinstance(node, literal)), None):
                yield f"returns a {kind}"
            else:
                value = self._value(node)
                yield Named(str(value.name), frozenset(value.arguments)) if isinstance(value, ToolCall) else None

    def _called(self, node: ast.Call, depth: int) -> Iterator[Named | str | None]:
        callee = self._value(node.func)
        keywords = {keyword.arg or "": keyword.value for keyword in node.keywords}
        if isinstance(callee, Tool):
            yield f"runs {callee.name} itself, past every gate"
        elif callee is ToolCall:
            given = dict(zip(("name", "arguments"), node.args, strict=False)) | keywords
            for choice in self._choices(given["name"]) if "name" in given else ():
                name = self._value(choice)
                if isinstance(name, Tool):
                    yield "names a tool by its object, not by its name"
                else:
                    yield Named(name, _keys(given)) if isinstance(name, str) else None
            yield None
        else:
            values = {name: self._value(value) for name, value in keywords.items()}
            yield from _returned(callee, list(map(self._value, node.args)), values, depth - 1)

    def _choices(self, node: ast.expr, depth: int = _DEPTH) -> Iterator[ast.expr]:
        """What an expression may come to, through branches and local variables."""
        if isinstance(node, ast.Await):
            inner = [node.value]
        elif isinstance(node, ast.IfExp):
            inner = [node.body, node.orelse]
        elif isinstance(node, ast.Name) and node.id in self._assigned and depth:
            inner, depth = self._assigned[node.id], depth - 1
        else:
            yield node
            return
        for part in inner:
            yield from self._choices(part, depth)

    def _value(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name):
            return _UNKNOWN if node.id in self._assigned else self._scope.get(node.id, _UNKNOWN)
        if isinstance(node, ast.Attribute):
            return inspect.getattr_static(self._value(node.value), node.attr, _UNKNOWN)
        if isinstance(node, ast.Subscript):
            table, key = self._value(node.value), self._value(node.slice)
            return table.get(key, _UNKNOWN) if type(table) is dict and isinstance(key, str) else _UNKNOWN
        if isinstance(node, ast.FormattedValue) and node.conversion == -1 and node.format_spec is None:
            return self._value(node.value)
        if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)):
            parts = list(map(self._value, node.values if isinstance(node, ast.JoinedStr) else [node.left, node.right]))
            return "".join(parts) if all(type(part) is str for part in parts) else _UNKNOWN
        return _UNKNOWN


def _own_nodes(tree: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(tree):
        if not isinstance(node, _Function):
            yield node
            yield from _own_nodes(node)


def _keys(given: dict[str, ast.expr]) -> frozenset[str] | None:
    arguments = given.get("arguments")
    if arguments is None:
        return None if "" in given else frozenset()
    if not isinstance(arguments, ast.Dict):
        return None
    keys = [key.value for key in arguments.keys if isinstance(key, ast.Constant) and isinstance(key.value, str)]
    return frozenset(keys) if len(keys) == len(arguments.keys) else None


def _tree(function: Callable[..., Any]) -> _Function | None:
    with contextlib.suppress(OSError, TypeError, SyntaxError):
        code = function.__code__
        found = _functions("".join(inspect.findsource(function)[0])).get((code.co_firstlineno, code.co_name), [])
        return found[0] if len(found) == 1 else None
    return None


@functools.lru_cache(maxsize=64)
def _functions(source: str) -> dict[tuple[int, str], list[_Function]]:
    found: dict[tuple[int, str], list[_Function]] = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, _Function):
            first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            found.setdefault((first, getattr(node, "name", "<lambda>")), []).append(node)
    return found
