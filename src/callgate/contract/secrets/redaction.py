"""Keeps secrets out of what the model, an approver and the audit trail are shown."""

import re
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import PurePath
from typing import Any, NamedTuple

from pydantic import ValidationError

from ..values import printable
from .copies import ApproverCopy, Copy, Marked, TrailCopy, unused, written
from .marks import Marks
from .names import Secrecy
from .patterns import MASK, TELLING, Scrubber, Shapes, masked, scrub, shaped
from .urls import without_paths

__all__ = ["MASK", "Redactor", "Screened", "describe", "hide", "leaves", "scrub", "texts"]

_ERRORS = 12
_MESSAGE_CHARS = 500
# A guess is too unsure to follow a shorter value into other text.
_SHORTEST_GUESS = 4
_FIELD_NAME = re.compile(r"[A-Za-z_]+")
# Pydantic's text for an error, which other errors quote, shows the input.
_QUOTED_INPUT = re.compile(r"(?<=input_value=).*")


class Screened(NamedTuple):
    """A value as the audit trail may hold it, and the texts that were kept out."""

    shown: Any
    secrets: Sequence[str]
    """What is marked or named as a credential."""
    guessed: Sequence[str]
    """What is masked only by a guess from its name or its shape."""


class Redactor:
    """Hides the sensitive parts of values that are meant to fit one schema, whether or not they do."""

    def __init__(self, schema: Mapping[str, Any] | None) -> None:
        self._marks = Marks(schema)
        self.marked: bool = self._marks.root.holds_marks

    def mask(self, value: Any) -> Any:
        """For the model: a copy with only the marked values hidden."""
        return Copy(self._marks).of(value)

    def marked_values(self, value: Any) -> list[Any]:
        """The values that `mask` hides."""
        copy = Copy(self._marks)
        copy.of(value)
        return copy.secrets

    def replace_secrets(self, value: Any, stand_in: Callable[[Any], Any]) -> Any:
        """A copy with `stand_in(secret)` in each field that is itself marked or named as a credential."""
        return ApproverCopy(self._marks, stand_in).of(value)

    def screen(self, value: Any, also: Any = None) -> Screened:
        """For the audit trail: a copy without anything marked, named or shaped as a secret, nor any repeat of it.

        `also` is another form of the same value, such as what validators made of it. Its secrets count too.
        """
        first = TrailCopy(self._marks)
        shown = first.of(value)
        if also:
            first.of(also)
        if not (first.secrets or first.named or first.shaped):
            return Screened(shown, (), ())
        secrets = texts(first.secrets)
        named = [text for text in _spelt(first.named) if len(text) >= _SHORTEST_GUESS]
        if secrets or named:
            known = Scrubber(secrets + named)
            shown = TrailCopy(self._marks, known, Scrubber(secrets) if named else known).of(value)
        guessed = {text: None for text in (*named, *first.shaped) if len(text) >= _SHORTEST_GUESS}
        for text in secrets:
            guessed.pop(text, None)
        return Screened(shown, secrets, list(guessed))

    def redact(self, value: Any) -> Any:
        """The copy that `screen` makes."""
        return self.screen(value).shown

    def secrets(self, value: Any) -> list[str]:
        """Every text that `redact` hides, guesses included: for `scrub` and `describe`, and never for the model."""
        found = self.screen(value)
        return [*found.secrets, *found.guessed]

    def is_sensitive(self, path: Sequence[str | int]) -> bool:
        """Whether the audit trail masks the value at `path`, whatever that value is."""
        return self.judge(path)[0] is not Secrecy.NONE

    def judge(self, path: Sequence[str | int]) -> tuple[Secrecy, Shapes]:
        """What the marks and names along a path say of the value at its end, and which shapes to look for in it."""
        place, secrecy = self._marks.root, Secrecy.NONE
        shapes = Shapes.NONE if place.plain else Shapes.ALL
        for step in path:
            if place.marked:
                break
            if isinstance(step, int):
                place = place.item(step)
            else:
                field = place.field(step)
                place = field.place
                if shapes:
                    secrecy, shapes = max(secrecy, field.secrecy), field.shapes
            if place.plain:
                shapes = Shapes.NONE
        return Secrecy.SECRET if place.marked else secrecy, shapes


def leaves(values: Iterable[Any]) -> Iterator[str | int | float | Decimal]:
    """The strings and numbers in these values, at any depth."""
    pending, seen = list(values), set()
    for value in pending:
        if isinstance(value, Marked):
            pending.append(value.value)
        elif isinstance(value, (str, int, float, Decimal)):
            if not isinstance(value, bool):
                yield value
        elif isinstance(value, Mapping | list | tuple) and id(value) not in seen:
            seen.add(id(value))
            pending += value.values() if isinstance(value, Mapping) else value


def _spelt(values: Iterable[Any]) -> list[str]:
    found: dict[str, None] = {}
    for value in leaves(values):
        text = written(value)
        found[text] = found[text.strip() if isinstance(value, str) else text.removesuffix(".0")] = None
    return [text for text in found if text.strip()]


def texts(values: list[Any]) -> list[str]:
    """Each way in which the strings and numbers in these values may be written. The number 737 is also `737.0`."""
    whole_numbers = (f"{value}.0" for value in leaves(values) if isinstance(value, int) and abs(value) < 1000)
    return list(dict.fromkeys([*_spelt(values), *whole_numbers]))


def hide(value: Any, secrets: Sequence[str]) -> Any:
    """A JSON value with these texts masked wherever it repeats them. Nothing is guessed."""
    return _hidden(value, Scrubber(secrets), frozenset(secrets)) if secrets else value


def _hidden(value: Any, clean: Scrubber, secrets: frozenset[str]) -> Any:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, list):
        return [_hidden(item, clean, secrets) for item in value]
    if isinstance(value, dict):
        copy: dict[str, Any] = {}
        for key, item in value.items():
            # A key that is plain words is a field's name, whatever short secret it happens to hold.
            is_name = _FIELD_NAME.fullmatch(key) and not (len(key) >= TELLING and key in secrets)
            shown = key if is_name else clean(key)
            copy[key if shown == key else unused(shown, copy, value)] = _hidden(item, clean, secrets)
        return copy
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A small number is taken for a secret only if that was a number too: the code "123" is not the amount 123.
        spelling = str(float(value)) if abs(value) < 1000 else written(value).removesuffix(".0")
        return MASK if spelling in secrets else value
    return value


def describe(error: BaseException, secrets: Iterable[str] = ()) -> str:
    """An exception, its causes and its group's members, one a line and of bounded length.

    It holds none of `secrets`, nothing shaped like a secret, and of each URL only the scheme and the host.
    """
    known = Scrubber(secrets)
    lines: list[str] = []
    pending, seen = [("", error)], set()
    while pending and len(lines) < _ERRORS:
        relation, one = pending.pop()
        if id(one) in seen:
            continue
        seen.add(id(one))
        # Scrubbed before it is cut, since half a secret matches nothing.
        message = _message(one)
        message = " ".join(without_paths(masked(message, shaped(message) + known.spans(message))).split())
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
