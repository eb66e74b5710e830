"""A call as it arrives, before any gate has looked at it."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...contract.principal import Principal
from ...contract.result import Error
from ...store.tables.approvals import ApprovalRow
from ...store.tables.requests import Origin, Request
from .kinds import Kind

Vouched = Sequence[Sequence[str]]
"""Pairs of a value and the name of its source."""


class Edit(NamedTuple):
    """An approver's change of a request, which is also their yes."""

    of: ApprovalRow
    by: Principal
    names: Sequence[str]
    note: str | None


@dataclass(slots=True)
class Proposal:
    origin: Origin
    name: str
    """The tool's name as it was given, which may be no tool's."""
    arguments: object
    kind: Kind = Kind.PROPOSAL
    key: str | None = None
    dry_run: bool = False
    call_id: str | None = None
    reply_id: str | None = None
    """The provider's id of the reply that holds the call."""
    reply_mark: str | None = None
    """The same for all calls of one reply, with a provider's id or without. Only a gate that keeps sources sets it."""
    cut_off: bool = False
    """The model's reply ended in the middle of it."""
    blocked: Error | None = None
    """Why it mustn't run, though it may still be replayed."""
    approval_id: str | None = None
    """The approval that it commits."""
    approved: Request | None = None
    """The call as it was stored with that approval, or with the request that it edits."""
    edit: Edit | None = None
    undoes: str | None = None
    """The execution whose stored compensation it is."""
    plan_id: str | None = None
    step_id: str | None = None
    in_proposed_plan: bool = False
    """It is a step of a plan that a model wrote."""
    deferred: bool = False
    """The principal is a stored one, and may have lost rights since."""
    secrets: Sequence[str] = ()
    """Sensitive values that an earlier result brought into its arguments."""
    vouched: Vouched = ()
    """The values whose sources its plan knows."""

    def under(self, approval: ApprovalRow, request: Request) -> Proposal:
        """The write of a step's request is its plan's, whoever runs it."""
        plan_id, step_id = self.plan_id or approval.plan_id, self.step_id or approval.step_id
        return dataclasses.replace(self, plan_id=plan_id, step_id=step_id, secrets=request.secrets)

    def as_stored_with(self, approval: ApprovalRow, request: Request) -> Proposal:
        """The very call that a request was made for."""
        return dataclasses.replace(
            self.under(approval, request),
            name=approval.tool,
            arguments=request.arguments,
            key=request.key,
            undoes=request.undoes,
            approved=request,
        )
