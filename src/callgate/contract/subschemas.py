"""The one JSON Schema walker: which schemas lie inside a schema, and which of them describe a part of a value.

Code that looks inside a schema asks one of four questions:

| Question                                                     | Ask                                      |
|--------------------------------------------------------------|------------------------------------------|
| What is written in this document?                            | `walk`                                   |
| What does this `$ref` name?                                  | `Walker.target`, `Walker.targets`        |
| Which schemas describe the same value as this one?           | `Walker.applying`                        |
| Which schemas describe one field or one item of that value?  | `field_schemas`, `item_schemas`          |

To follow a value through its schema, start with `applying([document])`, step to a field or an item, and call `applying`
on what that gives. Draft-07 and 2020-12 are both understood. Nothing here validates, and nothing is fetched.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import unquote

import jsonschema_rs

Subschema = dict[str, Any]
"""A schema that is an object. The schemas `true` and `false` have no keywords, so only `target` ever gives one."""

UNIONS = ("anyOf", "oneOf")
OTHER_FIELDS = ("additionalProperties", "unevaluatedProperties")
"""Keywords for the fields of an object that no name or pattern covers."""
_OTHER_ITEMS = ("items", "additionalItems", "unevaluatedItems")
# These describe the same value as the schema that holds them, but only for some values.
_SOMETIMES = (*UNIONS, "if", "then", "else", "contentSchema")
_SOMETIMES_BY_NAME = ("dependentSchemas", "dependencies")
# These describe the fields or the items of the value.
_PARTS = (*OTHER_FIELDS, *_OTHER_ITEMS, "prefixItems", "contains")
_PARTS_BY_NAME = ("properties", "patternProperties")

_HOLD_SCHEMAS = frozenset({"allOf", "not", "propertyNames", *_SOMETIMES, *_PARTS})
_HOLD_SCHEMAS_BY_NAME = frozenset({"$defs", "definitions", *_SOMETIMES_BY_NAME, *_PARTS_BY_NAME})


def walk(schema: object) -> Iterator[Subschema]:
    """Yield a schema and every schema that is written inside it, outer ones first. References aren't followed.

    A `default` or an example that looks like a schema is not one, and is passed over. The caller may change a schema
    that it is given: the walk goes on into what it has become.
    """
    pending = _schemas(schema)
    for found in pending:
        yield found
        for keyword, held in found.items():
            if keyword in _HOLD_SCHEMAS:
                pending += _schemas(held)
            elif keyword in _HOLD_SCHEMAS_BY_NAME:
                pending += _schemas(*named(found, keyword).values())


def named(schema: Mapping[str, Any], keyword: str = "properties") -> Mapping[str, Any]:
    """What a keyword such as `properties` holds, by name. Empty if the schema hasn't that keyword."""
    held = schema.get(keyword)
    return held if isinstance(held, Mapping) else {}


def types(schema: Mapping[str, Any]) -> list[str]:
    """The schema's own `type`, always as a list. Empty if it names none."""
    declared = schema.get("type", [])
    return list(declared) if isinstance(declared, list) else [declared]


def item_layout(schema: Mapping[str, Any]) -> tuple[list[Any], Any]:
    """The schemas of an array's first items, by position, and the schema of all its later items."""
    if isinstance(schema.get("items"), list):  # as draft-07 writes it
        return schema["items"], schema.get("additionalItems", True)
    return schema.get("prefixItems", []), schema.get("items", True)


def field_schemas(schema: Mapping[str, Any], name: str) -> list[Subschema]:
    """What this one schema says of an object's field: by its name, by a pattern, or else as one of the other fields."""
    own = [held for pattern, held in named(schema, "patternProperties").items() if _matches(pattern, name)]
    if name in named(schema):
        own.append(schema["properties"][name])
    return _schemas(own or list(map(schema.get, OTHER_FIELDS)))


def item_schemas(schema: Mapping[str, Any], index: int, *, certain: bool = False) -> list[Subschema]:
    """What this one schema says of an array's item. Unless `certain`, that includes `contains`, which may mean it."""
    first, later = item_layout(schema)
    own = [first[index]] if index < len(first) else [later, schema.get("unevaluatedItems")]
    return _schemas(own, None if certain else schema.get("contains"))


def part_schemas(schema: Mapping[str, Any]) -> list[Subschema]:
    """What this one schema says of any field or item."""
    by_name = (held for keyword in _PARTS_BY_NAME for held in named(schema, keyword).values())
    return _schemas(*by_name, *map(schema.get, _PARTS))


class Walker:
    """Follows the references and combinations of one schema document, which mustn't change meanwhile."""

    def __init__(self, document: Mapping[str, Any]) -> None:
        self.document = document
        self._beside: dict[tuple[int, bool], tuple[Mapping[str, Any], list[Subschema]]] = {}

    def target(self, reference: str) -> Any:
        """The schema that a `$ref` names, or None if the document hasn't it."""
        return next(self.targets(reference), None)

    def targets(self, reference: str) -> Iterator[Any]:
        """Every schema that a `$ref` may name, the likeliest first.

        There can be several only in a document with an `$id` inside it, where `#/a` depends on where it is written.
        """
        address, _, fragment = reference.partition("#")
        if fragment and not fragment.startswith("/"):
            yield from self._by_name.get(fragment, ())
            return
        resources = self._by_name.get(_short(address), ()) if address else self._resources
        for resource in resources:
            if (found := _pointed(resource, fragment)) is not None:
                yield found

    def beside(self, schema: Mapping[str, Any], *, certain: bool = False) -> list[Subschema]:
        """The schemas that this one names directly, and that describe the same value as it does.

        With `certain`, only those that hold for every value: `allOf` and `$ref`. Otherwise also the members of unions
        and the branches of conditions.
        """
        if known := self._beside.get((id(schema), certain)):
            return known[1]
        found = _schemas(schema.get("allOf"))
        if not certain:
            found += _schemas(*map(schema.get, _SOMETIMES))
            found += _schemas(*(held for keyword in _SOMETIMES_BY_NAME for held in named(schema, keyword).values()))
        for keyword in ("$ref", "$dynamicRef"):
            if isinstance(reference := schema.get(keyword), str):
                found += _schemas(self.target(reference) if certain else list(self.targets(reference)))
        # The schema is kept too, so that no other can come to have its id.
        self._beside[id(schema), certain] = schema, found
        return found

    def applying(self, schemas: Iterable[Any], *, certain: bool = False) -> list[Subschema]:
        """These schemas and all that are `beside` them, however indirectly. Each comes once, in the order written."""
        found: dict[int, Subschema] = {}
        pending = _schemas(*schemas)[::-1]
        while pending:
            schema = pending.pop()
            if id(schema) not in found:
                found[id(schema)] = schema
                pending += reversed(self.beside(schema, certain=certain))
        return list(found.values())

    def field_names(self) -> tuple[str, ...]:
        """The names of the top-level fields, in whichever branch they are declared."""
        return tuple({name: None for schema in self.applying([self.document]) for name in named(schema)})

    @functools.cached_property
    def _resources(self) -> list[Any]:
        return [self.document, *(schema for schema in walk(self.document) if "$id" in schema)]

    @functools.cached_property
    def _by_name(self) -> dict[str, list[Subschema]]:
        found: dict[str, list[Subschema]] = {}
        for schema in walk(self.document):
            for keyword in ("$anchor", "$dynamicAnchor", "$id"):
                if isinstance(name := schema.get(keyword), str):
                    found.setdefault(_short(name), []).append(schema)
        return found


def _schemas(*held: Any) -> list[Any]:
    """The schemas among these values, each of which may be a schema, a list of schemas, or neither."""
    return [
        schema
        for one in held
        for schema in (one if isinstance(one, (list, tuple)) else (one,))
        if isinstance(schema, (dict, Mapping))
    ]


def _short(address: str) -> str:
    # A reference may be relative to any base, so addresses are compared by their last part.
    return address.strip("#").rpartition("/")[2]


def _pointed(document: Any, pointer: str) -> Any:
    for step in unquote(pointer).split("/")[1:]:
        if isinstance(document, list):
            document = {str(index): item for index, item in enumerate(document)}
        document = document.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(document, Mapping) else None
    return document


@functools.lru_cache(maxsize=256)
def _matcher(pattern: str) -> Any:
    # JSON Schema's patterns are not Python's: `\p{Lu}` is one.
    return jsonschema_rs.validator_for({"pattern": pattern})


def _matches(pattern: str, name: str) -> bool:
    try:
        return bool(_matcher(pattern).is_valid(name))
    except ValueError:
        return True
