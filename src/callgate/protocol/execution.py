"""An execution: one effect that was wanted, as one row of the ledger."""

from __future__ import annotations

import math
from enum import StrEnum
from typing import NamedTuple


class State(StrEnum):
    """What is known of an execution's effect."""

    PENDING = "PENDING"
    """An attempt has been claimed, and hasn't been heard from."""
    ACCEPTED = "ACCEPTED"
    """The downstream has taken it on, and the tool's `verify` hook hasn't confirmed it yet."""
    SUCCEEDED = "SUCCEEDED"
    FAILED_RETRYABLE = "FAILED_RETRYABLE"
    """It had no effect, and the same call would be another attempt of it."""
    FAILED_FINAL = "FAILED_FINAL"
    """The downstream declined it, so the same call would be a new execution."""
    UNKNOWN = "UNKNOWN"
    """It may or may not have happened."""
    COMPENSATED = "COMPENSATED"
    """It happened, and has been undone."""


class Cause(StrEnum):
    """Why an execution goes from one state to the next."""

    CLAIMED = "claimed"
    RETURNED = "returned"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    UNAVAILABLE = "unavailable"
    NO_ANSWER = "no answer"
    """The tool raised or timed out, or it refused while an earlier attempt is still in doubt."""
    LEASE_EXPIRED = "lease expired"
    FOUND = "found"
    NOT_THERE = "not there"
    VERIFIED = "verified"
    UNDONE = "undone"


class Attention(StrEnum):
    """Why an execution has been raised to an operator."""

    LATE = "late"
    """A result arrived after the execution had moved on."""
    CROSSED = "crossed"
    """The call that undoes it ran while it was unsettled."""
    OVERDUE = "overdue"
    """It was accepted, and has not been verified in time."""
    ABANDONED = "abandoned"
    """Its body was given up while it ran, so part of it may be running still."""
    REOPENED = "reopened"
    """It had been recorded as failed, or had freed its resource, when its worker woke and reported no answer."""
    UNVERIFIABLE = "unverifiable"
    """It was accepted, and its result couldn't be stored for the `verify` hook."""
    UNREADABLE = "unreadable"
    """Its tool now refuses its stored arguments, which are needed to find out what became of it."""
    NO_COMPENSATION = "no_compensation"
    """It succeeded, and its `compensate` hook failed."""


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
"""Every change of state that there is, claims included."""

OPEN = frozenset({State.PENDING, State.ACCEPTED, State.UNKNOWN})
FAILED = frozenset({State.FAILED_RETRYABLE, State.FAILED_FINAL})

NOT_READ_BACK = math.inf
"""Stands for a time that the database has set and we haven't read. It lies in the future, so nothing is due by it."""


class ExecutionRow(NamedTuple):
    """An execution as it was read. The defaults are those of a first claim. Times are on the database's clock."""

    id: str
    key: str
    """A hash of the application's `key`, or of the execution that this one undoes, or else the `intent`."""
    generation: int
    """How many executions this key had before. Unique with it, so only one can be the next."""
    intent: str
    """A hash of tenant, user, task and `terms`."""
    terms: str
    """A hash of the tool's name and its intent arguments."""
    given: str
    """The same, with the arguments as they were given, which a deploy doesn't change."""
    likeness: str
    """A hash of tenant, user and `given`, with defaults, spaces at the ends, case, width and Unicode form ignored."""
    resource: str
    """A hash of the declared resource, or else of the tool in its task."""
    tenant: str
    user_id: str
    task: str
    tool: str
    version: int
    kind: str
    """The kind of call that claimed it."""
    downstream_key: str
    """What the tool is given as `ctx.idempotency_key`, in every attempt."""
    settle: float
    """For how many seconds after an attempt has ended its request may still land."""
    approval_id: str | None
    plan_id: str | None
    step_id: str | None
    undoes: str | None
    """The execution whose compensation this is."""
    request: bytes
    """The call, encrypted."""
    gives_default: int = 0
    """Whether an intent argument was given with its default value, so that `likeness` leaves it out."""
    with_nulls: str | None = None
    """If an intent argument was null, a hash of the user and them all. `given` omits a null that is a default."""
    state: str = State.PENDING.value
    revision: int = 0
    """Raised by every change."""
    attempt: int = 1
    holding: int = 1
    """Whether other writes to its resource must wait."""
    in_doubt: int = 0
    """Whether an attempt before the present one may have had an effect."""
    doubted: int = 0
    """Whether any attempt was ever unknown."""
    unheard: int = 1
    """Whether it has had an effect, or may have, and no caller has been told that it succeeded."""
    relied_on: int = 0
    """Whether it is a plan's write, and a call outside the plan has been told that it succeeded."""
    created_at: float = NOT_READ_BACK
    first_sent_at: float = NOT_READ_BACK
    """When the oldest attempt that may have had an effect began."""
    started_at: float = NOT_READ_BACK
    """When the present attempt began."""
    updated_at: float = NOT_READ_BACK
    due_at: float = NOT_READ_BACK
    """When recovery should look at it next."""
    lease_until: float = NOT_READ_BACK
    """The attempt's worker keeps moving this on for as long as the body runs."""
    deadline: float = NOT_READ_BACK
    """When the attempt times out."""
    ended_at: float | None = None
    """When the body returned or raised, if its worker has lived to say so."""
    straggles_until: float | None = None
    """Until when a lost request may still land, of a write that sets a state and was sent again while unknown."""
    attention: str | None = None
    business_id: str | None = None
    undone_by: str | None = None
    undo_intent: str | None = None
    """The intent of its stored compensation."""
    undo_likeness: str | None = None
    """That call's likeness, by which it is still known after a deploy has changed its intent."""
    outcome: bytes | None = None
    """Its result or error, and its compensation, encrypted."""

    @property
    def ends_at(self) -> float:
        """An attempt has ended when its body has returned, or both its lease and its timeout have run out."""
        return max(self.lease_until, self.deadline) if self.ended_at is None else self.ended_at

    @property
    def time_allowed(self) -> float:
        """Seconds from the attempt's claim to its timeout."""
        return self.deadline - self.started_at

    @property
    def settles_at(self) -> float:
        """A request that timed out may still be in a proxy's queue, so until then "not there" proves nothing."""
        return self.ends_at + self.settle

    @property
    def disputed(self) -> bool:
        """It was recorded as having had no effect, and then an attempt's late result said otherwise."""
        return self.state in FAILED and self.attention is not None

    @property
    def may_set_state_again(self) -> bool:
        """It sets a state, and an earlier attempt may be what was found, with the present one still to land."""
        return self.state == State.UNKNOWN and bool(self.in_doubt) and self.straggles_until is not None

    @property
    def reclaimable(self) -> bool:
        """Whether a new proposal of it is another attempt of this execution, under the same downstream key."""
        if self.state == State.UNKNOWN:
            return not self.holding
        return self.state == State.FAILED_RETRYABLE and not self.disputed

    def began_after(self, other: ExecutionRow) -> bool:
        """Ids break a tie, since the database's clock may give two claims the same time."""
        return (self.started_at, self.id) > (other.started_at, other.id)


class Moment(NamedTuple):
    """When a row was read, and how far the database's clock could be trusted then.

    That is a wall clock. A step forward makes every lease look expired and every request look settled, so the reader
    checks both against its own steady clock.
    """

    now: float
    """The database's time, read together with the row."""
    silent: bool = True
    """The reader has watched the row's lease for longer than a live worker takes to renew it, and it hasn't moved."""
    steady_for: float = math.inf
    """Seconds since the database's clock was last seen to jump."""

    def lease_has_run_out(self, write: ExecutionRow) -> bool:
        return write.lease_until < self.now and self.silent

    def has_passed(self, seconds: float, since: float) -> bool:
        """Whether so many seconds have really gone by."""
        return self.now >= since + seconds and self.steady_for >= seconds

    def has_ended(self, write: ExecutionRow) -> bool:
        """Whether the write's attempt can send nothing more."""
        if write.ended_at is not None:
            return True
        return self.now >= write.ends_at and self.silent and self.steady_for >= write.time_allowed

    def has_settled(self, write: ExecutionRow) -> bool:
        """Whether all that the write's attempt sent has landed, or never will."""
        # The downstream may work on a dead worker's request for all of its timeout, and `settle` only begins then.
        needed = write.settle + (write.time_allowed if write.ended_at is None else 0)
        return self.has_ended(write) and self.now >= write.settles_at and self.steady_for >= needed

    def later(self, seconds: float) -> Moment:
        return self._replace(now=self.now + seconds)


def diagram() -> str:
    """The table as a Mermaid state diagram."""
    causes: dict[tuple[str, State], list[str]] = {}
    for (before, cause), after in TRANSITIONS.items():
        causes.setdefault((before, after), []).append(cause)
    arrows = [f"    {before} --> {after}: {', '.join(why)}" for (before, after), why in causes.items()]
    return "\n".join(["stateDiagram-v2", f"    [*] --> {State.PENDING}: {Cause.CLAIMED}", *arrows])
