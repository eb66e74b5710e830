"""The safe repairs to arguments that miss their schema. They follow its errors, so what fits is never touched."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from .formats import respelt
from .misfits import Misfit, Path
from .parser import decode

_LEAVE_OUT = object()


class _Mend(NamedTuple):
    path: Path
    value: Any
    done: str


def repair(arguments: dict[str, Any], errors: Iterable[Misfit], is_required: Callable[[Path], bool]) -> list[str]:
    """Mend in place what `errors` allow, and say what was done."""
    mends = {mend.path: mend for error in errors for mend in _mends(arguments, error, is_required)}
    for path, value, _ in mends.values():
        parent = at(arguments, path[:-1])
        if value is _LEAVE_OUT:
            del parent[path[-1]]
        else:
            parent[path[-1]] = value
    return [f"{mend.done} at {dotted(mend.path)}" for mend in mends.values()]


def _mends(arguments: dict[str, Any], error: Misfit, is_required: Callable[[Path], bool]) -> Iterator[_Mend]:
    path = error.path
    value = at(arguments, path)
    is_field = error.is_field
    if value is None:
        if is_field:
            yield _Mend(path, _LEAVE_OUT, "left out the null")
    elif isinstance(value, str):
        # Some models fill in every field, with a blank for those that they have no use for.
        if is_field and not value.strip() and not is_required(path):
            yield _Mend(path, _LEAVE_OUT, "left out the blank")
        elif is_field and value in ("null", "None") and not is_required(path):
            yield _Mend(path, None, "decoded the string")
        else:
            yield from _string_mends(path, value, error)
    elif type(value) is int:
        # Some servers take the quotes off digits, so that the model has no way to send them as a string.
        if _wants_only_strings(error):
            yield _Mend(path, str(value), "made a string of the number")
    else:
        for branch in error.branches():
            mends = [list(_mends(arguments, inner, is_required)) for inner in branch]
            if all(mends):
                for found in mends:
                    yield from found
                return


def _string_mends(path: Path, text: str, error: Misfit) -> Iterator[_Mend]:
    if _allows_no(str, error):
        try:
            decoded = decode(text.lower() if text.lower() in ("true", "false") else text)
        except (ValueError, RecursionError):
            return
        if not isinstance(decoded, str):
            yield _Mend(path, decoded, "decoded the string")
        return
    formats = (leaf.facts["format"] for leaf in _leaves(error) if leaf.keyword == "format")
    if spelling := next(filter(None, (respelt(format, text) for format in formats)), None):
        yield _Mend(path, spelling, "respelt the string")


def _wants_only_strings(error: Misfit) -> bool:
    """If a number could fit, then this one is out of its bounds, which a string mustn't get round."""
    return _allows_no(int, error) and any(_asks_for_a_string(leaf) for leaf in _leaves(error))


def _asks_for_a_string(error: Misfit) -> bool:
    if error.keyword == "type":
        return "string" in error.facts["types"]
    return str(error.value) in _literals(error)


def _allows_no(kind: type, error: Misfit) -> bool:
    """Whether the error shows that no value of this Python type, which the value has, would fit."""
    if error.keyword == "type":
        return True
    if literals := _literals(error):
        return not any(type(literal) is kind for literal in literals)
    options = error.branches()
    return bool(options) and all(any(_allows_no(kind, inner) for inner in branch) for branch in options)


def _literals(error: Misfit) -> list[Any]:
    facts = error.facts
    return [facts["expected_value"]] if error.keyword == "const" else list(facts.get("options", ()))


def _leaves(error: Misfit) -> Iterator[Misfit]:
    """The error itself or, for a union, those of all its alternatives."""
    if not (options := error.branches()):
        yield error
    for branch in options:
        for inner in branch:
            yield from _leaves(inner)


def at(value: Any, path: Path) -> Any:
    """The part of a JSON value that a path leads to."""
    for step in path:
        value = value[str(step)] if isinstance(value, dict) else value[step]
    return value


def dotted(path: Iterable[object]) -> str:
    """A path as a message writes it, such as `lines.0.price`."""
    return ".".join(str(step)[:80] for step in path)
