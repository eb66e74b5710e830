"""The one way in. A refusal from any gate becomes an answer here, and every answer an audit event."""

from __future__ import annotations

import asyncio
import contextlib
import dataclasses
import functools
from collections.abc import Awaitable

from ..contract.arguments.parser import parse
from ..contract.errors import StoreError
from ..contract.refusals import Refusal, error
from ..contract.result import Error, Result
from ..contract.returns import hide
from ..contract.tool import AnyTool
from ..contract.values import canonical, plain, storable
from ..store.sql import Conflict
from .call.audit_record import AuditRecord
from .call.call import Call, Proposal, result
from .execution import outcomes
from .gates.admit import admit
from .read import read
from .runtime import tracing
from .runtime.budgets import STOPS, Memory
from .runtime.engine import Engine
from .write import Write

NO_STORE = error("STORE_UNAVAILABLE", "The ledger can't be reached, so nothing was run.", retry_after=5)
_BROKEN = error("INTERNAL_ERROR", "The call couldn't be checked, so it was not run.")


async def propose(engine: Engine, proposal: Proposal, tool: AnyTool | None = None) -> Result:
    """Never raises for anything that the model or the tool did."""
    origin = proposal.origin
    tool = tool or engine.catalogue.find(proposal.name, origin, engine.controls, hidden=bool(proposal.undoes))
    engine.callers += 1
    try:
        if (span := tracing.begin_call(tool)) is None:
            return await _answer(engine, proposal, _open_trail(engine, proposal, tool, engine.store.ids.trace()))
        with tracing.call(span, tool, origin, proposal.call_id):
            trail = _open_trail(engine, proposal, tool)
            trail.traced = span.is_recording()
            answer = await _answer(engine, proposal, trail)
            tracing.conclude(span, answer)
            return answer
    finally:
        engine.callers -= 1


async def _answer(engine: Engine, proposal: Proposal, trail: AuditRecord) -> Result:
    tool, counted = trail.tool, proposal.counted
    memory = engine.guard.of(proposal.origin, dry_run=proposal.dry_run)
    memory.calls += counted
    number, call = memory.calls, None
    try:
        call = await admit(engine, proposal, tool, trail, memory)
        call.number = number
        answer = await _run(call)
    except Refusal as refused:
        answer = result(engine, trail, "refused", error=refused.error, approval_id=refused.approval_id)
    except StoreError as fault:
        trail.fault("the store", fault)
        answer = result(engine, trail, "refused", error=NO_STORE)
    except Exception as fault:
        trail.fault("checking the call", fault)
        sent = trail.gates.get("limits") == "passed" and tool is not None and tool.effect != "read"
        answer = result(engine, trail, "unknown" if sent else "refused", error=outcomes.UNKNOWN if sent else _BROKEN)
    except asyncio.CancelledError:
        if not trail.answered:
            engine.keeper.trail(trail.event("cancelled"))
        raise
    if call is None:
        _describe_arguments(engine, proposal, trail)
    if counted:
        answer = _remember(engine, memory, number, call, trail, answer)
    if not trail.answered:
        await record(engine, trail, answer)
    return answer


def _run(call: Call) -> Awaitable[Result]:
    if own := call.engine.own_tools.get(call.tool.name):
        return own(call)
    return read(call) if call.tool.effect == "read" else Write(call).run()


def _open_trail(engine: Engine, proposal: Proposal, tool: AnyTool | None, trace_id: str = "") -> AuditRecord:
    name = proposal.name if isinstance(proposal.name, str) else ""
    trail = AuditRecord(engine.store, proposal.origin, name, trace_id or tracing.trace_id() or engine.store.ids.trace())
    trail.tool = tool
    if tool and name != tool.name:
        trail.facts["called_as"] = storable(name)
    if proposal.call_id:
        trail.facts["call_id"] = storable(proposal.call_id)
    if proposal.plan_id:
        trail.facts |= {"plan_id": proposal.plan_id, "step": proposal.step_id}
    if proposal.undoes:
        trail.facts["compensates"] = proposal.undoes
    return trail


async def refuse(engine: Engine, proposal: Proposal, why: Error, approval_id: str | None = None) -> Result:
    """For what is refused before there is a call to admit."""
    trail = _open_trail(engine, proposal, None)
    answer = result(engine, trail, "refused", error=why, approval_id=approval_id)
    await record(engine, trail, answer)
    return answer


async def record(engine: Engine, trail: AuditRecord, answer: Result) -> None:
    event = trail.answer(answer)
    was_read = answer.ok and trail.tool is not None and trail.tool.effect == "read"
    store_down = trail.facts.get("exception", "").startswith(("the store", "recording", "following"))
    stored = False
    try:
        if not (was_read or store_down):
            with contextlib.suppress(StoreError, Conflict):
                await engine.store.commit([], [event])
                stored = True
    finally:
        if not stored:
            engine.keeper.trail(event)


def _describe_arguments(engine: Engine, proposal: Proposal, trail: AuditRecord) -> None:
    """For a call that was refused before its arguments were accepted."""
    if trail.arguments is not None:
        return
    if trail.parsed is None and "arguments" not in trail.gates:
        with contextlib.suppress(Refusal):
            trail.parsed = parse(proposal.arguments, engine.limits, [])
    if trail.parsed is not None:
        redactor = trail.tool._schema.redactor if trail.tool else engine.catalogue.redactor
        trail.arguments = hide(plain(redactor.redact(trail.parsed)), proposal.secrets)
        trail.secrets = [*redactor.secrets(trail.parsed), *proposal.secrets]
    elif isinstance(raw := proposal.arguments, str):
        trail.arguments = {
            "length": len(raw),
            "hash": engine.vault.hash("unparsed", raw[: engine.limits.argument_bytes]),
        }


def _remember(
    engine: Engine, memory: Memory, number: int, call: Call | None, trail: AuditRecord, answer: Result
) -> Result:
    """The loop guard and the budget hold for every proposal, even one that never got as far as their gate."""
    identity = call.identity if call else functools.partial(_identity, engine, trail)
    if answer.error is None:
        memory.worked(identity)
    elif answer.status != "unknown" and answer.error.code not in STOPS:
        try:
            if answer.status == "refused" and "budget" not in trail.gates:
                with trail.gate("budget"):
                    memory.check(number, identity)
        except Refusal as stop:
            return dataclasses.replace(answer, error=stop.error)
        memory.failed(identity(), answer.error.code)
    return answer


def _identity(engine: Engine, trail: AuditRecord) -> str:
    arguments = trail.arguments if trail.parsed is None else trail.parsed
    return engine.vault.hash("proposal", canonical([trail.tool.name if trail.tool else trail.name[:1024], arguments]))
