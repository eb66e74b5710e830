"""Keeps secrets out of what the model, an approver and the audit trail are shown."""

import itertools
import json
import re
import traceback
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import PurePath
from typing import Any

from pydantic import ValidationError

from ..values import printable
from .marks import Marks, Place
from .patterns import MASK, Scrubber, is_secret_name, scrub

__all__ = ["MASK", "Redactor", "describe", "scrub", "texts"]

_DEPTH = 128
_ERRORS = 12
_MESSAGE_CHARS = 500
_BY_SHAPE = Scrubber()
_SMALL = (int, float, bool, type(None))
_ENCODED = re.compile(r'\s*[{\["`]')
# Pydantic's text for an error, which other errors quote, shows the input.
_QUOTED_INPUT = re.compile(r"(?<=input_value=).*")


class Redactor:
    """Hides the sensitive parts of values that are meant to fit one schema, whether or not they do.

    A null stays null, marked or not: it holds nothing, and a mask would say that it did.
    """

    def __init__(self, schema: Mapping[str, Any] | None) -> None:
        self._marks = Marks(schema)
        self.marked: bool = self._marks.root.holds_marks
        self._harmless = frozenset(
            () if self.marked else itertools.filterfalse(is_secret_name, self._marks.root.declared)
        )

    def is_harmless(self, fields: Mapping[str, Any]) -> bool:
        """A quick test for flat arguments, which most are. True only if `redact` would change nothing."""
        for name, value in fields.items():
            kind = type(value)
            if name not in self._harmless:
                return False
            if not (_BY_SHAPE(value) is value if kind is str else kind in _SMALL and -100_000 < (value or 0) < 100_000):
                return False
        return True

    def mask(self, value: Any) -> Any:
        """For the model: a copy with only the marked values hidden."""
        return _Walk(self._marks, None).copy(value, self._marks.root, 0)

    def redact(self, value: Any) -> Any:
        """For the audit trail and approvers: a copy without anything marked, named or shaped as a secret."""
        walk = _Walk(self._marks, _BY_SHAPE)
        copy = walk.copy(value, self._marks.root, 0)
        if walk.hidden:
            return _Walk(self._marks, Scrubber(texts(walk.hidden))).copy(value, self._marks.root, 0)
        return copy

    def secrets(self, value: Any) -> list[str]:
        """The text of the marked and named values, for `scrub` and `describe`."""
        walk = _Walk(self._marks, str)
        walk.copy(value, self._marks.root, 0)
        return texts(walk.hidden)

    def is_sensitive(self, path: Sequence[str | int]) -> bool:
        """Whether the value at `path`, or one that holds it, is marked or named as a secret."""
        place = self._marks.root
        for part in path:
            if place.marked:
                break
            place = place.item(part) if isinstance(part, int) else place.field(part)
            if isinstance(part, str) and (is_secret_name(part) or _is_stray(self._marks, place, part)):
                return True
        return place.marked


def _is_stray(marks: Marks, place: Place, name: str) -> bool:
    return not place.described and marks.root.holds_marks and marks.resembles_marked(name)


class _Walk:
    """One copy of a value. Without `clean`, only marks count."""

    __slots__ = ("clean", "hidden", "marks")

    def __init__(self, marks: Marks, clean: Scrubber | type[str] | None) -> None:
        self.marks, self.clean = marks, clean
        self.hidden: list[Any] = []

    def hide(self, value: Any) -> str:
        self.hidden.append(value)
        return MASK

    def copy(self, value: Any, place: Place, depth: int) -> Any:
        if value is None:
            return None
        if place.marked:
            return self.hide(value)
        if isinstance(value, str):
            return self.text(value, place, depth)
        if isinstance(value, int | float | Decimal):
            return self.number(value)
        if depth > _DEPTH:
            return self.hide(value) if self.clean or place.holds_marks else value
        if isinstance(value, dict | Mapping):
            return self.fields(value, place, depth + 1)
        if isinstance(value, list | tuple):
            return [self.copy(item, place.item(index), depth + 1) for index, item in enumerate(value)]
        return MASK if self.clean else value

    def number(self, value: int | float | Decimal) -> Any:
        # A small number equals a secret too often by chance.
        if self.clean is None or (isinstance(value, int | float) and -100_000 < value < 100_000):
            return value
        text = _number_text(value).partition(".")[0]
        return value if len(text) < 6 or self.clean(text) == text else MASK

    def text(self, value: str, place: Place, depth: int) -> str:
        stray = self.clean is not None and not place.described and self.marks.root.holds_marks
        if place.holds_marks or stray:
            if _ENCODED.match(value) and depth <= _DEPTH:
                try:
                    decoded = json.loads(value, object_pairs_hook=_keep_repeats)
                    copy = self.copy(decoded, place, depth + 16)
                    if copy != decoded:
                        return json.dumps(copy, ensure_ascii=False)
                    if isinstance(decoded, dict | list):
                        return self.clean(value) if self.clean else value
                except (ValueError, RecursionError):
                    if "{" in value:  # a broken object can't be searched field by field
                        return self.hide(value)
            if place.holds_marks and not place.takes_text:
                return self.hide(value)
        return self.clean(value) if self.clean else value

    def fields(self, value: Mapping[Any, Any], place: Place, depth: int) -> dict[Any, Any]:
        copy: dict[Any, Any] = {}
        # Where a marked field is missing, an unknown one may be the same under another name.
        renamed = (
            place.holds_marks
            and place.closed
            and any(name not in value and place.field(name).marked for name in place.declared)
        )
        for key, item in value.items():
            name = key if isinstance(key, str) else _number_text(key)
            inner = place.field(name)
            if self.clean is None:
                copy[key] = self.copy(item, inner, depth)
                continue
            secret = is_secret_name(name)
            if name not in place.declared:
                shown = _BY_SHAPE(name) if secret else self.clean(name)
                if shown != name:
                    key = f"{shown} {len(copy) + 1}" if shown in copy or shown in value else shown
                secret = secret or (renamed and not inner.described) or _is_stray(self.marks, inner, name)
            if secret and item is not None and not isinstance(item, bool):
                copy[key] = self.hide(item)
            else:
                copy[key] = self.copy(item, inner, depth)
        return copy


def _keep_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, list[Any]] = {}
    for name, value in pairs:
        fields.setdefault(name, []).append(value)
    return {name: values[0] if len(values) == 1 else values for name, values in fields.items()}


def _number_text(value: Any) -> str:
    try:
        return str(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return ""


def texts(values: list[Any]) -> list[str]:
    """Each way in which the strings and numbers in these values may be written."""
    found: dict[str, None] = {}
    pending, seen = list(values), set()
    for value in pending:
        if isinstance(value, str):
            found[value] = found[value.strip()] = None
        elif isinstance(value, Mapping | list | tuple):
            if id(value) not in seen:
                seen.add(id(value))
                pending += value.values() if isinstance(value, Mapping) else value
        elif isinstance(value, int | float | Decimal) and not isinstance(value, bool):
            text = _number_text(value)
            found[text] = found[text.removesuffix(".0")] = None
    return [text for text in found if text]


def describe(error: BaseException, secrets: Iterable[str] = ()) -> str:
    """An exception, its causes and its group's members, one a line, scrubbed and of bounded length."""
    clean = Scrubber(secrets)
    lines: list[str] = []
    pending, seen = [("", error)], set()
    while pending and len(lines) < _ERRORS:
        relation, one = pending.pop()
        if id(one) in seen:
            continue
        seen.add(id(one))
        # Scrubbed before it is cut, since half a secret matches nothing.
        message = " ".join(clean(_message(one)).split())
        if len(message) > _MESSAGE_CHARS:
            message = message[:_MESSAGE_CHARS] + "…"
        lines.append(f"{relation}{type(one).__name__}{': ' if message else ''}{message}{_origin(one)}")
        if one.__cause__ is not None:
            pending.append(("caused by ", one.__cause__))
        elif one.__context__ is not None and not one.__suppress_context__:
            pending.append(("while handling ", one.__context__))
        if isinstance(one, BaseExceptionGroup):
            pending += [("including ", member) for member in reversed(one.exceptions)]
    if any(id(one) not in seen for _, one in pending):
        lines.append("and more")
    # Control characters and half a surrogate pair can be neither stored nor logged.
    return printable("\n".join(lines)).encode(errors="backslashreplace").decode()


def _message(error: BaseException) -> str:
    try:
        if isinstance(error, ValidationError):
            # Not `msg`: validators and tagged unions write the input into it.
            faults = error.errors(include_input=False, include_context=False, include_url=False)[:_ERRORS]
            listed = "; ".join(f"{'.'.join(map(str, one['loc'])) or 'value'} ({one['type']})" for one in faults)
            return f"{error.title} is invalid at {listed}"
        return _QUOTED_INPUT.sub(MASK, str(error))
    except Exception:
        return "(its text could not be read)"


def _origin(error: BaseException) -> str:
    frames = list(traceback.walk_tb(error.__traceback__))
    if not frames:
        return ""
    frame, line = frames[-1]
    place = "/".join(PurePath(frame.f_code.co_filename).parts[-2:])
    return f" (at {place}:{line} in {frame.f_code.co_name})"
