"""The one way in. A refusal from any gate becomes an answer here, and every answer an audit event."""

from __future__ import annotations

import asyncio
import contextlib
import dataclasses
from collections.abc import Awaitable, Sequence

from ..contract.arguments.aliases import with_real_names
from ..contract.arguments.parser import parse
from ..contract.errors import StoreError
from ..contract.refusals import Refusal, error
from ..contract.result import Error, Result
from ..contract.sizes import MIDDLING, is_large
from ..contract.tool import AnyTool
from ..contract.values import plain, storable
from ..store.audit.events import EventRow
from ..store.sql import Conflict, Statement
from .call import keys, sources
from .call.call import Call, begin
from .call.kinds import COUNTED, Kind
from .call.proposal import Proposal
from .execution.report import UNKNOWN
from .gates import table
from .read import read
from .runtime import tracing
from .runtime.engine import Engine
from .runtime.loops import is_stop
from .write import answer_refused, write

NO_STORE = error("STORE_UNAVAILABLE", "The ledger can't be reached, so nothing was run.", retry_after=5)
_UNAUDITED = error("STORE_UNAVAILABLE", "The audit trail can't be reached, so this can't be shown.", retry_after=5)
_BROKEN = error("INTERNAL_ERROR", "The call couldn't be checked, so it was not run.")


async def propose(engine: Engine, proposal: Proposal, tool: AnyTool | None = None) -> Result:
    """Answers one call, of any kind. It never raises for anything that the model or the tool did."""
    origin = proposal.origin
    tool = tool or engine.catalogue.find(proposal.name, origin, engine.controls, hidden=bool(proposal.undoes))
    engine.work.callers += 1
    try:
        if (span := tracing.begin_call(tool)) is None:
            return await _answering(_begin(engine, proposal, tool, engine.store.ids.trace()))
        with tracing.call(span, tool, origin, proposal.call_id):
            call = _begin(engine, proposal, tool)
            call.audit.traced = span.is_recording()
            answer = await _answering(call)
            tracing.conclude(span, answer)
            return answer
    finally:
        engine.work.callers -= 1


async def refuse(engine: Engine, proposal: Proposal, why: Error, approval_id: str | None = None) -> Result:
    """For what is refused before it has a tool and arguments."""
    span = tracing.begin_call(None)
    with tracing.UNTRACED if span is None else tracing.call(span, None, proposal.origin, proposal.call_id) as current:
        call = _begin(engine, proposal, None)
        answer = await _store_answer(call, call.result("refused", error=why, approval_id=approval_id))
        tracing.conclude(current, answer)
        return answer


def _begin(engine: Engine, proposal: Proposal, tool: AnyTool | None, trace_id: str = "") -> Call:
    call = begin(engine, proposal, tool, trace_id or tracing.trace_id() or engine.store.ids.trace())
    engine.fairness.note(proposal.origin.principal.tenant)
    facts = call.audit.facts
    if tool and call.audit.name != tool.name:
        facts["called_as"] = storable(call.audit.name)
    if proposal.call_id:
        facts["call_id"] = storable(proposal.call_id)
    if proposal.plan_id:
        facts |= {"plan_id": proposal.plan_id, "step": proposal.step_id}
    if proposal.undoes:
        facts["compensates"] = proposal.undoes
    return call


def _answering(call: Call) -> Awaitable[Result]:
    arguments = call.proposal.arguments
    if call.proposal.secrets:
        # Each is looked for in all that the call shows.
        arguments = [arguments, call.proposal.secrets]
    if not is_large(arguments, MIDDLING):
        return _answer(call)
    fairness, tenant = call.engine.fairness, call.origin.principal.tenant
    large = is_large(arguments)
    call.large = large or fairness.has_held_lately(tenant)
    return fairness.charged(tenant, _answer(call, waits_its_turn=large))


async def _answer(call: Call, *, waits_its_turn: bool = False) -> Result:
    counted = call.proposal.kind in COUNTED
    call.number = call.memory.count() if counted else 0
    try:
        if waits_its_turn and counted:
            await call.engine.fairness.wait(call.origin.caller)
        answer = await _admit_and_run(call)
    except Refusal as refused:
        answer = call.result(
            "refused", error=refused.error, approval_id=refused.approval_id, business_id=refused.business_id
        )
    except StoreError as fault:
        call.store_failed("the store", fault)
        answer = call.result("refused", error=NO_STORE)
    except Exception as fault:
        call.audit.fault("checking the call", fault)
        answer = call.result("unknown", error=UNKNOWN) if call.may_be_sent else call.result("refused", error=_BROKEN)
    except asyncio.CancelledError:
        if not call.answer_is_stored:
            call.engine.keeper.store_soon(call.audit.event("cancelled"))
        raise
    if not call.validated:
        await call.compute(_show_unvalidated, call)
    if counted:
        answer = await _remember(call, answer)
    # Nobody is waiting for the answer of a call that the gate runs by itself, so nobody is shown it.
    is_source = call.engine.catalogue.keeps_sources and call.proposal.kind is not Kind.APPROVED
    shown = await sources.of_answer(call, answer) if is_source else ()
    if not call.answer_is_stored:
        return await _store_answer(call, answer, shown)
    if shown:
        await sources.try_to_keep(call.engine, shown)
    return answer


async def _admit_and_run(call: Call) -> Result:
    is_own = call.named is not None and call.named.name in call.engine.own_tools
    try:
        await table.admit(call)
    except Refusal:
        # Its arguments are read only once the tool's permission has been checked.
        if call.parsed is not None and call.tool.effect != "read" and not (is_own or call.proposal.edit):
            if not call.validated:
                await call.compute(_show_unvalidated, call)
            await _name_delivery(call)
            with contextlib.suppress(StoreError):
                if (earlier := await answer_refused(call)) is not None:
                    return earlier
        raise
    await _name_delivery(call)
    if is_own:
        return await call.engine.own_tools[call.tool.name](call)
    return await (read(call) if call.tool.effect == "read" else write(call))


async def _name_delivery(call: Call) -> None:
    proposal = call.proposal
    if not proposal.call_id:
        return
    # The ledger knows only the ids of writes. That a read has had the same id is noticed in memory.
    is_read = call.tool.effect == "read"
    reused = proposal.reply_id is None and call.memory.is_reused(proposal.call_id, int(is_read))
    if not (is_read or reused):
        call.delivery = await call.compute(keys.delivery_of, call.engine.vault, call.tool, proposal, call.parsed or {})


async def _store_answer(call: Call, answer: Result, shown: Sequence[Statement] = ()) -> Result:
    """Gives the answer, or an error in place of data that would otherwise be read with no trace."""
    event, stored = call.audit.answer(answer), False
    gives_data = answer.ok and call.named is not None and call.named.effect == "read"
    try:
        if not call.store_is_down:
            with contextlib.suppress(StoreError, Conflict):
                await _commit_answer(call, event, shown, durable=not gives_data)
                stored = True
        if gives_data and not stored:
            answer = call.result("failed", error=_UNAUDITED)
            event = call.audit.answer(answer)
    finally:
        if not stored:
            call.engine.keeper.store_soon(event)
    return answer


async def _commit_answer(call: Call, event: EventRow, shown: Sequence[Statement], *, durable: bool) -> None:
    """`shown` stores its sources, which go with its event to save a commit."""
    engine = call.engine
    try:
        await engine.holdings.commit(shown, [event], durable=durable)
    except Conflict:
        if not shown:
            raise
        await _commit_answer(call, event, (), durable=durable)
        await sources.try_to_keep(engine, shown)


def _show_unvalidated(call: Call) -> None:
    """The audit trail has the arguments of a call that was refused before they were accepted, too."""
    engine, proposal = call.engine, call.proposal
    if call.parsed is None and not proposal.cut_off:
        with contextlib.suppress(Refusal):
            names = call.named._names if call.named else ()
            call.parsed = with_real_names(parse(proposal.arguments, engine.limits, []), names)
    if call.parsed is not None:
        redactor = call.named._schema.redactor if call.named else engine.catalogue.redactor
        shown, secrets, guessed = redactor.screen(call.parsed)
        call.show(plain(shown), [*secrets, *guessed])
        call.conceal(proposal.secrets)
    elif isinstance(raw := proposal.arguments, str):
        call.show({"length": len(raw), "hash": engine.vault.hash("unparsed", raw[: engine.limits.argument_bytes])}, [])
    call.prepare_identity()


async def _remember(call: Call, answer: Result) -> Result:
    """The loop guard and the budget hold for every proposal, even one that never got as far as their gate."""
    memory, why = call.memory, answer.error
    if why is None:
        memory.worked(call.identity, call.tool_identity)
    elif answer.status == "unknown":
        memory.worked(call.tool_identity)
    elif not is_stop(why):
        if answer.status == "refused" and not call.budget_checked:
            try:
                await _check_budget(call)
            except Refusal as stop:
                return dataclasses.replace(answer, error=stop.error)
        memory.failed(why, call.identity, call.tool_identity)
    return answer


async def _check_budget(call: Call) -> None:
    try:
        if not call.store_is_down:
            await call.memory.refresh(call.engine.store)
    except StoreError as fault:
        call.store_failed("the store", fault)
    except asyncio.CancelledError:
        call.engine.keeper.store_soon(call.audit.event("cancelled"))
        raise
    with call.audit.gate("budget"):
        call.memory.check(call.number, call.identity, call.tool_identity)
