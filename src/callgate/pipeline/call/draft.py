"""What a write's gates have read of the ledger, and set aside for its claim."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from ...contract.options import Approval
from ...protocol.execution import ExecutionRow
from ...protocol.replay import View
from ...store.sql import Statement
from ...store.tables.approvals import ApprovalRow
from ..runtime.queues import Backoff, Turns
from .keys import Keys

UNREAD = View()
"""The guess that the ledger knows nothing of a call, which its claim then tests."""

Spending = Callable[[str, str], list[Statement]]
"""What a gate adds to the claim's transaction, given the execution's id and a revision that was never used before."""


@dataclass(slots=True)
class Draft:
    """A write goes through its gates in rounds, each from one view of the ledger, until a claim commits."""

    keys: Keys
    turns: Turns
    waits_from: float
    """When it began to wait for its present attempt."""

    # Of the present round.
    view: View = UNREAD
    spendings: list[Spending] = field(default_factory=list)
    approval: ApprovalRow | None = None
    """The request that covers this call, whether or not it has been approved."""
    undoes: str | None = None
    """The write whose stored compensation this call is, whether or not it was made as one."""
    needed: tuple[str, ...] = ()
    """A permission for each person whose yes is still needed."""
    applying: tuple[Approval, ...] = ()
    """The tool's approvals that ask for those."""

    # Of all rounds so far.
    followed: ExecutionRow | None = None
    """The execution that it has made or waited for, as that was last seen."""
    joined: str | None = None
    """The id of another call's execution that it has waited for, to its end."""
    claimed: str | None = None
    """The id of the execution that it has claimed."""
    sent: int = 0
    """How many attempts it has made."""
    races_lost: int = 0
    ruled_at: View | None = None
    """The view under which its rules last passed."""
    quota_queue: str | None = None
    poll: Backoff = field(default_factory=lambda: Backoff(0.005, 0.1))

    def begin_round(self, view: View) -> None:
        self.view, self.spendings = view, []
        self.approval = self.undoes = None
        self.needed, self.applying = (), ()

    @property
    def reclaimed(self) -> ExecutionRow | None:
        """The execution of which the claim would be another attempt."""
        latest = self.view.by_key
        return latest if latest and latest.reclaimable else None
