"""Reading what the ledger knows of a write."""

from __future__ import annotations

from ...contract.arguments.schema import Arguments
from ...contract.values import canonical
from ...protocol.execution import ExecutionRow
from ...protocol.replay import Asking, View
from ...store.tables import approvals, executions, views
from ..runtime.queues import Turns
from . import keys
from .call import Call
from .draft import Draft
from .keys import Keys


def search_values(call: Call) -> dict[str, str | None]:
    """What any write is looked for by."""
    its, origin = call.draft.keys, call.origin
    return {
        "tenant": origin.principal.tenant,
        "user": origin.principal.user,
        "task": origin.task,
        "key": its.key,
        "intent": its.intent,
        "terms": its.terms,
        "given": its.given,
        "likeness": its.likeness,
        "stated": its.stated,
        "with_nulls": its.with_nulls,
        "old_likeness": its.old_likeness,
        "resource": its.resource,
        "spelt_resource": its.spelt_resource,
        "counted_task": call.memory.task,
        "counter": call.memory.counter,
    }


async def read_view(call: Call) -> View:
    its, proposal, delivery = call.draft.keys, call.proposal, call.delivery
    values = search_values(call)
    if its.key != its.intent:
        values["own_key"] = its.key
    if proposal.plan_id:
        values |= {"plan_id": proposal.plan_id, "step_id": proposal.step_id}
    if delivery:
        values |= {"delivery": delivery.name, "detail": delivery.detail}
    values["id"] = call.draft.claimed
    return await views.view(call.engine.store, values, call.memory.learn if call.memory.is_stale else None)


async def made_before(call: Call) -> Keys | None:
    """The keys of an execution that was made with these very arguments, for a call whose own can't be trusted.

    A validator may have refused the arguments, so they are compared as they were given.
    """
    engine, tool, proposal = call.engine, call.tool, call.proposal
    if not call.validated:
        given = call.parsed or {}
        call.arguments = Arguments(given, given, given, given)
    found = await call.compute(keys.of, engine.store, tool, proposal, call.arguments)
    call.draft = Draft(found, Turns(engine.queues), 0)
    view = await read_view(call)
    earlier = [view.by_step, view.by_delivery, view.by_key, view.by_intent, view.by_likeness, view.by_link]
    if proposal.approval_id and (approval := await approvals.load(engine.store, proposal.approval_id)):
        spender = await engine.ledger.load(approval.execution_id or "")
        earlier.append(spender and spender.write)
    for write in filter(None, earlier):
        if write.user_id == call.origin.principal.user and await call.compute(_has_same_arguments, call, found, write):
            intent = keys.intent_of(engine.vault, call.origin, tool, write.terms)
            key = keys.own_key(engine.vault, tool, proposal) or intent
            return found._replace(key=key, intent=intent, terms=write.terms, resource=write.resource)
    return None


def _has_same_arguments(call: Call, found: Keys, write: ExecutionRow) -> bool:
    if call.validated:
        return Asking(call.origin.task, found.terms, found.given, found.verbatim, found.with_nulls).means(write)
    # What is stored may hold more: the values that factories made.
    stored, given = executions.requested(call.engine.vault, write).arguments, call.arguments.given
    same_values = all(name in stored and canonical(stored[name]) == canonical(given[name]) for name in given)
    return same_values and (found.given == write.given or stored.keys() == given.keys())
