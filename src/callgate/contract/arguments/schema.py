"""Arguments are checked against the schema that the model was shown, and only then made into Python values."""

from __future__ import annotations

import contextlib
import copy
import dataclasses
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import Any

import jsonschema_rs
from pydantic import TypeAdapter, ValidationError

from ..errors import DeclarationError
from ..options import Limits
from ..pacing import on_loop
from ..result import FieldProblem
from ..secrets.copies import Marked
from ..secrets.redaction import MASK, Redactor, Screened, hide, leaves
from ..subschemas import Walker, field_schemas, item_schemas, named, types, walk
from ..values import canonical, plain
from . import factories, formats, unions
from .aliases import argument_aliases, with_real_names
from .misfits import Path, Validator
from .parser import parse
from .problems import explain, invalid
from .repairs import dotted, repair
from .validated import as_json, spellings

_WITHOUT_FLOAT = frozenset({str, int, bool, type(None)})
_IMMUTABLE = _WITHOUT_FLOAT | {float, Decimal}
# Each round can uncover strings inside what the last one decoded.
_REPAIR_ROUNDS = 6
_ROUNDED = "may have lost its last digits on the way. Send them all, as a string"


@dataclasses.dataclass(slots=True)
class Arguments:
    """The arguments of one call that has passed validation, in each form that is needed. None is ever changed."""

    given: dict[str, Any]
    """JSON values, after repairs."""
    values: dict[str, Any]
    """The same as Python values, defaults included."""
    steady: dict[str, Any]
    """`values` without what a factory made: what keys are made from."""
    pinned: dict[str, Any]
    """`given` with what a factory made: what an execution stores, and reads again after a restart."""
    screened: Screened | None = dataclasses.field(default=None, init=False, repr=False, compare=False)
    """What is sensitive in them, kept once `Schema` has worked it out."""
    forms: tuple[dict[str, Any], ...] = dataclasses.field(default=(), init=False, repr=False, compare=False)
    """What was screened: `given` with its defaults, and the JSON of what validation has changed."""


def fresh(values: dict[str, Any]) -> dict[str, Any]:
    """A copy that a tool or hook may change."""
    if _IMMUTABLE.issuperset(map(type, values.values())):
        return values.copy()
    return {name: item if type(item) in _IMMUTABLE else _copied(item) for name, item in values.items()}


def _copied(value: Any) -> Any:
    """As `deepcopy`, which takes many times longer over plain lists and dicts, and runs on the event loop."""
    if type(value) is list:
        return [item if type(item) in _IMMUTABLE else _copied(item) for item in value]
    return fresh(value) if type(value) is dict else copy.deepcopy(value)


class Schema:
    """A tool's arguments: how they are checked, and what each reader may see of them.

    `adapter` makes the Python values of a typed function. A tool that has only a JSON Schema has none.
    """

    def __init__(self, document: dict[str, Any], adapter: TypeAdapter[dict[str, Any]] | None = None) -> None:
        self.document = document
        self._make_values = unions.bounded(adapter) if adapter else None
        self._walker = Walker(document)
        try:
            self._validator = Validator(
                self._walker, validate_formats=True, formats=formats.checks(typed=adapter is not None), offline=True
            )
        except (ValueError, jsonschema_rs.ReferencingError) as fault:
            raise DeclarationError(
                f"its schema can't be used ({str(fault).splitlines()[0]}): write JSON Schema 2020-12, "
                "or name draft-07 in $schema, and keep every $ref inside the schema"
            ) from None
        self._aliased = tuple(argument_aliases(self._walker.field_names()))
        self.redactor = Redactor(document)
        fields = {name: field for name, field in document.get("properties", {}).items() if isinstance(field, dict)}
        self._spellings = spellings(adapter) if adapter else {}
        self._defaults = {name: field["default"] for name, field in fields.items() if "default" in field}
        nested = (schema for schema in walk(document) if schema is not document)
        self._has_nested_defaults = any(_has_default(field) for schema in nested for field in named(schema).values())
        self._made = fields.keys() - self._defaults.keys() - set(document.get("required", ())) if adapter else set()
        self._may_make = bool(self._made or (adapter and "$defs" in document))

    def check(self, given: dict[str, Any], limits: Limits, repairs: list[str]) -> Arguments:
        """Raises a Refusal that names every wrong field. `given` is left as it is."""
        if self._aliased:
            given = with_real_names(given, self._aliased)
        for _ in range(_REPAIR_ROUNDS):
            if self._validator.is_valid(given):
                return self._pinned(self.revive(given)) if self._may_make else self.revive(given)
            errors = self._validator.misfits(given)
            given = fresh(given)
            if not (done := repair(given, errors, self._is_required)):
                break
            repairs += done[:50]
            # What was decoded must keep within the limits too.
            given = parse(given, limits, repairs)
        raise invalid(explain(errors))

    def _is_required(self, path: Path) -> bool:
        """Whether any schema that may describe the object at this path requires the field that the path ends in."""
        parts = self._walker.applying([self.document])
        for step in path[:-1]:
            inner = (item_schemas(part, step) if isinstance(step, int) else field_schemas(part, step) for part in parts)
            parts = self._walker.applying(inner)
        return any(str(path[-1]) in part.get("required", ()) for part in parts)

    def _pinned(self, arguments: Arguments) -> Arguments:
        given, values = arguments.given, arguments.values
        if not (places := list(factories.made(values, given, self._made))):
            return arguments
        steady = factories.without(values, [inside for inside, _ in places])
        # A default isn't validated, so it may be one that can't be read back.
        with contextlib.suppress(Exception):
            return Arguments(given, values, steady, self.revive(factories.pinned(given, values, places)).given)
        return Arguments(given, values, steady, given)

    def is_default(self, name: str, value: Any) -> bool:
        """Whether giving this JSON value for a top-level argument is the same as leaving it out."""
        return name in self._defaults and bool(self._defaults[name] == value)

    def without_defaults(self, name: str, value: Any) -> Any:
        """A top-level argument's JSON value, without the fields inside it that are given with their default values."""
        if not self._has_nested_defaults:
            return value
        return self._without_defaults(value, field_schemas(self.document, name))

    def _without_defaults(self, value: Any, schemas: list[Any]) -> Any:
        if not isinstance(value, dict | list):
            return value
        parts = self._walker.applying(schemas)
        if isinstance(value, list):
            return [
                self._without_defaults(item, [item_schemas(part, index) for part in parts])
                for index, item in enumerate(value)
            ]
        kept = {}
        for name, item in value.items():
            fields = [field for part in parts for field in field_schemas(part, name)]
            if not any(_has_default(field) and field["default"] == item for field in fields):
                kept[name] = self._without_defaults(item, fields)
        return kept

    def problems(self, given: dict[str, Any]) -> Iterator[FieldProblem]:
        """Each way in which these arguments, unrepaired, miss the schema."""
        return explain(self._validator.misfits(given))

    def revive(self, given: dict[str, Any]) -> Arguments:
        """Python values for arguments that have passed the schema."""
        if self._make_values is None:
            given = self._complete(given, [self.document], defaults=False)
            values = self._complete(given, [self.document], defaults=True)
            return Arguments(given, values, values, given)
        if _holds_float(given):
            given = self._complete(given, [self.document], defaults=False)
        try:
            # Lax, since the schema has been strict already and dates arrive as strings.
            values = on_loop(self._make_values, fresh(given))
            return Arguments(given, values, values, given)
        except ValidationError as fault:
            secrets = self.redactor.screen(given).secrets
            raise invalid(
                FieldProblem(dotted(error["loc"]), hide(error["msg"], secrets))
                for error in fault.errors(include_url=False, include_input=False)
            ) from None

    def shown(self, arguments: Arguments) -> dict[str, Any]:
        """For the audit trail: the arguments as given, defaults included, with secrets and guesses masked."""
        shown: dict[str, Any] = (arguments.screened or self._screen(arguments)).shown
        return shown if _WITHOUT_FLOAT.issuperset(map(type, shown.values())) else plain(shown)

    def secrets(self, arguments: Arguments) -> list[str]:
        """The texts of the arguments that are marked or named as credentials, to hide from every reader.

        They are of any length, and both as given and as validators and factories made them.
        """
        return [*(arguments.screened or self._screen(arguments)).secrets]

    def guessed(self, arguments: Arguments) -> list[str]:
        """The texts that only a guess masks: hide them from the trail, logs and notices, and from nobody else."""
        return [*(arguments.screened or self._screen(arguments)).guessed]

    def for_approver(self, arguments: Arguments, tag: Callable[[str], str]) -> dict[str, Any]:
        """The values that will run, after validators and factories, as JSON.

        Only a field that is itself marked or named as a credential is masked. `tag` gives a short keyed hash of a
        text. It goes in the mask, as in `[redacted] #3fa9c1`, so that two different values never look alike.
        """
        given = self._with_defaults(arguments)
        running = self._running(arguments.values, given)
        # In the order in which they were given.
        ordered = {name: running[name] for name in given if name in running} | running
        seen: dict[str, Any] = self.redactor.replace_secrets(ordered, lambda value: f"{MASK} #{tag(_exact(value))}")
        return seen

    def searchable(self, arguments: Arguments, names: Iterable[str]) -> list[str]:
        """The exact texts of these top-level arguments, by which the audit trail may be searched.

        A list or an object gives the texts inside it. A guess is among them. A secret never is, even in another field.
        """
        wanted = {self._spellings.get(name, name) for name in names}
        screened = arguments.screened or self._screen(arguments)
        found: dict[str, None] = {}
        for form in arguments.forms:
            if form and (chosen := {name: value for name, value in form.items() if name in wanted}):
                is_open = form == screened.shown
                public = chosen if is_open else self.redactor.replace_secrets(chosen, lambda value: None)
                found |= dict.fromkeys(map(str, leaves(public.values())))
        exact = list(filter(None, found))
        if not screened.secrets:
            return exact
        return [text for text, shown in zip(exact, hide(exact, screened.secrets), strict=True) if text == shown]

    def changed(self, arguments: Arguments) -> dict[str, Any]:
        """The given arguments that a validator has made into something else, as JSON."""
        changed = self._changed(arguments, arguments.given)
        return {name: value for name, value in changed.items() if name in arguments.given}

    def _screen(self, arguments: Arguments) -> Screened:
        given = self._with_defaults(arguments)
        arguments.forms = given, self._changed(arguments, given)
        arguments.screened = found = self.redactor.screen(*arguments.forms)
        return found

    def _with_defaults(self, arguments: Arguments) -> dict[str, Any]:
        # The first operand only keeps the order in which they were given.
        return arguments.given | self._defaults | arguments.given if self._defaults else arguments.given

    def _changed(self, arguments: Arguments, given: dict[str, Any]) -> dict[str, Any]:
        """The arguments that validation has made into something else, as JSON."""
        changed = {}
        for name, value in arguments.values.items():
            if value is not given.get(name):
                changed[name] = value
        running = self._running(changed, given) if changed else {}
        return running and {name: value for name, value in running.items() if value != given.get(name)}

    def _running(self, values: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
        spelt = {self._spellings.get(name, name): value for name, value in values.items()}
        return {name: as_json(value, given.get(name)) for name, value in spelt.items()}

    def _complete(self, value: Any, schemas: list[Any], path: Path = (), *, defaults: bool) -> Any:
        """A copy in which 2.0 is 2 where an integer is meant; with `defaults`, what was left out is filled in."""
        if not isinstance(value, dict | list | float | Decimal):
            return value
        parts = self._walker.applying(schemas, certain=defaults)
        if isinstance(value, list):
            items = []
            for index, item in enumerate(value):
                inner = [item_schemas(part, index, certain=defaults) for part in parts]
                items.append(self._complete(item, inner, (*path, index), defaults=defaults))
            return items
        if isinstance(value, dict):
            filled = {
                name: field["default"]
                for part in (parts if defaults else ())
                for name, field in named(part).items()
                if isinstance(field, dict) and "default" in field
            }
            return {
                name: self._complete(
                    item, [field_schemas(part, name) for part in parts], (*path, name), defaults=defaults
                )
                for name, item in (filled | value).items()
            }
        kinds = {kind for part in parts for kind in types(part)}
        whole = "integer" in kinds and "number" not in kinds and value == int(value)
        if whole and _may_be_rounded(value):
            raise invalid([FieldProblem(dotted(path), _ROUNDED)])
        return int(Decimal(str(value))) if whole else value


def _may_be_rounded(value: float | Decimal) -> bool:
    """An SDK that reads numbers as floats makes a long id into a neighbouring one. `1e18` is as it was written."""
    return isinstance(value, float) and abs(value) >= 2**53 and float(f"{value:.12g}") != value


def _has_default(field: Any) -> bool:
    return isinstance(field, dict) and "default" in field


def _exact(value: Any) -> str:
    """One text for a secret, which no other value has."""
    return _exact(value.value) if isinstance(value, Marked) else canonical(value)


def _holds_float(value: Any) -> bool:
    kind = type(value)
    if kind is dict or kind is list:
        items = value.values() if kind is dict else value
        return not _WITHOUT_FLOAT.issuperset(map(type, items)) and any(map(_holds_float, items))
    return (kind is float or kind is Decimal) and value == int(value)
