"""The kinds of call. Which gates each must pass is in `pipeline.gates.table`, and nowhere else."""

from __future__ import annotations

from enum import StrEnum


class Kind(StrEnum):
    """Why a call is being made. Executions store these values.

    A dry run is a call of one of these kinds that has `dry_run` set. It must pass the very gates that the real call
    would, so it has no kind of its own.
    """

    PROPOSAL = "proposal"
    """From a model or from the application."""
    PREPARE = "prepare"
    """A proposal that asks for approval, even where the call would need none."""
    ASK = "ask"
    """The same, from a framework that pauses before it runs a tool. Once approved, it runs as a proposal would."""
    EDIT = "edit"
    """A call as an approver has changed it. It becomes a new request."""
    COMMIT = "commit"
    """The call that an approval was given for."""
    APPROVED = "approved"
    """The same, run by the gate itself once someone else has approved it. No caller is waiting."""
    RESEND = "resend"
    """The stored call of an unknown write, where sending it again is harmless."""
    PLAN_STEP = "plan_step"
    COMPENSATION = "compensation"
    """A write's stored compensation, which its task has asked for."""
    PLAN_COMPENSATION = "plan_compensation"
    """The same, made by a plan that has failed. No person asked for it, so it needs nobody's right or approval."""
    PLAN_RESEND = "plan_resend"
    """The resend of such a compensation."""


ALL = frozenset(Kind)
COUNTED = frozenset({Kind.PROPOSAL, Kind.PREPARE, Kind.ASK})
"""Those that count against a task's budget. The rest follow from a call that was counted."""
ASKING = frozenset({Kind.PREPARE, Kind.ASK, Kind.EDIT})
"""Those that end in a request, and never run the write."""
COMMITTING = frozenset({Kind.COMMIT, Kind.APPROVED})
