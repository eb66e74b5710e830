"""A step, and the references by which it takes values from earlier steps."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...contract.values import field_at

FROM = "$from"
Where = tuple[str | int, ...]


@dataclass(frozen=True)
class Step:
    """One call. An argument `{"$from": "step.path.to.field"}` is an earlier step's value, and implies the need."""

    id: str
    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    needs: Sequence[str] = ()
    optional: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "needs", (self.needs,) if isinstance(self.needs, str) else tuple(self.needs or ()))


def references(value: Any, where: Where = ()) -> Iterator[tuple[Where, dict[str, Any]]]:
    if isinstance(value, dict) and FROM in value:
        yield where, value
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from references(item, (*where, key))


def source(reference: Mapping[str, Any]) -> str:
    return str(reference[FROM]).partition(".")[0]


def sources(step: Step) -> tuple[str, ...]:
    return tuple(dict.fromkeys(source(found) for _, found in references(step.arguments)))


def all_needs(step: Step) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*step.needs, *sources(step)]))


def resolved(value: Any, data: Mapping[str, Any]) -> Any:
    """`value` with its references filled in from steps' data. A LookupError holds one that leads nowhere."""
    if isinstance(value, list):
        return [resolved(item, data) for item in value]
    if not isinstance(value, dict):
        return value
    if FROM not in value:
        return {key: resolved(item, data) for key, item in value.items()}
    try:
        return field_at(data, value[FROM].split("."))
    except LookupError:
        raise LookupError(value[FROM]) from None
