"""Copies of a JSON value in which what one reader mustn't see is masked.

`Copy` follows a value through its schema and masks what is marked. Each subclass masks more. The value needn't fit the
schema, since a call that fails validation is recorded too. A null always stays null: it holds nothing, and a mask would
say that it did.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from .marks import Marks, Place
from .names import Secrecy
from .patterns import MASK, Scrubber, Shapes, masked, shaped

_DEPTH = 128
_ENCODED = re.compile(r'\s*[{\["`]')
_CURRENCY = re.compile(r"[A-Z]{2,5}")
# A smaller number has no shape, and equals another field's secret too often by chance.
_LARGE = 100_000
_ALL_SHAPES = Shapes.ALL  # an enum's member is slow to look up


@dataclass(frozen=True)
class Marked:
    """Stands round a value that its Python type marks, such as a `SecretStr`, whatever the schema says."""

    value: Any


class Copy:
    """A copy without the marked values, for the model. Use one for one value, and read `secrets` afterwards."""

    __slots__ = ("marks", "secrets")

    def __init__(self, marks: Marks) -> None:
        self.marks = marks
        self.secrets: list[Any] = []

    def of(self, value: Any) -> Any:
        """The copy of a value that the whole schema describes."""
        return self._copy(value, self.marks.root, _ALL_SHAPES, 0)

    def _copy(self, value: Any, place: Place, shapes: Shapes, depth: int) -> Any:
        if value is None:
            return None
        if place.marked:
            return self._secret(value)
        if place.plain:
            shapes = Shapes.NONE
        if isinstance(value, str):
            if place.holds_marks or not place.described:
                return self._text_for_object(value, place, shapes, depth)
            return self._text(value, shapes)
        if isinstance(value, dict) and depth <= _DEPTH:
            return self._fields(value, place, shapes, depth + 1)
        if isinstance(value, (int, float, Decimal)):
            return self._number(value, shapes)
        if isinstance(value, (list, tuple)) and depth <= _DEPTH:
            return [self._copy(item, place.item(index), shapes, depth + 1) for index, item in enumerate(value)]
        if isinstance(value, Marked):
            return self._secret(value)
        if isinstance(value, Mapping) and depth <= _DEPTH:
            return self._copy(dict(value), place, shapes, depth)
        return self._unsearchable(value, place)

    def _secret(self, value: Any) -> Any:
        self.secrets.append(value)
        return MASK

    def _misfit(self, value: Any) -> Any:
        """A value that doesn't fit its schema, and may be or hold a marked one."""
        return self._secret(value)

    def _unsearchable(self, value: Any, place: Place) -> Any:
        return self._misfit(value) if place.holds_marks else value

    def _text(self, value: str, shapes: Shapes) -> str:
        return value

    def _number(self, value: int | float | Decimal, shapes: Shapes) -> Any:
        return value

    def _may_hold_marks(self, place: Place) -> bool:
        return place.holds_marks

    def _text_for_object(self, value: str, place: Place, shapes: Shapes, depth: int) -> Any:
        """Text where the schema has marks further down: it may be that object, encoded as JSON."""
        if self._may_hold_marks(place) and _ENCODED.match(value) and depth <= _DEPTH:
            try:
                decoded = json.loads(value, object_pairs_hook=_keep_repeats)
                copy = self._copy(decoded, place, shapes, depth + 16)
                if copy != decoded:
                    return json.dumps(copy, ensure_ascii=False)
                if isinstance(decoded, dict | list):
                    return self._text(value, shapes)
            except (ValueError, RecursionError):
                if "{" in value:  # a broken object can't be searched field by field
                    return self._misfit(value)
        if place.holds_marks and not place.takes_text:
            return self._misfit(value)
        return self._text(value, shapes)

    def _fields(self, value: Mapping[Any, Any], place: Place, shapes: Shapes, depth: int) -> dict[Any, Any]:
        return {key: self._copy(item, place.field(written(key)).place, shapes, depth) for key, item in value.items()}


class _NamedCopy(Copy):
    """Also goes by the names of fields."""

    __slots__ = ()

    def _fields(self, value: Mapping[Any, Any], place: Place, shapes: Shapes, depth: int) -> dict[Any, Any]:
        copy: dict[Any, Any] = {}
        for key, item in value.items():
            field = place.declared_fields.get(key)
            if field is None:
                name = written(key)
                field = place.field(name)
                if (shown := self._key(name, field.secrecy, shapes)) != name:
                    key = unused(shown, copy, value)
                if _holds_something(item) and self._is_stray(name, field.place, value, place):
                    copy[key] = self._secret(item) if field.secrecy is Secrecy.SECRET else self._misfit(item)
                    continue
            inner, secrecy, inner_shapes = field
            if secrecy and shapes and not inner.marked and _holds_something(item) and not _is_public(key, item, inner):
                if secrecy is Secrecy.SECRET:
                    copy[key] = self._secret(item)
                    continue
                if self._masks_guess(item, inner, depth):
                    copy[key] = MASK
                    continue
            copy[key] = self._copy(item, inner, shapes and inner_shapes, depth)
        return copy

    def _masks_guess(self, value: Any, place: Place, depth: int) -> bool:
        """Whether this reader goes without a value whose name is only a guess."""
        return False

    def _key(self, name: str, secrecy: Secrecy, shapes: Shapes) -> str:
        """The name of an undeclared field, which may be data itself."""
        return name

    def _is_stray(self, name: str, inner: Place, holder: Mapping[Any, Any], place: Place) -> bool:
        """Whether a field that the schema forbids may be a marked one under another name."""
        if inner.described or not (place.closed and place.holds_marks):
            return False
        missing = (known for known in place.declared if known not in holder)
        return any(place.field(known).place.marked for known in missing) or self.marks.resembles_marked(name)


class ApproverCopy(_NamedCopy):
    """A copy in which only a field that is itself a secret is replaced, by what `stand_in` makes of its value."""

    __slots__ = ("_stand_in",)

    def __init__(self, marks: Marks, stand_in: Callable[[Any], Any]) -> None:
        super().__init__(marks)
        self._stand_in = stand_in

    def _secret(self, value: Any) -> Any:
        return self._stand_in(value)


class TrailCopy(_NamedCopy):
    """A copy without secrets or guesses, for the audit trail. It also notes each value that it masks, by why.

    `known` are values to mask wherever they are repeated, and `known_secrets` those of them to mask in a `Plain` field.
    """

    __slots__ = ("_known", "_known_secrets", "named", "shaped")

    def __init__(self, marks: Marks, known: Scrubber | None = None, known_secrets: Scrubber | None = None) -> None:
        self.marks = marks
        self._known, self._known_secrets = known, known_secrets
        self.secrets = []
        self.named: list[Any] = []
        self.shaped: list[str] = []

    def _misfit(self, value: Any) -> Any:
        self.named.append(value)
        return MASK

    def _masks_guess(self, value: Any, place: Place, depth: int) -> bool:
        self.named.append(value)
        # For the secrets inside it, such as the `cvv` of a `credit_card`.
        self._copy(value, place, Shapes.ALL, depth)
        return True

    def _unsearchable(self, value: Any, place: Place) -> Any:
        return self._misfit(value)

    def _text(self, value: str, shapes: Shapes) -> str:
        if spans := shaped(value, shapes):
            self.shaped += (value[start:end] for start, end in spans)
        if known := self._known if shapes else self._known_secrets:
            spans += known.spans(value)
        return masked(value, spans) if spans else value

    def _number(self, value: int | float | Decimal, shapes: Shapes) -> Any:
        if isinstance(value, (int, float)) and -_LARGE < value < _LARGE:
            return value
        text = written(value).partition(".")[0]
        return value if len(text) < 6 or self._text(text, shapes) == text else MASK

    def _may_hold_marks(self, place: Place) -> bool:
        return place.holds_marks or self.marks.root.holds_marks

    def _key(self, name: str, secrecy: Secrecy, shapes: Shapes) -> str:
        # A password of "password" mustn't take its own field's name with it.
        return masked(name, shaped(name, shapes)) if secrecy else self._text(name, shapes)

    def _is_stray(self, name: str, inner: Place, holder: Mapping[Any, Any], place: Place) -> bool:
        """Also a field that the schema allows, but whose name is that of a marked one, misspelt or misplaced."""
        misplaced = not inner.described and self.marks.root.holds_marks and self.marks.resembles_marked(name)
        return misplaced or super()._is_stray(name, inner, holder, place)


def _holds_something(value: Any) -> bool:
    return value is not None and not isinstance(value, bool)


def _is_public(name: Any, value: Any, place: Place) -> bool:
    """Whether a value is no secret in spite of its name: the schema lists it, or it is a currency's symbol."""
    if not isinstance(value, str):
        return False
    return value in place.choices or (str(name).lower().endswith("token") and bool(_CURRENCY.fullmatch(value)))


def _keep_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, list[Any]] = {}
    for name, value in pairs:
        fields.setdefault(name, []).append(value)
    return {name: values[0] if len(values) == 1 else values for name, values in fields.items()}


def unused(key: str, copy: Mapping[Any, Any], original: Mapping[Any, Any]) -> str:
    """A masked key, numbered if it would otherwise take another key's place."""
    return f"{key} {len(copy) + 1}" if key in copy or key in original else key


def written(value: Any) -> str:
    """A key or a number as text."""
    try:
        return str(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return ""
