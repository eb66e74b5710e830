"""Asking a tool's hooks. They fail closed: a wrong type of answer, or none in time, counts as raising."""

from __future__ import annotations

import asyncio
import dataclasses
import inspect
from collections.abc import Sequence
from typing import Any

from ... import wire
from ...contract.arguments.schema import fresh
from ...contract.errors import Declined, Inconclusive, Unavailable
from ...contract.hooks import Hook
from ...contract.http import is_transient
from ...contract.refusals import Refusal, business_error, refusal
from ...contract.result import Error, ToolCall
from ...contract.returns import Answer
from ...contract.secrets.redaction import hide
from ...contract.values import dumps, mend, plain, storable
from ...protocol.execution import ExecutionRow
from ...registry.catalogue import permitted
from ..gates import credentials
from ..runtime.breakers import system_of
from ..runtime.threads import Ending
from ..runtime.timeouts import finish
from .call import Call

_ROWS_AT_A_TIME = 200


async def ask(call: Call, hook: Hook, extra: object = None, write: ExecutionRow | None = None) -> Ending:
    """What the hook returned, or what it raised. `extra` is the `result` or `before` that its kind may take."""
    if call.lacks_values and hook.takes_arguments:
        return None, ValueError("it takes arguments that the tool now refuses")
    if hook.kind in ("lookup", "verify"):
        # These pass no gate, and may come long after the claim.
        try:
            await credentials.check(call)
        except Refusal as refused:
            return None, refused
    engine = call.engine
    timeout = engine.limits.hook_timeout
    context = call.context(timeout, write)
    is_gate = hook.kind not in ("lookup", "verify", "compensate")
    return await finish(
        engine.threads,
        lambda: hook.function(**hook.bind(context, fresh(call.arguments.values), extra)),
        timeout,
        is_async=hook.is_async,
        is_gate=is_gate,
        room=_room(call, is_gate=is_gate),
    )


def _room(call: Call, *, is_gate: bool) -> str:
    """Hooks that settle a write have threads of their own, which no number of new calls can take."""
    return f"{system_of(call.tool)} {'checks' if is_gate else 'settling'}"


async def demand(call: Call, hook: Hook, kind: type) -> Any:
    """The answer of a hook that is a gate."""
    value, error = await ask(call, hook)
    if error is None and isinstance(value, kind):
        return value
    if isinstance(error, Declined) and hook.kind in ("rule", "before"):
        raise Refusal(declined(call, error), business_id=declined_id(call, error))
    if hook.kind == "before" and error and (isinstance(error, Unavailable | Inconclusive) or is_transient(error)):
        call.audit.fault("the before hook", error)
        raise refusal("UNAVAILABLE", "The system is unavailable, so nothing was sent.")
    raise broken(call, hook, value, error)


async def visible(call: Call, hook: Hook, rows: Sequence[object]) -> list[bool]:
    """All rows are asked about in one go, under one timeout."""
    engine = call.engine
    context = call.context(engine.limits.hook_timeout)
    values = fresh(call.arguments.values)

    async def awaited(answers: Any) -> list[object]:
        given: list[object] = []
        for answer in answers:
            given.append(await answer if inspect.isawaitable(answer) else answer)
            if len(given) % _ROWS_AT_A_TIME == 0:
                # A hook that waits for nothing would otherwise keep the event loop until the last row.
                await asyncio.sleep(0)
        return given

    def each() -> object:
        answers = (hook.function(**hook.bind(context, values, row)) for row in rows)
        return awaited(answers if hook.is_async else list(answers))

    timeout, room = engine.limits.hook_timeout, _room(call, is_gate=True)
    answers, error = await finish(engine.threads, each, timeout, is_async=hook.is_async, room=room)
    if error is None and set(map(type, answers)) <= {bool}:
        return list(answers)
    raise broken(call, hook, next((a for a in answers or () if not isinstance(a, bool)), None), error)


def broken(call: Call, hook: Hook, value: object, error: BaseException | None) -> Refusal:
    """Logs a hook's fault, and gives the refusal that it means at a gate."""
    call.audit.fault(f"{hook.kind} hook {hook.name}", error or TypeError(f"it returned a {type(value).__name__}"))
    return refusal("INTERNAL_ERROR", "A check on this call couldn't be completed.")


def declined(call: Call, raised: Declined) -> Error:
    """A business refusal as the model may read it."""
    error = business_error(raised)
    reread = _advise_reread(call, raised.reread) if raised.reread else None
    action = " ".join(filter(None, (reread, error.suggested_action))) or None
    # A short secret may well be spelt like a code, which an application has to be able to rely on.
    too_long_for_chance = [secret for secret in call.secrets if len(secret) >= 8]
    return dataclasses.replace(
        error,
        code=hide(mend(error.code), [*call.credential_texts, *too_long_for_chance]),
        message=hide(mend(error.message), call.secrets),
        suggested_action=action and hide(mend(action), call.secrets),
    )


def declined_id(call: Call, raised: object) -> str | None:
    """The business id that a refusal names, as the model may read it."""
    if not (isinstance(raised, Declined) and raised.business_id):
        return None
    exact: str = hide(storable(raised.business_id), call.secrets)
    # Where the tool's own ids are marked as sensitive, so is this one. A guess masks only the trail.
    masked, is_open = call.tool._returns.id_for_trail(Answer(business_id=exact))
    return exact if is_open else masked


def _advise_reread(call: Call, read: ToolCall) -> str | None:
    """Tells the model to make a read again, and sees to it that the cache won't answer. None if it has no such read."""
    engine = call.engine
    tool = engine.catalogue.find(read.name, call.origin, engine.controls)
    if tool is None or tool.effect != "read":
        call.audit.fault("reread=", LookupError(f"{read.name!r} is no read of this gate"))
        return None
    if not permitted(call.origin.principal, tool):
        return None
    engine.cache.clear(tool.system)
    try:
        given = f" with {dumps(tool._schema.redactor.redact(plain(dict(read.arguments))))}" if read.arguments else ""
    except (TypeError, ValueError):
        # An error raised here would turn the tool's "nothing happened" into an unknown outcome.
        given = ""
    return f"What you read is out of date. Call {wire.alias(tool.name)} again{given}, and decide from what it says now."
