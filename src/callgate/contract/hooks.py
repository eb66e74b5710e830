"""A function that takes, by name, only what it needs of a call."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from .errors import DeclarationError

# What each kind of hook may ask for besides `ctx`, `arguments` and the tool's own arguments.
EXTRA = {
    "authorize": None,
    "visible": "row",
    "rule": None,
    "preview": None,
    "when": None,
    "before": None,
    "lookup": "before",
    "verify": "result",
    "compensate": "result",
}


def require_plain_function(function: object, what: str) -> None:
    if not callable(function):
        raise DeclarationError(f"{what} is not a function")
    inner = inspect.unwrap(function)
    if any(inspect.isgeneratorfunction(f) or inspect.isasyncgenfunction(f) for f in (function, inner)):
        raise DeclarationError(f"{what} is a generator, so its body would never run: return a value instead")


class Hook:
    def __init__(self, kind: str, function: Callable[..., Any], arguments: Collection[str]) -> None:
        require_plain_function(function, f"its {kind} hook")
        self.kind = kind
        self.function = function
        self.name: str = getattr(function, "__name__", kind)
        self.is_async = inspect.iscoroutinefunction(function)
        self._own = frozenset(arguments)
        known = [*arguments, "ctx", "arguments", *filter(None, [EXTRA[kind]])]
        self._wanted: dict[str, bool] = {}
        for name, parameter in inspect.signature(function).parameters.items():
            required = parameter.default is parameter.empty
            if parameter.kind is parameter.VAR_KEYWORD:
                self._wanted = dict.fromkeys(known, False) | self._wanted
            elif name in known and parameter.kind is not parameter.POSITIONAL_ONLY:
                self._wanted[name] = required
            elif required and parameter.kind is not parameter.VAR_POSITIONAL:
                raise DeclarationError(
                    f"its {kind} hook asks for `{name}`: a hook takes, by name, any of {', '.join(known)}"
                )

    @property
    def takes_extra(self) -> bool:
        """Whether it asks for the `result`, `row` or `before` that its kind may take."""
        return EXTRA[self.kind] in self._wanted.keys() - self._own

    @property
    def takes_arguments(self) -> bool:
        """Whether it is given any of the tool's arguments."""
        return any(map(self.takes, ("arguments", *self._own)))

    def takes(self, argument: str) -> bool:
        """Whether it is given this argument, by itself or among them all."""
        return argument in self._wanted or "arguments" in self._wanted

    def bind(self, ctx: object, values: dict[str, Any], extra: object = None) -> dict[str, Any]:
        given = {EXTRA[self.kind]: extra, "ctx": ctx, "arguments": values}
        bound = {}
        for name, required in self._wanted.items():
            if name not in self._own:
                bound[name] = given[name]
            elif required or name in values:
                bound[name] = values.get(name)
        return bound


@dataclass
class Hooks:
    """The hooks that are attached to one tool. Each is None until its decorator has been used."""

    authorize: Hook | None = None
    visible: Hook | None = None
    preview: Hook | None = None
    before: Hook | None = None
    lookup: Hook | None = None
    verify: Hook | None = None
    compensate: Hook | None = None
    rules: list[Hook] = field(default_factory=list)
    when: dict[int, Hook] = field(default_factory=dict)
    """By the index of its `Approval` in the tool's list."""

    def attached(self) -> list[Hook]:
        """Every hook that the tool has, its rules first."""
        return [*self.rules, *self.when.values(), *(hook for hook in vars(self).values() if isinstance(hook, Hook))]
