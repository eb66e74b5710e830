"""The safe repairs to arguments that miss their schema. They follow its errors, so what fits is never touched."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from jsonschema_rs import ValidationError

from .parser import decode

Path = tuple[str | int, ...]
_LEAVE_OUT = object()


def repair(arguments: dict[str, Any], errors: Iterable[ValidationError]) -> list[str]:
    """Mend in place what `errors` allow, and say what was done."""
    done = []
    for path, value in {path: value for error in errors for path, value in _mends(arguments, error)}.items():
        parent = at(arguments, path[:-1])
        if value is _LEAVE_OUT:
            del parent[path[-1]]
            done.append(f"left out the null at {dotted(path)}")
        else:
            parent[path[-1]] = value
            done.append(f"decoded the string at {dotted(path)}")
    return done


def _mends(arguments: dict[str, Any], error: ValidationError) -> Iterator[tuple[Path, Any]]:
    path = tuple(error.instance_path)
    value = at(arguments, path)
    if value is None:
        if ("properties", str(path[-1])) in pairwise(map(str, error.evaluation_path)):
            yield path, _LEAVE_OUT
    elif isinstance(value, str):
        if _allows_no_string(error):
            try:
                decoded = decode(value)
            except (ValueError, RecursionError):
                return
            if not isinstance(decoded, str):
                yield path, decoded
    else:
        for branch in branches(error):
            mends = [list(_mends(arguments, inner)) for inner in branch]
            if all(mends):
                for found in mends:
                    yield from found
                return


def _allows_no_string(error: ValidationError) -> bool:
    facts = error.kind.as_dict()
    match error.kind.name:
        case "type":
            return True
        case "enum":
            return not any(isinstance(option, str) for option in facts["options"])
        case "const":
            return not isinstance(facts["expected_value"], str)
    options = branches(error)
    return bool(options) and all(any(map(_allows_no_string, branch)) for branch in options)


def branches(error: ValidationError) -> list[list[ValidationError]]:
    """For a union that nothing fitted, why each alternative didn't."""
    if type(error.kind).__name__.endswith(("AnyOf", "OneOfNotValid")):
        return list(error.kind.as_dict()["context"])
    return []


def at(value: Any, path: Path) -> Any:
    """The part of a JSON value that a path leads to."""
    for step in path:
        value = value[str(step)] if isinstance(value, dict) else value[step]
    return value


def dotted(path: Iterable[object]) -> str:
    """A path as a message writes it, such as `lines.0.price`."""
    return ".".join(str(step)[:80] for step in path)
