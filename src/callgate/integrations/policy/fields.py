"""An argument, or a dotted path into one, in a tool's schema and in a call's arguments."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from ...contract.subschemas import Walker, named, walk


def steps(name: str, arguments: Sequence[str]) -> list[str]:
    """`metadata.key` is a field of `metadata`, unless an argument has that very name."""
    return [name] if name in arguments else name.split(".")


def withdraw(schema: dict[str, Any], path: Sequence[str]) -> None:
    """Take a field out of a schema, so that a model is neither offered it nor asked for it."""
    holder, walker = schema, Walker(schema)
    for step in path[:-1]:
        field = named(holder).get(step)
        if not isinstance(field, dict):
            return
        # A definition may describe other fields too, so this one gets its own copy.
        if isinstance(target := walker.target(field.get("$ref", "")) if "$ref" in field else None, dict):
            del field["$ref"]
            field.update(copy.deepcopy(target) | field)
        holder = field
    holder.get("properties", {}).pop(path[-1], None)
    if isinstance(holder.get("required"), list):
        holder["required"] = [name for name in holder["required"] if name != path[-1]]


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
