"""Cutting a JSON value to a length, so that it stays valid and keeps its shape."""

from __future__ import annotations

from typing import Any

from .values import dumps

_USEFUL = 60


def fit(value: Any, room: int) -> Any:
    """`value`, or as much of it as `room` characters of JSON hold."""
    if len(dumps(value)) <= room:
        return value
    if isinstance(value, dict):
        return _fit_object(value, room - 2)
    if isinstance(value, list):
        return _fit_array(value, room - 2)
    if not isinstance(value, str):
        # Part of a number would be another number.
        return None
    text = value[: max(room - 3, 0)]
    while text and (size := len(dumps(text + "…"))) > room:
        text = text[: min(len(text) - 1, len(text) * room // size)]
    return text + "…"


def _fit_object(value: dict[str, Any], room: int) -> dict[str, Any]:
    # Small fields first, so that one long text can't crowd out the ids and totals after it.
    sizes = {key: len(dumps(item)) for key, item in value.items()}
    kept = {}
    for done, key in enumerate(sorted(value, key=sizes.__getitem__)):
        label = len(dumps(key)) + 2
        share = min(room, max(room // (len(value) - done), label + _USEFUL)) - label
        if share >= min(sizes[key], 4):
            kept[key] = fit(value[key], share)
            room -= label + len(dumps(kept[key]))
    return {key: kept[key] for key in value if key in kept}


def _fit_array(value: list[Any], room: int) -> list[Any]:
    kept: list[Any] = []
    for item in value:
        size = len(dumps(item)) + 1
        if size > room:
            return kept if kept or room < 4 else [fit(item, room)]
        kept.append(item)
        room -= size
    return kept
