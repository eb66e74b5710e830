"""Bounds pydantic's work on recursive unions.

Pydantic tries every member of a union that has no discriminator, each to its full depth. If two members hold the union
again, that doubles with each level, even for a value that fits. So members that a `Literal` field tells apart are
chosen by it, and the tries that are left are counted.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator, core_schema

from ..refusals import refusal

_MOST_TRIES = 30_000
_ANY_MEMBER = "any member"
_NO_OBJECTS = ("none", "bool", "int", "float", "str", "literal", "list")
# What a core schema holds under these keys is the application's data, and no schema.
_DATA = ("metadata", "default", "expected", "serialization", "members", "config")
_tries: ContextVar[Iterator[int]] = ContextVar("callgate_union_tries")


def bounded(adapter: TypeAdapter[Any]) -> Callable[[Any], Any]:
    """The adapter's lax validation. It raises a Refusal for a value that would take too many tries."""
    core: Any = adapter.core_schema
    definitions = {part["ref"]: part for part in core.get("definitions", ())}
    rewriter = _Rewriter(definitions)
    rewritten = rewriter.copy(core) if definitions else core
    if not rewriter.unions:
        return lambda value: adapter.validator.validate_python(value, strict=False)
    # Each model would otherwise bring the validator that it was built with.
    validator = SchemaValidator(rewritten, _use_prebuilt=False)

    def validate(value: Any) -> Any:
        token = _tries.set(iter(range(_MOST_TRIES)))
        try:
            return validator.validate_python(value, strict=False)
        finally:
            _tries.reset(token)

    return validate


def _count(value: Any) -> Any:
    # An `Iterable` argument is validated as the tool reads it, when nothing is counted any more.
    if (tries := _tries.get(None)) is not None and next(tries, None) is None:
        raise refusal("TOO_LARGE", "The arguments nest too many alternatives to be checked. Send a flatter value.")
    return value


class _Rewriter:
    def __init__(self, definitions: dict[str, Any]) -> None:
        self._definitions = definitions
        self.unions = 0
        """How many it has changed."""

    def copy(self, part: Any) -> Any:
        if type(part) in (list, tuple):
            return type(part)(map(self.copy, part))
        if type(part) is not dict:
            return part
        kind = part.get("type")
        made = {key: held if isinstance(kind, str) and key in _DATA else self.copy(held) for key, held in part.items()}
        if kind != "union" or sum(_refers(choice) for choice in part["choices"]) < 2:
            return made
        self.unions += 1
        ref = made.pop("ref", None)
        return core_schema.no_info_before_validator_function(_count, self._tagged(made), ref=ref)

    def _tagged(self, union: Any) -> Any:
        """The union, going straight to the only member that can take a value's tag."""
        members = [choice[0] if isinstance(choice, tuple) else choice for choice in union["choices"]]
        tags = list(map(self._tags, members))
        for name in next(filter(None, tags), ()):
            # A member without the tag might take the value too, unless it is no object at all.
            if all(name in own or member["type"] in _NO_OBJECTS for member, own in zip(members, tags, strict=True)):
                pairs = [(tag, member) for member, own in zip(members, tags, strict=True) for tag in own.get(name, ())]
                if len(by_tag := dict(pairs)) == len(pairs) and _ANY_MEMBER not in by_tag:
                    return core_schema.tagged_union_schema({**by_tag, _ANY_MEMBER: union}, _chooser(name, by_tag))
        return union

    def _tags(self, member: Any) -> dict[str, list[Any]]:
        """A record's `Literal` fields of strings, each with its values."""
        member = self._definitions.get(member.get("schema_ref"), member)
        fields = (member["schema"] if member["type"] == "model" else member).get("fields")
        found = {}
        for name, field in fields.items() if isinstance(fields, dict) else ():
            held = field["schema"]["schema"] if field["schema"]["type"] == "default" else field["schema"]
            is_tag = held["type"] == "literal" and all(type(tag) is str for tag in held["expected"])
            if is_tag and "validation_alias" not in field:
                found[name] = held["expected"]
        return found


def _chooser(name: str, tags: dict[str, Any]) -> Callable[[Any], str]:
    def member(value: Any) -> str:
        tag = value.get(name) if isinstance(value, dict) else None
        return tag if isinstance(tag, str) and tag in tags else _ANY_MEMBER

    return member


def _refers(part: Any) -> bool:
    """Whether a schema leads to a definition. Recursion always goes through one."""
    if isinstance(part, list | tuple):
        return any(map(_refers, part))
    return isinstance(part, dict) and (part.get("type") == "definition-ref" or any(map(_refers, part.values())))
