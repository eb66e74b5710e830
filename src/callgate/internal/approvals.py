"""The request that a model's call is waiting for, and whose yes that still needs.

A framework resumes a run by handing over the same call again. Judged afresh, that could be a second write: its request
may have run by itself long ago. So a call that is told to wait is noted with its request, and then stands for that.
"""

from __future__ import annotations

import contextlib

from ..contract.arguments.parser import parse
from ..contract.errors import StoreError
from ..contract.options import REQUESTER
from ..contract.refusals import Refusal
from ..contract.result import Result
from ..contract.tool import AnyTool
from ..gate import Gate
from ..pipeline.call import keys
from ..pipeline.call.proposal import Proposal
from ..pipeline.runtime.engine import Engine
from ..protocol.places import unfilled
from ..store.tables import approvals, names
from ..store.tables.approval_requests import ApprovalRequest
from ..store.tables.names import Delivery


def awaited_approval(result: Result) -> str | None:
    """The request that a call waits for. A plan that waits for one is `pending` if it has already changed something."""
    waits = result.status == "needs_approval" or (result.status == "pending" and result.execution_id is None)
    return result.approval_id if waits else None


def awaits_requester(request: ApprovalRequest) -> bool:
    """Whether the requester has yet to confirm it, whoever else has to agree too."""
    return request.state == "pending" and REQUESTER in request.needed and request.user not in request.approved_by


async def still_needed(gate: Gate, request: ApprovalRequest) -> list[str]:
    """A permission, or "requester", for each person who has yet to say yes."""
    if request.state != "pending":
        return []
    row = await approvals.load(gate._engine.store, request.id) if request.approved_by else None
    return unfilled(row.needed, row.agreed) if row else list(request.needed)


async def note_wait(engine: Engine, tool: AnyTool, proposal: Proposal, approval_id: str) -> None:
    """Remember that this call was told to wait for this request."""
    if name := _name_of_wait(engine, tool, proposal):
        # The request is stored, so the answer stands. A resume is then judged as the identical call would be.
        with contextlib.suppress(StoreError):
            await engine.store.commit([names.bind(proposal.origin.task, name.name, approval_id, name.detail)])


async def waited_for(engine: Engine, tool: AnyTool, proposal: Proposal) -> str | None:
    """The request for which this very call, with these ids and arguments, was last told to wait."""
    name = _name_of_wait(engine, tool, proposal)
    return await names.delivered(engine.store, proposal.origin.task, name) if name else None


async def name_plan(engine: Engine, tool: AnyTool, proposal: Proposal, plan_id: str) -> None:
    """Have this call of the plan tool answered by that plan, whatever has become of it."""
    if name := _delivery(engine, tool, proposal):
        await engine.store.commit([names.bind(proposal.origin.task, name.name, plan_id, name.detail)])


def _name_of_wait(engine: Engine, tool: AnyTool, proposal: Proposal) -> Delivery | None:
    delivery = _delivery(engine, tool, proposal)
    # The arguments are in the name, so that an id which a model uses for several calls still names each one's request.
    return delivery and Delivery(engine.vault.hash("wait", *delivery), "")


def _delivery(engine: Engine, tool: AnyTool, proposal: Proposal) -> Delivery | None:
    if not proposal.call_id:
        return None
    try:
        return keys.delivery_of(engine.vault, tool, proposal, parse(proposal.arguments, engine.limits, []))
    except Refusal:
        return None
