"""A tool's schema, in a form that survives the OpenAPI importers of agent platforms.

They follow no reference. Dify and FastGPT show their model only each argument's own `type` and `description`, and Dify
converts each value by its schema before it sends it. The gate still checks every call against the full schema.
"""

from __future__ import annotations

from typing import Any

from ..contract.subschemas import UNIONS, Subschema, Walker, item_layout, named, types, walk
from ..contract.values import dumps
from ..wire.values import plain

_MOST_INLINED = 500
_NULL = {"type": "null"}
_JSON_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object"}


def importable(root: Subschema) -> Subschema:
    """A copy of the schema with no reference, in which each argument stands by itself."""
    schema = _self_contained(root)
    for name, argument in named(schema).items():
        schema["properties"][name] = _sent_unchanged(_described(argument if isinstance(argument, dict) else {}))
    return schema


def _self_contained(root: Subschema) -> Subschema:
    schema: Subschema = plain(root)
    # The references that a node lies within, by its id. One that leads back is left open.
    within: dict[int, frozenset[str]] = {}
    walker, inlined = Walker(root), 0
    for node in walk(schema):
        path = within.get(id(node), frozenset({"#"}))
        while True:
            members = [member for member in node.get("anyOf", ()) if member != _NULL]
            if members and node.get("default", ...) is None:
                # Left out, it means the same as null.
                del node["anyOf"], node["default"]
                inner = members[0] if len(members) == 1 else {"anyOf": members}
            elif (reference := node.pop("$ref", None)) and reference not in path and inlined < _MOST_INLINED:
                inner, path, inlined = plain(walker.target(reference)), path | {reference}, inlined + 1
            else:
                break
            if isinstance(inner, dict):
                node.update(inner | node)
        # A discriminator's mapping holds references too.
        for key in ("$defs", "definitions", "$id", "$schema", "discriminator"):
            node.pop(key, None)
        within.update(dict.fromkeys(map(id, walk(node)), path))
    return schema


def _sent_unchanged(argument: Subschema) -> Subschema:
    """The argument with one `type` if it has one, and otherwise in a form that Dify doesn't convert."""
    if argument.get("format") == "binary":
        # Dify would ask for a file, and send a form in place of JSON.
        del argument["format"]
    if isinstance(argument.get("items"), bool | list):
        # Dify takes `items` for an object.
        argument["items"] = {}
    kinds = _kinds(argument)
    if len(kinds) == 1 and None not in kinds:
        return argument | {"type": kinds.pop()}
    # Dify sends null for an argument with neither `type` nor `anyOf`. With `anyOf`, it forces the value into the first
    # member that has a `type`, so that 2.5 becomes 2 and "007" becomes 7. A member with no `type` is passed over.
    beside = {key: argument.pop(key) for key in ("title", "description", "default") if key in argument}
    return beside | {"anyOf": [{"allOf": [argument]}]}


def _kinds(schema: Any) -> set[str | None]:
    """The JSON types that a value may have. None stands for any."""
    if not isinstance(schema, dict):
        return {None}
    if not (kinds := set[str | None](types(schema))):
        kinds = {_JSON_TYPES.get(type(choice)) for choice in _choices(schema)}
        kinds = kinds or {kind for member in _members(schema) or schema.get("allOf", ()) for kind in _kinds(member)}
    if "number" in kinds:
        kinds.discard("integer")
    return kinds or {"object" if named(schema) else None}


def _described(argument: Subschema) -> Subschema:
    """The argument with a description that says all that its one `type` doesn't."""
    said = [argument.get("description")]
    if choices := _choices(argument):
        said.append(f"One of: {', '.join(map(dumps, choices))}.")
    elif (shape := _shape(argument)) not in ("any", *types(argument)):
        said.append(f"JSON of this shape: {shape}" if "{" in shape or "[" in shape else f"Type: {shape}.")
    if argument.get("default") is not None:
        said.append(f"Default: {dumps(argument['default'])}.")
    description = "\n".join(filter(None, said))
    return argument | {"description": description} if description else argument


def _shape(schema: Any) -> str:
    """What a value looks like, in one line: `{"city": string, "floor" (optional): integer}`."""
    if not isinstance(schema, dict):
        return "any"
    if choices := _choices(schema):
        return " | ".join(map(dumps, choices))
    parts = [_own_shape(schema, kind) for kind in types(schema) or (["object"] if named(schema) else [])]
    combined = [" | ".join(dict.fromkeys(map(_shape, _members(schema)))), *map(_shape, schema.get("allOf", ()))]
    shapes = dict.fromkeys([" | ".join(parts), *combined])
    return " and ".join(shape for shape in shapes if shape not in ("", "any")) or "any"


def _own_shape(schema: Subschema, kind: str) -> str:
    if kind == "object" and named(schema):
        required = schema.get("required", ())
        return f"{{{', '.join(_field(name, field, name in required) for name, field in named(schema).items())}}}"
    if kind == "object" and isinstance(values := schema.get("additionalProperties"), dict):
        return f"{{any name: {_shape(values)}}}"
    if kind == "array":
        first, later = item_layout(schema)
        return f"[{', '.join(map(_shape, first))}]" if first else f"[{_shape(later)}, ...]"
    return f"{kind} ({schema['format']})" if kind == "string" and "format" in schema else kind


def _field(name: str, schema: Any, required: bool) -> str:
    description = schema.get("description") if isinstance(schema, dict) else None
    meaning = f" /* {' '.join(description.split())} */" if description else ""
    return f"{dumps(name)}{'' if required else ' (optional)'}: {_shape(schema)}{meaning}"


def _choices(schema: Subschema) -> list[Any]:
    return [schema["const"]] if "const" in schema else list(schema.get("enum", ()))


def _members(schema: Subschema) -> list[Any]:
    return [member for keyword in UNIONS for member in schema.get(keyword, ())]
