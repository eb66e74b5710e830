"""The application's function, and the session that it is given."""

from __future__ import annotations

import dataclasses
import inspect
import typing
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from sqlalchemy import Connection, Engine, Result, Row
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, AsyncSession
from sqlalchemy.orm import Session
from sqlalchemy.util import await_only

from ...contract.arguments.signature import read_signature
from ...contract.errors import DeclarationError
from ...contract.hooks import require_plain_function
from ...contract.result import Outcome

# The session's own commits and rollbacks then end only a savepoint inside the write's transaction.
_JOINED: dict[str, Any] = {"join_transaction_mode": "create_savepoint", "expire_on_commit": False}
# No parameter can have this name.
_UNASKED_CONTEXT = "(ctx)"


class Body:
    """A function with one session parameter. `scope` holds the names around it, for annotations that are strings."""

    def __init__(self, function: Callable[..., Any], scope: Mapping[str, Any], engine: Engine | AsyncEngine) -> None:
        require_plain_function(function, "it")
        try:
            whole = inspect.signature(function, eval_str=True, locals=scope)
        except NameError as fault:
            raise DeclarationError(f"an annotation can't be resolved ({fault}): import it at run time") from None
        self.function, self._engine = function, engine
        self._returns_tuples = _holds_tuple(whole.return_annotation)
        self._session, self._session_class = _session_of(whole, function, is_async=isinstance(engine, AsyncEngine))

        def without_session() -> None: ...

        others = [parameter for name, parameter in whole.parameters.items() if name != self._session]
        without_session.__signature__ = whole.replace(parameters=others)  # type: ignore[attr-defined]
        signature = read_signature(without_session, scope)
        self.context = signature.context or _UNASKED_CONTEXT
        """The name under which the gate passes the `Context`, which the transaction needs if the function doesn't."""
        self.signature = dataclasses.replace(signature, context=self.context)

    def run(self, connection: Connection, arguments: dict[str, Any]) -> Any:
        """Calls the function inside the connection's transaction, and flushes what it has left pending."""
        arguments = {name: value for name, value in arguments.items() if name != _UNASKED_CONTEXT}
        if isinstance(self._engine, AsyncEngine):
            return await_only(self._run_async(AsyncConnection(self._engine, connection), arguments))
        with self._session_class(connection, **_JOINED) as session:
            returned = self.function(**arguments, **{self._session: session})
            if inspect.isawaitable(returned) or inspect.isgenerator(returned):
                raise TypeError("It returned before it had done its work: return a value.")
            returned = self._shown(returned)
            session.commit()
            return returned

    async def _run_async(self, connection: AsyncConnection, arguments: dict[str, Any]) -> Any:
        async with self._session_class(connection, **_JOINED) as session:
            returned = self._shown(await self.function(**arguments, **{self._session: session}))
            await session.commit()
            return returned

    def _shown(self, value: Any) -> Any:
        """What the function returned, with SQLAlchemy's rows as plain values. Mapped objects are left as they are.

        A row holds only what the function selected, whereas an object may hold a column that nobody meant to show.
        """
        if isinstance(value, Outcome):
            return dataclasses.replace(value, data=self._shown(value.data))
        if isinstance(value, Row):
            return tuple(value) if self._returns_tuples else value._asdict()
        if type(value) is list or (isinstance(value, Result) and getattr(value, "returns_rows", True)):
            return list(map(self._shown, value))
        return {key: self._shown(item) for key, item in value.items()} if type(value) is dict else value


def _holds_tuple(kind: object) -> bool:
    return tuple in (kind, typing.get_origin(kind)) or any(map(_holds_tuple, typing.get_args(kind)))


def _session_of(signature: inspect.Signature, function: object, *, is_async: bool) -> tuple[str, Any]:
    """The name and the class of the one session parameter. The class may be the application's own subclass."""
    wanted = AsyncSession if is_async else Session
    found = []
    for name, parameter in signature.parameters.items():
        kind = parameter.annotation
        kind = typing.get_args(kind)[0] if typing.get_origin(kind) is Annotated else kind
        if isinstance(kind, type) and issubclass(kind, wanted) and parameter.kind is not parameter.POSITIONAL_ONLY:
            found.append((name, kind))
    if len(found) != 1 or inspect.iscoroutinefunction(function) != is_async:
        style = "an async engine, so it must be an `async def`" if is_async else "a sync engine, so it must be a `def`"
        raise DeclarationError(f"its database has {style} with one parameter such as `session: {wanted.__name__}`")
    return found[0]
