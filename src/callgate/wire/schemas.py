"""The changes to a schema without which a provider refuses it, strict or not.

The result may allow more than the full schema, which the gate still checks against.
"""

from typing import Any

from ..contract.subschemas import UNIONS, Walker, types, walk
from .values import Json, plain

_REFUSED_AT_ROOT = (*UNIONS, "allOf", "$ref", "not", "enum", "const")


def as_object(schema: Json) -> Json:
    """Arguments are always an object, and providers want that said."""
    return schema if schema.get("type") == "object" else schema | {"type": "object"}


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
    flat: Json = plain(_flatten(root, Walker(root), frozenset({"#"})))
    for key in ("$defs", "definitions"):
        if key in root:
            flat[key] = root[key]
    _keep_targets(flat, root)
    return flat


def _flatten(schema: object, walker: Walker, seen: frozenset[str]) -> Json:
    if not isinstance(schema, dict):
        return {}
    flat = {key: value for key, value in schema.items() if key not in _REFUSED_AT_ROOT}
    parts = [_flatten(part, walker, seen) for part in schema.get("allOf", ())]
    if (reference := schema.get("$ref", "#")) not in seen:
        parts.append(_flatten(walker.target(reference), walker, seen | {reference}))
    for key in UNIONS:
        if key in schema:
            parts.append(_either([_flatten(branch, walker, seen) for branch in schema[key]]))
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
                target = plain(Walker(root).target(reference))
                flat["$defs"] = flat.get("$defs", {}) | {name: target}
                nodes += walk(target)
            node["$ref"] = f"#/$defs/{moved[reference]}"
