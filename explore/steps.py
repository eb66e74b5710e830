"""All that can happen next in one state.

Each step is a pair: a line for the trace, and the state after it. The line is a template with its values, since
hardly any is ever printed. A worker's read, its hook and its decision are one step, and its commit is another.
"""

import math

from callgate.protocol import claim as claiming
from callgate.protocol import outcome, reconcile
from callgate.protocol.execution import FAILED, Attention, Cause, State
from callgate.protocol.outcome import Objection, Report
from callgate.protocol.reconcile import Action, Finding
from callgate.protocol.replay import By, Verdict

from . import gates, promises
from .gates import Claim, Wait
from .store import is_leased
from .world import (
    DONE,
    JUMP,
    KEY_TTL,
    LEASE,
    LONG_STEADY,
    NOW,
    QUEUED,
    REJECTED,
    SETTLE,
    TIMEOUT,
    Attempt,
    Effect,
    Held,
    Request,
    Worker,
)

ATTEMPTS = 2
"""How many a caller makes."""
MOST_ATTEMPTS = 3
"""Of one execution, after which nobody resends it."""


def ordinary(world):
    """The steps that need neither a fault nor a person."""
    yield from _downstream(world)
    yield from _tick(world)
    for worker in dict.fromkeys(world.workers):
        if worker.attempt:
            yield from _body(world, worker)
        if worker.stalled:
            yield _wake(world, worker)
        elif worker.held:
            yield _commit(world, worker)
        elif worker.role == "recovery" and not worker.attempt:
            for row in world.store.rows:
                if row.holding:
                    yield from _inquire(world, worker, row)
        elif worker.role == "caller" and (not worker.attempt or worker.attempt.timed_out):
            yield from _follow(world, worker) if worker.follows else _pass_gates(world, worker)
    if world.waves and not any(worker.role == "caller" for worker in world.workers):
        workers = sorted([*world.workers, *(Worker("caller", call) for call in world.waves[0])], key=hash)
        yield ("the next callers begin",), world._replace(workers=tuple(workers), waves=world.waves[1:])


def interventions(world):
    """Faults, verdicts and allowed repeats."""
    yield from _verdicts(world)
    for worker in dict.fromkeys(world.workers):
        if worker.attempt and world.faults:
            yield from _faults(world._replace(faults=world.faults - 1), worker)
        elif worker.role == "caller" and not worker.attempt and world.waves:
            # With no body running, a crash is the same as never taking another step. It only lets the next ones begin.
            yield ("{} crashes, or stops waiting", worker), world.swap(worker, None)
    is_timed = any(row.holding or row.straggles_until for row in world.store.rows)
    if world.faults and is_timed and world.steady_for == math.inf:
        jumped = world.aged(JUMP)._replace(faults=world.faults - 1, steady_for=0)
        yield ("the database's clock jumps forward",), jumped.with_store(jumped.store)
    for row in world.store.rows if world.repeats else ():
        if row.state == State.SUCCEEDED and (store := world.store.allow_repeat(row.id, row.task)):
            after = world._replace(repeats=world.repeats - 1, allowed=world.allowed + 1, told=world.told | {row.id})
            yield ("the application allows a repeat of {}", row.id), after.with_store(store.hear(row.id, NOW))


# The downstream and the clock


def _downstream(world):
    for request in world.requests:
        yield _land(world, request)
    for place, effect in enumerate(world.effects):
        for status in (DONE, REJECTED) if effect.status == QUEUED else ():
            effects = (*world.effects[:place], effect._replace(status=status), *world.effects[place + 1 :])
            yield ("the downstream's work on {} ends: {}", effect.execution, status), world._replace(effects=effects)


def _land(world, request):
    step, tool = ("the request of {}, attempt {}, lands", request.execution, request.attempt), request.call.tool
    effects = world.effects
    if not any(effect.execution == request.execution and effect.key_kept for effect in effects):
        promises.check_landing(world, request, step)
        status, kept = QUEUED if tool.verifies else DONE, 0
        if tool.policy.dedupes_for:
            # The worst case: the downstream counts its ttl from the first claim, and not from now.
            kept = world.store.row(request.execution).first_sent_at - (NOW - KEY_TTL) or KEY_TTL
        order = request.order if tool.policy.sets_state else 0
        effects = (*effects, Effect(request.execution, request.call, order, status, kept))
    world = world._replace(requests=world.requests - {request}, effects=effects)
    if sender := _sender(world, request):
        world = world.swap(sender, sender._replace(attempt=sender.attempt._replace(landed=True)))
    return step, world


def _sender(world, request):
    return next((worker for worker in world.workers if worker.attempt and worker.attempt[:2] == request[:2]), None)


def _tick(world):
    """A request that hasn't landed in its time is lost."""
    running = [worker for worker in world.workers if worker.attempt and not worker.stalled]
    if any(not (worker.attempt.left or worker.attempt.timed_out) for worker in running):
        return
    requests = set()
    for request in world.requests:
        sender = _sender(world, request)
        is_awaited = sender and _may_run_on(world, sender)
        if left := max(request.left - 1, SETTLE if is_awaited else 0):
            requests.add(request._replace(left=left))
    aged = world.aged(1)
    store = aged.store
    for worker in running:
        store = store.renew(worker.attempt.execution, worker.attempt.number, NOW + LEASE)
    workers = tuple(
        worker._replace(attempt=worker.attempt._replace(left=worker.attempt.left - 1))
        if worker.attempt and worker.attempt.left
        else worker
        for worker in aged.workers
    )
    aged = aged._replace(
        workers=workers,
        requests=frozenset(requests),
        effects=tuple(_aged_effect(world, one) if one.key_kept else one for one in world.effects),
        steady_for=world.steady_for + 1 if world.steady_for + 1 < LONG_STEADY else math.inf,
    )
    yield ("time passes",), aged.with_store(store)


def _aged_effect(world, effect):
    """Once nothing more can be sent under a key, it no longer matters for how long that is kept."""
    under_way = (*world.requests, *(worker.attempt for worker in world.workers if worker.attempt))
    matters = world.store.row(effect.execution).holding or any(one.execution == effect.execution for one in under_way)
    return effect._replace(key_kept=effect.key_kept - 1 if matters else 0)


def _may_run_on(world, worker):
    """Whether a body may send past its timeout, and its request take as long as it likes.

    Not if its worker is stalled, or has stalled for so long that the write has moved on: no protocol can stop a frozen
    worker. Nor if it is a `Keyed` resend, which is taken to land within its timeout and `settle`.
    """
    attempt, row = worker.attempt, world.store.row(worker.attempt.execution)
    if worker.stalled or (attempt.in_doubt and row.request.tool.policy.dedupes_for):
        return False
    return not attempt.lapsed


# A running body


def _body(world, worker):
    attempt = worker.attempt
    row = world.store.row(attempt.execution)
    if not attempt.sent and (attempt.left or _may_run_on(world, worker)):
        request = Request(row.id, attempt.number, row.request, attempt.order, attempt.left + SETTLE)
        sent = worker._replace(attempt=attempt._replace(sent=True))
        yield ("{} sends {}", worker, row.id), world.swap(worker, sent, requests=world.requests | {request})
    if worker.stalled:
        return
    if attempt.landed:
        yield _end(world, worker, gates.arrival(row, Cause.RETURNED))
    elif not attempt.sent:
        yield _end(world, worker, Cause.UNAVAILABLE)
        was_found = row.doubted and row.request.tool.policy.has_lookup and promises.effects_of(world, row.id)
        yield _end(world, worker, gates.arrival(row, Cause.RETURNED) if was_found else Cause.DECLINED)
    is_lost = not (attempt.landed or any(request[:2] == attempt[:2] for request in world.requests))
    if attempt.sent and (attempt.timed_out or is_lost):
        # The fault has been counted already.
        yield _end(world, worker, Cause.NO_ANSWER)


def _faults(world, worker):
    attempt = worker.attempt
    yield ("{} crashes", worker), world.swap(worker, Worker("recovery") if worker.role == "recovery" else None)
    if worker.stalled:
        return
    if not attempt.abandoned:
        yield ("{} stalls", worker), world.swap(worker, worker._replace(stalled=True))
    if attempt.sent and not attempt.timed_out:
        yield _end(world, worker, Cause.NO_ANSWER)
    if not (attempt.left or attempt.timed_out):
        yield _time_out(world, worker)
    if attempt.timed_out and not attempt.abandoned:
        step = ("{} abandons the body of {}, which runs on", worker, attempt.execution)
        after = worker._replace(attempt=attempt._replace(abandoned=True))
        report = Report(attempt.number, Cause.NO_ANSWER, abandoned=True)
        yield step, _report(world.swap(worker, after), attempt, report, step)


def _wake(world, worker):
    attempt = worker.attempt
    if not is_leased(world.store.row(attempt.execution), attempt.number):
        attempt = attempt._replace(lapsed=True)
    woken = world.swap(worker, worker._replace(stalled=False, attempt=attempt))
    return ("{} wakes", worker), woken.with_store(world.store.renew(attempt.execution, attempt.number, NOW + LEASE))


def _time_out(world, worker):
    attempt = worker.attempt
    step = ("{} times out on {}, whose body runs on", worker, attempt.execution)
    after = world.swap(worker, worker._replace(attempt=attempt._replace(timed_out=True)))
    return step, _report(after, attempt, Report(attempt.number, Cause.NO_ANSWER, ended=False), step)


def _end(world, worker, cause):
    attempt = worker.attempt
    step = ("{} ends its attempt at {}: {}", worker, attempt.execution, cause)
    requests = frozenset(
        request._replace(left=min(request.left, SETTLE)) if request[:2] == attempt[:2] else request
        for request in world.requests
    )
    after = world.swap(worker, None if worker.role == "body" else worker._replace(attempt=None), requests=requests)
    claimed = world.store.row(attempt.execution)._replace(in_doubt=attempt.in_doubt)
    report = Report(attempt.number, outcome.weigh(claimed, cause), overran=attempt.timed_out)
    is_awaited = worker.role == "caller" and not (attempt.timed_out or attempt.in_doubt)
    return step, _report(after, attempt, report, step, is_awaited=is_awaited)


def _report(world, attempt, report, step, *, is_awaited=False):
    """A worker tries until its report is stored, so reading the row and changing it are one step."""
    ruling = outcome.of_attempt(world.store.row(attempt.execution), report)
    if ruling is None:
        return world
    if is_awaited and ruling.change.columns.get("state") == State.SUCCEEDED:
        ruling, world = outcome.heard(ruling), world._replace(told=world.told | {attempt.execution})
    return _record(world, ruling.change, step)


def _record(world, change, step):
    world = world.with_store(gates.record(world.store, change, NOW))
    if change.columns.get("state") in FAILED:
        world = world._replace(denied=world.denied | {change.seen.id})
    promises.check_ledger(world, step)
    return world


# A caller, recovery and a person


def _pass_gates(world, worker):
    call = worker.call
    if call.undoes and not any(row.id == call.undoes and row.undo_intent for row in world.store.rows):
        # There is no stored compensation to make yet.
        return
    progress = {"joined": worker.joined, "claimed": worker.claimed, "retrying": worker.sent > 0}
    decision = gates.decide(world.store, call, NOW, world.sight, **progress)
    if isinstance(decision, Claim):
        if (old := decision.last_look) and promises.effects_of(world, old.id):
            yield _hold(world, worker, "RECORD_FOUND", gates.ruling_for(old, Action.RECORD_FOUND).change)
        elif worker._replace(held=decision) not in world.workers:
            yield ("{} passes the gates", worker), world.swap(worker, worker._replace(held=decision))
    elif isinstance(decision, Wait):
        if decision.holder:
            holder, at = world.sight(decision.holder)
            if (action := gates.step_of_holder(holder, at).action) in (Action.EXPIRE, Action.RELEASE):
                yield _hold(world, worker, action.name, gates.ruling_for(holder, action).change)
    elif decision.verdict is Verdict.FOLLOW:
        yield (
            ("{} follows {}", worker, decision.write.id),
            world.swap(worker, worker._replace(follows=decision.write.id)),
        )
    elif decision.verdict in (Verdict.REPLAY, Verdict.DUPLICATE):
        write = decision.write
        step = (
            "{} is told {} of {}",
            worker,
            "succeeded" if decision.verdict is Verdict.REPLAY else "duplicate",
            write.id,
        )
        promises.check_done_earlier(world, call, write, step)
        if decision.verdict is Verdict.REPLAY and decision.by in (By.INTENT, By.INTENT_ELSEWHERE):
            promises.check_still_so(world, call, step)
        yield step, _answered(world, worker, write).with_store(gates.tell(world.store, call, decision, NOW))
    elif decision.verdict is Verdict.UNDONE and decision.write.state != State.COMPENSATED:
        raise promises.Broken(promises.FALSE_ANSWER, f"{decision.write.id} wasn't undone")


def _answered(world, worker, succeeded=None):
    body = worker.attempt and Worker("body", attempt=worker.attempt)
    return world.swap(worker, body, told=world.told | {succeeded.id} if succeeded else world.told)


def _follow(world, worker):
    row = world.store.row(worker.follows)
    if row.holding:
        yield from _inquire(world, worker, row)
        if worker.attempt:
            yield ("{} stops waiting", worker), _answered(world, worker)
    elif row.state == State.SUCCEEDED and worker.claimed == row.id and row.request == worker.call:
        after = _answered(world, worker, row).with_store(world.store.hear(row.id, NOW))
        yield ("{} is told succeeded of {}", worker, row.id), after
    elif worker.attempt:
        yield ("{} is told that {} is {}", worker, row.id, row.state), _answered(world, worker)
    elif row.state == State.SUCCEEDED:
        joined = worker._replace(follows=None, claimed=None, joined=row.id)
        yield ("{} sees {} succeed", worker, row.id), world.swap(worker, joined)
    elif row.reclaimable and worker.sent < ATTEMPTS:
        yield ("{} tries again", worker), world.swap(worker, worker._replace(follows=None))


def _inquire(world, worker, stored):
    """The next step for an open write, with each thing that its hook could say."""
    (row, at), policy, waits = world.sight(stored), stored.request.tool.policy, worker.role == "caller"
    effects = [effect for effect in world.effects if effect.execution == row.id]
    actions = [reconcile.next_step(row, policy, at, caller_waits=waits).action]
    if actions == [Action.VERIFY]:
        if effects and effects[-1].status != QUEUED:
            cause = Cause.VERIFIED if effects[-1].status == DONE else Cause.DECLINED
            yield _hold(world, worker, cause.name, outcome.move(row, cause).change)
        return
    if actions == [Action.LOOK_UP]:
        findings = [Finding.FOUND if effects else Finding.NOT_THERE, Finding.CANT_TELL]
        if effects and not policy.miss_proves:
            findings.append(Finding.NOT_THERE)
        actions = [reconcile.next_step(row, policy, at, caller_waits=waits, finding=one).action for one in findings]
    for action in dict.fromkeys(actions):
        if ruling := gates.ruling_for(row, action):
            yield _hold(world, worker, action.name, ruling.change)
        elif action is Action.RESEND and worker.sent < ATTEMPTS and row.attempt < MOST_ATTEMPTS and not worker.attempt:
            yield _hold(world, worker, action.name, claiming.resend(row, policy, LEASE, TIMEOUT))


def _verdicts(world):
    """A person reports what the downstream's books say at that moment, and nothing else."""
    for stored in world.store.rows:
        if stored.state != State.UNKNOWN and stored.attention is None:
            continue
        effects = [effect for effect in world.effects if effect.execution == stored.id]
        if effects and effects[-1].status == QUEUED:
            # The downstream is still working on it, so it is left to the lookup and the `verify` hook.
            continue
        # For these the person has been told that the ledger's times prove nothing, and waits until all is quiet.
        must_wait = stored.attention == Attention.ABANDONED or not stored.request.tool.policy.miss_proves
        running = [worker.attempt for worker in world.workers if worker.attempt]
        if must_wait and any(one.execution == stored.id for one in (*world.requests, *running)):
            continue
        row, at = world.sight(stored)
        happened = bool(effects) and effects[-1].status == DONE
        ruling = outcome.of_verdict(row, happened, at, verifies=stored.request.tool.verifies)
        if not isinstance(ruling, Objection):
            yield _hold(world, "a person", "it happened" if happened else "it didn't happen", ruling.change)


def _hold(world, worker, what, change):
    """Of several who decide about one row, one wins and the rest leave no mark. So only the winner is followed."""
    step, held = ("{} reads {} and decides: {}", worker, change.seen.id, what), Held.of(what, change)
    if what == "RESEND":
        return step, world.swap(worker, worker._replace(held=held))
    if any(other.role == "decider" and other.held.seen.id == change.seen.id for other in world.workers):
        return step, world
    return step, world._replace(workers=tuple(sorted([*world.workers, Worker("decider", held=held)], key=hash)))


def _commit(world, worker):
    """Its fence holds, or `World.with_store` would have dropped it."""
    held, free = worker.held, worker._replace(held=None)
    if isinstance(held, Claim):
        store = gates.claim(world.store, worker.call, held, NOW, LEASE, TIMEOUT)
        if store is None:
            return ("{} loses a race", worker), world.swap(worker, free)
        world = world._replace(denied=world.denied - {store.rows[-1].id})
    elif held.what == "RESEND":
        store = world.store.commit(held.change, NOW)
    else:
        step = ("that decision about {} is committed", held.seen.id)
        return step, _record(world.swap(worker, None), held.change, step)
    row = store.rows[-1]
    order = world.claims if row.request.tool.policy.sets_state else 0
    running = free._replace(attempt=Attempt(row.id, row.attempt, row.in_doubt, order))
    if worker.role == "caller":
        running = running._replace(follows=row.id, claimed=row.id, sent=worker.sent + 1)
    return ("{} claims {}, attempt {}", worker, row.id, row.attempt), world.swap(worker, running).with_store(store)
