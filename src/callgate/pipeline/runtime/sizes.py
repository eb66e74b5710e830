"""How large a value is, found without copying it, and without going on past a limit."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Mapping, Set

from ...contract.pacing import pausable
from ...contract.sizes import SCALARS
from ...contract.values import fields_of, is_record

_MANY = 1000
_ANY_VALUE = 8
"""What a number or a container counts as, and a text besides its own length."""
_DEEPEST = 1000
"""Only a value that holds itself is deeper, and that has no JSON form."""


def size_of(value: object, most: int) -> int:
    """Roughly its bytes as JSON, or some number above `most`."""
    size, level, records = _ANY_VALUE, [value], set()
    for _ in range(_DEEPEST):
        below: list[object] = []
        for item in level if len(level) < _MANY else pausable(level):
            if isinstance(item, str):
                size += len(item) if item.isascii() or len(item) > most else len(item.encode(errors="replace"))
            elif type(item) in SCALARS:
                continue
            elif isinstance(item, (dict, Mapping)):
                if (size := size + _ANY_VALUE * len(item)) <= most:
                    below += item.keys()
                    below += item.values()
            elif isinstance(item, (list, tuple, Set)):
                if (size := size + _ANY_VALUE * len(item)) <= most:
                    below += item
            elif isinstance(item, (bytes, bytearray)):
                size += len(item)
            elif is_record(item) and id(item) not in records:
                # A field that is left out of its JSON may lead back to it, and one may never have been set.
                records.add(id(item))
                with contextlib.suppress(AttributeError):
                    below.append(fields_of(item))
            if size > most:
                return size
        if not (level := below):
            break
    return size


def at_most(rows: Iterable[object], most: int) -> list[object]:
    """The rows as a list. It ends with the first that takes it past `most` bytes, since they may never end."""
    taken, size = [], 0
    for row in rows:
        taken.append(row)
        if (size := size + size_of(row, most)) > most:
            break
    return taken
