"""The Python values that validation made, as JSON again, so that they can be shown and searched for secrets.

Pydantic's own dump won't do. It leaves out excluded fields, applies serializers, and renames fields for output, while a
tool sees none of that.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Set
from decimal import Decimal
from typing import Any

from pydantic import AliasChoices, AliasPath, Secret, SecretBytes, SecretStr, TypeAdapter

from ..secrets.copies import Marked
from ..values import fields_of, is_record, is_root_model, plain
from .factories import declared_fields
from .signature import Sensitive

_SCALARS = (str, int, float, bool, type(None))


def as_json(value: Any, given: Any = None) -> Any:
    """`value` under the names that its schema uses, with `Marked` round whatever its own type marks.

    `given` is the JSON that it was made from. A number that validation didn't change keeps that spelling.
    """
    if type(value) in _SCALARS:
        return plain(value)
    if isinstance(value, Decimal):
        with contextlib.suppress(ArithmeticError):
            if isinstance(given, (str, int, float, Decimal)) and Decimal(str(given)) == value:
                return str(given) if isinstance(given, Decimal) else given
        return str(value)
    if isinstance(value, (SecretStr, SecretBytes, Secret)):
        return Marked(as_json(value.get_secret_value(), given))
    if is_root_model(value):
        return as_json(value.root, given)
    sent = given if isinstance(given, dict) else dict(enumerate(given)) if isinstance(given, list) else {}
    if is_record(value) and not isinstance(value, type):
        return _record(value, sent)
    if isinstance(value, Mapping):
        names = (str(as_json(key)) if not isinstance(key, SecretStr) else str(key) for key in value)
        return {name: as_json(item, sent.get(name)) for name, item in zip(names, value.values(), strict=True)}
    if isinstance(value, list | tuple):
        return [as_json(item, sent.get(index)) for index, item in enumerate(value)]
    if isinstance(value, Set):
        return sorted(map(as_json, value), key=repr)
    if isinstance(value, Iterator):
        return given  # reading it would leave nothing for the tool
    try:
        return plain(value)
    except Exception:
        return str(value)  # an object of the application's own, which a validator looked up


def _record(record: Any, sent: Mapping[Any, Any]) -> dict[str, Any]:
    declared, found = declared_fields(record), {}
    for name, item in fields_of(record).items():
        field = declared.get(name)
        spelt = _spelling(name, field.validation_alias) if field else name
        made = as_json(item, sent.get(spelt))
        # A validator may return another class than the one that the schema describes.
        is_marked = field and made is not None and any(note is Sensitive for note in field.metadata)
        found[spelt] = Marked(made) if is_marked else made
    return found


def spellings(adapter: TypeAdapter[dict[str, Any]]) -> dict[str, str]:
    """The schema's name for each parameter of a typed function. It is another only where there is an alias."""
    core: Any = adapter.core_schema
    fields = (core["schema"] if core["type"] == "definitions" else core)["fields"]
    return {name: _spelling(name, field.get("validation_alias")) for name, field in fields.items()}


def _spelling(name: str, alias: Any) -> str:
    """As pydantic names a field in its schema: by the alias, or the first of several that is a plain name."""
    if isinstance(alias, AliasChoices | AliasPath):
        alias = alias.convert_to_aliases()
    if isinstance(alias, list):
        return next((path[0] for path in alias if isinstance(path, list) and len(path) == 1), name)
    return str(alias or name)
