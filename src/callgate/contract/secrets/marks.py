"""Follows a value's path through a JSON Schema, to learn where `x-sensitive` applies.

Every branch that could apply is taken to apply, since the value may fit none of them.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ..subschemas import OTHER_FIELDS, Walker, field_schemas, item_layout, item_schemas, named, part_schemas
from .names import Secrecy, fold, names_a_reference, secrecy_of
from .patterns import Shapes

__all__ = ["Field", "Marks", "Place"]

_Schema = Mapping[str, Any]
_PLACES = 4096


def _slips(name: str) -> set[str]:
    """Two names share one of these when a letter was added, lost, changed or moved."""
    return {name, *(name[:index] + name[index + 1 :] for index in range(len(name)))} - {""}


class Field(NamedTuple):
    """One field of an object: what its schema says, and what its name says."""

    place: "Place"
    secrecy: Secrecy
    """By its name alone. NONE if it is `Plain`."""
    shapes: Shapes


class Place:
    """The subschemas that may describe one position in a value, and what they say of it together.

    It is `marked` if any says `"x-sensitive": true`, and `plain` if any says false; a mark comes first. It
    `holds_marks` if it is marked or anything inside it may be. It is `closed` if it forbids fields other than those
    `declared`, and `choices` are the strings that it lists as its values.
    """

    def __init__(self, marks: "Marks", schemas: list[_Schema]) -> None:
        self._marks, self._schemas = marks, schemas
        self._items: dict[int, Place] = {}
        self.declared_fields: dict[str, Field] = {}
        self._positions = max((len(item_layout(schema)[0]) for schema in schemas), default=0)
        self._is_list = any(key in schema for schema in schemas for key in ("items", "prefixItems", "contains"))
        self.described = bool(schemas)
        self.marked = any(schema.get("x-sensitive") is True for schema in schemas)
        self.plain = any(schema.get("x-sensitive") is False for schema in schemas)
        listed = (one for schema in schemas for one in (*schema.get("enum", ()), schema.get("const")))
        self.choices = frozenset(one for one in listed if isinstance(one, str))
        self.holds_marks = any(id(schema) in marks.leading for schema in schemas)
        self.takes_text = any("string" in str(schema.get("type")) for schema in schemas)
        self.closed = any(schema.get(key) is False for schema in schemas for key in OTHER_FIELDS)
        self.declared = frozenset(name for schema in schemas for name in named(schema))
        self._folded = {fold(name): name for name in self.declared}
        others = (named(schema, key) for schema in schemas for key in ("patternProperties", *OTHER_FIELDS))
        self._open_ended = any(others)

    def field(self, name: str) -> Field:
        """The field of this name. A declared one is worked out once, and then kept in `declared_fields`."""
        if known := self.declared_fields.get(name):
            return known
        if not self.described:
            place = self
        elif self._is_list and not self.declared and not self._open_ended:
            # One row sent without its list. Its items may be lists in turn, so go one level only.
            place = self._marks.place(self.item(0)._fields(name))
        else:
            place = self._marks.place(self._fields(name))
        secrecy = Secrecy.NONE if place.plain or place.item(0).plain else secrecy_of(name)
        field = Field(place, secrecy, Shapes.CLEAR if names_a_reference(name) else Shapes.ALL)
        if name in self.declared:
            self.declared_fields[name] = field
        return field

    def _fields(self, name: str) -> Iterator[_Schema]:
        meant = name if name in self.declared or not self.declared else self._folded.get(fold(name))
        for schema in self._schemas:
            yield from field_schemas(schema, name)
            if meant and meant != name and meant in named(schema):
                yield from field_schemas(schema, meant)

    def item(self, index: int) -> "Place":
        """The place of a list's item."""
        if not self._is_list:
            return self  # a list sent where one value belongs
        index = min(max(index, 0), self._positions)
        if index not in self._items:
            found = [held for schema in self._schemas for held in item_schemas(schema, index)]
            self._items[index] = self._marks.place(found)
        return self._items[index]


class Marks:
    """The marks of one schema. Start at `root`, and step to a `field` or an `item`."""

    def __init__(self, schema: _Schema | None) -> None:
        self._document = schema if isinstance(schema, Mapping) else {}
        self._places: dict[frozenset[int], Place] = {}
        self._walker = Walker(self._document)
        reachable, self.leading = self._trace()
        self.root = self.place([self._document])
        self._names = {
            fold(name)
            for holder in reachable
            for name, held in named(holder).items()
            if id(held) in self.leading and self.is_marked_field(held)
        } - {""}
        self._slips = {slip for name in self._names for slip in _slips(name)}

    def place(self, schemas: Iterable[_Schema]) -> Place:
        """The place that these subschemas describe, with all that they refer to."""
        pending = list(schemas)
        key = frozenset(map(id, pending))
        if known := self._places.get(key):
            return known
        place = Place(self, list(self._walker.applying(pending)))
        if len(self._places) < _PLACES:
            self._places[key] = place
        return place

    def resembles_marked(self, name: str) -> bool:
        """Whether an undeclared field looks like a marked one that was misspelt or misplaced."""
        folded = fold(name)
        if any(known in folded or (len(folded) > 3 and folded in known) for known in self._names):
            return True
        return bool(self._slips) and not self._slips.isdisjoint(_slips(folded))

    def is_marked_field(self, schema: _Schema) -> bool:
        """Whether a field with this subschema is marked, or is a list of marked items."""
        place = self.place([schema])
        return place.marked or place.item(0).marked

    def _trace(self) -> tuple[list[_Schema], set[int]]:
        """The subschemas in use, and the ids of those that lead to a mark."""
        reachable = [self._document]
        parents: dict[int, list[int]] = {id(self._document): []}
        for schema in reachable:
            for child in (*self._walker.beside(schema), *part_schemas(schema)):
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
