"""From whatever a model sent as arguments to one JSON object of bounded size."""

from __future__ import annotations

import json
import json.scanner
import re
from collections.abc import Mapping, Sized
from decimal import Decimal
from typing import Any

from pydantic import SecretStr

from ..options import Limits
from ..pacing import pausable
from ..refusals import Refusal, refusal
from ..sizes import holds_more_than
from ..values import SURROGATE, mend, number, plain

_FENCE = re.compile(r"```[A-Za-z]*(.*)```", re.DOTALL)
_DOUBLE_BITS = 1024
_MANY_FIELDS = 1000
_REPEATED_KEY = "a key appears twice in one object"


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs if len(pairs) < _MANY_FIELDS else pausable(pairs))
    if len(found) != len(pairs):
        raise ValueError(_REPEATED_KEY)
    return found


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON number")


def _decoder(*, strict: bool) -> json.JSONDecoder:
    return json.JSONDecoder(object_pairs_hook=_unique, parse_float=number, parse_constant=_no_constant, strict=strict)


decode = _decoder(strict=True).decode
_decode_line_breaks = _decoder(strict=False).decode


def decode_pausably(text: str) -> Any:
    """What `decode` gives, several times more slowly, by the scanner in which paced work can pause at every value."""
    decoder: Any = _decoder(strict=True)
    # This scanner takes the digits of other scripts for part of a number, which JSON doesn't.
    decoder.parse_int = lambda digits: int(_in_ascii(digits))
    decoder.parse_float = lambda digits: number(_in_ascii(digits))
    return made_pausable(decoder).decode(text)


def made_pausable(decoder: json.JSONDecoder) -> json.JSONDecoder:
    """The same decoder, with the scanner that is written in Python. It serves one text at a time."""
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder


def _in_ascii(digits: str) -> str:
    if not digits.isascii():
        raise ValueError("a number has a digit other than 0 to 9")
    return digits


def parse(raw: object, limits: Limits, repairs: list[str]) -> dict[str, Any]:
    """A private copy of the arguments as JSON values. Repairs made are added to `repairs`."""
    try:
        if isinstance(raw, bytes):
            raw = raw.decode()
        if isinstance(raw, str):
            if len(raw) > limits.argument_bytes or _bytes(raw) > limits.argument_bytes:
                raise _too_long(limits)
            raw = _from_text(raw, limits, repairs)
        elif raw is None:
            return {}
        value = _Copier(limits).copy(raw, 1)
    except RecursionError:
        raise _too_deep(limits) from None
    except UnicodeDecodeError:
        raise _malformed("their text isn't UTF-8") from None
    except json.JSONDecodeError as fault:
        raise _malformed(f"{fault.msg.removesuffix(' at')} at character {fault.pos}") from None
    except ValueError as fault:
        raise _malformed(str(fault).partition(":")[0]) from None
    if not isinstance(value, dict):
        raise _malformed("they are not an object")
    return value


def _from_text(text: str, limits: Limits, repairs: list[str]) -> Any:
    text = text.strip()
    if fenced := _FENCE.fullmatch(text):
        text = fenced[1]
        repairs.append("removed a Markdown fence")
    elif text in ("", "null"):
        return {}
    value = _decoded(text, limits, repairs)
    if isinstance(value, str):
        value = _decoded(value, limits, repairs)
        repairs.append("decoded JSON that was encoded twice")
    return value


def _decoded(text: str, limits: Limits, repairs: list[str]) -> Any:
    if holds_more_than(limits.argument_values, text):
        raise _too_many(limits)
    try:
        return decode(text)
    except json.JSONDecodeError:
        value = _decode_line_breaks(text)
        repairs.append("read a raw line break or control character inside a string")
        return value


class _Copier:
    """Counts size as it copies, so that a huge or self-containing object is refused early."""

    __slots__ = ("limits", "room", "values")

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.room = limits.argument_bytes
        self.values = limits.argument_values

    def copy(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind is str:
            is_ascii = value.isascii()
            self.room -= 2 + (len(value) if is_ascii or len(value) > self.room else _bytes(value))
            if self.room < 0:
                raise _too_long(self.limits)
            return value if is_ascii else _whole(value)
        self.room -= 1 + (value.bit_length() * 3 // 10 if kind is int else 0)
        if self.room < 0:
            raise _too_long(self.limits)
        if kind is dict:
            return self._object(value, depth)
        if kind is int:
            if value.bit_length() > _DOUBLE_BITS:
                raise ValueError("a number is out of range")
            return value
        if value is None or kind is bool:
            return value
        if kind is float or kind is Decimal:
            self.room -= len(text := str(value)) - 1
            return number(text)
        if isinstance(value, list | tuple):
            self._enter(value, depth)
            return [self.copy(item, depth + 1) for item in value]
        if isinstance(value, Mapping):
            return self._object(value, depth)
        return self.copy(_as_json(value), depth)

    def _enter(self, container: Sized, depth: int) -> None:
        self.values -= len(container)
        if depth > self.limits.depth:
            raise _too_deep(self.limits)
        if self.values < 0:
            raise _too_many(self.limits)

    def _object(self, fields: Mapping[Any, Any], depth: int) -> dict[str, Any]:
        self._enter(fields, depth)
        copy = {}
        for key, item in fields.items():
            if type(key) is str and key.isascii():
                self.room -= len(key) + 2
            else:
                key = str(self.copy(key, depth))
            copy[key] = self.copy(item, depth + 1)
        if len(copy) != len(fields):
            raise ValueError(_REPEATED_KEY)
        return copy


def _as_json(value: object) -> Any:
    # Applications pass dates, UUIDs, enums and models as they are.
    try:
        return value.get_secret_value() if isinstance(value, SecretStr) else plain(value)
    except Exception:
        raise ValueError(f"a {type(value).__name__} is not a JSON value") from None


def _whole(text: str) -> str:
    if not SURROGATE.search(text):
        return text
    joined = mend(text)
    if joined.count("\ufffd") != text.count("\ufffd"):
        raise ValueError("a string holds half of a surrogate pair")
    return joined


def _bytes(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))


def _malformed(cause: str) -> Refusal:
    return refusal("MALFORMED_ARGUMENTS", f"The arguments are not one well-formed JSON object: {cause}.")


def _too_long(limits: Limits) -> Refusal:
    return refusal("TOO_LARGE", f"The arguments are longer than {limits.argument_bytes} bytes.")


def _too_many(limits: Limits) -> Refusal:
    return refusal("TOO_LARGE", f"The arguments hold more than {limits.argument_values} values.")


def _too_deep(limits: Limits) -> Refusal:
    return refusal("TOO_LARGE", f"The arguments are nested more than {limits.depth} deep.")
