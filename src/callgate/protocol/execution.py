"""The life of an execution, as one table."""

from __future__ import annotations

from enum import StrEnum


class State(StrEnum):
    PENDING = "PENDING"
    ACCEPTED = "ACCEPTED"
    SUCCEEDED = "SUCCEEDED"
    FAILED_RETRYABLE = "FAILED_RETRYABLE"
    FAILED_FINAL = "FAILED_FINAL"
    UNKNOWN = "UNKNOWN"
    COMPENSATED = "COMPENSATED"


class Cause(StrEnum):
    CLAIMED = "claimed"
    RETURNED = "returned"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    UNAVAILABLE = "unavailable"
    # The tool raised or timed out, or it refused while an earlier attempt is still in doubt.
    NO_ANSWER = "no answer"
    LEASE_EXPIRED = "lease expired"
    FOUND = "found"
    NOT_THERE = "not there"
    VERIFIED = "verified"
    UNDONE = "undone"


TRANSITIONS: dict[tuple[str, Cause], State] = {
    (State.PENDING, Cause.RETURNED): State.SUCCEEDED,
    (State.PENDING, Cause.ACCEPTED): State.ACCEPTED,
    (State.PENDING, Cause.DECLINED): State.FAILED_FINAL,
    (State.PENDING, Cause.UNAVAILABLE): State.FAILED_RETRYABLE,
    (State.PENDING, Cause.NO_ANSWER): State.UNKNOWN,
    (State.PENDING, Cause.LEASE_EXPIRED): State.UNKNOWN,
    (State.UNKNOWN, Cause.CLAIMED): State.PENDING,
    (State.UNKNOWN, Cause.FOUND): State.SUCCEEDED,
    (State.UNKNOWN, Cause.NOT_THERE): State.FAILED_RETRYABLE,
    (State.UNKNOWN, Cause.RETURNED): State.SUCCEEDED,
    (State.UNKNOWN, Cause.ACCEPTED): State.ACCEPTED,
    (State.UNKNOWN, Cause.DECLINED): State.FAILED_FINAL,
    (State.UNKNOWN, Cause.UNAVAILABLE): State.FAILED_RETRYABLE,
    (State.UNKNOWN, Cause.NO_ANSWER): State.UNKNOWN,
    (State.ACCEPTED, Cause.VERIFIED): State.SUCCEEDED,
    (State.ACCEPTED, Cause.DECLINED): State.FAILED_FINAL,
    (State.FAILED_RETRYABLE, Cause.CLAIMED): State.PENDING,
    (State.FAILED_RETRYABLE, Cause.RETURNED): State.SUCCEEDED,
    (State.FAILED_RETRYABLE, Cause.FOUND): State.SUCCEEDED,
    (State.FAILED_RETRYABLE, Cause.ACCEPTED): State.ACCEPTED,
    (State.FAILED_RETRYABLE, Cause.NO_ANSWER): State.UNKNOWN,
    (State.FAILED_FINAL, Cause.FOUND): State.SUCCEEDED,
    (State.FAILED_FINAL, Cause.ACCEPTED): State.ACCEPTED,
    (State.SUCCEEDED, Cause.UNDONE): State.COMPENSATED,
}

OPEN = frozenset({State.PENDING, State.ACCEPTED, State.UNKNOWN})
FAILED = frozenset({State.FAILED_RETRYABLE, State.FAILED_FINAL})


def diagram() -> str:
    """The table as a Mermaid state diagram."""
    causes: dict[tuple[str, State], list[str]] = {}
    for (before, cause), after in TRANSITIONS.items():
        causes.setdefault((before, after), []).append(cause)
    arrows = [f"    {before} --> {after}: {', '.join(why)}" for (before, after), why in causes.items()]
    return "\n".join(["stateDiagram-v2", f"    [*] --> {State.PENDING}: {Cause.CLAIMED}", *arrows])
