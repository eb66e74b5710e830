"""A proposal, and the call that it becomes once it is admitted."""

from __future__ import annotations

import dataclasses
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...contract.arguments.schema import Arguments
from ...contract.principal import Context
from ...contract.result import Error, Result
from ...contract.returns import Answer
from ...contract.tool import AnyTool
from ...contract.values import canonical
from ...store.tables import approvals, executions
from ...store.tables.approvals import ApprovalRow
from ...store.tables.executions import ExecutionRow
from ...store.tables.requests import Origin, Request
from ..runtime.budgets import Memory
from ..runtime.engine import Engine
from .audit_record import AuditRecord


@dataclass(slots=True)
class Proposal:
    origin: Origin
    name: str
    arguments: object
    key: str | None = None
    dry_run: bool = False
    call_id: str | None = None
    cut_off: bool = False
    blocked: Error | None = None
    """Why it mustn't run, though it may still be replayed."""
    prepare: bool = False
    approval_id: str | None = None
    """The approval that it commits."""
    undoes: str | None = None
    """The execution whose stored compensation it is."""
    plan_id: str | None = None
    step_id: str | None = None
    deferred: bool = False
    """The principal is a stored one, and may have lost rights since."""
    secrets: Sequence[str] = ()
    """Sensitive values that an earlier step's result brought into its arguments."""

    def under(self, ticket: ApprovalRow, request: Request) -> Proposal:
        """The write of a step's request is its plan's, whoever runs it."""
        plan_id, step_id = self.plan_id or ticket.plan_id, self.step_id or ticket.step_id
        return dataclasses.replace(self, plan_id=plan_id, step_id=step_id, secrets=request.secrets)

    @property
    def by_rule(self) -> bool:
        """A plan's compensation, which needs no permission, approval or quota."""
        return self.plan_id is not None and self.step_id is None

    @property
    def counted(self) -> bool:
        return not (self.step_id or self.undoes or self.approval_id)


@dataclass(slots=True)
class Call:
    engine: Engine
    proposal: Proposal
    tool: AnyTool
    arguments: Arguments
    trail: AuditRecord
    origin: Origin
    """The proposal's, with the principal as it was last checked."""
    memory: Memory
    number: int = 0
    """Its place in the task's budget."""

    def context(self, timeout: float, entry: ExecutionRow | None = None, *, attempt: int = 0) -> Context:
        return Context(
            principal=self.origin.principal,
            task_id=self.origin.task or None,
            idempotency_key=entry.downstream_key if entry else "",
            attempt=entry.attempt if entry else attempt,
            trace_id=self.trail.trace_id,
            deadline=time.time() + timeout,
            deps=self.engine.settings.deps,
            _notes=self.trail.notes,
        )

    def identity(self) -> str:
        """What makes two calls the same for the loop guard."""
        return self.engine.vault.hash("call", self.tool.name, canonical(self.arguments.steady))

    def adopt(self, ticket: ApprovalRow) -> Proposal:
        """Become the step that this request was made for."""
        self.proposal = self.proposal.under(ticket, approvals.requested(self.engine.vault, ticket))
        self.trail.facts |= {"plan_id": ticket.plan_id, "step": ticket.step_id}
        self.trail.conceal(self.proposal.secrets)
        return self.proposal

    def result(self, status: Any, answer: Answer | None = None, **fields: Any) -> Result:
        return result(self.engine, self.trail, status, answer, **fields)


def result(engine: Engine, trail: AuditRecord, status: Any, answer: Answer | None = None, **fields: Any) -> Result:
    if answer:
        fields = {
            "data": answer.data,
            "_masked": answer.masked,
            "business_id": answer.business_id,
            "message": answer.message,
            "next_actions": tuple(answer.next_actions),
            **fields,
        }
    tool = trail.tool
    return Result(
        status,
        source_system=tool.system if tool else None,
        tool=tool.name if tool else None,
        trace_id=trail.trace_id,
        _chars=engine.limits.result_chars,
        **fields,
    )


def stored_trail(engine: Engine, entry: ExecutionRow, stand_in: AnyTool | None = None) -> AuditRecord:
    """For events about an execution whose caller is elsewhere, or gone."""
    request = executions.requested(engine.vault, entry)
    trail = AuditRecord(engine.store, request.origin, entry.tool, request.trace_id)
    trail.tool = engine.catalogue.versions(entry.tool).get(entry.version, stand_in)
    trail.parsed, trail.arguments = request.arguments, request.shown
    if trail.tool:
        trail.secrets = [*trail.tool._schema.redactor.secrets(request.arguments), *request.secrets]
    return trail


def restore(engine: Engine, entry: ExecutionRow, stand_in: AnyTool | None = None) -> Call | None:
    """The call that an execution was claimed with; None if this process hasn't its version, or a `stand_in`."""
    trail = stored_trail(engine, entry, stand_in)
    if trail.tool is None or trail.parsed is None:
        return None
    try:
        arguments = trail.tool._schema.revive(trail.parsed)
    except Exception as fault:
        trail.fault("reading the stored arguments", fault)
        return None
    proposal = Proposal(trail.origin, entry.tool, None, plan_id=entry.plan_id, step_id=entry.step_id, deferred=True)
    return Call(engine, proposal, trail.tool, arguments, trail, trail.origin, engine.guard.of(trail.origin))
