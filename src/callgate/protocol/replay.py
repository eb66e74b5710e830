"""Which execution, if any, answers a call, and how.

A call is matched first by the names that are bound to an execution, which say "this very call" for certain, and then
by its intent, which only says "the same thing". From an intent Callgate can't always tell a retry from a second wish.
Where it can't, the verdict is DUPLICATE: nothing is done, and nobody is told that it was.

    for match in matches(view, call):
        verdict = judge(match, <read what has happened since>, view, call, tool, at)
        if verdict is not Verdict.PASS: ...
    # No match has anything to say, so the call runs.
"""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from .execution import FAILED, ExecutionRow, Moment, State
from .policy import Policy


class View(NamedTuple):
    """All that the ledger knows of one call, at one instant. Of several rows that fit a field, it has the latest."""

    now: float = 0.0
    revision: str | None = None
    """Of the call's resource."""
    by_key: ExecutionRow | None = None
    """In any state. A claim follows on from it."""
    holder: ExecutionRow | None = None
    """The write that holds the call's resource."""
    straggler: ExecutionRow | None = None
    """The write to that resource whose lost request could land last, however long ago that was."""
    undoable: ExecutionRow | None = None
    """A write that stands, and whose stored compensation has this call's intent or, failing that, its likeness."""
    by_intent: ExecutionRow | None = None
    """Of this task, and neither failed nor undone. The same goes for the next two."""
    by_likeness: ExecutionRow | None = None
    by_link: ExecutionRow | None = None
    """Another task's, from which this task has been answered."""
    unheard: ExecutionRow | None = None
    """This user's, in any task, with this intent or likeness. One that is open comes first."""
    under_key: ExecutionRow | None = None
    """With the application's key, and not failed."""
    by_step: ExecutionRow | None = None
    by_delivery: ExecutionRow | None = None
    by_id: ExecutionRow | None = None
    """The one that this very call has claimed."""
    by_approval: ExecutionRow | None = None
    """The one that spent the approval which the call commits."""
    spelt_revision: str | None = None
    """Of the resource as it is spelt, which is what a write or a request of format 1 has advanced."""

    @property
    def has_writes(self) -> bool:
        """Whether any execution has been found, in any way."""
        return ExecutionRow in map(type, self)


class Asking(NamedTuple):
    """The call, as far as it matters here."""

    task: str
    """Empty for the standing task."""
    terms: str
    given: str
    verbatim: str | None = None
    """What a write of format 1 has for `given`, if all its arguments were the same."""
    with_nulls: str | None = None
    has_key: bool = False
    """The application's key, or the execution that it compensates."""
    has_reply_id: bool = False
    commits: str | None = None
    """The approval that it commits."""
    asked_at: float = 0.0
    """When that approval was asked for."""
    joined: str | None = None
    """An execution that it found open, and has waited for."""
    retrying: bool = False
    """It has made an attempt already."""
    compensates: bool = False
    """It is a write's stored compensation. A write is undone once, whatever repeats have been allowed."""

    def means(self, write: ExecutionRow) -> bool:
        """Whether it has the write's very intent, and not only its likeness."""
        if self.with_nulls and self.with_nulls == write.with_nulls:
            return True
        return self.terms == write.terms or write.given in (self.given, self.verbatim)


class By(Enum):
    """What a call and an execution have in common."""

    CLAIM = auto()
    APPROVAL = auto()
    STEP = auto()
    DELIVERY = auto()
    KEY = auto()
    INTENT = auto()
    """In this task, or in one from which this task has been answered."""
    INTENT_ELSEWHERE = auto()


class Match(NamedTuple):
    write: ExecutionRow
    by: By


class Since(NamedTuple):
    """What has happened since a write, and how the call differs from it."""

    changed: bool = False
    """A later write of the call's task has changed the same thing, or may have."""
    being_undone: bool = False
    repeat_allowed: bool = False
    """The application has allowed this call a repeat of it, which no other write has used."""
    undoes_later_write: bool = False
    """The call is, in every argument, the stored compensation of the view's `undoable`."""
    other_default: bool = False
    """They are alike only because one of them spells out a default, and the other's version had another."""
    other_attributes: bool = False
    """The principal has other attributes than the write's had."""


class Verdict(Enum):
    PASS = auto()
    """This match says nothing about the call."""
    RUN = auto()
    RUN_AS_REPEAT = auto()
    """Its claim uses up the repeat that was allowed."""
    FOLLOW = auto()
    """The execution is the call's own: wait for it if it is open, and say how it stands."""
    WAIT = auto()
    """The execution may be the same write. The call can't be judged until that is known to have happened or not."""
    REPLAY = auto()
    DUPLICATE = auto()
    UNDONE = auto()
    BEING_UNDONE = auto()


def matches(view: View, call: Asking) -> list[Match]:
    """The executions that may answer the call, the surest first."""
    disputed = view.by_key if view.by_key and view.by_key.disputed else None
    named = [
        (view.by_id, By.CLAIM),
        (view.by_approval, By.APPROVAL),
        (view.by_step, By.STEP),
        (view.by_delivery, By.DELIVERY),
        (disputed or view.under_key, By.KEY),
    ]
    found = [Match(write, by) for write, by in named if write]
    here = {write.id: write for write in (view.by_intent, view.by_likeness, view.by_link) if write}
    if (unheard := view.unheard) and unheard.task == call.task:
        here[unheard.id] = unheard
    ranked = sorted(here.values(), key=lambda write: (write.holding, call.means(write), write.started_at, write.id))
    found += [Match(write, By.INTENT) for write in reversed(ranked)]
    if unheard and unheard.id not in here:
        # Whatever this task's own writes say, an open write elsewhere must be waited for before anything runs.
        found.append(Match(unheard, By.INTENT_ELSEWHERE))
    return found


def judge(match: Match, since: Since, view: View, call: Asking, tool: Policy, at: Moment) -> Verdict:
    """What one match means for the call. After RUN or RUN_AS_REPEAT, a later match may still say WAIT."""
    if match.by in (By.INTENT, By.INTENT_ELSEWHERE):
        return _by_intent(match, since, view, call, tool, at)
    return _by_name(match, since, call)


def _by_name(match: Match, since: Since, call: Asking) -> Verdict:
    write, by = match
    if write.reclaimable:
        return Verdict.PASS
    if write.state == State.FAILED_FINAL and not write.disputed:
        # Without a reply's id, the same call id may well be a new call, made after the cause has been mended.
        return Verdict.PASS if by is By.DELIVERY and not call.has_reply_id else Verdict.FOLLOW
    if by is By.KEY and write.state == State.SUCCEEDED and since.repeat_allowed and not call.compensates:
        return Verdict.RUN_AS_REPEAT
    if write.state == State.COMPENSATED:
        return Verdict.FOLLOW if by is By.CLAIM else Verdict.UNDONE
    # An approval answers only for the execution that spent it, and a failed execution can be taken over by any call.
    is_anothers = call.commits is not None and write.approval_id != call.commits
    if write.state != State.SUCCEEDED:
        return Verdict.WAIT if is_anothers and write.holding else Verdict.FOLLOW
    if since.being_undone:
        return Verdict.BEING_UNDONE
    if by is By.DELIVERY and since.changed and not call.has_reply_id:
        return Verdict.RUN_AS_REPEAT if since.repeat_allowed else Verdict.DUPLICATE
    return Verdict.DUPLICATE if is_anothers else Verdict.REPLAY


def _by_intent(match: Match, since: Since, view: View, call: Asking, tool: Policy, at: Moment) -> Verdict:
    write, by = match
    is_same = by is By.INTENT and call.means(write) and not since.other_attributes and call.commits is None
    if since.other_default and not call.means(write):
        return Verdict.PASS
    if call.has_key:
        return _under_new_key(write, since, view, call) if by is By.INTENT else Verdict.PASS
    if write.holding:
        return Verdict.FOLLOW if is_same else Verdict.WAIT
    if write.state != State.SUCCEEDED:
        return Verdict.PASS

    if not (is_same and write.id == call.joined):
        if since.repeat_allowed:
            return Verdict.RUN_AS_REPEAT
        if call.commits and write.started_at > call.asked_at:
            # What was asked for has been done while the request waited, however long ago that is by now.
            return Verdict.DUPLICATE
        # It ran by itself on its approval, and this is the call that was waiting to hear so.
        is_awaited = is_same and write.unheard and write.approval_id and not since.changed
        if tool.sets_state and not is_awaited:
            return Verdict.RUN
    # Lock, unlock, lock, unlock: the second unlock is wanted, since there is a second lock to undo.
    undoes_later = view.undoable is not None and view.undoable.began_after(write)
    # Unless that lock has been unlocked already, in another spelling.
    tried_since = view.undoable and view.by_likeness and view.by_likeness.began_after(view.undoable)
    if undoes_later and since.undoes_later_write and not tried_since:
        return Verdict.RUN
    if not (call.task or write.unheard) and at.has_passed(tool.repeat_window, write.updated_at):
        return Verdict.PASS
    if since.being_undone:
        return Verdict.BEING_UNDONE
    if since.changed or undoes_later or not is_same:
        return Verdict.DUPLICATE
    # The standing task is all of a user's conversations, and this call may come from another.
    return Verdict.REPLAY if call.task or write.unheard or tool.sets_state else Verdict.DUPLICATE


def _under_new_key(write: ExecutionRow, since: Since, view: View, call: Asking) -> Verdict:
    """A key says that the call is a write of its own, unless that write failed and was then made without the key."""
    failed = view.by_key
    if not (failed and failed.state in FAILED and failed.task == call.task):
        return Verdict.PASS
    if write.state != State.SUCCEEDED or not write.began_after(failed):
        return Verdict.PASS
    if call.retrying and write.key != write.intent:
        # Two jobs that run at once, each under its key. Neither is a retry of the other.
        return Verdict.PASS
    if since.repeat_allowed:
        return Verdict.RUN_AS_REPEAT
    return Verdict.BEING_UNDONE if since.being_undone else Verdict.DUPLICATE


def repeat_is_free(used_by: ExecutionRow | None) -> bool:
    """Whether an allowed repeat is still to be had, given the write that last took it."""
    if used_by is None:
        return True
    return used_by.state == State.COMPENSATED or (used_by.state in FAILED and not used_by.disputed)


def still_holds(holder: ExecutionRow, tool: Policy, at: Moment, *, by_default: bool) -> bool:
    """Whether an open write holds up other writes to its resource. `by_default`: that is only its tool in its task.

    The standing task never ends, so there one unknown write would otherwise shut its user out of the tool for good.
    """
    if holder.task or not by_default or holder.state == State.PENDING:
        return True
    return not (at.has_ended(holder) and at.has_passed(tool.repeat_window, holder.ends_at))


def could_overwrite_for(straggler: ExecutionRow, terms: str, given: str, at: Moment) -> float:
    """For how many more seconds a lost request could land after a call to its resource, and set another state."""
    if straggler.straggles_until is None or (straggler.terms, straggler.given) == (terms, given):
        return 0.0
    # After a jump of the clock, only the time since the jump is known to have gone by.
    since_jump = straggler.time_allowed + straggler.settle - at.steady_for
    return max(straggler.straggles_until - at.now, since_jump, 0.0)
