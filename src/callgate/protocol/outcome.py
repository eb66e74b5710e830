"""What the evidence about a write changes: an attempt's end, a late result, a lookup, or a person's verdict."""

from __future__ import annotations

from enum import Enum, auto
from typing import Any, NamedTuple

from .change import NOW, Change
from .execution import FAILED, OPEN, TRANSITIONS, Attention, Cause, ExecutionRow, Moment, State

_HAPPENED = (Cause.RETURNED, Cause.ACCEPTED)
_REFUSED = (Cause.DECLINED, Cause.UNAVAILABLE)
# These conclude something from the attempt's silence, so they mustn't outlive a renewal of its lease.
_FROM_SILENCE = (Cause.LEASE_EXPIRED, Cause.NOT_THERE)
# These are about a write that is open, and end with that.
_WHILE_OPEN = (Attention.OVERDUE, Attention.ABANDONED, Attention.REOPENED, Attention.UNVERIFIABLE, Attention.UNREADABLE)


class Ruling(NamedTuple):
    """A change, with the cause of its new state. Without a cause the state stays, and only evidence is kept."""

    change: Change
    cause: Cause | None = None
    raises: Attention | None = None
    """Why this very change raises the write to an operator."""


class Report(NamedTuple):
    """What a worker has to say of its own attempt."""

    attempt: int
    cause: Cause
    ended: bool = True
    """False if the body has timed out and is still running."""
    overran: bool = False
    """The body ran on past its timeout and its settle time."""
    abandoned: bool = False
    """The worker has given up waiting for the body."""


class Objection(Enum):
    """Why a person's verdict can't be taken."""

    NOT_IN_DOUBT = auto()
    MAY_STILL_LAND = auto()


def move(write: ExecutionRow, cause: Cause) -> Ruling:
    """The transition for `cause`, with the flags that go with its new state."""
    state = TRANSITIONS[write.state, cause]
    columns: dict[str, Any] = {"state": state.value, "holding": int(state in OPEN), "updated_at": NOW}
    columns["unheard"] = int(state not in FAILED)
    if state is State.UNKNOWN:
        columns["doubted"] = 1
    if write.state == State.ACCEPTED and cause is Cause.DECLINED:
        # The downstream has found this very write and declined it, so no straggler is left to look for.
        columns["doubted"] = 0
    if write.may_set_state_again and cause in (Cause.FOUND, Cause.ACCEPTED):
        columns["straggles_until"] = write.settles_at
    if state in OPEN:
        columns["due_at"] = NOW
    if state != write.state and write.attention in _WHILE_OPEN:
        columns["attention"] = None
    return Ruling(Change(write, columns, same_end=cause in _FROM_SILENCE or "straggles_until" in columns), cause)


def heard(ruling: Ruling) -> Ruling:
    """The same ruling, for a success that somebody is told of, or that is no call's to hear."""
    return ruling._replace(change=ruling.change.also(unheard=0))


def not_there(write: ExecutionRow, *, was_refused: bool) -> Ruling:
    """The lookup has shown that it had no effect. If the downstream had answered with a refusal, that is final."""
    ruling = move(write, Cause.DECLINED if was_refused else Cause.NOT_THERE)
    return ruling._replace(change=ruling.change._replace(same_end=True))


def raising(ruling: Ruling, why: Attention) -> Ruling:
    """The same ruling, which also raises the write to an operator."""
    return Ruling(ruling.change.also(attention=why.value), ruling.cause, why)


def note(write: ExecutionRow) -> Ruling:
    """No new state: something has happened that the audit trail should keep."""
    return Ruling(Change(write, {"updated_at": NOW}))


def weigh(claimed: ExecutionRow, cause: Cause) -> Cause:
    """What an attempt's end says of the execution. A refusal says nothing about an earlier attempt that is unknown."""
    return Cause.NO_ANSWER if claimed.in_doubt and cause in _REFUSED else cause


def of_attempt(write: ExecutionRow, report: Report) -> Ruling | None:
    """For a worker's report, whose cause has been weighed. `write` is the row as it stands, and may have moved on.

    None if it tells nothing new: the attempt's own lookup has found its effect already.
    """
    if write.attempt != report.attempt or (write.state, report.cause) not in TRANSITIONS:
        if _contradicts(write, report):
            return raising(note(write), Attention.LATE)
        return None if write.attempt == report.attempt and write.state not in FAILED else note(write)
    ruling = move(write, report.cause)
    if report.ended:
        ruling = ruling._replace(change=ruling.change.also(ended_at=NOW))
    if write.state in FAILED and report.cause in _HAPPENED:
        # Somebody has been told that it failed, and may have acted on that.
        return raising(ruling, Attention.LATE)
    if report.abandoned:
        return raising(ruling, Attention.ABANDONED)
    is_reopened = not write.holding and report.cause is Cause.NO_ANSWER
    return raising(ruling, Attention.REOPENED) if is_reopened else ruling


def _contradicts(write: ExecutionRow, report: Report) -> bool:
    """Whether a report that came too late to be recorded is at odds with what was recorded in its place."""
    recorded_as_done = write.attempt == report.attempt and write.state not in FAILED
    if report.cause in _HAPPENED:
        return not recorded_as_done
    if report.cause is Cause.NO_ANSWER:
        # A body that ran on past its settle time may have sent after the lookup, even if it got no answer.
        return (report.overran or report.abandoned) and not recorded_as_done
    return recorded_as_done


def of_verdict(write: ExecutionRow, happened: bool, at: Moment, *, verifies: bool = False) -> Ruling | Objection:
    """For a person who has checked the downstream. `verifies`: it accepts work first, and may reject that later."""
    if write.attention and write.state not in OPEN and happened == (write.state not in FAILED):
        # They agree with the ledger, so there is only the flag to lower.
        return Ruling(Change(write, {"attention": None}))
    if write.state == State.ACCEPTED:
        cause = Cause.VERIFIED if happened else Cause.DECLINED
    elif write.state == State.UNKNOWN and verifies and not happened:
        # They may have seen it rejected. Under the same key, a retry's lookup would take that work for its own.
        cause = Cause.DECLINED
    else:
        cause = Cause.FOUND if happened else Cause.NOT_THERE
    if (write.state, cause) not in TRANSITIONS or (write.state in FAILED and not write.disputed):
        return Objection.NOT_IN_DOUBT
    if not happened and not at.has_settled(write):
        return Objection.MAY_STILL_LAND
    if write.may_set_state_again and not at.has_ended(write):
        return Objection.MAY_STILL_LAND
    change = move(write, cause).change.also(attention=None)
    if cause is Cause.DECLINED:
        # It has settled and they have looked, so no straggler is left to look for.
        change = change.also(doubted=0)
    return Ruling(change if happened else change._replace(same_end=True), cause)


def release(write: ExecutionRow) -> Ruling:
    """A write that only sets a state holds nothing once it has settled. Whether it happened stays unknown."""
    return Ruling(Change(write, {"holding": 0, "updated_at": NOW}, same_end=True))


def undo(write: ExecutionRow, by: ExecutionRow) -> Change | None:
    """For a write whose compensation `by` has succeeded. None unless the write stands."""
    state = TRANSITIONS.get((write.state, Cause.UNDONE))
    if state is None:
        return None
    change = Change(write, {"state": state.value, "undone_by": by.id, "unheard": 0, "updated_at": NOW})
    return change.also(attention=None) if write.attention == Attention.NO_COMPENSATION else change


def came_second(undoer: ExecutionRow, write: ExecutionRow) -> bool:
    """Whether a call that undoes an unknown write was sent when that could no longer land after it."""
    return write.state == State.UNKNOWN and undoer.started_at >= write.settles_at
