"""The reads and writes round the protocol, in the order in which the pipeline makes them.

`decide` stands for the gates `replay`, `resource` and `straggler`. `claim`, `record` and `tell` stand for
`pipeline.execution`. The protocol's functions are called through their modules, so that a mutation reaches them.
"""

from typing import NamedTuple

from callgate.protocol import claim as claiming
from callgate.protocol import outcome, reconcile, replay
from callgate.protocol.execution import Cause, ExecutionRow, State
from callgate.protocol.reconcile import Finding
from callgate.protocol.replay import Asking, By, Since, Verdict

from . import calls


class Claim(NamedTuple):
    """The call runs, if all that this was decided from still stands."""

    revision: str | None
    generation: int
    again: ExecutionRow | None
    """The execution of which it is another attempt."""
    repeat: tuple | None
    undoes: str | None
    last_look: ExecutionRow | None
    """An execution that was declined, and must be looked up once more first."""


class Answer(NamedTuple):
    """An earlier execution answers the call, or is to be followed."""

    verdict: Verdict
    write: ExecutionRow | None
    by: By | None = None


class Wait(NamedTuple):
    """The call can't run yet. Without a `holder`, it is a lost request that it waits for."""

    holder: ExecutionRow | None


NOT_UNDOABLE = Answer(Verdict.PASS, None)


def decide(store, call, now, sight, *, joined=None, claimed=None, retrying=False):
    """One round of the gates. `sight(row)` gives the row and the Moment at which it was read."""
    view, undoes = store.view(call, now, claimed), None
    if call.undoes:
        view = view._replace(by_intent=None, by_likeness=None, by_link=None, unheard=None)
        if not view.under_key or view.under_key.reclaimable:
            target = store.row(call.undoes)
            if target.state == State.SUCCEEDED:
                undoes = target.id
            elif target.undone_by:
                view = view._replace(under_key=store.row(target.undone_by))
            else:
                return NOT_UNDOABLE
    elif view.undoable and not call.note:
        undoes = view.undoable.id

    asking = Asking(
        task=call.task,
        terms=call.terms,
        given=call.terms,
        has_key=call.own_key is not None,
        has_reply_id=call.has_reply_id,
        joined=joined,
        retrying=retrying,
        compensates=call.undoes is not None,
    )
    runs, used = False, None
    for match in replay.matches(view, asking):
        since, repeat = _since(store, call, match, view)
        verdict = replay.judge(match, since, view, asking, call.tool.policy, sight(match.write)[1])
        if verdict is Verdict.WAIT:
            return Wait(match.write)
        if runs or verdict is Verdict.PASS:
            continue
        if verdict not in (Verdict.RUN, Verdict.RUN_AS_REPEAT):
            return Answer(verdict, match.write, match.by)
        runs, used = True, repeat if verdict is Verdict.RUN_AS_REPEAT else None

    if view.holder:
        holder, at = sight(view.holder)
        if replay.still_holds(holder, call.tool.policy, at, by_default=not call.tool.resource):
            return Wait(view.holder)
    if view.straggler:
        straggler, at = sight(view.straggler)
        if replay.could_overwrite_for(straggler, call.terms, call.terms, at):
            return Wait(None)
    latest = view.by_key
    return Claim(
        view.revision,
        latest.generation + 1 if latest else 0,
        latest if latest and latest.reclaimable else None,
        used,
        undoes,
        latest if latest and reconcile.needs_last_look(latest, latest.request.tool.policy) else None,
    )


def _since(store, call, match, view):
    """What has happened since the write that was matched, and the repeat of it that the call could use."""
    write = match.write
    if write.state != State.SUCCEEDED:
        return Since(), None
    resource = call.resource if call.tool.resource or call.delivery else None
    changed, being_undone = store.since(write, call.task, resource)
    free = None
    for repeat in store.repeats:
        execution_id, task, used_by = repeat
        is_for_call = execution_id == write.id and (match.by is By.KEY or task == call.task)
        if is_for_call and replay.repeat_is_free(store.row(used_by)):
            free = min(free or repeat, repeat)
    return Since(changed, being_undone, free is not None, view.undoable is not None and not call.note), free


def claim(store, call, wanted, now, lease, timeout):
    """The store after a claim's transaction, with the claimed row last. None if it lost a race."""
    execution_id = wanted.again.id if wanted.again else f"ex{len(store.rows) + 1}"
    row = calls.proposed(call, execution_id, wanted.generation, wanted.undoes)
    store = store.lock(call.resource, wanted.revision, f"{execution_id} at {now}")
    if store and wanted.again:
        store = store.commit(claiming.retry(wanted.again, row, lease, timeout), now)
    elif store:
        store = store.create(row, now, lease, timeout)
    if store and wanted.repeat:
        store = store.use_repeat(wanted.repeat, execution_id)
    return store and store.bind(call, execution_id)


def record(store, change, now):
    """Commits a change, with what goes with a success: its compensation is stored, and what it undoes is undone."""
    write = change.seen
    if change.columns.get("state") != State.SUCCEEDED:
        return store.commit(change, now)
    if write.request.undoes:
        change = change.also(unheard=0)
    if undo := calls.compensation(write.request):
        change = change.also(undo_intent=undo.intent)
    store = store.commit(change, now)
    if store and write.undoes and (undoing := outcome.undo(store.row(write.undoes), write)):
        return store.commit(undoing, now)
    return store


def tell(store, call, answer, now):
    """The store once a call has been told `succeeded` or `duplicate` of an earlier write."""
    write = answer.write
    store = store.hear(write.id, now)
    if answer.verdict is Verdict.REPLAY:
        store = store.bind(call, write.id)
    return store if write.task == call.task else store.link(call, write.id)


def arrival(write, cause):
    """With a `verify` hook, a result that was returned or found only says that the write was accepted."""
    return Cause.ACCEPTED if write.request.tool.verifies else cause


def step_of_holder(holder, at):
    """What a call that is held up may do about the holder. It asks none of the holder's hooks."""
    return reconcile.next_step(holder, holder.request.tool.policy, at, caller_waits=False, finding=Finding.CANT_TELL)


def ruling_for(write, action):
    """The ruling that a step of `reconcile` comes to, or None for a step that changes no row."""
    match action:
        case reconcile.Action.EXPIRE:
            return outcome.move(write, Cause.LEASE_EXPIRED)
        case reconcile.Action.RECORD_FOUND:
            return outcome.move(write, arrival(write, Cause.FOUND))
        case reconcile.Action.RECORD_NOT_THERE:
            return outcome.not_there(write, was_refused=False)
        case reconcile.Action.RELEASE:
            return outcome.release(write)
    return None
