"""What a tool returned, as JSON values for the store and the model, and back as its type for hooks."""

from __future__ import annotations

import contextlib
import copy
import functools
import operator
import re
import types
import typing
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from pydantic import Secret, SecretBytes, SecretStr, TypeAdapter

from .arguments.signature import Closed
from .result import Outcome
from .secrets.redaction import MASK, Redactor
from .values import dumps, fields_of, is_record, is_root_model, plain, storable

# A shorter secret is too often a part of an id by chance, so it is hidden only where it stands alone.
_TELLING = 6


class Answer(NamedTuple):
    """A tool's result as it is stored: its fields in this order."""

    data: Any = None
    masked: Any = None
    business_id: str | None = None
    message: str | None = None
    next_actions: tuple[str, ...] = ()
    readable: bool = True
    whole: Any = None
    """Its fields as they were, where `data` has renamed, hidden or left out any."""

    @property
    def for_hooks(self) -> Any:
        return self.data if self.whole is None else self.whole


class Returns:
    def __init__(self, annotation: Any, business_id: str | None) -> None:
        self._annotation = _without_outcome(annotation)
        self._business_id = business_id

    @functools.cached_property
    def _typed(self) -> tuple[TypeAdapter[Any], Redactor] | None:
        return _describe(self._annotation)

    def answer(self, returned: Any, secrets: list[str]) -> Answer:
        """Never raises: a write has happened even if its result can't be read."""
        outcome = returned if isinstance(returned, Outcome) else None
        value = outcome.data if outcome else returned
        try:
            data, whole = plain(value), None
            if not (type(value) is type(data) and value == data):
                spelt_out: dict[str, str] = {}
                whole = _whole(value, spelt_out)
                data = _respelt(data, spelt_out) if spelt_out else data
            masked = data if whole is None else _mask_models(value, data)
            if self._typed and self._typed[1].marked:
                masked = self._typed[1].mask(masked)
            name = self._name(masked)
            # An alias renames the field in `data`.
            if name is None and (own := self._name(value)) and own in dumps(masked):
                name = own
            if secrets:
                masked, name = hide(masked, secrets), hide(name, secrets)
            message, actions = _words(outcome, secrets) if outcome else (None, ())
            whole = whole if self._typed and whole != data else None
            return Answer(data, None if masked == data else masked, name, message, actions, True, whole)
        except Exception:
            message = "It was done, but its result can't be shown."
            return Answer(business_id=self._name(value), message=message, readable=False)

    def revive(self, data: Any) -> Any:
        """Stored data as the annotated type, so that hooks see the same thing before and after a restart."""
        data = copy.deepcopy(data)
        try:
            return self._typed[0].validate_python(data, strict=False, by_name=True) if self._typed else data
        except Exception:
            return data

    def _name(self, value: Any) -> str | None:
        if self._business_id is None:
            return None
        try:
            for step in self._business_id.split("."):
                value = value[step] if isinstance(value, (dict, Mapping)) else getattr(value, step)
            return None if value is None else storable(str(value))
        except Exception:
            return None


def _words(outcome: Outcome[Any], secrets: Sequence[str]) -> tuple[str | None, tuple[str, ...]]:
    actions = [outcome.next_actions] if isinstance(outcome.next_actions, str) else outcome.next_actions
    message = None if outcome.message is None else hide(plain(str(outcome.message)), secrets)
    return message, tuple(hide(plain(list(actions or ())), secrets))


def hide(value: Any, secrets: Sequence[str]) -> Any:
    """`value` without the sensitive arguments that it repeats."""
    if not secrets:
        return value
    if isinstance(value, dict):
        return {key: hide(item, secrets) for key, item in value.items()}
    if isinstance(value, list):
        return [hide(item, secrets) for item in value]
    if isinstance(value, str):
        for secret in secrets:
            if secret in value:
                value = value.replace(secret, MASK) if len(secret) >= _TELLING else _word(secret).sub(MASK, value)
    return MASK if isinstance(value, int) and abs(value) >= 1000 and str(value) in secrets else value


def _word(text: str) -> re.Pattern[str]:
    return re.compile(f"(?<![0-9A-Za-z]){re.escape(text)}(?![0-9A-Za-z])")


def _whole(value: Any, spelt_out: dict[str, str]) -> Any:
    """JSON that validates back to `value`. Decimals that have an exponent are added to `spelt_out`."""
    if is_root_model(value):
        return _whole(value.root, spelt_out)
    if isinstance(value, SecretStr | SecretBytes | Secret):
        return _whole(value.get_secret_value(), spelt_out)
    if is_record(value) or isinstance(value, Mapping):
        fields = {}
        for name, item in fields_of(value).items():
            # A field that is excluded from the dump needn't have a JSON form.
            with contextlib.suppress(Exception):
                fields[str(plain(name))] = _whole(item, spelt_out)
        return fields
    if isinstance(value, list | tuple | set | frozenset):
        return [_whole(item, spelt_out) for item in value]
    if isinstance(value, Decimal) and "E" in str(value) and abs(value.adjusted()) < 400:
        # Arguments take plain digits only, and a result may become a later call's argument.
        return spelt_out.setdefault(str(value), f"{value:f}")
    return None if isinstance(value, Iterator) else plain(value)


def _respelt(data: Any, spellings: dict[str, str]) -> Any:
    if isinstance(data, dict):
        return {key: _respelt(item, spellings) for key, item in data.items()}
    if isinstance(data, list):
        return [_respelt(item, spellings) for item in data]
    return spellings.get(data, data) if isinstance(data, str) else data


def _describe(annotation: Any) -> tuple[TypeAdapter[Any], Redactor] | None:
    if annotation is Any:
        return None
    try:
        adapter: TypeAdapter[Any] = TypeAdapter(annotation)
        return adapter, Redactor(adapter.json_schema(mode="serialization", schema_generator=Lenient))
    except Exception:
        return None


class Lenient(Closed):
    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> dict[str, Any]:
        # One odd field mustn't hide the marks on the others.
        return {}


_describe_class = functools.lru_cache(maxsize=1024)(_describe)


def _mask_models(value: Any, data: Any) -> Any:
    """Masks by the classes really returned, which an annotation may leave out."""
    if not isinstance(data, dict | list):
        return data
    if is_record(value):
        typed = _describe_class(type(value))  # type: ignore[arg-type]
        return typed[1].mask(data) if typed and typed[1].marked else data
    if isinstance(value, Mapping) and len(value) == len(data):
        return {key: _mask_models(item, data[key]) for key, item in zip(data, value.values(), strict=True)}
    if isinstance(value, list | tuple):
        return list(map(_mask_models, value, data))
    return data


def _without_outcome(annotation: Any) -> Any:
    origin = typing.get_origin(annotation)
    if annotation is Outcome:
        return Any
    if origin is Outcome:
        return typing.get_args(annotation)[0]
    if origin in (typing.Union, types.UnionType):
        return functools.reduce(operator.or_, map(_without_outcome, typing.get_args(annotation)))
    return annotation
