"""The expressions of one tool, and the names that they may use."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any

from ...contract.errors import DeclarationError
from ...contract.principal import Context
from .environment import Path
from .reader import Policy

Evaluate = Callable[..., Any]
"""Takes a context, the call's arguments and, by name, whatever more the expression was given."""

# Under these keys, and throughout an HTTP service, `ctx` and `result` mean what they say even if a tool has an
# argument of that name. Otherwise a model could choose the user of a header, or the verdict on its own call.
_RESERVING = {"set", "user_headers", "returns", "declined", "before", "verify"}


class Scope:
    """Compiles expressions over a tool's arguments. A mistake in one is reported with its line."""

    def __init__(self, policy: Policy, path: Path, names: Collection[str]) -> None:
        self.names = tuple(names)
        self._policy, self._path = policy, path

    def value(self, source: str, *key: str | int, more: Collection[str] = ()) -> Evaluate:
        """`key` is where in the tool's section it is written. `more` are names such as `result`."""
        expression, names = self._compile(source, key, more)

        def evaluate(ctx: Context, arguments: Mapping[str, Any], **given: Any) -> Any:
            return expression.value(ctx, {name: arguments.get(name) for name in names}, arguments=arguments, **given)

        return evaluate

    def question(self, source: str, *key: str | int, more: Collection[str] = ()) -> Evaluate:
        """The same, for an expression that must be true or false."""
        evaluate = self.value(source, *key, more=more)

        def answer(ctx: Context, arguments: Mapping[str, Any], **given: Any) -> bool:
            if not isinstance(value := evaluate(ctx, arguments, **given), bool):
                raise TypeError(f"`{source}` must be true or false")
            return value

        return answer

    def reads(self, source: str, *key: str | int) -> list[str]:
        """The arguments on which an expression's value may depend."""
        expression, names = self._compile(source, key, ())
        whole = "arguments" in expression.used
        return [
            name for name in self.names if (name in names and name in expression.used) or (whole and name in source)
        ]

    def _compile(self, source: str, key: Path, more: Collection[str]) -> tuple[Any, list[str]]:
        # Imported here, since it is slow to load and many policies have no expression.
        from .expressions import Expression

        reserves = key[0] in _RESERVING or self._policy.file.servers[str(self._path[1])].is_http
        reserved = {"ctx", "arguments", *more} if reserves else {"before"}.intersection(more)
        names = [name for name in self.names if name not in reserved]
        try:
            return Expression(source, [*names, *more]), names
        except DeclarationError as fault:
            raise self._policy.error(self.place(*key), str(fault)) from None

    def place(self, *key: str | int) -> Path:
        """Where a key is written: in the tool's section, or else in its server's."""
        server = self._policy.document.value["servers"][self._path[1]]
        own = server["tools"].get(self._path[-1], {})
        is_inherited = key[0] in server and not _has(own, key)
        return (*self._path[:2], *key) if is_inherited else (*self._path, *key)


def _has(section: Mapping[str, Any], key: Path) -> bool:
    if key[0] in ("set", "user_headers") and key[1:]:
        return key[1] in section.get(str(key[0]), ())
    return key[0] in section
