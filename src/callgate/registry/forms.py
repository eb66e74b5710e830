"""A JSON Schema as a list of plain forms, each of one type, with references and unions worked out."""

from __future__ import annotations

import dataclasses
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from ..contract.arguments.schema import Schema
from ..contract.arguments.signature import PLAIN_DECIMAL
from ..contract.subschemas import UNIONS, Walker, item_layout
from ..contract.values import canonical

Node = tuple[Any, ...]
"""Schemas that must all hold. With none, anything fits."""

TYPES = ("string", "number", "boolean", "array", "object", "null")
_NAMES: dict[type, str] = {str: "string", list: "array", dict: "object"}
_SIZES = {"string": "Length", "array": "Items", "object": "Properties"}
_CONDITIONS = {
    "array": ("contains", "minContains", "maxContains", "unevaluatedItems"),
    "object": ("dependencies", "dependentRequired", "dependentSchemas", "patternProperties", "propertyNames"),
}
_ANY_CONDITIONS = ("not", "if", "then", "else", "$dynamicRef")
_NOTES = ("description", "title", "examples", "$comment")
_MOST_FORMS = 512


class Bound(NamedTuple):
    """A lower or upper limit. If it is `exclusive`, the value itself is outside it."""

    value: Decimal
    exclusive: bool = False


@dataclass(frozen=True, kw_only=True)
class Form:
    """One way to fit a schema. `low` and `high` bound a number's value, and the size of anything else."""

    type: str
    typed: bool = False
    """Whether the schema says what it takes, rather than allowing every type."""
    decimal: bool = False
    """Whether the number may also be sent as a string of digits."""
    enum: tuple[Any, ...] | None = None
    low: Bound | None = None
    high: Bound | None = None
    multiples: tuple[Decimal, ...] = ()
    patterns: tuple[str, ...] = ()
    format: str | None = None
    unique: bool = False
    prefix: tuple[Node, ...] = ()
    properties: Mapping[str, Node] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    rest: Node = ()
    """For an array's items after `prefix`, or an object's undeclared fields."""
    conditions: tuple[tuple[str, str], ...] = ()
    """Keywords that are only compared as they are written."""

    @property
    def closed(self) -> bool:
        """Whether it forbids undeclared fields, or items after `prefix`."""
        return any(part is False for part in self.rest)

    @property
    def numeric(self) -> bool:
        """Whether it is a number or an integer."""
        return self.type in ("number", "integer")


@dataclass(frozen=True)
class Field:
    """An argument, or a part of one. In `steps`, `[]` stands for an item and `*` for a map's value."""

    steps: tuple[str, ...]
    forms: tuple[Form, ...]
    description: str

    @property
    def path(self) -> str:
        """As a message writes it, such as `lines[].price`."""
        return written(self.steps)

    @property
    def names(self) -> tuple[str, ...]:
        """The steps that are fields' names."""
        return tuple(step for step in self.steps if step not in ("[]", "*"))


def written(steps: tuple[str, ...]) -> str:
    """A field's steps as a path, such as `lines[].price`."""
    return ".".join(steps).replace(".[]", "[]")


def identity(node: Node) -> tuple[int, ...]:
    """A key that is equal for nodes made of the very same schemas."""
    return tuple(map(id, node))


def type_of(value: Any) -> str:
    """The JSON Schema type of a value. A whole number is an integer, however it is written."""
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, int | float | Decimal):
        return "integer" if value == int(value) else "number"
    return _NAMES.get(type(value), "null")


def admits(form: Form, value: Any) -> bool:
    """Whether a value fits, leaving aside the form's conditions and what is inside a list or an object."""
    if type_of(value) != form.type and (form.type, type_of(value)) != ("number", "integer"):
        return False
    if form.enum is not None and canonical(value) not in map(canonical, form.enum):
        return False
    size = Decimal(str(value) if form.numeric else len(value) if form.type in _SIZES else 0)
    for bound, side in ((form.low, 1), (form.high, -1)):
        if bound and ((size - bound.value) * side < 0 or (bound.exclusive and size == bound.value)):
            return False
    parts: list[dict[str, Any]] = [{"pattern": text} for text in form.patterns]
    parts += [{"format": form.format}] if form.format else []
    parts += [{"multipleOf": step} for step in form.multiples]
    return not parts or Schema({"allOf": parts})._validator.is_valid(value)


class Forms:
    """The forms of one schema document, each worked out when it is first asked for."""

    def __init__(self, document: Mapping[str, Any]) -> None:
        self._walker = Walker(document)
        self.root: Node = (document,)
        self._known: dict[tuple[int, ...], tuple[Form, ...]] = {}

    def of(self, node: Node) -> tuple[Form, ...]:
        """Each way to fit all the schemas of a node. Empty if nothing can."""
        if (key := identity(node)) not in self._known:
            forms = [form for parts in self._ways(node, frozenset()) for form in self._merged(parts)]
            self._known[key] = _join_decimal(forms)
        return self._known[key]

    def note(self, node: Node, keyword: str) -> list[Any]:
        """The nearest value of a keyword such as `default`, in a list that is empty if there is none."""
        parts = (part for way in self._ways(node, frozenset()) for part in way)
        return next(([part[keyword]] for part in parts if keyword in part), [])

    def arguments(self) -> tuple[Form, ...]:
        """The forms that a tool's arguments may have as a whole."""
        return tuple(form for form in self.of(self.root) if form.type == "object")

    def fields(self) -> Iterator[Field]:
        """Every field at every depth. One that is reached by several paths comes once, by the shortest."""
        seen: set[object] = set()
        pending: deque[tuple[tuple[str, ...], tuple[Form, ...], str]] = deque([((), self.arguments(), "")])
        while pending:
            steps, forms, outer = pending.popleft()
            for step, node in (child for form in forms for child in _children(form)):
                if (key := (step, identity(node))) not in seen and self.of(node):
                    seen.add(key)
                    said = self.note(node, "description") or [outer if step in ("[]", "*") else ""]
                    yield Field((*steps, step), self.of(node), str(said[0]))
                    pending.append(((*steps, step), self.of(node), str(said[0])))

    def _ways(self, node: Node, entered: frozenset[int]) -> list[list[Mapping[str, Any]]]:
        """Each choice of union members, as the schemas that then hold together."""
        ways: list[list[Mapping[str, Any]]] = [[]]
        for schema in node:
            if schema is False or id(schema) in entered:
                return []
            if not isinstance(schema, Mapping):
                continue
            inside = entered | {id(schema)}
            ways = [[*way, schema] for way in ways]
            choices = [self._ways((*self._target(schema), *schema.get("allOf", ())), inside)]
            for keyword in UNIONS:
                if keyword in schema:
                    choices.append([way for member in schema[keyword] for way in self._ways((member,), inside)])
            for choice in choices:
                if len(ways) > 1 and len(choice) > 1 and len(ways) * len(choice) > _MOST_FORMS:
                    # Too many to multiply out, so these unions are compared as they are written.
                    choice = [[{"if": schema}]]
                ways = [[*way, *more] for way in ways for more in choice]
        return ways

    def _target(self, schema: Mapping[str, Any]) -> Node:
        reference = schema.get("$ref")
        return (self._walker.target(reference),) if isinstance(reference, str) else ()

    def _merged(self, parts: list[Mapping[str, Any]]) -> Iterator[Form]:
        allowed = {*TYPES, "integer"}
        for named in _each(parts, "type"):
            types = {named} if isinstance(named, str) else set(named)
            allowed &= types | ({"integer"} if "number" in types else set())
        lists = _each(parts, "enum") + [[value] for value in _each(parts, "const")]
        kept = [set(map(canonical, values)) for values in lists[1:]]
        values = [value for value in lists[0] if all(canonical(value) in one for one in kept)] if lists else None
        for kind in (*TYPES, "integer"):
            if kind in allowed and not (kind == "integer" and "number" in allowed):
                fitting = (kind, "integer") if kind == "number" else (kind,)
                enum = None if values is None else tuple(value for value in values if type_of(value) in fitting)
                if enum != ():
                    yield self._form(kind, parts, enum, typed=bool(lists or _each(parts, "type")))

    def _form(self, kind: str, parts: list[Mapping[str, Any]], enum: tuple[Any, ...] | None, *, typed: bool) -> Form:
        conditions = tuple(
            (keyword, canonical(self._inlined(value, frozenset())))
            for keyword in (*_ANY_CONDITIONS, *_CONDITIONS.get(kind, ()))
            for value in _each(parts, keyword)
        )
        facts: dict[str, Any] = _bounds(kind, parts)
        if kind in ("number", "integer"):
            facts["multiples"] = tuple(Decimal(str(step)) for step in _each(parts, "multipleOf"))
        elif kind == "string":
            facts |= {"patterns": tuple(_each(parts, "pattern")), "format": next(iter(_each(parts, "format")), None)}
        elif kind == "array":
            facts |= _items(parts)
        elif kind == "object":
            facts |= _properties(parts)
        return Form(type=kind, typed=typed, enum=enum, conditions=conditions, **facts)

    def _inlined(self, value: Any, entered: frozenset[int]) -> Any:
        if isinstance(value, list):
            return [self._inlined(item, entered) for item in value]
        if not isinstance(value, Mapping):
            return value
        if id(value) in entered:
            return "recursion"
        said = {key: item for key, item in value.items() if not (key in _NOTES and isinstance(item, str | list))}
        if target := self._target(value):
            said["$ref"] = target[0]
        return {key: self._inlined(item, entered | {id(value)}) for key, item in said.items()}


def _each(parts: list[Mapping[str, Any]], keyword: str) -> list[Any]:
    return [part[keyword] for part in parts if keyword in part]


def _bounds(kind: str, parts: list[Mapping[str, Any]]) -> dict[str, Any]:
    def found(keyword: str, exclusive: bool = False) -> list[Bound]:
        return [Bound(Decimal(str(value)), exclusive) for value in _each(parts, keyword)]

    if kind in ("number", "integer"):
        lows = found("minimum") + found("exclusiveMinimum", True)
        highs = found("maximum") + found("exclusiveMaximum", True)
    elif kind in _SIZES:
        lows, highs = [low for low in found(f"min{_SIZES[kind]}") if low.value], found(f"max{_SIZES[kind]}")
    else:
        return {}
    if kind == "integer":
        # So that "above 0" and "at least 1" are one bound.
        lows = [Bound(_floor(low.value) + 1 if low.exclusive else -_floor(-low.value)) for low in lows]
        highs = [Bound(-_floor(-high.value) - 1 if high.exclusive else _floor(high.value)) for high in highs]
    return {"low": max(lows, default=None), "high": min(highs, key=lambda b: (b.value, not b.exclusive), default=None)}


def _floor(value: Decimal) -> Decimal:
    return value.to_integral_value("ROUND_FLOOR")


def _items(parts: list[Mapping[str, Any]]) -> dict[str, Any]:
    layouts = list(map(item_layout, parts))
    prefix = tuple(
        _holding(*(first[index] if index < len(first) else rest for first, rest in layouts))
        for index in range(max((len(first) for first, _ in layouts), default=0))
    )
    rest = _holding(*(rest for _, rest in layouts))
    return {"prefix": prefix, "rest": rest, "unique": any(_each(parts, "uniqueItems"))}


def _properties(parts: list[Mapping[str, Any]]) -> dict[str, Any]:
    declared = _each(parts, "properties")
    properties = {
        name: _holding(*(one[name] for one in declared if name in one)) for fields in declared for name in fields
    }
    required = tuple({name: None for names in _each(parts, "required") for name in names})
    rest = _holding(*_each(parts, "additionalProperties"), *_each(parts, "unevaluatedProperties"))
    return {"properties": properties, "required": required, "rest": rest}


def _holding(*schemas: Any) -> Node:
    return tuple(schema for schema in schemas if schema is not True)


def _children(form: Form) -> Iterator[tuple[str, Node]]:
    yield from form.properties.items()
    yield from (("[]", node) for node in form.prefix)
    if form.rest:
        yield "[]" if form.type == "array" else "*", form.rest


def _join_decimal(forms: list[Form]) -> tuple[Form, ...]:
    """A Decimal's string form is held to the bounds of its number form, so the two are one."""
    others = [form for form in forms if form.patterns != (PLAIN_DECIMAL,)]
    if len(others) == len(forms) or not any(form.type == "number" for form in others):
        return tuple(forms)
    return tuple(dataclasses.replace(form, decimal=form.type == "number") for form in others)
