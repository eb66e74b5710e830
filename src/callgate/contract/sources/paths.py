"""What a tool declares with `sourced=` and `untrusted=`, and which values of a call that means.

A path is dotted, as in `payments.card_id`. It passes through lists, and `*` stands for any key of an object.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from ..declaration import nearest
from ..errors import DeclarationError
from ..subschemas import Walker, field_schemas, item_layout, named, part_schemas, types, walk

USER, PRINCIPAL, APPROVER = "user", "principal", "approver"
NOT_TOOLS = (USER, PRINCIPAL, APPROVER)
"""The names of the sources that aren't a tool's results."""

Only = tuple[str, ...] | None
"""The sources that a path allows. None allows any."""


class Wanted(NamedTuple):
    """One value of a call that needs a source."""

    path: str
    """Where it is, as in `payments.0.card_id`."""
    text: str
    only: Only
    is_number: bool = False

    @property
    def spellings(self) -> list[str]:
        """The texts that are this value. A number may be written as an amount; a string is only ever itself."""
        if not self.is_number:
            return [self.text]
        whole, _, fraction = self.text.partition(".")
        fractions = {fraction, fraction.ljust(1, "0"), fraction.ljust(2, "0")}
        return [f"{whole}.{digits}" if digits else whole for digits in fractions]

    def allows(self, source: str) -> bool:
        """Whether the value may come from the source of this name."""
        return self.only is None or source in self.only


def source_name(tool: str) -> str:
    """What a tool's results are called as a source. A tool named `user` mustn't speak for the user."""
    return f"tool {tool}" if tool in NOT_TOOLS else tool


def spelt(value: object) -> str | None:
    """The one text of a string or a number, so that 1024, 1024.0 and "1024" are one id. None for anything else."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, (int, float, Decimal)):
        return None
    if isinstance(value, int):
        return str(value)
    digits = str(value)
    if "e" in digits or "E" in digits:
        digits = format(Decimal(digits), "f")
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def below(paths: Sequence[str], key: str) -> list[str]:
    """What is left of these paths inside an object's field. An empty path has ended there."""
    return [path[len(step) + 1 :] for path in paths for step in (key, "*") if f"{path}.".startswith(f"{step}.")]


def declared_sourced(option: object, schema: Mapping[str, Any]) -> dict[str, Only]:
    """`sourced=` as the sources that each path allows. Raises DeclarationError for a path that no argument has."""
    if option is None:
        return {}
    if isinstance(option, Mapping):
        given = {path: None if only is None else _names("sourced", only) for path, only in option.items()}
    else:
        given = dict.fromkeys(_names("sourced", option))
    for path in _names("sourced", list(given)):
        if given[path] == ():
            raise DeclarationError(f'sourced= allows `{path}` no source: name tools, "user" or "principal"')
        _require_path("sourced=", path, schema, "its arguments have")
    return given


def declared_untrusted(option: object) -> bool | tuple[str, ...]:
    """`untrusted=` as True for the whole result, or as paths, or as False."""
    return bool(option) if option is None or isinstance(option, bool) else _names("untrusted", option) or False


def require_in_result(paths: Sequence[str], schema: Mapping[str, Any]) -> None:
    """A misspelt path would leave a stranger's text trusted, so it is refused wherever the result's type shows it."""
    for path in paths:
        _require_path("untrusted=", path, schema, "its result has")


def wanted(sourced: Mapping[str, Only], arguments: Mapping[str, Any], schema: Mapping[str, Any]) -> list[Wanted]:
    """Each value of these arguments that needs a source."""
    found, declared = [], {name for part in walk(schema) for name in named(part)}
    for path, only in sourced.items():
        for where, value in _at(arguments, [path], ""):
            found += [Wanted(at, text, only, is_number) for at, text, is_number in _texts(value, where, declared)]
    return found


def _at(value: Any, paths: Sequence[str], where: str) -> Iterator[tuple[str, Any]]:
    # A path can meet a scalar before its end, as `payee.id` does in a `str | Payee`. That scalar then stands for it.
    if "" in paths or not isinstance(value, Mapping | list):
        yield where, value
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _at(item, paths, f"{where}.{index}")
    else:
        for key, item in value.items():
            if rest := below(paths, key):
                yield from _at(item, rest, f"{where}.{key}" if where else key)


def _texts(value: Any, where: str, declared: set[str]) -> Iterator[tuple[str, str, bool]]:
    """The strings and numbers inside a value, and those keys that the model chose rather than the schema."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _texts(item, f"{where}.{index}", declared)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            if key not in declared:
                yield f"{where}.{key} (its key)", key, False
            yield from _texts(item, f"{where}.{key}", declared)
    elif (text := spelt(value)) is not None:
        yield where, text, not isinstance(value, str)


def _names(option: str, given: object) -> tuple[str, ...]:
    names = [given] if isinstance(given, str) else sorted(given, key=str) if isinstance(given, set) else given
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) and name for name in names):
        raise DeclarationError(f'{option}= takes names, as in ("order_id", "payments.card_id"), not {given!r}')
    return tuple(names)


def _require_path(option: str, path: str, schema: Mapping[str, Any], holder: str) -> None:
    walker, schemas, steps = Walker(schema), [schema], path.split(".")
    while steps:
        parts = _through_lists(walker, schemas)
        fields = {name for part in parts for name in named(part)}
        # A field's own name may have dots in it.
        length = next((n for n in range(len(steps), 1, -1) if ".".join(steps[:n]) in fields), 1)
        step, steps = ".".join(steps[:length]), steps[length:]
        schemas = [one for part in parts for one in (part_schemas(part) if step == "*" else field_schemas(part, step))]
        if schemas:
            continue
        kinds = {kind for part in parts for kind in types(part)}
        is_closed = fields and not any(part.get("additionalProperties") is True for part in parts)
        # An object with no declared fields, or a value of no declared type, may hold anything.
        if is_closed or not step or (kinds and not kinds & {"object", "array", "string"}):
            hint = (
                "; a path passes through lists, so leave the index out" if step.isdecimal() else nearest(step, fields)
            )
            raise DeclarationError(f"{option} names `{path}`, but {holder} no `{step}` there{hint}")
        return


def _through_lists(walker: Walker, schemas: Sequence[Any]) -> list[dict[str, Any]]:
    """The schemas of a value and, if it is a list, of its items at any depth."""
    parts = walker.applying(schemas)
    while True:
        items = [item for part in parts for item in item_layout(part)]
        if len(more := walker.applying([*parts, *items])) == len(parts):
            return parts
        parts = more
