"""Values that a `default_factory` made, such as a new UUID or the time, which the same call would make differently.

Keys leave them out, and the ledger keeps them so that hooks see them again after a restart. A factory that makes a
list or a model is taken to make the same one each time.
"""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Collection, Iterator, Mapping, Set
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from ..values import fields_of, is_record, is_root_model, plain

Path = tuple[Any, ...]
_SCALARS = (str, int, float, bool, type(None))


def made(value: Any, given: Any, factories: Collection[str] = ()) -> Iterator[tuple[Path, Path]]:
    """Where each one is in the Python value, and where it would be in the JSON that was given."""
    if is_root_model(value):
        yield from ((("root", *inside), sent) for inside, sent in made(value.root, given))
        return
    sent = dict(enumerate(given)) if isinstance(given, list) else given if isinstance(given, dict) else {}
    for name, spellings, item, has_factory in _parts(value, factories):
        if type(item) in _SCALARS and not has_factory:
            continue
        spelt = next((spelling for spelling in spellings if spelling in sent), spellings[0])
        if is_record(item) or isinstance(item, Mapping | Set | list | tuple):
            yield from (((name, *inside), (spelt, *there)) for inside, there in made(item, sent.get(spelt)))
        elif has_factory and spelt not in sent:
            yield (name,), (spelt,)


def _parts(value: Any, factories: Collection[str]) -> Iterator[tuple[Any, list[Any], Any, bool]]:
    if isinstance(value, Mapping):
        yield from ((name, [name], item, name in factories) for name, item in value.items())
    elif isinstance(value, list | tuple):
        yield from ((index, [index], item, False) for index, item in enumerate(value))
    elif is_record(value):
        for name, field in declared_fields(value).items():
            aliases = [field.validation_alias] if isinstance(field.validation_alias, str) else []
            yield name, [*aliases, name], getattr(value, name), field.default_factory is not None


def declared_fields(record: Any) -> Mapping[str, FieldInfo]:
    """The fields of a model or a dataclass, as pydantic reads them."""
    if isinstance(record, BaseModel):
        return type(record).model_fields
    return {field.name: FieldInfo.from_annotated_attribute(object, field) for field in dataclasses.fields(record)}


def without(values: dict[str, Any], paths: list[Path]) -> dict[str, Any]:
    """The values with whatever is at these paths left out."""

    def leave(value: Any, below: list[Path]) -> Any:
        if not below:
            return value
        parts = dict(enumerate(value)) if isinstance(value, list | tuple) else fields_of(value)
        inner: dict[Any, list[Path]] = {}
        for step, *rest in below:
            inner.setdefault(step, []).append(tuple(rest))
        kept = {name: leave(item, inner.get(name, [])) for name, item in parts.items() if inner.get(name) != [()]}
        return list(kept.values()) if isinstance(value, list | tuple) else kept

    steady: dict[str, Any] = leave(values, paths)
    return steady


def pinned(given: dict[str, Any], values: dict[str, Any], places: list[tuple[Path, Path]]) -> dict[str, Any]:
    """`given` with the made values written in."""
    whole = copy.deepcopy(given)
    for inside, there in places:
        value: Any = values
        for step in inside:
            value = getattr(value, step) if is_record(value) else value[step]
        holder: Any = whole
        for step in there[:-1]:
            holder = holder.setdefault(step, {}) if isinstance(holder, dict) else holder[step]
        holder[there[-1]] = plain(value)
    return whole
