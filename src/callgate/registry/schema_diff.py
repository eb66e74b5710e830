"""How two JSON Schemas differ, and whether a value that fitted the first may now be refused or read otherwise."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from ..contract.values import canonical, dumps
from .forms import Bound, Form, Forms, Node, admits, identity

_MOST = 200
_UNITS = {"string": " length", "array": " number of items", "object": " number of fields"}


@dataclass(frozen=True)
class Difference:
    """One change to a schema, at the field that `steps` leads to. It is `breaking` if an old call may now fail."""

    text: str
    breaking: bool
    steps: tuple[str, ...] = ()
    rekeys: bool = False
    """Whether the same call now has other values after validation, and so would have another key."""
    refuses: bool = False
    """Whether a type or field is gone, which matters in a result too."""


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Difference]:
    """How `new` differs from `old`, breaking changes first."""
    comparison = _Comparison(Forms(old), Forms(new))
    return comparison.nodes(comparison.old.root, comparison.new.root)


class _Comparison:
    def __init__(self, old: Forms, new: Forms) -> None:
        self.old, self.new = old, new
        self._known: dict[object, list[Difference]] = {}

    def nodes(self, old: Node, new: Node) -> list[Difference]:
        key = identity(old), identity(new)
        if key not in self._known:
            # A recursive schema's differences are reported where it is first met.
            self._known[key] = []
            found = dict.fromkeys(self._unions(self.old.of(old), self.new.of(new)))
            self._known[key] = sorted(found, key=lambda one: not one.breaking)[:_MOST]
        return self._known[key]

    def _inside(self, step: str, old: Node, new: Node) -> Iterator[Difference]:
        return (dataclasses.replace(one, steps=(step, *one.steps)) for one in self.nodes(old, new))

    def _unions(self, olds: Sequence[Form], news: Sequence[Form]) -> Iterator[Difference]:
        lost, dropped, matched = [], [], set()
        for old in olds:
            heirs = [new for new in news if _family(new) == _family(old)]
            if not heirs:
                lost.append(old.type)
            elif (values := _values(old)) is not None:
                dropped += [value for value in values if not any(admits(new, value) for new in heirs)]
                matched |= {id(new) for new in heirs if _values(new) is not None}
                if old.type in ("array", "object") or any(new.conditions for new in heirs):
                    yield from min(([one for one in self._forms(old, new) if one.breaking] for new in heirs), key=len)
            else:
                options = [(list(self._forms(old, new)), id(new)) for new in heirs]
                best = min(options, key=lambda option: (sum(one.breaking for one in option[0]), len(option[0])))
                matched |= {best[1], *(new for found, new in options if not found)}
                yield from best[0]
        if lost:
            now = " or ".join(dict.fromkeys(new.type for new in news)) or "nothing"
            was = " or ".join(dict.fromkeys(old.type for old in olds)) if len(olds) < 6 else "anything"
            # The gate reads "5" as 5 where no string is allowed, so the old call may still pass as another value.
            rekeys = "string" in lost and any(new.type not in ("string", "null") for new in news)
            rekeys |= not {*map(_family, olds)} & {*map(_family, news)} - {"null"}
            yield Difference(f"type changed from {was} to {now}", True, rekeys=rekeys, refuses=lost != ["null"])
        if dropped:
            yield Difference(f"no longer allows {_listed(dropped)}", True)
        listed = (value for new in news for value in new.enum or () if admits(new, value))
        added = [value for value in listed if not any(admits(old, value) for old in olds)]
        if added:
            yield Difference(f"now also allows {_listed(added)}", False)
        for new in news:
            if id(new) not in matched and new.enum is None and not lost:
                yield Difference("now also takes " + ("null" if new.type == "null" else f"other {new.type}s"), False)

    def _forms(self, old: Form, new: Form) -> Iterator[Difference]:
        if old.type != new.type:
            yield Difference(f"type changed from {old.type} to {new.type}", new.type == "integer")
        if old.enum is None and new.enum is not None:
            yield Difference(f"now allows only {_listed(new.enum)}", True)
        yield from _bound(f"minimum{_UNITS.get(new.type, '')}", old.low, new.low, 1)
        yield from _bound(f"maximum{_UNITS.get(new.type, '')}", old.high, new.high, -1)
        steps = (*old.multiples, Decimal(1)) if old.type == "integer" else old.multiples
        if set(old.multiples) != set(new.multiples):
            finer = all(any(step % wanted == 0 for step in steps) for wanted in new.multiples)
            yield Difference(_changed("multipleOf", old.multiples, new.multiples), not finer)
        for label, before, after in (
            ("pattern", old.patterns, new.patterns),
            ("format", [old.format] if old.format else [], [new.format] if new.format else []),
        ):
            if set(before) != set(after):
                yield Difference(_changed(label, before, after), not set(after) <= set(before))
        if changed := set(old.conditions) ^ set(new.conditions):
            keywords = ", ".join(sorted({keyword for keyword, _ in changed}))
            yield Difference(f"its conditions changed ({keywords})", True)
        if old.type == "array":
            yield from self._arrays(old, new)
        elif old.type == "object":
            yield from self._objects(old, new)

    def _arrays(self, old: Form, new: Form) -> Iterator[Difference]:
        if old.unique != new.unique:
            yield Difference("its items must now differ" if new.unique else "its items may now repeat", new.unique)
        for before, after in zip_longest(old.prefix, new.prefix):
            yield from self._inside("[]", old.rest if before is None else before, new.rest if after is None else after)
        if not (old.high and old.high.value <= len(old.prefix)):
            yield from self._inside("[]", old.rest, new.rest)

    def _objects(self, old: Form, new: Form) -> Iterator[Difference]:
        for name in dict.fromkeys((*old.properties, *new.properties, *old.required, *new.required)):
            before, after = old.properties.get(name), new.properties.get(name)
            was_default = [] if before is None else self.old.note(before, "default")
            default = [] if after is None else self.new.note(after, "default")
            if name in new.required and name not in old.required:
                yield Difference("new required field" if before is None else "is now required", True, (name,))
            elif before is None and after is not None:
                yield Difference("new optional field", False, (name,), rekeys=bool(default))
            elif name in old.required and name not in new.required and (before is None or after is not None):
                yield Difference("is now optional", False, (name,))
            elif after is not None and name not in new.required and canonical(was_default) != canonical(default):
                yield Difference(_changed("default", was_default, default), True, (name,), rekeys=True)
            if before is not None and after is None:
                yield Difference("field removed", True, (name,), rekeys=True, refuses=True)
            elif before is not None and after is not None:
                yield from self._inside(name, before, after)
                for keyword in ("description", "x-sensitive", "deprecated"):
                    if self.old.note(before, keyword) != self.new.note(after, keyword):
                        yield Difference(f"{keyword} changed", False, (name,))
        if old.closed != new.closed:
            yield Difference(f"unknown fields are now {'refused' if new.closed else 'allowed'}", new.closed)
        elif not old.closed:
            yield from self._inside("*", old.rest, new.rest)


def _family(form: Form) -> str:
    return "number" if form.numeric else form.type


def _values(form: Form) -> Sequence[Any] | None:
    """All that fit, if they can be listed."""
    listed = {"boolean": (True, False), "null": (None,)}.get(form.type) if form.enum is None else form.enum
    return None if listed is None else [value for value in listed if admits(form, value)]


def _bound(label: str, old: Bound | None, new: Bound | None, tighter: int) -> Iterator[Difference]:
    if old != new:
        narrowed = new is not None and (
            old is None or (new.value * tighter, new.exclusive) > (old.value * tighter, old.exclusive)
        )
        was, now = ("none" if b is None else _plain(b.value) + " (exclusive)" * b.exclusive for b in (old, new))
        yield Difference(f"{label} changed from {was} to {now}", narrowed)


def _plain(value: Decimal) -> str:
    return f"{value:f}".removesuffix(".0")


def _changed(label: str, old: Sequence[Any], new: Sequence[Any]) -> str:
    return f"{label} changed from {_listed(old)} to {_listed(new)}"


def _listed(values: Sequence[Any]) -> str:
    more = f" and {len(values) - 8} more" if len(values) > 8 else ""
    return ", ".join(map(dumps, values[:8])) + more or "none"
