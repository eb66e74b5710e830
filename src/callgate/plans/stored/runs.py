"""Which stored plan a run means: one to resume or replay, or a new one."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable

from ...contract.refusals import refusal
from ...contract.values import canonical
from ...pipeline.call.audit_record import AuditRecord
from ...pipeline.call.stored import stored_audit
from ...pipeline.execution.history import free_repeat
from ...pipeline.runtime import tracing
from ...pipeline.runtime.engine import Engine
from ...protocol.change import Now
from ...protocol.execution import ExecutionRow, State
from ...store.audit.events import EventRow
from ...store.sql import Conflict, InDoubt, insert
from ...store.tables import executions, names, plans, repeats
from ...store.tables.names import Delivery
from ...store.tables.plans import BACK, FORWARD, TAKEN, PlanRow
from ...store.tables.requests import Origin
from ..checks import soundness
from ..checks.shape import order
from ..core.decision import Abort, Mark, abort_level, failures
from ..core.step import Step, all_needs
from ..steps.sources import of_literals
from . import progress
from .progress import Progress
from .script import Script


class Unacknowledged(Exception):
    """The store went away while the plan was being stored, so it may yet run."""

    def __init__(self, plan_id: str) -> None:
        self.plan_id = plan_id


async def stored(
    engine: Engine,
    origin: Origin,
    name: str | None,
    steps: list[Step],
    admit_new: Callable[[], Awaitable[object]],
    delivery: Delivery | None = None,
    reply_mark: str | None = None,
) -> PlanRow:
    """Without a `name`, the plan is known by its steps. `admit_new` may refuse one that isn't stored yet."""
    named = delivery and await names.delivered(engine.store, origin.task, delivery)
    if named and (delivered := await plans.load(engine.store, named)):
        return delivered
    who = origin.principal
    fingerprint = await soundness.compute(origin, steps, _fingerprint, engine, steps)
    key = engine.vault.hash(
        "plan", who.tenant, who.user, origin.task, *(("", fingerprint) if name is None else (name,))
    )
    while True:
        last = await plans.latest(engine.store, key)
        if last and not await _lapsed(engine, last, proposed=name is None):
            if last.fingerprint != fingerprint:
                message = "This task has run other steps under this plan's id. Give the plan a new id."
                raise refusal("KEY_REUSED", message)
            # In the standing task a finished plan is a duplicate, and that binds no name.
            if delivery and (last.state in plans.UNFINISHED or (last.task and last.state == "succeeded")):
                await engine.store.commit([names.bind(last.task, delivery.name, last.id, delivery.detail)])
            return last
        await admit_new()
        await soundness.compute(origin, steps, soundness.require_sound, engine, origin, steps)
        vouched = await of_literals(engine, origin, steps, reply_mark)
        made = engine.store.ids.new("pl")
        script = Script(origin, {step.id: step for step in order(steps)}, name is None, vouched)
        row = PlanRow(
            id=made,
            key=key,
            generation=last.generation + 1 if last else 0,
            revision=0,
            name=name or f"proposed-{fingerprint[:12]}",
            fingerprint=fingerprint,
            tenant=who.tenant,
            user_id=who.user,
            task=origin.task,
            state="running",
            direction=FORWARD,
            driver=None,
            lease_until=0,
            created_at=0,
            updated_at=0,
            request=script.seal(engine.vault, made),
            note=None,
        )
        with contextlib.suppress(Conflict):
            await _insert(engine, row, script, delivery)
            return row


def _fingerprint(engine: Engine, steps: list[Step]) -> str:
    by_id = {step.id: [step.tool, step.arguments, sorted(all_needs(step)), bool(step.optional)] for step in steps}
    return engine.vault.hash("steps", canonical(by_id))


async def _insert(engine: Engine, row: PlanRow, script: Script, delivery: Delivery | None) -> None:
    # The short lease has recovery leave the plan to its caller for a moment.
    times = {"lease_until": Now(min(engine.limits.lease, 1)), "created_at": Now(), "updated_at": Now()}
    outline = {step.id: step.tool for step in script.steps.values()}
    started = event(engine, script.origin, "plan_started", plan_id=row.id, plan=row.name, steps=outline)
    statements = [insert(plans.TABLE, row._asdict() | times, required=True)]
    if delivery:
        statements.append(names.bind(row.task, delivery.name, row.id, delivery.detail))
    try:
        await engine.store.commit(statements, [started])
    except InDoubt:
        raise Unacknowledged(row.id) from None


async def _lapsed(engine: Engine, row: PlanRow, *, proposed: bool) -> bool:
    """Whether running it again means a new plan."""
    if row.state in plans.UNFINISHED:
        return False
    if not row.task and await engine.store.now() - row.updated_at >= engine.limits.repeat_window:
        return True
    if not proposed:
        return False
    now = await progress.read(engine, row)
    if all(write.state == State.COMPENSATED for write in now.made.values()):
        return True
    # As a new plan, each step is judged as the same call by itself would be.
    for write in _standing_on(now):
        if await _would_not_replay(engine, row, write):
            return True
    return False


async def _would_not_replay(engine: Engine, row: PlanRow, write: ExecutionRow) -> bool:
    tool = engine.catalogue.versions(write.tool).get(write.version)
    if write.state == State.COMPENSATED:
        return row.state == "succeeded"
    if (tool and tool.idempotent is True) or await free_repeat(engine, write, row.task):
        return True
    return await _has_changed(engine, row, write)


async def _has_changed(engine: Engine, row: PlanRow, write: ExecutionRow) -> bool:
    changed_by, _ = await executions.since(engine.store, write, row.task, [write.resource])
    return changed_by is not None and changed_by.plan_id != row.id


async def overtaken(engine: Engine, task: str, delivery: Delivery) -> ExecutionRow | None:
    """Of the plan that a delivery names, if that has succeeded: a write whose thing the task has changed since."""
    named = await names.delivered(engine.store, task, delivery)
    row = await plans.load(engine.store, named) if named else None
    if row is None or row.state != "succeeded":
        return None
    now = await progress.read(engine, row)
    for write in _standing_on(now):
        if write.state == State.SUCCEEDED and await _has_changed(engine, row, write):
            return write
    return None


def _standing_on(now: Progress) -> list[ExecutionRow]:
    """The writes that a plan has made, and the earlier ones that it has taken for its steps."""
    relied_on = (now.writes.get(record.execution_id or "") for record in now.records.values() if record.ok)
    return [*now.made.values(), *filter(None, relied_on)]


def to_try_again(now: Progress) -> list[str]:
    """The steps, or if it is being undone their compensations, that stopped the plan and can be tried again."""
    board = now.board
    if now.row.state != "needs_attention" or (board.aborting and not board.back):
        return []
    failed = [node.id for node in board.nodes if node.undo == Mark.FAILED] if board.back else failures(board)
    # A write that only a resend could settle is stuck once that is refused, and may be let through by now.
    stuck = (node.id for node in board.nodes if node.mark == Mark.STUCK and node.id in now.made)
    return [*failed, *_duplicates(now), *(step for step in stuck if not now.made[step].holding)]


def _duplicates(now: Progress) -> list[str]:
    board = now.board
    return [] if board.back or board.aborting else [node.id for node in board.nodes if node.mark == Mark.DUPLICATE]


def duplicated(now: Progress) -> dict[str, ExecutionRow]:
    """For each step that waits as a duplicate, the earlier write that it repeats."""
    earlier = {step: now.records[FORWARD, step].execution_id or "" for step in _duplicates(now)}
    return {step: now.writes[write] for step, write in earlier.items() if write in now.writes}


async def reopen(
    engine: Engine, now: Progress, by: str, *, as_operator: bool, repeat: bool = False, seen: int | None = None
) -> PlanRow:
    """Forget the failures that stopped the plan, so that those steps or compensations are tried again.

    For an operator, a step that is still a duplicate then counts as done; with `repeat`, it is allowed to run.
    `seen` is the revision that they gave, for the audit trail. Raises Conflict if the plan has moved on.
    """
    row = now.row
    if not (forgotten := to_try_again(now)):
        return row
    changes = [
        plans.change(row, state="running", retried_by=by if as_operator else None),
        plans.forget_steps(row.id, row.direction, forgotten),
    ]
    for step in _duplicates(now) if as_operator and not repeat else ():
        record = progress.as_record(now.records[FORWARD, step])
        changes.append(await plans.put_step(engine.store, now.script.origin.caller, row.id, step, TAKEN, None, record))
    facts = {"plan_id": row.id, "plan": row.name, "by": by, "seen": seen, "repeat": repeat or None}
    retried = event(engine, now.script.origin, "plan_retried", **facts)
    events = [retried]
    for write in {write.id: write for write in duplicated(now).values()}.values() if repeat else ():
        if await free_repeat(engine, write, row.task) is None:
            changes.append(repeats.allow(write.id, row.task)._replace(required=False))
            events.append((await stored_audit(engine, write)).event("repeat_allowed", write, by=by, task=row.task))
    await engine.store.commit(changes, events)
    return row._replace(state="running")


async def abort(engine: Engine, now: Progress, by: str, seen: int | None) -> None:
    """Store an operator's wish to give the plan up. Raises Conflict if the plan has moved on."""
    row = now.row
    # One that is being wound up is left to finish, so that aborting twice is the same as once.
    if (level := abort_level(now.board)) is None:
        return
    changes = [plans.change(row, state="running", aborting=level.value)]
    if level is Abort.LAST_TRY:
        changes.append(plans.forget_steps(row.id, BACK, [n.id for n in now.board.nodes if n.undo == Mark.FAILED]))
    aborting = event(engine, now.script.origin, "plan_aborting", plan_id=row.id, plan=row.name, by=by, seen=seen)
    await engine.store.commit(changes, [aborting])


async def reopened(engine: Engine, row: PlanRow, by: str) -> PlanRow:
    """For a caller who runs the plan again: `reopen` it, however it stands by now."""
    while row.state == "needs_attention":
        with contextlib.suppress(Conflict):
            return await reopen(engine, await progress.read(engine, row), by, as_operator=False)
        if (latest := await plans.load(engine.store, row.id)) is None:
            break
        row = latest
    return row


def audit_of(engine: Engine, origin: Origin) -> AuditRecord:
    """The maker of a plan's own events."""
    return AuditRecord(engine.store, origin, "", tracing.trace_id() or engine.store.ids.trace())


def event(engine: Engine, origin: Origin, kind: str, **facts: object) -> EventRow:
    return audit_of(engine, origin).event(kind, None, tool=None, **facts)
