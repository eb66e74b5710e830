"""Each provider's strict subset of JSON Schema.

A bound that the subset lacks moves into the description. A shape that it lacks, such as an open object,
sends the whole tool non-strict, since closing it would keep the model from ever filling it.
"""

import json
import re
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from ..contract.subschemas import Walker, types, walk
from .schemas import add_note
from .values import Json

_FORMATS = frozenset({"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"})
_NUMERIC_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_SILENT = ("$schema", "$id", "$comment", "$anchor", "discriminator", "$defs", "definitions")
_INEXPRESSIBLE = ("patternProperties", "prefixItems", "dependentSchemas", "if", "$dynamicRef", "allOf")
# Lookarounds, flags, backreferences, word boundaries and Unicode classes: more than a grammar can hold.
_BEYOND_GRAMMAR = re.compile(r"\(\?(?!:)|\\[1-9bBkpP]")
_DEFINITION = re.compile(r"#/(?:\$defs|definitions)/([\w.-]+)")
_JSON_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}
_UNLIMITED = 2**31


@dataclass(frozen=True)
class Dialect:
    keywords: frozenset[str]
    formats: frozenset[str]
    all_required: bool
    recursion: bool
    # In one schema.
    most_levels: int = _UNLIMITED
    most_properties: int = _UNLIMITED
    most_enum_values: int = _UNLIMITED
    # In one request.
    most_tools: int = _UNLIMITED
    most_optionals: int = _UNLIMITED
    most_unions: int = _UNLIMITED


OPENAI = Dialect(
    keywords=frozenset({"title", "description", "pattern", "minItems", "maxItems", *_NUMERIC_BOUNDS}),
    formats=_FORMATS,
    all_required=True,
    recursion=True,
    most_levels=10,
    most_properties=5000,
    most_enum_values=1000,
)
ANTHROPIC = Dialect(
    keywords=frozenset({"title", "description"}),
    formats=_FORMATS | {"uri"},
    all_required=False,
    recursion=False,
    most_tools=20,
    most_optionals=24,
    most_unions=16,
)


class _Inexpressible(Exception):
    """The subset can't allow the arguments that the schema does."""


class Subset:
    """Narrows the schemas of one request, for as long as the provider's limits on a request last."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._room = [dialect.most_tools, dialect.most_optionals, dialect.most_unions]

    def narrow(self, schema: Json) -> Json | None:
        """The schema in the strict subset, or None if the tool has to go non-strict."""
        dialect = self._dialect
        try:
            narrowed = _Narrowing(dialect, schema).run()
        except _Inexpressible:
            return None
        nodes = list(walk(narrowed))
        properties = sum(len(node.get("properties", ())) for node in nodes)
        enum_values = sum(len(node.get("enum", ())) for node in nodes)
        optionals = properties - sum(len(node.get("required", ())) for node in nodes)
        unions = sum("anyOf" in node or len(types(node)) > 1 for node in nodes)
        room = [left - used for left, used in zip(self._room, (1, optionals, unions), strict=True)]
        if min(room) < 0 or properties > dialect.most_properties or enum_values > dialect.most_enum_values:
            return None
        self._room = room
        return narrowed


class _Narrowing:
    def __init__(self, dialect: Dialect, root: Json) -> None:
        self._dialect = dialect
        self._root = root
        self._walker = Walker(root)
        self._wanted: dict[str, str] = {}

    def run(self) -> Json:
        narrowed = self._node(self._root, 0)
        definitions: Json = {}
        while waiting := [name for name in self._wanted if name not in definitions]:
            definitions |= {name: self._node(self._walker.target(self._wanted[name]), 1) for name in waiting}
        if not self._dialect.recursion:
            graph = {f"#/$defs/{name}": _references(schema) for name, schema in definitions.items()}
            try:
                TopologicalSorter(graph | {"#": _references(narrowed)}).prepare()
            except CycleError:
                raise _Inexpressible from None
        return narrowed | {"$defs": definitions} if definitions else narrowed

    def _node(self, schema: object, level: int) -> Json:
        if not isinstance(schema, dict) or (level and "$id" in schema):
            raise _Inexpressible
        rest = {key: value for key, value in schema.items() if key not in _SILENT and not key.startswith("x-")}
        if len(rest.get("allOf", ())) == 1 and isinstance(inner := rest["allOf"][0], dict):
            del rest["allOf"]
            if (inner.keys() & rest.keys()) - {"title", "description", "type"}:
                raise _Inexpressible
            return self._node(inner | rest, level)
        if any(key in rest for key in _INEXPRESSIBLE):
            raise _Inexpressible
        node = self._shape(rest, level)
        if rest.get("default", ...) is None:
            del rest["default"]
        node |= {key: rest.pop(key) for key in list(rest) if self._keeps(node, key, rest[key])}
        if rest:
            bounds = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in rest.items())
            add_note(node, "{" + ", ".join(bounds) + "}")
        if "$ref" in node and len(node) > 1 and self._dialect.all_required:
            # OpenAI allows nothing beside a reference.
            node["anyOf"] = [{"$ref": node.pop("$ref")}]
        return node

    def _shape(self, rest: Json, level: int) -> Json:
        """Take from `rest` the keywords that say what kind of value this is."""
        if combined := [key for key in ("$ref", "anyOf", "oneOf") if key in rest]:
            if len(combined) > 1 or any(key in rest for key in ("properties", "required", "items")):
                raise _Inexpressible
            rest.pop("type", None)
            if "$ref" in rest:
                return {"$ref": self._reference(rest.pop("$ref"))}
            return {"anyOf": [self._node(branch, level) for branch in rest.pop(combined[0])]}
        node: Json = {key: rest.pop(key) for key in ("type", "enum", "const") if key in rest}
        literals = [node["const"]] if "const" in node else node.get("enum", ())
        if any(type(value) not in _JSON_TYPES for value in literals):
            raise _Inexpressible
        if "type" not in node:
            kinds = list(dict.fromkeys(_JSON_TYPES[type(value)] for value in literals))
            if not kinds:
                raise _Inexpressible
            node["type"] = kinds if len(kinds) > 1 else kinds[0]
        if "enum" in node:
            node["enum"] = list(node["enum"])
        if "object" in types(node):
            node |= self._object(rest, level)
        if "array" in types(node):
            node["items"] = self._node(rest.pop("items", None), level or 1)
        return node

    def _object(self, rest: Json, level: int) -> Json:
        # An object that names no properties is a free-form one, except for a tool that takes no arguments.
        free_form = not rest.get("properties") and (level > 0 or "properties" not in rest)
        unevaluated = rest.pop("unevaluatedProperties", free_form)
        if rest.pop("additionalProperties", unevaluated) is not False or level >= self._dialect.most_levels:
            raise _Inexpressible
        declared = rest.pop("properties", {})
        properties = {name: self._node(form, level + 1) for name, form in declared.items() if form is not False}
        required = list(rest.pop("required", ()))
        if not properties.keys() >= set(required):
            raise _Inexpressible
        if self._dialect.all_required:
            properties = {name: form if name in required else _nullable(form) for name, form in properties.items()}
            required = list(properties)
        return {"properties": properties, "required": required, "additionalProperties": False}

    def _reference(self, reference: str) -> str:
        if reference == "#":
            return reference
        match = _DEFINITION.fullmatch(reference)
        if not match or self._wanted.setdefault(match[1], reference) != reference:
            raise _Inexpressible
        return f"#/$defs/{match[1]}"

    def _keeps(self, node: Json, key: str, value: object) -> bool:
        if "type" not in node:
            return key in ("title", "description")
        if key == "format":
            return "string" in types(node) and value in self._dialect.formats
        if key == "pattern" and _BEYOND_GRAMMAR.search(str(value)):
            return False
        return key in self._dialect.keywords or (key == "minItems" and value in (0, 1))


def _references(schema: Json) -> list[str]:
    return [node["$ref"] for node in walk(schema) if "$ref" in node]


def _allows_null(node: Json) -> bool:
    if "anyOf" in node:
        return any(map(_allows_null, node["anyOf"]))
    return "null" in types(node) and None in node.get("enum", [None]) and node.get("const") is None


def _nullable(node: Json) -> Json:
    """An optional argument, for a dialect in which null is the only way to leave one out."""
    if _allows_null(node):
        return node
    if "anyOf" in node:
        return node | {"anyOf": [*node["anyOf"], {"type": "null"}]}
    labels = {key: node.pop(key) for key in ("title", "description") if key in node}
    return {"anyOf": [node, {"type": "null"}]} | labels
