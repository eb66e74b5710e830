"""A tool's schema and hooks, stand-ins for its body, and its results as a model sees them."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Callable
from typing import Any

from ..contract.arguments.schema import Schema
from ..contract.errors import StoreError
from ..contract.hooks import Hook, Hooks
from ..contract.principal import Context
from ..contract.result import Result
from ..contract.returns import Answer
from ..contract.tool import AnyTool
from ..contract.truncation import fit


def schema_of(tool: AnyTool) -> Schema:
    """What checks and redacts the tool's arguments. Its `document` is shared, so don't change it."""
    return tool._schema


def argument_names(tool: AnyTool) -> tuple[str, ...]:
    """The names of the tool's top-level arguments."""
    return tool._names


def hooks_of(tool: AnyTool) -> Hooks:
    """The hooks that are attached to the tool."""
    return tool._hooks


def undone_by(tool: AnyTool) -> tuple[str, ...]:
    """The names that `compensate(tool=)` declared, if any."""
    return tool._undone_by


def reserve_hook_names(tool: AnyTool) -> None:
    """Make `ctx`, `arguments` and `result` keep their meaning in the tool's hooks, even if arguments are named so."""
    for hook in tool._hooks.attached():
        hook._own = frozenset()


def is_async(tool: AnyTool) -> bool:
    """Whether the gate calls the tool's body on the event loop, rather than on a thread."""
    return tool._is_async


def with_body(tool: AnyTool, body: Callable[[Context, dict[str, Any]], Any], hooks: Hooks) -> AnyTool:
    """A copy of the tool that has these hooks, and runs `body(ctx, arguments)` on the arguments as JSON."""
    double = copy.copy(tool)
    double.function, double._signature, double._hooks = body, None, hooks
    return double


def run_body(tool: AnyTool, ctx: Context, arguments: dict[str, Any]) -> Any:
    """Call the tool's own function, past every gate, on arguments that a `with_body` stand-in was given."""
    return tool._bind(ctx, tool._schema.revive(arguments))()


def set_fence(tool: AnyTool, fence: Callable[..., Any]) -> None:
    """Make the gate ask `fence(ctx)` before it believes a miss of the tool's lookup.

    It answers as a lookup does. When it returns None, the attempt must never be able to take effect any more.
    """
    tool._fence = Hook("lookup", fence, ())


def seal_result(ctx: Context, returned: object) -> tuple[object, bytes]:
    """For a tool with a fence: what its body should return in place of `returned`, and the same encrypted."""
    answer: Answer = ctx._call.answer_at_once(returned)
    return answer if answer.readable else returned, ctx._call.engine.vault.seal(answer, ctx.idempotency_key)


def unseal_result(ctx: Context, sealed: bytes) -> object:
    """What `seal_result` encrypted, for the body or the lookup to return."""
    try:
        return Answer(*ctx._call.engine.vault.unseal(sealed, ctx.idempotency_key))
    except StoreError as fault:
        # That the row is there shows that the write happened.
        ctx._call.audit.fault("reading the stored result", fault)
        return Answer(message="It was done, but its result can't be shown.", readable=False)


def revived_result(tool: AnyTool, data: Any) -> Any:
    """JSON data as a value of the tool's return type."""
    return tool._returns.revive(data)


def result_secrets(tool: AnyTool, data: Any) -> list[str]:
    """The values in a result's data that the tool's return type marks as sensitive."""
    typed = tool._returns._typed
    return typed[1].secrets(data) if typed else []


def shown_data(result: Result) -> Any:
    """A result's data as a model may see it, with sensitive values masked."""
    return result.data if result._masked is None else result._masked


def shown_text(result: Result, text: str) -> str:
    """Text that goes to a model beside this result, cut to the gate's limit on a result's size."""
    return str(fit(text, result._chars))


def with_data(result: Result, data: Any) -> Result:
    """The result with other data, which is fit for a model to see as it is."""
    return dataclasses.replace(result, data=data, _masked=None)
