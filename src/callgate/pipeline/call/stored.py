"""The call of an execution whose caller is elsewhere, or gone."""

from __future__ import annotations

from typing import Any

from ...contract.arguments.schema import Arguments
from ...contract.pacing import on_loop, paced_if
from ...contract.returns import Returns
from ...contract.sizes import LARGE_REQUEST, is_large
from ...contract.tool import AnyTool
from ...protocol.execution import ExecutionRow
from ...store.tables import executions, outcomes
from ..runtime.engine import Engine
from .audit_record import AuditRecord
from .call import Call, begin
from .kinds import Kind
from .proposal import Proposal


async def as_stored(engine: Engine, write: ExecutionRow) -> Call:
    """Enough of it for an audit event or a bare result. That needs no tool, which this process may not have."""
    # In a turn of its own, since an outcome may be waiting for it.
    return await paced_if(len(write.request) > LARGE_REQUEST, (write.id,), _as_stored, engine, write)


def _as_stored(engine: Engine, write: ExecutionRow, stand_in: AnyTool | None = None) -> Call:
    request = executions.requested(engine.vault, write)
    tool = engine.catalogue.versions(write.tool).get(write.version, stand_in)
    kind = Kind.PLAN_RESEND if write.kind == Kind.PLAN_COMPENSATION.value else Kind.RESEND
    proposal = Proposal(
        request.origin, write.tool, None, kind, plan_id=write.plan_id, step_id=write.step_id, deferred=True
    )
    call = on_loop(lambda made: begin(engine, made, tool, request.trace_id), proposal)
    call.large = len(write.request) > LARGE_REQUEST
    call.parsed, call.before = request.arguments, request.before
    call.first_sent_at, call.audit.searchable = request.sent_at or write.created_at, request.searchable
    _, secrets, guessed = tool._schema.redactor.screen(request.arguments) if tool else (None, (), ())
    call.show(request.shown, [*secrets, *request.secrets], guessed)
    call.remark_on_edit(request)
    call.trace(request.sources or {})
    return call


async def stored_audit(engine: Engine, write: ExecutionRow) -> AuditRecord:
    return (await as_stored(engine, write)).audit


async def secrets_of(engine: Engine, write: ExecutionRow) -> list[str]:
    """The secrets in a write's arguments and result, which stay hidden wherever its compensation puts them."""
    call = await restored(engine, write) or await as_stored(engine, write)
    if (answer := (await outcomes.opened(engine.vault, write)).answer) is None:
        return list(call.secrets)
    returns = call.named._returns if call.named else Returns(Any, None)
    return [*call.secrets, *await paced_if(is_large(answer), call.origin.caller, returns.secrets, answer)]


async def restored(engine: Engine, write: ExecutionRow, stand_in: AnyTool | None = None) -> Call | None:
    """The whole call, ready for hooks or a resend. None if this process has neither its version nor a `stand_in`."""
    large = len(write.request) > LARGE_REQUEST
    return await paced_if(large, (write.tenant, write.user_id), _restore, engine, write, stand_in)


def _restore(engine: Engine, write: ExecutionRow, stand_in: AnyTool | None) -> Call | None:
    call = _as_stored(engine, write, stand_in)
    if call.named is None or call.parsed is None:
        return None
    try:
        call.tool, call.arguments = call.named, call.named._schema.revive(call.parsed)
    except Exception as fault:
        call.audit.fault("reading the stored arguments", fault)
        return None
    call.show(call.shown, [*call.secrets, *call.tool._schema.secrets(call.arguments)], call.audit.secrets)
    call.validated = call.admitted = True
    return call


async def restored_for_hooks(engine: Engine, write: ExecutionRow) -> Call | None:
    """As `restored`, but also a call that a validator now refuses, as when its date has passed.

    That one `lacks_values`. It can't be sent again, but a hook that takes none of its arguments can still be asked.
    """
    if whole := await restored(engine, write):
        return whole
    call = await as_stored(engine, write)
    if call.named is None or call.parsed is None:
        return None
    call.tool, call.arguments = call.named, Arguments(call.parsed, {}, {}, call.parsed)
    call.lacks_values = True
    return call
