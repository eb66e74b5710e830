"""What to do next about a write whose outcome isn't known yet.

A waiting caller, recovery, the resource gate and plans all ask `next_step`, so they can't disagree.
"""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from .execution import Attention, ExecutionRow, Moment, State
from .policy import Policy

_LONGEST_PAUSE = 300.0


class Finding(Enum):
    """What a tool's `lookup` or `verify` hook has said."""

    NOT_ASKED = auto()
    FOUND = auto()
    NOT_THERE = auto()
    CANT_TELL = auto()


class Action(Enum):
    NOTHING = auto()
    """It holds nothing, so nobody has to do anything."""
    AWAIT_ATTEMPT = auto()
    """Its attempt may still be running."""
    EXPIRE = auto()
    """Its worker has gone silent. That means unknown, never "free to run"."""
    LOOK_UP = auto()
    RECORD_FOUND = auto()
    RECORD_NOT_THERE = auto()
    RESEND = auto()
    RELEASE = auto()
    AWAIT_RELEASE = auto()
    VERIFY = auto()
    RAISE_OVERDUE = auto()
    ASK_AGAIN = auto()
    """Its hook has settled nothing this time."""
    ASK_PERSON = auto()
    """Callgate has no way left of finding out."""


class Step(NamedTuple):
    action: Action
    until: float | None = None
    """For a step that waits, the time at which the answer will change, if that is known."""


def next_step(
    write: ExecutionRow, tool: Policy, at: Moment, *, caller_waits: bool, finding: Finding = Finding.NOT_ASKED
) -> Step:
    """Say what to do about a write, as it was read `at` that moment.

    After LOOK_UP or VERIFY, ask again with the hook's `finding`, and with the same row and moment. It is the time
    from before the lookup that counts: a request may have landed just after the lookup missed it.
    """
    if not write.holding:
        return Step(Action.NOTHING)
    if write.state == State.PENDING:
        return Step(Action.EXPIRE) if at.lease_has_run_out(write) else Step(Action.AWAIT_ATTEMPT, write.lease_until)
    if write.state == State.ACCEPTED:
        return _for_accepted(write, tool, at, finding)
    return _for_unknown(write, tool, at, caller_waits, finding)


def _for_accepted(write: ExecutionRow, tool: Policy, at: Moment, finding: Finding) -> Step:
    if finding is Finding.NOT_ASKED:
        return Step(Action.VERIFY)
    if not write.attention and at.now - write.ends_at > tool.verify_within:
        return Step(Action.RAISE_OVERDUE)
    return Step(Action.ASK_AGAIN)


def _for_unknown(write: ExecutionRow, tool: Policy, at: Moment, caller_waits: bool, finding: Finding) -> Step:
    if tool.has_lookup and finding is Finding.NOT_ASKED:
        return Step(Action.LOOK_UP)
    if finding is Finding.FOUND and not write.may_set_state_again:
        return Step(Action.RECORD_FOUND)
    if write.attention == Attention.ABANDONED:
        # Part of its body may be running still, so no miss proves anything, and a resend could be overtaken.
        return Step(Action.ASK_PERSON)
    if finding is Finding.FOUND:
        # Until its body has ended, nobody can say for how long it could overwrite the next write.
        return Step(Action.RECORD_FOUND) if at.has_ended(write) else Step(Action.AWAIT_ATTEMPT, write.ends_at)
    settled = tool.miss_proves and at.has_settled(write)
    if finding is Finding.NOT_THERE and settled:
        return Step(Action.RECORD_NOT_THERE)
    if tool.sets_state and settled:
        return Step(Action.RELEASE)
    if may_resend(write, tool, at, caller_waits=caller_waits):
        return Step(Action.RESEND) if at.has_ended(write) else Step(Action.AWAIT_ATTEMPT, write.ends_at)
    if not tool.miss_proves and finding is not Finding.CANT_TELL and at.has_ended(write):
        return Step(Action.ASK_PERSON)
    if tool.has_lookup:
        too_early = not settled and (finding is Finding.NOT_THERE or tool.sets_state)
        return Step(Action.ASK_AGAIN, write.settles_at if too_early else None)
    if tool.sets_state:
        return Step(Action.AWAIT_RELEASE, write.settles_at)
    return Step(Action.ASK_PERSON)


def may_resend(write: ExecutionRow, tool: Policy, at: Moment, *, caller_waits: bool) -> bool:
    """Whether sending an unknown write again is harmless, once its attempt has ended."""
    if write.attention == Attention.REOPENED:
        # Somebody may have been told that it failed, and another write may have taken its resource.
        return False
    if tool.dedupes_for is not None:
        # The request has to land within that time, not merely leave. A short ttl still leaves its first half.
        margin = min(tool.timeout + write.settle, tool.dedupes_for / 2)
        return at.now < write.first_sent_at + tool.dedupes_for - margin
    # A state that nobody is waiting for may be out of date by now.
    return tool.sets_state and caller_waits


def needs_last_look(write: ExecutionRow, tool: Policy) -> bool:
    """Whether to ask the lookup once more, before a key that was ever in doubt is given up for a new one."""
    return write.state == State.FAILED_FINAL and bool(write.doubted) and tool.has_lookup


def recovery_pause(write: ExecutionRow, at: Moment) -> float:
    """It grows with the execution's age, so a lookup that keeps failing is asked half as often each time."""
    age = at.now - write.first_sent_at
    return min(age / 4 if write.state == State.ACCEPTED else age, _LONGEST_PAUSE)
