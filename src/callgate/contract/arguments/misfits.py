"""Where a value misses its schema, found with work that is in proportion to the value, whatever the schema.

The validator says quickly whether a value fits. Asked why not, it reports on every alternative of every union, and
copies the value into each report. In a recursive union that doubles with each level. So it is asked only about parts
whose report is cheap. Down to those, the value is followed here, through the one alternative that was probably meant.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

import jsonschema_rs
from jsonschema_rs import ValidationError

from ..subschemas import UNIONS, Subschema, Walker, field_schemas, item_schemas, named, part_schemas

Path = tuple[str | int, ...]

_CHEAP = 2000
"""The most values that one report may copy."""
_ROOM = 20_000
"""The same for all the reports of one search."""
_MOST = 2000
_CHARS_A_VALUE = 64
# These say nothing of the parts of a value, so their report is always short.
_SHALLOW = ("type", "required", "minItems", "maxItems", "minProperties", "maxProperties", "uniqueItems")
UNEXPLAINED = next(jsonschema_rs.validator_for({"not": {}}).iter_errors(None))
"""Stands for an error in a part that was too costly to ask about."""


class Misfit(NamedTuple):
    """One of the validator's errors, and where the part that it was asked about lies."""

    error: ValidationError
    start: Path = ()
    starts_at_field: bool = False

    @property
    def path(self) -> Path:
        """From the top of the arguments to the value that is wrong."""
        return (*self.start, *self.error.instance_path)

    @property
    def value(self) -> Any:
        """The value that is wrong."""
        return self.error.instance

    @property
    def keyword(self) -> str:
        """The keyword of the schema that isn't met."""
        return self.error.kind.name

    @property
    def facts(self) -> dict[str, Any]:
        """What that keyword asks for."""
        return self.error.kind.as_dict()

    @property
    def is_field(self) -> bool:
        """Whether the value is a field that its schema declares by name."""
        if not (inside := self.error.instance_path):
            return self.starts_at_field
        return ("properties", str(inside[-1])) in pairwise(map(str, self.error.evaluation_path))

    def branches(self) -> list[list[Misfit]]:
        """For a union that nothing fitted, why each alternative didn't."""
        if not type(self.error.kind).__name__.endswith(("AnyOf", "OneOfNotValid")):
            return []
        return [[self._replace(error=inner) for inner in branch] for branch in self.facts["context"]]


class Validator:
    """Checks values against one schema. Raises as `jsonschema_rs.validator_for` does if the schema can't be used."""

    def __init__(self, walker: Walker, **options: Any) -> None:
        self.walker, self._options = walker, options
        self._whole = jsonschema_rs.validator_for(dict(walker.document), **options)
        self.is_valid = self._whole.is_valid
        self._shallow: dict[int, jsonschema_rs.Validator] = {}

    def misfits(self, value: Any) -> list[Misfit]:
        """Why the value doesn't fit: the first reasons, and at least one unless it does."""
        if self.is_valid(value):
            return []
        return list(islice(_Search(self).misfits(self.walker.document, value, ()), _MOST)) or [Misfit(UNEXPLAINED)]

    def of(self, schema: Any) -> jsonschema_rs.Validator | None:
        """The validator of a schema inside the document, if it can stand by itself."""
        return self._whole if schema is self.walker.document else self._parts.get(id(schema))

    def shallow(self, schema: Subschema) -> jsonschema_rs.Validator:
        """The validator of what a schema says of a value itself: its type, its size, and which fields it has."""
        if id(schema) not in self._shallow:
            own = {keyword: schema[keyword] for keyword in _SHALLOW if keyword in schema}
            if schema.get("additionalProperties") is False:
                own |= {key: dict.fromkeys(named(schema, key), True) for key in ("properties", "patternProperties")}
                own["additionalProperties"] = False
            self._shallow[id(schema)] = jsonschema_rs.validator_for(own)
        return self._shallow[id(schema)]

    @functools.cached_property
    def _parts(self) -> dict[int, jsonschema_rs.Validator]:
        document: Any = self.walker.document
        compiled, found = jsonschema_rs.validator_map_for(document, **self._options), {}
        pending = [("#", document)]
        for pointer, part in pending:
            if isinstance(part, dict) and (validator := compiled.get(pointer)):
                found[id(part)] = validator
            pending += (
                (f"{pointer}/{str(step).replace('~', '~0').replace('/', '~1')}", inner) for step, inner in _items(part)
            )
        return found


class _Search:
    """One search of one value. It remembers what it has worked out by the ids of schemas and of the value's parts."""

    def __init__(self, validator: Validator) -> None:
        self._validator, self._walker = validator, validator.walker
        self._sizes: dict[int, int] = {}
        self._costs: dict[tuple[int, int], int] = {}
        self._seen: set[tuple[int, Path]] = set()
        self._found = 0
        self._room = _ROOM

    def misfits(self, schema: Any, value: Any, path: Path, *, is_field: bool = False) -> Iterator[Misfit]:
        validator = self._validator.of(schema)
        if self._room < 0 or (validator and validator.is_valid(value)):
            return
        if (id(schema), path) in self._seen:
            self._found += 1
            return
        found_before = self._found
        self._seen.add((id(schema), path))
        if validator and (cost := self._cost(schema, value)) <= _CHEAP:
            self._room -= cost
            self._found += 1
            yield from (Misfit(error, path, is_field) for error in validator.iter_errors(value))
            return
        for misfit in self._closer(schema, value, path, is_field):
            self._found += 1
            yield misfit
        if validator and self._found == found_before and self._room >= 0:
            # It is a keyword that isn't followed here, such as `not`.
            yield Misfit(UNEXPLAINED, path, is_field)

    def _closer(self, schema: Subschema, value: Any, path: Path, is_field: bool) -> Iterator[Misfit]:
        yield from (Misfit(error, path, is_field) for error in self._validator.shallow(schema).iter_errors(value))
        for beside in self._meant(schema, value):
            yield from self.misfits(beside, value, path, is_field=is_field)
        for step, part, inner in _parts(schema, value):
            if self._room < 0:
                return
            yield from self.misfits(inner, part, (*path, step), is_field=step in named(schema))

    def _meant(self, schema: Subschema, value: Any) -> Iterator[Subschema]:
        """The schemas that this one sets beside itself for this value; of a union that fails, the nearest member."""
        yield from self._walker.beside(schema, certain=True)
        for keyword in UNIONS:
            members = [member for member in schema.get(keyword, ()) if isinstance(member, dict)]
            if members and not any(self._fits(member, value) for member in members):
                yield min(members, key=lambda member: self._distance(member, value))
        if isinstance(condition := schema.get("if"), dict):
            branch = schema.get("then" if self._fits(condition, value) else "else")
            yield from [branch] if isinstance(branch, dict) else []

    def _fits(self, schema: Subschema, value: Any) -> bool:
        return bool((validator := self._validator.of(schema)) and validator.is_valid(value))

    def _distance(self, member: Subschema, value: Any) -> tuple[int, int, int]:
        """How far a value is from a union's member: by its type, then by its tags, then by its other fields."""
        types = tags = others = 0
        for schema in self._walker.applying([member], certain=True):
            shallow = self._validator.shallow(schema)
            if not shallow.is_valid(value):
                keywords = [error.kind.name for error in shallow.iter_errors(value)]
                types, others = types + keywords.count("type"), others + len(keywords)
            for name, field in named(schema).items() if isinstance(value, dict) else ():
                if name in value and isinstance(field, dict) and ("const" in field or "enum" in field):
                    tags += not self._fits(field, value[name])
        return types, tags, others

    def _cost(self, schema: Subschema, value: Any) -> int:
        """At most how many values the validator's report would copy. It stops counting once that isn't cheap."""
        key = id(schema), id(value)
        if key not in self._costs:
            # Set first, since a schema may refer to itself.
            cost = self._costs[key] = self._size(value) + min(len(schema.get("enum", ())) // 10, _CHEAP // 20)
            for part, inner in self._asked(schema, value):
                if cost > _CHEAP:
                    break
                cost += self._cost(inner, part)
            self._costs[key] = cost
        return self._costs[key]

    def _asked(self, schema: Subschema, value: Any) -> Iterator[tuple[Any, Subschema]]:
        yield from ((value, beside) for beside in self._walker.beside(schema))
        yield from ((part, inner) for _, part, inner in _parts(schema, value))

    def _size(self, value: Any) -> int:
        if not isinstance(value, dict | list):
            # However long, one text has to be cheap enough to be asked about.
            return 1 + min(len(value) // _CHARS_A_VALUE, _CHEAP // 20) if isinstance(value, str) else 1
        if id(value) not in self._sizes:
            self._sizes[id(value)] = 1 + sum(self._size(part) for _, part in _items(value))
        return self._sizes[id(value)]


def _items(value: Any) -> Iterator[tuple[Any, Any]]:
    return iter(value.items()) if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ())


def _parts(schema: Subschema, value: Any) -> Iterator[tuple[Any, Any, Subschema]]:
    """Each field or item of a value, with each schema that this one has for it."""
    if isinstance(value, dict | list) and part_schemas(schema):
        for step, part in _items(value):
            inner = field_schemas(schema, step) if isinstance(value, dict) else item_schemas(schema, step, certain=True)
            yield from ((step, part, one) for one in inner)
