"""From SDK objects and whatever a model sent to plain JSON values."""

import base64
import math
from collections.abc import Mapping
from decimal import Decimal
from enum import Enum
from typing import Any

from ..contract.values import mend

Json = dict[str, Any]

# The SDKs' own serialisers give up a little deeper than this.
_DEEPEST = 200
# Python refuses to print an integer of more than 4,300 digits.
LONGEST_INTEGER_BITS = 14_000


def fields(value: object) -> Json:
    """One level of a mapping or SDK object, as a new dict under the wire's names; else empty.

    `model_dump` is the last resort: it raises on deeply nested arguments, and warns about the off-type
    values that compatible providers send.
    """
    if isinstance(value, dict | Mapping):
        return dict(value)
    declared = getattr(type(value), "__pydantic_fields__", None)
    if declared is None:
        dump = getattr(value, "model_dump", None)
        dumped = dump() if callable(dump) else None
        return dumped if isinstance(dumped, dict) else {}
    model: Any = value
    sent = model.model_fields_set
    found = {
        declared[name].alias or name: item
        for name, item in vars(model).items()
        if name in declared and (item is not None or name in sent)
    }
    return found | (model.model_extra or {})


def objects(value: object) -> list[Json]:
    """The `fields` of each object in a list. A lone object counts as a list of one."""
    items = value if isinstance(value, list | tuple) else (value,)
    return [found for item in items if item is not None and (found := fields(item))]


def string(value: object) -> str:
    """The value if it is text (or an enum of text), else ""."""
    if isinstance(value, Enum):
        value = value.value
    return value if isinstance(value, str) else ""


def position(item: Json, key: str = "index") -> int | None:
    """Where a piece of a stream says that it belongs, if it says."""
    return item[key] if isinstance(item.get(key), int) else None


def present(item: Json) -> Json:
    return {key: value for key, value in item.items() if value is not None}


def drop(item: Json, *keys: str) -> None:
    for key in keys:
        item.pop(key, None)


def drop_nulls(item: Json, *keys: str) -> None:
    """Remove the nulls that `model_dump()` writes for unset fields, which the APIs refuse."""
    for key in keys:
        if item.get(key) is None:
            item.pop(key, None)


def plain(value: object, room: int = _DEEPEST, *, keep_bytes: bool = False) -> Any:
    """A deep copy that serialises as UTF-8 JSON. What JSON can't hold becomes null."""
    if type(value) is str:
        return mend(value)
    if value is None or isinstance(value, bool):
        return value
    if room <= 0:
        return None
    if isinstance(value, dict):
        return {_key(key): plain(item, room - 1, keep_bytes=keep_bytes) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, room - 1, keep_bytes=keep_bytes) for item in value]
    if isinstance(value, Enum):
        return plain(value.value, room - 1)
    if isinstance(value, str):
        return mend(str(value))
    if isinstance(value, int):
        return value if value.bit_length() <= LONGEST_INTEGER_BITS else None
    if isinstance(value, float | Decimal):
        return float(value) if Decimal(value).is_finite() and math.isfinite(value) else None
    if isinstance(value, bytes):
        # Google's SDK decodes thought signatures; this is how they came.
        return value if keep_bytes else base64.b64encode(value).decode()
    if isinstance(value, Mapping) or hasattr(value, "model_dump"):
        return plain(fields(value), room, keep_bytes=keep_bytes)
    return None


def _key(key: object) -> str:
    return mend(key) if type(key) is str else str(plain(key))
