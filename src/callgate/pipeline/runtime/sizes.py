"""How large a value is, found without copying it, and without going on past a limit."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable, Mapping, Set

from ...contract.values import fields_of, is_record

_ANY_VALUE = 8
"""What a number or a container counts as, and a text besides its own length."""


def size_of(value: object, most: int) -> int:
    """Roughly its bytes as JSON, or some number above `most`."""
    size, waiting = _ANY_VALUE, [value]
    while waiting and size <= most:
        item = waiting.pop()
        if isinstance(item, str):
            size += len(item) if item.isascii() or len(item) > most else len(item.encode(errors="replace"))
        elif item is None or isinstance(item, int | float):
            continue
        elif isinstance(item, bytes | bytearray):
            size += len(item)
        elif isinstance(item, dict | Mapping):
            if (size := size + _ANY_VALUE * len(item)) <= most:
                waiting += itertools.chain(item.keys(), item.values())
        elif isinstance(item, list | tuple | Set):
            if (size := size + _ANY_VALUE * len(item)) <= most:
                waiting += item
        elif is_record(item) and not isinstance(item, type):
            # A field that was never set is for whoever writes the value to report.
            with contextlib.suppress(AttributeError):
                waiting.append(fields_of(item))
    return size


def at_most(rows: Iterable[object], most: int) -> list[object]:
    """The rows as a list. It ends with the first that takes it past `most` bytes, since they may never end."""
    taken, size = [], 0
    for row in rows:
        taken.append(row)
        if (size := size + size_of(row, most)) > most:
            break
    return taken
