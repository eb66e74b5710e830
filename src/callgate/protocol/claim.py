"""The changes that begin an attempt, or keep one alive. A first attempt's claim is simply the new row."""

from __future__ import annotations

from .change import NOW, Change, Now
from .execution import TRANSITIONS, Cause, ExecutionRow, State
from .policy import Policy

# What a new proposal of an execution replaces. It keeps the rest, the downstream's key above all.
_OF_THE_PROPOSAL = (
    *("intent", "given", "likeness", "gives_default", "with_nulls", "resource", "task", "version", "kind", "settle"),
    *("approval_id", "plan_id", "step_id", "undoes", "request"),
)


def retry(write: ExecutionRow, proposed: ExecutionRow, lease: float, timeout: float) -> Change:
    """Another attempt at a `reclaimable` write, for a call that has passed the gates and would have made `proposed`."""
    columns = {name: getattr(proposed, name) for name in _OF_THE_PROPOSAL}
    change = _next_attempt(write, lease, timeout).also(**columns, first_sent_at=NOW)
    # Only a write that sets a state is reclaimed while it is unknown.
    return change.also(straggles_until=write.settles_at) if write.state == State.UNKNOWN else change


def resend(write: ExecutionRow, tool: Policy, lease: float, timeout: float) -> Change:
    """The stored call once more, while the attempt before it is still unknown."""
    change = _next_attempt(write, lease, timeout)._replace(same_end=True)
    # Landing twice is harmless, unless another state has been set in between.
    return change.also(straggles_until=write.settles_at) if tool.sets_state else change


def restart(write: ExecutionRow, lease: float, timeout: float) -> Change:
    """Fresh times for an attempt whose claim was so slow that the body hasn't begun yet."""
    return Change(write, {"lease_until": Now(lease), "deadline": Now(timeout)})


def _next_attempt(write: ExecutionRow, lease: float, timeout: float) -> Change:
    columns = {
        "state": TRANSITIONS[write.state, Cause.CLAIMED].value,
        "attempt": write.attempt + 1,
        "holding": 1,
        "unheard": 1,
        "in_doubt": int(write.state == State.UNKNOWN),
        "started_at": NOW,
        "updated_at": NOW,
        "due_at": NOW,
        "lease_until": Now(lease),
        "deadline": Now(timeout),
        "ended_at": None,
    }
    return Change(write, columns)
