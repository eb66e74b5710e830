"""An argument, or a dotted path into one, in a tool's schema and in a call's arguments."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from ...contract.subschemas import Walker, named, types, walk


def steps(name: str, arguments: Sequence[str]) -> list[str]:
    """`metadata.key` is a field of `metadata`, unless an argument has that very name."""
    return [name] if name in arguments else name.split(".")


def withdraw(schema: dict[str, Any], path: Sequence[str]) -> None:
    """Take a field out of a schema, so that a model is neither offered it nor asked for it."""
    changed = _without(schema, path, Walker(schema), ())
    if changed is not schema:
        schema.clear()
        schema.update(changed)


def _without(node: Any, path: Sequence[str], walker: Walker, followed: tuple[str, ...]) -> Any:
    """A copy without the field, in whichever member of a union it is, or the node itself if it has no such field."""
    if not isinstance(node, dict):
        return node
    changed, (name, *inside) = dict(node), path
    if isinstance(reference := node.get("$ref"), str) and reference not in followed:
        target = walker.target(reference)
        # A definition may describe other fields too, so this one gets its own copy.
        if (own := _without(target, path, walker, (*followed, reference))) is not target:
            del changed["$ref"]
            changed = copy.deepcopy(own) | changed
    if name in (properties := named(node)):
        changed["properties"] = dict(properties)
        if inside:
            changed["properties"][name] = _without(properties[name], inside, walker, ())
        else:
            del changed["properties"][name]
    if not inside and isinstance(node.get("required"), list):
        changed["required"] = [other for other in node["required"] if other != name]
    for keyword in ("allOf", "anyOf", "oneOf"):
        if isinstance(node.get(keyword), list):
            changed[keyword] = [_without(member, path, walker, followed) for member in node[keyword]]
    # The field may have been all that told the members apart.
    if changed.get("oneOf") != node.get("oneOf") and "anyOf" not in changed:
        changed["anyOf"] = changed.pop("oneOf")
    return node if changed == node else changed


def choices_missed(schema: Mapping[str, Any], path: Sequence[str]) -> list[str] | None:
    """If a step of the path is no field of the closed object or the list that it leads into, the fields there are."""
    walker, level = Walker(schema), [schema]
    for step in path:
        holders = [one for one in walker.applying(level) if {"object", "array"} & set(types(one)) or named(one)]
        level = [named(one)[step] for one in holders if step in named(one)]
        if not level:
            are_closed = [one.get("additionalProperties") is False or "array" in types(one) for one in holders]
            return [name for one in holders for name in named(one)] if holders and all(are_closed) else None
    return None


def drop_unused_definitions(schema: dict[str, Any]) -> None:
    """Remove the `$defs` that only withdrawn fields referred to."""
    definitions, used = named(schema, "$defs"), set()
    pending = [{key: value for key, value in schema.items() if key != "$defs"}]
    for part in pending:
        for reference in [str(node["$ref"]) for node in walk(part) if "$ref" in node]:
            name = reference.removeprefix("#/$defs/")
            if name not in definitions:
                return  # It is written in some other way, so there is no telling what is used.
            if name not in used:
                used.add(name)
                pending.append(definitions[name])
    if used:
        schema["$defs"] = {name: definition for name, definition in definitions.items() if name in used}
    else:
        schema.pop("$defs", None)


def with_value(arguments: Mapping[str, Any], path: Sequence[str], value: Any) -> dict[str, Any]:
    """A copy of the arguments in which this field has this value. With None it is left out."""
    name, *inside = path
    if inside and (value is not None or isinstance(arguments.get(name), Mapping)):
        holder = arguments.get(name) or {}
        if not isinstance(holder, Mapping):
            raise ValueError(f"`{name}` has no fields")
        return {**arguments, name: with_value(holder, inside, value)}
    if value is None:
        return {key: item for key, item in arguments.items() if inside or key != name}
    return {**arguments, name: value}
