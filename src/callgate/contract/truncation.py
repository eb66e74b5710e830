"""Cutting a JSON value to a length, so that it stays valid and keeps its shape."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from typing import Any

from .sizes import dumps_in_pieces, loads_in_pieces
from .values import dumps

_USEFUL = 60
_BATCH = 32
_LONG_TEXT = 100_000
_LONGEST_NOTE = 400
_ADVICE = "To see the rest, ask for a smaller page or a narrower range."
# The names under which APIs say where the next page starts, in lower case and without punctuation.
_CURSOR = re.compile(
    r"(odata)?next(page|start|batch|record|records)?(cursor|token|link|url|uri|offset|marker|key|id|index|number|num)?"
    r"|\w*(cursor|cursormark|pagetoken|paginationtoken|continuationtoken|scrollid)"
    r"|continuation|marker|(starting|search)?after|last(id|key|evaluatedkey)"
)
# These may as well name a record or a text, as in a change's `before` and `after`.
_VAGUE = ("next", "after", "marker")
_HAS_MORE = ("hasmore", "hasnext", "hasnextpage", "more")


def shortened(envelope: dict[str, Any], room: int) -> dict[str, Any]:
    """As much of a result as `room` characters hold, with `left_out` to say what is missing from its `data`.

    The next page's cursor goes too. A model that followed it would skip what was cut, and never know.
    """
    data = _unwrapped(envelope.get("data"))
    note_room = min(_LONGEST_NOTE, room // 3) if data is not None else 0
    kept: dict[str, Any] = fit(envelope if data is None else envelope | {"data": data}, room - note_room)
    if missing := list(_missing(data, kept.get("data"), "data")):
        cursors: list[str] = []
        if "data" in kept:
            kept["data"] = _without_cursors(kept["data"], cursors)
        if cursors:
            missing.insert(1, f"{' and '.join(cursors)}, which would skip that")
        note = fit(f"{'; '.join(missing[:4])}{'; and more' if missing[4:] else ''}. {_ADVICE}", note_room - 12)
        return {"left_out": note} | kept if note_room > 20 else kept
    return kept


def _unwrapped(data: Any) -> Any:
    """Many MCP servers give a page as JSON text, which has to be cut between its rows like any other."""
    if isinstance(data, str) and data.lstrip().startswith(("{", "[")):
        with contextlib.suppress(ValueError, RecursionError):
            dumps_in_pieces(value := loads_in_pieces(data))
            return value
    return data


def _missing(whole: Any, kept: Any, path: str) -> Iterator[str]:
    if isinstance(whole, dict) and isinstance(kept, dict):
        for key, item in whole.items():
            yield from _missing(item, kept[key], f"{path}.{key}") if key in kept else [f"{path}.{key}"]
    elif isinstance(whole, list) and isinstance(kept, list):
        if len(kept) < len(whole):
            yield f"the last {len(whole) - len(kept)} of {len(whole)} items of {path}"
        # Only a first item that is too long by itself is ever cut.
        if kept:
            yield from _missing(whole[0], kept[0], f"{path}.0")
    elif kept != whole:
        yield f"the end of {path}" if isinstance(kept, str) else path


def _without_cursors(page: Any, dropped: list[str]) -> Any:
    """The fields of rows are their own, so arrays aren't looked into."""
    if not isinstance(page, dict):
        return page
    kept = {}
    for key, item in page.items():
        name = re.sub("[^a-z]", "", key.lower())
        if _is_cursor(name, item):
            dropped.append(key)
        else:
            kept[key] = True if name in _HAS_MORE and item is False else _without_cursors(item, dropped)
    return kept


def fit(value: Any, room: int) -> Any:
    """`value`, or as much of it as `room` characters of JSON hold."""
    if size_of(value, room) <= room:
        return value
    if isinstance(value, list):
        return _fit_array(value, room - 2)
    if isinstance(value, dict):
        return _fit_object(value, room - 2)
    if not isinstance(value, str):
        # Part of a number would be another number.
        return None
    text = value[: max(room - 3, 0)]
    while text and (size := len(dumps(text + "…"))) > room:
        text = text[: min(len(text) - 1, len(text) * room // size)]
    return text + "…"


def size_of(value: Any, most: int) -> int:
    """The length of a value's JSON or, once that is past `most`, any number that is. So a long one isn't all read."""
    if not _holds_long_part(value):
        return len(dumps(value))
    if isinstance(value, str):
        return len(value) if len(value) > most else len(dumps(value))
    if isinstance(value, dict):
        return 1 + sum(len(dumps(str(key))) + 2 + size_of(item, most) for key, item in value.items())
    size = 1
    for start in range(0, len(value), _BATCH):
        if (size := size + len(dumps(value[start : start + _BATCH])) - 1) > most:
            break
    return size


def _holds_long_part(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) > _LONG_TEXT
    if isinstance(value, dict):
        return len(value) <= _BATCH and any(map(_holds_long_part, value.values()))
    return isinstance(value, list) and len(value) > _BATCH


def _fit_object(value: dict[str, Any], room: int) -> dict[str, Any]:
    # Small fields first, so that one long text can't crowd out the ids and totals after it.
    sizes = {key: size_of(item, room) for key, item in value.items()}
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
    # Many at a time, while they fit: it is the same, and quicker.
    while (batch := value[len(kept) : len(kept) + _BATCH]) and (size := len(dumps(batch)) - 1) <= room:
        kept += batch
        room -= size
    for item in value[len(kept) :]:
        size = len(dumps(item)) + 1
        if size > room:
            return kept if kept or room < 4 else [fit(item, room)]
        kept.append(item)
        room -= size
    return kept


def _is_cursor(name: str, value: Any) -> bool:
    if value in (None, "") or isinstance(value, bool) or not _CURSOR.fullmatch(name):
        return False
    return name not in _VAGUE or (isinstance(value, str | int) and " " not in str(value))
