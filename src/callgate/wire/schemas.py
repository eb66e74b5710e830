"""The changes to a schema without which a provider refuses it, strict or not.

The result may allow more than the full schema, which the gate still checks against.
"""

from collections.abc import Iterator
from typing import Any

from ..contract.arguments.pointers import referred
from .values import Json, plain

_UNIONS = ("anyOf", "oneOf")
_REFUSED_AT_ROOT = (*_UNIONS, "allOf", "$ref", "not", "enum", "const")
_NAMED = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
_NESTED = (*_UNIONS, "allOf", "items", "prefixItems", "additionalProperties", "contains", "then", "else")


def as_object(schema: Json) -> Json:
    """Arguments are always an object, and providers want that said."""
    return schema if schema.get("type") == "object" else schema | {"type": "object"}


def walk(schema: object) -> Iterator[Json]:
    """A schema and those within it, but not a `default`, nor a map of properties that looks like one."""
    if isinstance(schema, list):
        for item in schema:
            yield from walk(item)
    elif isinstance(schema, dict):
        yield schema
        for key, value in schema.items():
            if key in _NESTED:
                yield from walk(value)
            elif key in _NAMED and isinstance(value, dict):
                yield from walk(list(value.values()))


def types(schema: Json) -> list[str]:
    declared = schema.get("type", [])
    return list(declared) if isinstance(declared, list) else [declared]


def add_note(schema: Json, note: str) -> None:
    schema["description"] = f"{schema['description']}\n\n{note}" if schema.get("description") else note


def give_arrays_items(schema: Json) -> None:
    """OpenAI refuses an array without `items`."""
    for node in list(walk(schema)):
        if "array" in types(node):
            node.setdefault("items", {})


def flatten_root(root: Json) -> Json:
    """The schema without a union or reference at its root, but with every argument that those name."""
    if not any(key in root for key in _REFUSED_AT_ROOT):
        return root
    flat: Json = plain(_flatten(root, root, frozenset({"#"})))
    for key in ("$defs", "definitions"):
        if key in root:
            flat[key] = root[key]
    _keep_targets(flat, root)
    return flat


def _flatten(schema: object, root: Json, seen: frozenset[str]) -> Json:
    if not isinstance(schema, dict):
        return {}
    flat = {key: value for key, value in schema.items() if key not in _REFUSED_AT_ROOT}
    parts = [_flatten(part, root, seen) for part in schema.get("allOf", ())]
    if (reference := schema.get("$ref", "#")) not in seen:
        parts.append(_flatten(referred(root, reference), root, seen | {reference}))
    for key in _UNIONS:
        if key in schema:
            parts.append(_either([_flatten(branch, root, seen) for branch in schema[key]]))
    for part in parts:
        properties = dict(flat.get("properties", {}))
        for name, added in part.get("properties", {}).items():
            own = properties.get(name, {})
            properties[name] = added | own if isinstance(added, dict) and isinstance(own, dict) else own
        required = list(dict.fromkeys([*flat.get("required", ()), *part.get("required", ())]))
        if "description" in flat and "description" in part:
            add_note(flat, part["description"])
        flat = part | flat | {"properties": properties} | ({"required": required} if required else {})
    # What counts as evaluated depended on the keywords that are now gone.
    if flat.pop("unevaluatedProperties", False) is not False:
        flat.setdefault("additionalProperties", True)
    return flat


def _either(branches: list[Json]) -> Json:
    """One object that allows whatever any of the branches does."""
    branches = [branch for branch in branches if "object" in (types(branch) or ["object"])]
    properties: Json = {}
    for name in dict.fromkeys(name for branch in branches for name in branch.get("properties", {})):
        forms: list[Any] = []
        for branch in branches:
            if name in branch.get("properties", {}) and branch["properties"][name] not in forms:
                forms.append(branch["properties"][name])
        properties[name] = forms[0] if len(forms) == 1 else {"anyOf": forms}
    needs = [branch.get("required", []) for branch in branches]
    common = [name for name in (needs[0] if needs else ()) if all(name in need for need in needs)]
    either: Json = {"properties": properties, "required": common}
    if any(branch.get("additionalProperties") or "patternProperties" in branch for branch in branches):
        either["additionalProperties"] = True
    if all(needs) and any(len(need) > len(common) for need in needs):
        add_note(either, "Give " + " or ".join(f"({', '.join(need)})" for need in needs) + ".")
    return either


def _keep_targets(flat: Json, root: Json) -> None:
    """Move to `$defs` whatever a reference points at inside the keywords that were left out."""
    moved: dict[str, str] = {}
    nodes = list(walk(flat))
    while nodes:
        node = nodes.pop()
        reference = node.get("$ref", "")
        if reference.startswith(("#/anyOf/", "#/oneOf/", "#/allOf/")):
            if reference not in moved:
                moved[reference] = name = f"moved_{len(moved)}"
                target = plain(referred(root, reference))
                flat["$defs"] = flat.get("$defs", {}) | {name: target}
                nodes += walk(target)
            node["$ref"] = f"#/$defs/{moved[reference]}"
