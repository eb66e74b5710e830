"""How much work a value or a JSON text would make, found out with far less."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from .values import dumps, number

_CHARS_A_VALUE = 32
_LARGE = 250
_BATCH = 64
_LONG_STRETCH = 40_000
_WINDOW = 16_000
SCALARS = frozenset({int, float, bool, type(None)})
"""The types of JSON values that have no length."""
MIDDLING = 50
"""Arguments past this are mostly cheap, but may be made costly. They are paced once their tenant's have been."""
LARGE_REPLY = 1000
"""A provider's envelope has some hundreds of values that nothing works on."""
LARGE_RESULT = 12_000
"""A result takes about a twentieth of the work of arguments of its size, and a page of a thousand rows is ordinary."""
LARGE_REQUEST = 4000
"""Stored bytes of a call, whose arguments are searched for secrets whenever it is taken up."""
LARGE_ENCODED = 200_000
"""Bytes of a result, stored or received, which is only decoded."""


def is_large(value: Any, most: int = _LARGE) -> bool:
    """Whether it holds more than `most` values, at any depth. A long text counts as many, since it may be JSON."""
    pending = [value]
    for part in pending:
        if isinstance(part, str):
            most -= len(part) // _CHARS_A_VALUE
            if most >= 0 and len(part) > _LARGE:
                most -= _marks(part)
        elif isinstance(part, dict):
            most -= len(part)
            if most >= 0:
                pending += part
                pending += part.values()
        elif type(part) in SCALARS:
            continue
        elif isinstance(part, (list, tuple)):
            most -= len(part)
            if most >= 0:
                pending += part
        elif isinstance(part, bytes):
            most -= len(part) // 2
        elif BaseModel in type(part).__mro__ or hasattr(type(part), "__dataclass_fields__"):
            pending.append(getattr(part, "__dict__", None))
        if most < 0:
            return True
    return False


def count(value: Any) -> int:
    """How many fields and items a JSON value has, at any depth."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return len(parts) + sum(map(count, parts))


def dumps_in_pieces(value: Any) -> str:
    """What `dumps` gives, for paced work, which can't pause inside one call of the encoder."""
    try:
        return "".join(json_pieces(value))
    except RecursionError:
        # Working in pieces takes more of the stack, and a stall is better than a result lost.
        return dumps(value)


def json_pieces(value: Any) -> Iterator[str]:
    """Short texts that together are the value's JSON."""
    if not (isinstance(value, dict | list | tuple) and is_large(value, LARGE_REPLY)):
        yield dumps(value)
    elif isinstance(value, dict):
        for place, (key, item) in enumerate(value.items()):
            yield f"{',' if place else '{'}{dumps(str(key))}:"
            yield from json_pieces(item)
        yield "}"
    else:
        for start in range(0, len(value), _BATCH):
            yield "," if start else "["
            yield from _items_in_pieces(value[start : start + _BATCH])
        yield "]"


def _items_in_pieces(items: Sequence[Any]) -> Iterator[str]:
    if not is_large(items, LARGE_REPLY):
        yield dumps(items)[1:-1]
        return
    for place, item in enumerate(items):
        yield "," if place else ""
        yield from json_pieces(item)


def _as_it_is(fields: dict[str, Any]) -> dict[str, Any]:
    return fields


def _whole_number(digits: str) -> int:
    return int(digits)


loads_in_pieces = json.JSONDecoder(parse_float=number, parse_int=_whole_number, object_hook=_as_it_is).decode
"""What `loads` gives, for paced work, which can pause only where the decoder calls a Python function."""


def holds_more_than(most: int, text: str) -> bool:
    """Whether a JSON text is sure to have more than `most` fields and items, at any depth. It isn't decoded."""
    if len(text) <= 2 * most or _marks(text) <= most:
        return False
    text = "".join(_with_strings_emptied(text))
    # A field has at most two strings.
    if text.count('"') > 4 * most + 2:
        return True
    text = text.translate(dict.fromkeys(b" \t\r\n"))
    return _marks(text) - text.count("[]") - text.count("{}") > most


def has_long_stretch(text: str) -> bool:
    """Whether a JSON text goes on for tens of thousands of values in which no object ends."""
    if len(text) <= _LONG_STRETCH:
        return False
    stretch = 0
    for piece in _with_strings_emptied(text):
        stretch = 0 if "}" in piece else stretch + _marks(piece)
        if stretch > _LONG_STRETCH:
            return True
    return False


def _with_strings_emptied(text: str) -> Iterator[str]:
    """A JSON text with nothing between its quotes, in short pieces, between which paced work can pause."""
    quotes, unfinished_escape = 0, ""
    for start in range(0, len(text), _WINDOW):
        window = (unfinished_escape + text[start : start + _WINDOW]).replace("\\\\", "").replace('\\"', "")
        unfinished_escape = "\\" if window.endswith("\\") else ""
        parts = window.removesuffix(unfinished_escape).split('"')
        inside = slice(1 - quotes % 2, None, 2)
        parts[inside] = [""] * len(parts[inside])
        yield '"'.join(parts)
        quotes += len(parts) - 1


def _marks(text: str) -> int:
    """One of these comes before each field or item."""
    return text.count(",") + text.count("[") + text.count("{")
