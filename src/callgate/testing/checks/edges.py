"""An example with one value moved to an edge of its schema, or just past it."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ...registry.forms import Field, Form, Forms, Node, admits
from ...registry.lint.fields import is_amount

LEFT_OUT = object()
_LONGEST = {"string": 20_000, "array": 200}
_MOST_CHOICES = 12
# No repair turns one of these into another type.
_WRONG: tuple[object, ...] = ([[]], True)
_Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Edge:
    """An example in which the value at `path` has been replaced by `value`."""

    path: _Path
    value: Any
    arguments: dict[str, Any]
    senseless: bool = False
    """The schema lets it through, but no write should: a negative amount."""


def edges(schema: Mapping[str, Any], example: dict[str, Any]) -> Iterator[Edge]:
    """Every variant of the example with one value moved or left out."""
    forms = Forms(schema)
    for path, value, senseless in _moves(forms, forms.root, (), example):
        arguments = copy.deepcopy(example)
        holder: Any = arguments
        for step in path[:-1]:
            holder = holder[step]
        if value is LEFT_OUT:
            del holder[path[-1]]
        else:
            holder[path[-1]] = value
        yield Edge(path, value, arguments, senseless)


def _moves(forms: Forms, node: Node, path: _Path, given: Any) -> Iterator[tuple[_Path, Any, bool]]:
    options = forms.of(node)
    if path:
        names = tuple(step for step in path if isinstance(step, str))
        amount = is_amount(Field(names, options, str((forms.note(node, "description") or [""])[0])))
        for form in options:
            for value in _values(form, given) if form.typed else ():
                yield path, value, amount and form.numeric and form.low is None and form.enum is None and value == -1
        yield from ((path, wrong, False) for wrong in _WRONG if not any(admits(f, wrong) for f in options))
    outer = next((form for form in options if isinstance(given, dict | list) and admits(form, given)), None)
    if outer and isinstance(given, dict):
        for name, inner in outer.properties.items():
            yield from _moves(forms, inner, (*path, name), given.get(name, LEFT_OUT))
        yield from (((*path, name), LEFT_OUT, False) for name in given)
        if outer.closed:
            yield (*path, "undeclared"), 1, False
    elif outer and given:
        yield from _moves(forms, outer.prefix[0] if outer.prefix else outer.rest, (*path, 0), given[0])


def _values(form: Form, given: Any) -> Iterator[Any]:
    if form.enum is not None:
        yield from (*form.enum[:_MOST_CHOICES], "none of these")
    elif form.numeric:
        yield from map(_number, _numbers(form))
    elif form.type == "string":
        text = given if isinstance(given, str) and given else "x"
        yield from ((text + text[-1] * size)[:size] for size in _sizes(form))
    elif form.type == "array":
        items = given if isinstance(given, list) else []
        yield from ((items + items[-1:] * size)[:size] for size in _sizes(form) if items or not size)
    else:
        yield from {"boolean": (True, False), "null": (None,)}.get(form.type, ())


def _numbers(form: Form) -> Iterator[Decimal]:
    step = form.multiples[0] if form.multiples else Decimal(1 if form.type == "integer" else "0.01")
    for bound, inward in ((form.low, step), (form.high, -step)):
        if bound:
            yield from (bound.value, bound.value + (inward if bound.exclusive else -inward))
    # With no upper bound nothing large is tried: it would be a real write of that size.
    yield Decimal(0)
    if form.low is None:
        yield Decimal(-1)


def _number(value: Decimal) -> int | float:
    return int(value) if value == int(value) else float(value)


def _sizes(form: Form) -> list[int]:
    low = int(form.low.value) if form.low else 0
    sizes = [low, low - 1, *((int(form.high.value), int(form.high.value) + 1) if form.high else ())]
    return [size for size in sizes if 0 <= size <= _LONGEST[form.type]]
