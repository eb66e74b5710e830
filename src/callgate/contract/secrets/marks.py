"""Follows a value's path through a JSON Schema, to learn where `x-sensitive` applies.

Every branch that could apply is taken to apply, since the value may fit none of them.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import jsonschema_rs

from ..arguments.pointers import pointed
from .patterns import fold

__all__ = ["Marks", "Place"]

_Schema = Mapping[str, Any]
_IN_PLACE = ("allOf", "anyOf", "oneOf", "if", "then", "else", "contentSchema")
_OTHER_FIELDS = ("additionalProperties", "unevaluatedProperties")
_OTHER_ITEMS = ("items", "additionalItems", "unevaluatedItems")
_PLACES = 4096


def _schemas(*held: Any) -> Iterator[_Schema]:
    for one in held:
        for schema in one if isinstance(one, list | tuple) else (one,):
            if isinstance(schema, Mapping):
                yield schema


def _named(schema: _Schema, keyword: str) -> Mapping[str, Any]:
    held = schema.get(keyword)
    return held if isinstance(held, Mapping) else {}


def _prefix(schema: _Schema) -> list[Any]:
    held = schema.get("prefixItems", schema.get("items"))
    return held if isinstance(held, list) else []


def _children(schema: _Schema) -> Iterator[_Schema]:
    yield from _schemas(*_named(schema, "properties").values(), *_named(schema, "patternProperties").values())
    yield from _schemas(*map(schema.get, (*_OTHER_FIELDS, *_OTHER_ITEMS, "prefixItems", "contains")))


@lru_cache(maxsize=256)
def _matcher(pattern: str) -> Any:
    return jsonschema_rs.validator_for({"pattern": pattern})


def _matches(pattern: str, name: str) -> bool:
    try:
        return bool(_matcher(pattern).is_valid(name))
    except ValueError:
        return True


def _slips(name: str) -> set[str]:
    """Two names share one of these when a letter was added, lost, changed or moved."""
    return {name, *(name[:index] + name[index + 1 :] for index in range(len(name)))} - {""}


class Place:
    """The subschemas that may describe one position in a value."""

    def __init__(self, marks: "Marks", schemas: list[_Schema]) -> None:
        self._marks, self._schemas = marks, schemas
        self._known: dict[str | int, Place] = {}
        self._positions = max((len(_prefix(schema)) for schema in schemas), default=0)
        self._is_list = any(key in schema for schema in schemas for key in ("items", "prefixItems", "contains"))
        self.described = bool(schemas)
        self.marked = any(schema.get("x-sensitive") is True for schema in schemas)
        self.holds_marks = any(id(schema) in marks.leading for schema in schemas)
        self.takes_text = any("string" in str(schema.get("type")) for schema in schemas)
        self.closed = any(schema.get(key) is False for schema in schemas for key in _OTHER_FIELDS)
        self.declared = frozenset(name for schema in schemas for name in _named(schema, "properties"))
        self._folded = {fold(name): name for name in self.declared}
        self._open_ended = any(
            _named(schema, "patternProperties") or any(_schemas(*map(schema.get, _OTHER_FIELDS))) for schema in schemas
        )

    def field(self, name: str) -> "Place":
        if known := self._known.get(name):
            return known
        if not self.described:
            return self
        if self._is_list and not self.declared and not self._open_ended:
            # One row sent without its list. Its items may be lists in turn, so go one level only.
            return self._marks.place(self.item(0)._fields(name))
        place = self._marks.place(self._fields(name))
        if name in self.declared:
            self._known[name] = place
        return place

    def _fields(self, name: str) -> Iterator[_Schema]:
        meant = name if name in self.declared or not self.declared else self._folded.get(fold(name))
        for schema in self._schemas:
            properties = _named(schema, "properties")
            matched = [sub for rule, sub in _named(schema, "patternProperties").items() if _matches(rule, name)]
            yield from _schemas(properties.get(meant or name), matched)
            if name not in properties and not matched:
                yield from _schemas(*map(schema.get, _OTHER_FIELDS))

    def item(self, index: int) -> "Place":
        if not self._is_list:
            return self  # a list sent where one value belongs
        index = min(max(index, 0), self._positions)
        if index not in self._known:
            found: list[_Schema] = []
            for schema in self._schemas:
                prefix = _prefix(schema)
                rest = [schema[key] for key in _OTHER_ITEMS if isinstance(schema.get(key), Mapping)]
                found += _schemas(prefix[index] if index < len(prefix) else rest, schema.get("contains"))
            self._known[index] = self._marks.place(found)
        return self._known[index]


class Marks:
    """The marks of one schema."""

    def __init__(self, schema: _Schema | None) -> None:
        self._document = schema if isinstance(schema, Mapping) else {}
        self._places: dict[frozenset[int], Place] = {}
        self._anchors: dict[str, list[_Schema]] = {}
        self._resources = [self._document]
        self._index()
        reachable, self.leading = self._trace()
        self.root = self.place([self._document])
        self._names = {
            fold(name)
            for holder in reachable
            for name, held in _named(holder, "properties").items()
            if id(held) in self.leading and self._is_marked_field(held)
        } - {""}
        self._slips = {slip for name in self._names for slip in _slips(name)}

    def place(self, schemas: Iterable[_Schema]) -> Place:
        pending = list(schemas)
        key = frozenset(map(id, pending))
        if known := self._places.get(key):
            return known
        found: dict[int, _Schema] = {}
        while pending:
            schema = pending.pop()
            if id(schema) not in found:
                found[id(schema)] = schema
                pending += self._alternatives(schema)
        place = Place(self, list(found.values()))
        if len(self._places) < _PLACES:
            self._places[key] = place
        return place

    def resembles_marked(self, name: str) -> bool:
        """Whether an undeclared field looks like a marked one that was misspelt or misplaced."""
        folded = fold(name)
        if any(known in folded or (len(folded) > 3 and folded in known) for known in self._names):
            return True
        return bool(self._slips) and not self._slips.isdisjoint(_slips(folded))

    def _is_marked_field(self, schema: _Schema) -> bool:
        place = self.place([schema])
        return place.marked or place.item(0).marked

    def _index(self) -> None:
        pending, seen = [self._document], set()
        while pending:
            schema = pending.pop()
            if id(schema) in seen:
                continue
            seen.add(id(schema))
            pending += _schemas(*schema.values())
            for keyword in ("$anchor", "$dynamicAnchor", "$id"):
                if isinstance(name := schema.get(keyword), str):
                    self._anchors.setdefault(name.strip("#").rpartition("/")[2], []).append(schema)
                    if keyword == "$id":
                        self._resources.append(schema)

    def _trace(self) -> tuple[list[_Schema], set[int]]:
        """The subschemas in use, and the ids of those that lead to a mark."""
        reachable = [self._document]
        parents: dict[int, list[int]] = {id(self._document): []}
        for schema in reachable:
            for child in (*self._alternatives(schema), *_children(schema)):
                if id(child) not in parents:
                    reachable.append(child)
                parents.setdefault(id(child), []).append(id(schema))
        pending = [id(schema) for schema in reachable if schema.get("x-sensitive") is True]
        leading: set[int] = set()
        while pending:
            if (one := pending.pop()) not in leading:
                leading.add(one)
                pending += parents[one]
        return reachable, leading

    def _alternatives(self, schema: _Schema) -> Iterator[_Schema]:
        yield from _schemas(*map(schema.get, _IN_PLACE))
        for keyword in ("dependentSchemas", "dependencies"):
            yield from _schemas(*_named(schema, keyword).values())
        for keyword in ("$ref", "$dynamicRef"):
            if isinstance(reference := schema.get(keyword), str):
                yield from self._resolve(reference)

    def _resolve(self, reference: str) -> Iterator[_Schema]:
        address, _, fragment = reference.partition("#")
        if fragment and not fragment.startswith("/"):
            yield from self._anchors.get(fragment, ())
            return
        for resource in self._anchors.get(address.rpartition("/")[2], ()) if address else self._resources:
            yield from _schemas(pointed(resource, fragment))
