"""Valid JSON Schema that some provider refuses, said in another way. One such tool fails the whole request.

Each function changes the schema that it is given. As in `schemas`, the result may allow more than the full schema.
"""

import json
import re

from ..contract.arguments.aliases import argument_aliases
from ..contract.subschemas import Walker, named, walk
from .schemas import add_note, flatten_root, give_arrays_items
from .values import Json, plain

_PLAIN_REFERENCE = re.compile(r"#/\$defs/[\w.-]+")
_SCALARS = {str: "string", bool: "boolean", int: "integer", float: "number"}


def suit_anthropic(schema: Json) -> Json:
    """For Claude, wherever it is served."""
    return alias_arguments(flatten_root(schema))


def suit_openai(schema: Json) -> Json:
    schema = flatten_root(schema)
    schema.setdefault("properties", {})
    give_arrays_items(schema)
    return schema


def suit_kimi(schema: Json) -> Json:
    """Kimi checks schemas more closely than the other servers that take Chat Completions, which all take the result."""
    _gather_references(schema, also_root=False)
    for node in walk(schema):
        _spell_out_parts(node)
        _type_literals(node)
        # A union's type belongs in its branches.
        if "type" in node and isinstance(node.get("anyOf"), list):
            own = {"type": node.pop("type")}
            branches: list[object] = [{} if branch is True else branch for branch in node["anyOf"]]
            node["anyOf"] = [own | one if isinstance(one, dict) and "$ref" not in one else one for one in branches]
    _unclash_references(schema)
    return schema


def alias_arguments(schema: Json) -> Json:
    """Rename the arguments whose names Anthropic refuses. The gate takes either name."""
    if not (aliases := argument_aliases(named(schema))):
        return schema
    _gather_references(schema, also_root=True)
    properties = {}
    for name, field in schema["properties"].items():
        if name in aliases and field is not False:
            # The alias may say nothing, and a refusal names the argument by its own name.
            field = {} if field is True else field
            field["description"] = f"{name}: {field['description']}" if field.get("description") else name
        properties[aliases.get(name, name)] = field
    schema["properties"] = properties
    if "required" in schema:
        schema["required"] = [aliases.get(name, name) for name in schema["required"]]
    return schema


def _gather_references(schema: Json, *, also_root: bool) -> None:
    """Make every reference one to `#/$defs/name`, by copying there whatever it pointed at."""

    def is_in_place(reference: str) -> bool:
        return bool(_PLAIN_REFERENCE.fullmatch(reference)) or (reference == "#" and not also_root)

    if all(is_in_place(node["$ref"]) for node in walk(schema) if isinstance(node.get("$ref"), str)):
        return
    original = Walker(plain(schema))
    schema.pop("definitions", None)
    definitions: Json = schema.setdefault("$defs", {})
    moved: dict[str, str] = {}
    nodes = list(walk(schema))
    for node in nodes:
        reference = node.get("$ref")
        if not isinstance(reference, str) or is_in_place(reference):
            continue
        if reference not in moved:
            name = re.sub(r"[^A-Za-z0-9_.-]", "_", reference.rpartition("/")[2])
            moved[reference] = name = f"{name}_{len(definitions)}" if name in definitions or not name else name
            target = plain(original.target(reference))
            kept = target.items() if isinstance(target, dict) else ()
            definitions[name] = {key: value for key, value in kept if key not in ("$defs", "definitions", "$id")}
            nodes += walk(definitions[name])
        node["$ref"] = f"#/$defs/{moved[reference]}"


def _spell_out_parts(node: Json) -> None:
    """A field's or an item's schema must be an object: neither `true` nor draft-07's list."""
    if isinstance(node.get("items"), list):
        node["prefixItems"], node["items"] = node["items"], node.pop("additionalItems", {})
    if isinstance(node.get("items"), bool):
        node["items"] = {}
    if any(isinstance(field, bool) for field in named(node).values()):
        allowed = {name: field for name, field in node["properties"].items() if field is not False}
        node["properties"] = {name: {} if field is True else field for name, field in allowed.items()}


def _type_literals(node: Json) -> None:
    """An enum has to name the type of its values."""
    if node.keys() & {"type", "anyOf", "$ref"}:
        return
    kinds = {_SCALARS.get(type(value)) for value in ([node["const"]] if "const" in node else node.get("enum", ()))}
    if len(kinds) == 1 and None not in kinds:
        node["type"] = kinds.pop()


def _unclash_references(schema: Json) -> None:
    """A keyword may not stand both beside a reference and in its target."""
    walker = Walker(schema)
    pairs = [(node, walker.target(node["$ref"])) for node in walk(schema) if isinstance(node.get("$ref"), str)]
    pairs = [(node, target) for node, target in pairs if isinstance(target, dict)]
    for node, target in pairs:
        if "description" in node and "description" in target:
            # Both say something, so the target's goes to each place that refers to it.
            shared = target.pop("description")
            for other, its_target in pairs:
                if its_target is target and other.get("description") != shared:
                    add_note(other, shared)
    for node, target in pairs:
        for key in [key for key in node if key in target and key not in ("$ref", "description")]:
            value = node.pop(key)
            if value != target[key] and key != "title" and "description" not in target:
                add_note(node, f"{{{key}: {json.dumps(value, ensure_ascii=False)}}}")
