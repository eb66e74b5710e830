"""JSON with exact numbers, and the one spelling of a value that keys are made from."""

from __future__ import annotations

import dataclasses
import json
import math
import re
from collections.abc import Iterable, Mapping, Set
from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from enum import Enum
from json.encoder import encode_basestring
from typing import Any

from pydantic import BaseModel, Secret, SecretBytes, SecretStr
from pydantic_core import to_jsonable_python

from .normal_form import casefold, nfkc

SURROGATE = re.compile("[\ud800-\udfff]")
_UNPRINTABLE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff"
    "\U000e0000-\U000e007f]+"
)
_AMOUNT = re.compile(r"-?(0|[1-9][0-9]{0,30})(\.0+|\.[0-9]*[1-9])?")
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False, check_circular=False).encode


def number(text: str) -> float | Decimal:
    """A float where that loses no digit, else a Decimal."""
    near = float(text)
    if repr(near) == text and math.isfinite(near):
        return near
    try:
        exact = Decimal(text)
    except ArithmeticError:
        raise ValueError("a number is out of range") from None
    if not math.isfinite(near) or (exact and not near):
        raise ValueError("a number is out of range")
    return near if Decimal(repr(near)) == exact else exact


loads = json.JSONDecoder(parse_float=number).decode


def dumps(value: Any) -> str:
    """Compact JSON, in which Chinese stays readable and a Decimal is a number."""
    try:
        return mend(_encode(value))
    except TypeError:
        if isinstance(value, Decimal):
            return str(value)
        if isinstance(value, dict):
            return "{" + ",".join(f"{dumps(str(key))}:{dumps(item)}" for key, item in value.items()) + "}"
        if isinstance(value, list | tuple):
            return "[" + ",".join(map(dumps, value)) + "]"
        raise


def mend(text: str) -> str:
    """Text that UTF-8 can hold: split surrogate pairs are joined, and lone halves replaced."""
    if not text.isascii():
        try:
            # Several times quicker than a search for surrogates, and neither can be paused.
            text.encode()
        except UnicodeEncodeError:
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


def storable(text: str, most: int = 512) -> str:
    """Text that any store can keep in an indexed column."""
    if len(text) <= most and text.isascii() and "\x00" not in text:
        return text
    return mend(text[:most]).replace("\x00", "\ufffd")


def printable(text: str) -> str:
    """Text with its control, invisible and bidirectional characters spelt out. Line feeds stay."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def plain(value: Any) -> Any:
    """Any Python value as JSON values, as pydantic would write it. Raises if there is no such form."""
    kind = type(value)
    if value is None or kind is bool:
        return value
    if kind is int:
        return value if value.bit_length() < 64 else int(str(value))
    if kind is str:
        return mend(value)
    if kind is float:
        return value if math.isfinite(value) else None
    # Containers are walked here since pydantic gives up on half a surrogate pair.
    if kind is list or kind is tuple:
        return [plain(item) for item in value]
    if kind is dict or isinstance(value, Mapping):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    try:
        return plain(to_jsonable_python(value, inf_nan_mode="null", fallback=_simpler))
    except UnicodeError:
        if isinstance(value, bytes | bytearray):
            return to_jsonable_python(value, bytes_mode="base64")
        return plain(fields_of(value))


def _simpler(value: Any) -> Any:
    """What pydantic can't write, as something that it can."""
    if hasattr(value, "keys"):
        # Database drivers' rows, read-only mappings, and pandas' series and frames.
        return dict(value)
    if hasattr(value, "dtype") and hasattr(value, "tolist"):
        return _from_numpy(value)
    # By its name, since importing NameEmail would slow every start.
    if isinstance(value, tzinfo) or type(value).__name__ == "NameEmail":
        return str(value)
    raise TypeError(f"a {type(value).__name__} has no JSON form")


def _from_numpy(value: Any) -> Any:
    """A scalar or an array. Left to `tolist`, a time would be a count of nanoseconds, and a float32's 0.1 not 0.1."""
    kind = getattr(value.dtype, "kind", None)
    if kind in ("M", "m") and value.dtype.name.endswith("[ns]"):
        value = value.astype(value.dtype.name.replace("[ns]", "[us]"))
    elif kind == "f" and value.dtype.itemsize != 8:
        value = value.astype(str).astype(float)
    return value.tolist()


def field_at(data: Any, path: Iterable[str]) -> Any:
    """What the names of a path lead to in JSON data. In a list, a name is an index. Raises LookupError."""
    for name in path:
        try:
            data = data[int(name)] if isinstance(data, list) and name.isdecimal() else data[name]
        except (TypeError, ValueError):
            raise LookupError(name) from None
    return data


def is_record(value: Any) -> bool:
    """Whether it is a pydantic model or a dataclass."""
    return isinstance(value, BaseModel) or dataclasses.is_dataclass(value)


def is_root_model(value: Any) -> bool:
    """Whether it is a pydantic `RootModel`, which stands for the value in its `root`."""
    # Importing RootModel builds a model, which adds a tenth to the time that importing Callgate takes.
    return isinstance(value, BaseModel) and value.__pydantic_root_model__


def fields_of(value: Any) -> dict[str, Any]:
    """The fields of a model, a dataclass or a mapping, by name and unconverted."""
    if isinstance(value, BaseModel):
        return dict(iter(value))  # `dict(value)` would first ask for `keys`, which may be a field
    if isinstance(value, Mapping):
        return dict(value)
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


def canonical(value: Any) -> str:
    """One text for all spellings of a value. Stored keys depend on it, so it must never change."""
    kind = type(value)
    if kind is str:
        return encode_basestring(value)
    if kind is int:
        return _scientific(value < 0, str(abs(value)), 0)
    if kind is dict or isinstance(value, Mapping):
        return "{" + ",".join(sorted([f"{canonical(key)}:{canonical(item)}" for key, item in value.items()])) + "}"
    if isinstance(value, Enum):
        return canonical(value.value)
    if value is None or isinstance(value, str | bool):
        return _encode(value)
    if isinstance(value, int | float | Decimal):
        return _canonical_number(value)
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(canonical, value)) + "]"
    if isinstance(value, Set):
        return "[" + ",".join(sorted(map(canonical, value))) + "]"
    if is_record(value):
        return canonical(fields_of(value))
    if isinstance(value, SecretStr | SecretBytes | Secret):
        return canonical(value.get_secret_value())
    if isinstance(value, datetime) and value.utcoffset() is not None:
        value = value.astimezone(UTC)
    return canonical(plain(value))


def _canonical_number(value: float | Decimal) -> str:
    # Not Decimal.normalize(), which rounds to the context's precision.
    sign, digits, exponent = Decimal(repr(value) if isinstance(value, float) else value).as_tuple()
    if not isinstance(exponent, int):
        return str(value)
    return _scientific(bool(sign), "".join(map(str, digits)), exponent)


def _scientific(negative: bool, digits: str, exponent: int) -> str:
    short = digits.rstrip("0")
    return f"{'-' * negative}{short}e{exponent + len(digits) - len(short)}" if short else "0"


def loose(text: str) -> str:
    """With spaces at the ends, case, width and Unicode form ignored. Stored keys depend on it."""
    if text.isascii():
        return text.strip().lower()
    return nfkc(casefold(nfkc(text))).strip()


def loosely(value: Any) -> Any:
    """A JSON value with every text in it made `loose`. Stored keys depend on it."""
    if isinstance(value, str):
        text = loose(value)
        # An amount may be sent as 50, "50" or "50.00". An id such as "007" or "1.10" is no amount.
        return Decimal(text) if _AMOUNT.fullmatch(text) else text
    if isinstance(value, dict):
        return {name: loosely(item) for name, item in value.items()}
    return list(map(loosely, value)) if isinstance(value, list) else value
