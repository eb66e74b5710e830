"""What a tool returned, as JSON values for the store and the model, and back as its type for hooks."""

from __future__ import annotations

import copy
import dataclasses
import functools
import operator
import types
import typing
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, TypeAdapter

from .redaction import MASK, Redactor
from .result import Outcome
from .signature import Closed
from .values import plain, storable


@dataclass(frozen=True)
class Answer:
    """A tool's result as it is stored."""

    data: Any = None
    masked: Any = None
    business_id: str | None = None
    message: str | None = None
    next_actions: tuple[str, ...] = ()
    readable: bool = True


class Returns:
    def __init__(self, annotation: Any, business_id: str | None) -> None:
        self._annotation = _without_outcome(annotation)
        self._business_id = business_id

    @functools.cached_property
    def _typed(self) -> tuple[TypeAdapter[Any], Redactor] | None:
        return _describe(self._annotation)

    def answer(self, returned: Any, secrets: list[str]) -> Answer:
        """Never raises: a write has happened even if its result can't be read."""
        outcome = returned if isinstance(returned, Outcome) else Outcome(returned)
        value = outcome.data
        try:
            data = plain(value)
            masked = _mask_models(value, data)
            if self._typed and self._typed[1].marked:
                masked = self._typed[1].mask(masked)
            masked = hide(masked, secrets)
            actions = [outcome.next_actions] if isinstance(outcome.next_actions, str) else outcome.next_actions
            return Answer(
                data,
                None if masked == data else masked,
                hide(self._name(masked), secrets),
                None if outcome.message is None else hide(plain(str(outcome.message)), secrets),
                tuple(hide(plain(list(actions or ())), secrets)),
            )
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
                value = value[step] if isinstance(value, Mapping) else getattr(value, step)
            return None if value is None else storable(str(value))
        except Exception:
            return None


def hide(value: Any, secrets: list[str]) -> Any:
    """`value` without the sensitive arguments that it repeats."""
    if not secrets:
        return value
    if isinstance(value, dict):
        return {key: hide(item, secrets) for key, item in value.items()}
    if isinstance(value, list):
        return [hide(item, secrets) for item in value]
    if isinstance(value, str):
        for secret in secrets:
            value = value.replace(secret, MASK)
    return MASK if isinstance(value, int) and str(value) in secrets else value


def _describe(annotation: Any) -> tuple[TypeAdapter[Any], Redactor] | None:
    if annotation is Any:
        return None
    try:
        adapter: TypeAdapter[Any] = TypeAdapter(annotation)
        return adapter, Redactor(adapter.json_schema(mode="serialization", schema_generator=_Lenient))
    except Exception:
        return None


class _Lenient(Closed):
    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> dict[str, Any]:
        # One odd field mustn't hide the marks on the others.
        return {}


_describe_class = functools.lru_cache(maxsize=1024)(_describe)


def _mask_models(value: Any, data: Any) -> Any:
    """Masks by the classes really returned, which an annotation may leave out."""
    if not isinstance(data, dict | list):
        return data
    if isinstance(value, BaseModel) or dataclasses.is_dataclass(value):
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
