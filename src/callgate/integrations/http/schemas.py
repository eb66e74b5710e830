"""A document's schemas as the JSON Schema of what a request may hold.

A value is described by several *parts*: the schema that is written for it, whatever that refers to, and the members
of each `allOf`. Here they are merged into one schema, so that it can be closed to fields that none of them names, and
so that providers that know no `allOf` can read it. A union is multiplied out: each member is merged with the rest.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, TypeGuard

import jsonschema_rs

from ...contract.subschemas import named, types
from ...contract.values import loads
from .document import ApiDocument, Unusable

Schema = dict[str, Any]

_MOST_SCHEMAS = 20_000
_LONGEST_DESCRIPTION = 1024
_TYPES = ("object", "array", "string", "integer", "number", "boolean", "null")
_LOWER_BOUNDS = ("minLength", "minItems", "minProperties", "minimum", "exclusiveMinimum")
_UPPER_BOUNDS = ("maxLength", "maxItems", "maxProperties", "maximum", "exclusiveMaximum")
_STRUCTURE = {"properties", "additionalProperties", "patternProperties", "items", "oneOf", "anyOf", "discriminator"}
_NOTES = {"$ref", "allOf", "description", "title", "summary", "nullable", "x-nullable", "readOnly", "deprecated"}
_NOTES |= {"example", "examples", "originalRef"}
_CONDITION = {"required", "not", "description", "title"}
_NULL: Schema = {"type": "null"}
_FILE: Schema = {
    "type": "object",
    "properties": {"filename": {"type": "string", "minLength": 1}, "base64": {"type": "string"}},
    "required": ["filename", "base64"],
    "additionalProperties": False,
}


class Hierarchy:
    """What a document's named schemas are called, and which of them extend which."""

    def __init__(self, document: ApiDocument) -> None:
        self.document = document
        self.names = {id(schema): name for name, schema in document.schemas.items()}
        self._children: dict[int, list[Schema]] = {}
        for schema in document.schemas.values():
            for member in _listed(schema, "allOf"):
                try:
                    self._children.setdefault(id(self.resolved(member)), []).append(schema)
                except Unusable:
                    continue  # It costs the operations that use it, when they are read.

    def resolved(self, schema: Schema) -> Any:
        """What a schema refers to, or else itself."""
        return self.document.target(schema["$ref"]) if isinstance(schema.get("$ref"), str) else schema

    def parts(self, schemas: Iterable[Any]) -> list[Schema]:
        """These schemas, with all that they refer to or extend. A subtype comes before its base."""
        found: dict[int, Schema] = {}
        pending = list(schemas)[::-1]
        while pending:
            if isinstance(part := pending.pop(), dict) and id(part) not in found:
                found[id(part)] = part
                pending += [*_listed(part, "allOf")[::-1], self.resolved(part)]
        return list(found.values())

    def subtypes(self, base: Schema) -> list[tuple[Schema, list[str]]]:
        """The schemas between which a discriminator chooses, each with the values that the document maps to it."""
        members = [self.resolved(one) for one in _listed(base, "oneOf") or _listed(base, "anyOf")]
        mapped: dict[int, list[str]] = {}
        for tag, name in named(named(base, "discriminator"), "mapping").items():
            target = self.document.schemas.get(str(name)) or self.document.target(str(name))
            mapped.setdefault(id(target), []).append(tag)
            members += [] if base.keys() & {"oneOf", "anyOf"} else [target]
        if not base.keys() & {"oneOf", "anyOf"}:
            family = [base]
            for member in family:
                family += [child for child in self._children.get(id(member), ()) if not _is_among(child, family)]
            members += family[1:] if mapped else family
        unique = {id(member): member for member in members if isinstance(member, dict)}
        return [(member, mapped.get(key) or _own_tag(member)) for key, member in unique.items()]


class Converter:
    """Converts the schemas of one operation, and collects the `$defs` that those need."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._hierarchy, self._parts = hierarchy, hierarchy.parts
        self._names: dict[frozenset[int], str] = {}
        self._pending: list[tuple[str, list[Schema]]] = []
        self._tags: dict[tuple[int, int], Schema] = {}
        self._made = 0

    def whole(self, schema: Any) -> Schema:
        """A schema that isn't a reference at its top, so that its type and its fields can be read off it."""
        parts = self._parts([schema])
        return self.inlined(self._merged(parts) | _description(parts))

    def inlined(self, schema: Schema) -> Schema:
        """A converted schema, with what it refers to in place of a reference at its top."""
        while "$ref" in schema:
            parts = next(parts for name, parts in self._pending if schema["$ref"] == f"#/$defs/{name}")
            notes = {key: value for key, value in schema.items() if key != "$ref"}
            schema = self._merged(parts) | _description(parts) | notes
        return schema

    def definitions(self) -> Schema:
        """The `$defs` of all that has been converted."""
        definitions = {}
        # It grows meanwhile. A list, not recursion, since real documents chain hundreds of schemas.
        for name, parts in self._pending:
            definitions[name] = self._merged(parts) | _description(parts)
        return definitions

    def _convert(self, schemas: Iterable[Any]) -> Schema:
        """The schema of a value that all of these describe. An object or array that has a name is only referred to."""
        parts = self._parts(schemas)
        referred = [self._hierarchy.resolved(part) for part in parts if "$ref" in part]
        names = [self._hierarchy.names[id(part)] for part in parts if id(part) in self._hierarchy.names]
        is_nullable = any(part.get("nullable") is True or part.get("x-nullable") is True for part in parts)
        if not ((referred or names) and any(_STRUCTURE & part.keys() for part in parts)):
            merged = self._merged(parts)
            return (_or_null(merged) if is_nullable else merged) | _description(parts)
        # Notes on one use of a schema don't make it another schema.
        own = [part for part in parts if part.keys() - _NOTES or id(part) in self._hierarchy.names]
        key = frozenset(map(id, own))
        if key not in self._names:
            self._names[key] = self._unused_name(names[0] if names else "")
            self._pending.append((self._names[key], own))
        reference = {"$ref": f"#/$defs/{self._names[key]}"}
        notes = _description([part for part in parts if id(part) not in key])
        return (_or_null(reference) if is_nullable else reference) | notes

    def _unused_name(self, name: str) -> str:
        # `Result«Page«Order»»` would need escaping in a reference, which not every provider undoes.
        stem = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")[:60] or "Schema"
        return stem if stem not in self._names.values() else f"{stem}-{len(self._names)}"

    def _merged(self, parts: list[Schema]) -> Schema:
        self._made += 1
        if self._made > _MOST_SCHEMAS:
            raise Unusable(f"its arguments take more than {_MOST_SCHEMAS:,} schemas to describe")
        for part in parts:
            if union := self._union(part, parts):
                return union
        parts = [*parts, *self._mapped_tags(parts)]
        merged = _plain_keywords(parts)
        kinds = types(merged)
        if "object" in kinds or (not kinds and any(_STRUCTURE - {"items", "oneOf", "anyOf"} & p.keys() for p in parts)):
            merged = {"type": "object"} | merged | self._fields(parts)
        if "array" in kinds or (not kinds and any("items" in part for part in parts)):
            merged = {"type": "array"} | merged | self._items(parts)
        return _with_default(merged, parts)

    def _union(self, part: Schema, parts: list[Schema]) -> Schema | None:
        """The choice that this part offers, unless another of the parts has made it already."""
        if _discriminator(part):
            return self._discriminated(part, parts)
        for keyword in ("oneOf", "anyOf"):
            # In OpenAPI 3.0, .NET has no other way to write null as a member.
            members = [_NULL if one == {"nullable": True} else one for one in _listed(part, keyword)]
            is_made = any(_is_among(self._hierarchy.resolved(member), parts) for member in members)
            if members and not is_made and not _are_conditions(members):
                # A part that says nothing else is left behind, so that a member is the same schema in every union.
                said = {*_NOTES, "default"}
                rest = [one for one in parts if one.keys() - said - ({keyword} if one is part else set())]
                choices = [self._choice([member], rest) for member in members]
                # Springdoc and Swashbuckle leave the discriminator to the base, so a value may fit several members.
                has_tags = all(any(map(_discriminator, self._parts([member]))) for member in members)
                return {"anyOf" if has_tags else keyword: choices} if len(choices) > 1 else choices[0]
        return None

    def _discriminated(self, base: Schema, parts: list[Schema]) -> Schema | None:
        subtypes = self._hierarchy.subtypes(base)
        chosen = [member for member, _ in subtypes if member is not base]
        chosen += [tag for (of, _), tag in self._tags.items() if of == id(base)]
        if not subtypes or any(_is_among(one, parts) for one in chosen):
            return None
        rest = [one for one in parts if one.keys() - _NOTES]
        choices = [self._choice([member, self._tag(base, member, tags)], rest) for member, tags in subtypes]
        return {"anyOf": choices} if len(choices) > 1 else choices[0]

    def _mapped_tags(self, parts: list[Schema]) -> Iterator[Schema]:
        """For a subtype that is named directly: the value that its base's mapping gives it."""
        for base in filter(_discriminator, parts):
            if not any(of == id(base) and _is_among(tag, parts) for (of, _), tag in self._tags.items()):
                mapped = {id(member): tags for member, tags in self._hierarchy.subtypes(base)}
                member = next((part for part in parts if id(part) in mapped), base)
                if member is not base and mapped[id(member)]:
                    yield self._tag(base, member, mapped[id(member)])

    def _choice(self, member: list[Schema], rest: list[Schema]) -> Schema:
        choice = self._convert([*member, *rest])
        own = _description(self._parts(member))
        return choice if own else {key: value for key, value in choice.items() if key != "description"}

    def _tag(self, base: Schema, member: Schema, tags: list[str]) -> Schema:
        """A part that says which value of the discriminator goes with a subtype."""
        if (id(base), id(member)) not in self._tags:
            field = _discriminator(base) or ""
            described = self._parts(named(part).get(field) for part in self._parts([member, base]))
            listed = _plain_keywords(described).get("enum")
            name = self._hierarchy.names.get(id(member))
            # A schema's name is its value, unless the field's own list of values shows otherwise.
            if not tags and name and (listed is None or name in listed):
                tags = [name]
            values = {"enum": tags} if tags else {}
            self._tags[id(base), id(member)] = {"properties": {field: values}, "required": [field]}
        return self._tags[id(base), id(member)]

    def _fields(self, parts: list[Schema]) -> Schema:
        written: dict[str, list[Any]] = {}
        for part in parts:
            for name, field in named(part).items():
                written.setdefault(name, []).append(field)
        required = [name for part in parts for name in _names(part.get("required"))]
        properties, left_out = {}, set()
        for name, schemas in written.items():
            described = self._parts(schemas)
            if False in schemas or any(part.get("readOnly") is True for part in described):
                left_out.add(name)
                continue
            properties[name] = self._convert(schemas)
            if any(isinstance(one, dict) and one.get("required") is True for one in schemas):
                required.append(name)
        required = [name for name in dict.fromkeys(required) if name not in left_out]
        merged: Schema = {}
        if written:
            merged["properties"] = properties | {name: {} for name in required if name not in properties}
        if required:
            merged["required"] = required
        if patterns := {key: one for part in parts for key, one in named(part, "patternProperties").items()}:
            merged["patternProperties"] = {key: self._convert([one]) for key, one in patterns.items()}
        others = [part["additionalProperties"] for part in parts if "additionalProperties" in part]
        # A service would ignore a made-up field, which here would make the same write look like another.
        if False in others or (written and not others):
            merged["additionalProperties"] = False
        elif others:
            merged["additionalProperties"] = self._convert(others) or True
        return merged

    def _items(self, parts: list[Schema]) -> Schema:
        first = next(filter(None, (_listed(part, "prefixItems") or _listed(part, "items") for part in parts)), [])
        items = self._convert(part.get("items") for part in parts)
        return {"items": items} | ({"prefixItems": [self._convert([one]) for one in first]} if first else {})


def with_files(schema: Schema) -> Schema:
    """A multipart field's schema, in which a file is its text, or its name and bytes."""
    if "array" in types(schema):
        return schema | {"items": with_files(schema["items"])}
    if schema.get("format") != "binary":
        return schema
    about = f"{schema.get('description', '')} A file: its text, or its name and bytes.".strip()
    return {"anyOf": [{"type": "string"}, _FILE], "description": about}


def without_null(schema: Schema) -> Schema:
    """For a place that has no way to say null, such as a query."""
    for keyword in ("anyOf", "oneOf"):
        members = schema.get(keyword, [])
        if _NULL in members and (others := [one for one in members if one != _NULL]):
            rest = {key: value for key, value in schema.items() if key != keyword}
            return rest | (without_null(others[0]) if len(others) == 1 else {keyword: others})
    kinds = [kind for kind in types(schema) if kind != "null"]
    if not kinds or kinds == types(schema):
        return schema
    values = {"enum": [value for value in schema["enum"] if value is not None]} if "enum" in schema else {}
    return schema | values | {"type": kinds[0] if len(kinds) == 1 else kinds}


def never_empty(schema: Schema) -> Schema:
    """For a place where an empty list can't be told from none."""
    return schema | {"minItems": 1} if "array" in types(schema) and not schema.get("minItems") else schema


def _or_null(schema: Schema) -> Schema:
    if "type" not in schema:
        return {"anyOf": [schema, {"type": "null"}]} if schema else schema
    values = {"enum": [*schema["enum"], None]} if None not in schema.get("enum", [None]) else {}
    return schema | values | {"type": list(dict.fromkeys([*types(schema), "null"]))}


def _plain_keywords(parts: list[Schema]) -> Schema:
    """The keywords that hold no schema of a field or an item. One that is written wrongly is left out."""
    merged: Schema = {}
    kinds: list[str] | None = None
    for part in parts:
        if own := [kind for kind in map(_kind, types(part)) if kind]:
            kinds = own if kinds is None else _common_types(kinds, own) or kinds
        if _is_file(part):
            merged["format"] = "binary"
        if isinstance(part.get("format"), str):
            merged.setdefault("format", part["format"])
        if isinstance(part.get("pattern"), str) and _is_pattern(part["pattern"]):
            merged.setdefault("pattern", part["pattern"])
        if part.get("uniqueItems") is True:
            merged["uniqueItems"] = True
        if _is_number(part.get("multipleOf")) and part["multipleOf"] > 0:
            merged["multipleOf"] = part["multipleOf"]
        if part.get("x-sensitive") in (True, False):
            merged["x-sensitive"] = part["x-sensitive"]
        for keyword, bound in _bounds(part):
            merged[keyword] = (max if keyword in _LOWER_BOUNDS else min)(bound, merged.get(keyword, bound))
        for keyword in ("oneOf", "anyOf"):
            if _are_conditions(members := _listed(part, keyword)):
                merged.setdefault(keyword, [_condition(member) for member in members])
        if condition := _condition({"not": part.get("not")}):
            merged |= condition
    if kinds:
        merged = {"type": kinds[0] if len(kinds) == 1 else kinds} | merged
    if merged.get("format") == "int32" and kinds == ["integer"]:
        merged = merged | {"minimum": merged.get("minimum", -(2**31)), "maximum": merged.get("maximum", 2**31 - 1)}
    if example := _example_of_another_format(merged.get("format"), parts):
        del merged["format"]
        merged["examples"] = [example]
    return merged | _enum(parts, kinds or [])


def _example_of_another_format(format: object, parts: list[Schema]) -> str | None:
    """Java's generators call any time a `date-time`, even where the service takes only `2024-01-02 10:00:00`."""
    if format not in ("date-time", "date", "time"):
        return None
    written = [part.get(keyword) for part in parts for keyword in ("example", "x-example")]
    written += [one for part in parts if isinstance(part.get("examples"), list) for one in part["examples"]]
    examples = [one for one in written if isinstance(one, str) and re.fullmatch(r"[0-9][0-9 T:./-]{3,30}", one)]
    if not examples or jsonschema_rs.validator_for({"format": format}, validate_formats=True).is_valid(examples[0]):
        return None
    return examples[0]


def _is_file(part: Schema) -> bool:
    is_text = "contentEncoding" in part or "contentSchema" in part
    return part.get("type") == "file" or ("contentMediaType" in part and not is_text)


def _kind(written: Any) -> str | None:
    kind = str(written).lower()
    return "string" if kind == "file" else kind if kind in _TYPES else None


def _common_types(ours: list[str], theirs: list[str]) -> list[str]:
    is_integer = {"integer", "number"} <= {*ours, *theirs} and not ("number" in ours and "number" in theirs)
    common = [kind for kind in ours if kind in theirs]
    return common if common or not is_integer else ["integer"]


def _bounds(part: Schema) -> Iterator[tuple[str, Any]]:
    for keyword in (*_LOWER_BOUNDS, *_UPPER_BOUNDS):
        if isinstance(bound := part.get(keyword), str) and re.fullmatch(r"-?[0-9]{1,30}(\.[0-9]{1,30})?", bound):
            bound = loads(f"{Decimal(bound):f}")
        if not _is_number(bound):
            continue
        if keyword.endswith("imum"):
            # Before OpenAPI 3.1, `exclusiveMinimum: true` changed the meaning of `minimum`.
            exclusive = f"exclusive{keyword.title()}"
            yield exclusive if part.get(exclusive) is True else keyword, bound
        elif bound >= 0:
            yield keyword, int(bound)


def _enum(parts: list[Schema], kinds: list[str]) -> Schema:
    allowed: list[Any] | None = None
    for part in parts:
        values = [part["const"]] if "const" in part else part.get("enum")
        if isinstance(values, list) and values and "array" not in kinds:
            values = [_as_type(value, kinds) for value in values]
            # Such as `["1: open", "2: closed"]` for an integer. It would leave no value that could be sent.
            if kinds and not any(_is_of_type(value, kinds) for value in values):
                continue
            allowed = values if allowed is None else [value for value in allowed if value in values] or allowed
    if allowed is None:
        return {}
    return {"enum": [value for at, value in enumerate(allowed) if value not in allowed[:at]]}


def _as_type(value: Any, kinds: list[str]) -> Any:
    """YAML makes a number of an unquoted code, and Java's annotations make text of a number."""
    if kinds == ["string"] and isinstance(value, bool | int | float):
        return str(value).lower()
    if kinds in (["integer"], ["number"]) and isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,19}", value):
        return int(value)
    if kinds == ["boolean"] and value in ("true", "false"):
        return value == "true"
    return value


def _is_of_type(value: Any, kinds: list[str]) -> bool:
    if _is_number(value):
        return "number" in kinds or "integer" in kinds
    return {str: "string", bool: "boolean", dict: "object", list: "array"}.get(type(value), "null") in kinds


def _with_default(merged: Schema, parts: list[Schema]) -> Schema:
    """A default is shown and never sent. Many are of the wrong type, and those are left out."""
    default = next((part["default"] for part in parts if part.get("default") is not None), None)
    if default is None or isinstance(default, dict | list) or _STRUCTURE & merged.keys():
        return merged
    default = _as_type(default, types(merged))
    return merged | {"default": default} if jsonschema_rs.validator_for(merged).is_valid(default) else merged


def _description(parts: list[Schema]) -> Schema:
    texts = (part.get(keyword) for keyword in ("description", "title") for part in parts)
    text = next((text.strip() for text in texts if isinstance(text, str) and text.strip()), None)
    return {"description": shortened(text)} if text else {}


def shortened(text: str) -> str:
    """A description of at most 1,024 characters, which is all that some providers take."""
    return text if len(text) <= _LONGEST_DESCRIPTION else text[: _LONGEST_DESCRIPTION - 1] + "…"


def _are_conditions(members: list[Schema]) -> bool:
    """Whether a union only says which fields must or mustn't be given."""
    return bool(members) and all(member and member.keys() <= _CONDITION and _condition(member) for member in members)


def _condition(schema: Any) -> Schema:
    if not isinstance(schema, dict) or schema.keys() - _CONDITION:
        return {}
    required, negated = _names(schema.get("required")), _condition(schema.get("not"))
    return ({"required": required} if required else {}) | ({"not": negated} if negated else {})


def _discriminator(schema: Schema) -> str | None:
    written = schema.get("discriminator")
    field = written.get("propertyName") if isinstance(written, dict) else written
    return field if isinstance(field, str) and field else None


def _own_tag(schema: Schema) -> list[str]:
    return [str(schema[key]) for key in ("x-discriminator-value", "x-ms-discriminator-value") if key in schema][:1]


def _listed(schema: Any, keyword: str) -> list[Schema]:
    held = schema.get(keyword) if isinstance(schema, dict) else None
    return [one for one in held if isinstance(one, dict)] if isinstance(held, list) else []


def _names(value: Any) -> list[str]:
    return list(dict.fromkeys(map(str, value))) if isinstance(value, list) else []


def _is_among(schema: Any, schemas: Iterable[Schema]) -> bool:
    return any(schema is one for one in schemas)


def _is_number(value: Any) -> TypeGuard[int | float | Decimal]:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


@functools.lru_cache(maxsize=1024)
def _is_pattern(pattern: str) -> bool:
    # One in Java's dialect is left for the service to check, as is JavaScript's `/^a$/i` and one with half an emoji.
    if "\ufffd" in pattern or re.fullmatch(r"/\^.*/[a-z]*|/.*\$/[a-z]*", pattern):
        return False
    try:
        jsonschema_rs.validator_for({"pattern": pattern})
    except ValueError:
        return False
    return True
