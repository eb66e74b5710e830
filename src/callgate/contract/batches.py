"""Validating a long result in several short calls, since nothing else in the process can run during one."""

from __future__ import annotations

import functools
import typing
from typing import Any, TypeGuard

from pydantic import BaseModel, TypeAdapter

from .pacing import on_loop

_BATCH = 500


def validated(adapter: TypeAdapter[Any], annotation: Any, data: Any) -> Any:
    """Stored `data` as the `annotation` that `adapter` is for. The application's validators run on the event loop."""
    if isinstance(data, list) and typing.get_origin(annotation) is list:
        batches = (data[start : start + _BATCH] for start in range(0, len(data), _BATCH))
        return [row for batch in batches for row in _at_once(adapter, batch)]
    if isinstance(data, dict) and _is_model(annotation):
        # A page such as {"rows": [...], "total": 9}. Its model takes rows that are models already as they are.
        for name, value in data.items():
            if isinstance(value, list) and len(value) > _BATCH and (rows := _rows_adapter(annotation, name)):
                data = data | {name: validated(rows, list[Any], value)}
    return _at_once(adapter, data)


def _at_once(adapter: TypeAdapter[Any], data: Any) -> Any:
    return on_loop(functools.partial(adapter.validate_python, strict=False, by_name=True), data)


@functools.lru_cache(maxsize=1024)
def _rows_adapter(page: type[BaseModel], name: str) -> TypeAdapter[Any] | None:
    """For a field that is a list of models, unless some validator could tell that they had been validated before."""
    field, validators = page.model_fields.get(name), page.__pydantic_decorators__
    if field is None or field.metadata or typing.get_origin(field.annotation) is not list:
        return None
    if validators.field_validators or validators.validators or not _has_no_code_for_the_whole(page):
        return None
    # With an alias, another field may read the same key.
    if any(other.validation_alias is not None for other in page.model_fields.values()):
        return None
    row = next(iter(typing.get_args(field.annotation)), None)
    return TypeAdapter(list[row]) if _is_model(row) and _has_no_code_for_the_whole(row) else None  # type: ignore[valid-type]


def _is_model(annotation: Any) -> TypeGuard[type[BaseModel]]:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _has_no_code_for_the_whole(model: type[BaseModel]) -> bool:
    validators = model.__pydantic_decorators__
    return (
        # One whose forward references only its page can resolve has no schema of its own.
        model.__pydantic_complete__
        and model.__pydantic_core_schema__["type"] == "model"
        and not (validators.model_validators or validators.root_validators)
        and not (model.__pydantic_custom_init__ or model.__pydantic_root_model__)
        and model.model_config.get("revalidate_instances", "never") == "never"
    )
