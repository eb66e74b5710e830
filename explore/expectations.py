"""Which answers a call may get, going by the downstream's books alone. Neither protocol nor ledger is asked."""

from typing import NamedTuple

from .calls import Call, compensation
from .promises import DROPPED, FALSE_ANSWER, TWICE, Broken


class Done(NamedTuple):
    """One effect in the downstream's books, and what callers know of it."""

    execution: str
    call: Call
    heard_at: float | None = None
    """When a caller was first told that it had succeeded."""
    undone: bool = False
    told_in: frozenset = frozenset()
    """The other tasks that have been answered from it."""
    delivered: frozenset = frozenset()
    """The calls with an id that have made it, or were told `succeeded` of it."""
    allowed_in: frozenset = frozenset()
    """The tasks that have allowed a repeat of it."""
    repeats: str | None = None
    """The execution whose allowed repeat it was."""


def find(books, execution_id):
    for done in reversed(books):
        if done.execution == execution_id:
            return done
    return None


def amend(books, execution_id, **changes):
    return tuple([done._replace(**changes) if done.execution == execution_id else done for done in books])


def _is_known_in(done, task):
    return done.call.task == task or task in done.told_in


def _later(books, done, task):
    """The task's effects since this one."""
    place = max(place for place, other in enumerate(books) if other.execution == done.execution)
    return [other for other in books[place + 1 :] if other.call.task == task]


def _may_be_repeated(books, done, call):
    is_allowed = bool(done.allowed_in) if _has_its_key(done, call) else call.task in done.allowed_in
    return is_allowed and not any(other.repeats == done.execution and not other.undone for other in books)


def _has_its_key(done, call):
    return call.own_key is not None and done.call.own_key == call.own_key


def undone_by(books, call):
    """The effect of which this call is the exact compensation."""
    if call.undoes:
        return find(books, call.undoes)
    for done in reversed(books) if not call.note else ():
        if done.call.tool.undone_by and not done.undone and compensation(done.call).intent == call.intent:
            return done
    return None


def check_effect(books, call, now):
    """For a call that is about to have an effect. Gives the execution whose allowed repeat it uses, if it needs one."""
    if call.undoes:
        if find(books, call.undoes).undone:
            raise Broken(TWICE, f"{call.undoes} has been undone already")
        return None
    alike = [done for done in reversed(books) if done.call.likeness == call.likeness]
    for done in alike:
        is_redelivery = call.has_reply_id and call in done.delivered
        if not (is_redelivery or _has_its_key(done, call)):
            continue
        if call.tool.policy.sets_state and done.heard_at is None:
            # Nobody knows that it was set, and setting it again is harmless.
            return None
        if not is_redelivery and not done.undone and _may_be_repeated(books, done, call):
            return done.execution
        raise Broken(TWICE, f"{done.execution} was this very call")
    if call.own_key or call.tool.policy.sets_state:
        return None
    standing = [done for done in alike if not done.undone]
    here = [done for done in standing if _is_known_in(done, call.task)]
    for done in standing:
        if _may_be_repeated(books, done, call):
            return done.execution
    target = undone_by(books, call)
    for done in standing:
        if target and target in _later(books, done, call.task):
            continue
        if done.heard_at is None and (done in here or not here):
            raise Broken(TWICE, f"nobody has heard of {done.execution}, so this may be its retry")
        # In the standing task, it is the latest such write whose window counts.
        if done in here and (call.task or (done is here[0] and now < done.heard_at + call.tool.policy.repeat_window)):
            raise Broken(TWICE, f"{done.execution} has done this, and nothing says that it is wanted again")
    return None


def check_succeeded(books, call, execution_id):
    """For a replayed `succeeded`, after which the caller will do nothing more."""
    done = _require_done(books, call, execution_id)
    if done.undone:
        raise Broken(FALSE_ANSWER, f"{execution_id} has been undone")
    if call.undoes or (call.has_reply_id and call in done.delivered):
        return
    if _has_its_key(done, call) and call not in done.delivered:
        if _may_be_repeated(books, done, call):
            raise Broken(DROPPED, "its repeat was allowed")
        return
    if not _has_its_key(done, call):
        _require_unchanged(books, call, done)
    if call in done.delivered:
        return
    _require_not_plainly_wanted(books, call, done)
    if call.own_key:
        raise Broken(DROPPED, "it has a new key")
    if done.call.terms != call.terms:
        raise Broken(DROPPED, f"{execution_id} was spelt otherwise, and may be another thing")
    if not _is_known_in(done, call.task) or (not call.task and done.heard_at is not None):
        raise Broken(DROPPED, f"{execution_id} may have been another conversation's")


def check_duplicate(books, call, execution_id, failed_keys):
    """`duplicate` drops nothing in silence, but mustn't stop a call that is known to be wanted."""
    done = _require_done(books, call, execution_id)
    if done.undone:
        raise Broken(FALSE_ANSWER, f"{execution_id} has been undone, so the call should have run")
    if call in done.delivered and not call.has_reply_id:
        return
    _require_not_plainly_wanted(books, call, done)
    if call.own_key and (call.own_key, call.task) not in failed_keys:
        raise Broken(DROPPED, "it has a new key")


def _require_done(books, call, execution_id):
    done = find(books, execution_id)
    if done is None or done.call.likeness != call.likeness:
        raise Broken(FALSE_ANSWER, f"{execution_id} hasn't done this")
    return done


def _require_unchanged(books, call, done):
    for other in _later(books, done, call.task):
        if other.call.resource == call.resource and other.call.terms != done.call.terms:
            raise Broken(DROPPED, f"{other.call.terms} has changed the thing since {done.execution}")


def _require_not_plainly_wanted(books, call, done):
    if call.tool.policy.sets_state and not call.own_key:
        raise Broken(DROPPED, "a call that sets a state is always run")
    if _may_be_repeated(books, done, call):
        raise Broken(DROPPED, "its repeat was allowed")
