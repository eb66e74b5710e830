"""Where a stored plan stands: its own records, with the ledger as the authority on its writes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...contract.pacing import unhurried
from ...contract.result import Result, result_from
from ...pipeline.runtime.engine import Engine
from ...protocol.execution import FAILED, ExecutionRow, State
from ...protocol.reconcile import Action, next_step
from ...store.tables import approvals, executions, outcomes, plans
from ...store.tables.plans import BACK, FORWARD, PlanRow
from ..core.decision import Abort, Board, Mark, Node
from ..core.step import Step, all_needs
from .script import Script


def as_record(result: Result) -> dict[str, Any]:
    return result.to_dict() | {"_masked": result._masked, "_chars": result._chars}


def turned_away(result: Result) -> bool:
    """Refused for now, as by a rate limit or a busy resource."""
    return result.status == "refused" and result.error is not None and result.error.retryable


def mark_of(result: Result) -> Mark:
    if result.ok:
        return Mark.DONE
    if result.status == "duplicate":
        return Mark.DUPLICATE
    if result.status in ("pending", "unknown"):
        return Mark.UNSETTLED
    return Mark.WAITING if turned_away(result) or result.status == "needs_approval" else Mark.FAILED


@dataclass(frozen=True)
class Progress:
    row: PlanRow
    script: Script
    records: dict[tuple[str, str], Result]
    """What each step and compensation last answered, by direction and step."""
    made: dict[str, ExecutionRow]
    """The plan's own executions that may have had an effect, oldest first, by step."""
    writes: dict[str, ExecutionRow]
    """Those, their compensations, and all that the records name, by id."""
    board: Board
    awaited: set[str]
    """The pending requests that its steps wait for."""
    relied_on: set[str]
    """Its writes that another plan has counted as its own steps."""

    def write_of(self, direction: str, step: str) -> ExecutionRow | None:
        """The execution that says more about a step, or its compensation, than its record does."""
        made = self.made.get(step)
        if made and (direction == FORWARD or made.undone_by):
            return made if direction == FORWARD else self.writes.get(made.undone_by or "")
        record = self.records.get((direction, step))
        if record is None or (named := self.writes.get(record.execution_id or "")) is None:
            return None
        return named if record.status in ("pending", "unknown") or named.state == State.COMPENSATED else None


async def read(engine: Engine, row: PlanRow, script: Script | None = None) -> Progress:
    """`row` must have been read first: whatever this misses has then raised its revision."""
    store = engine.store
    script = script or Script.of(engine.vault, row)
    answered = await plans.steps(store, script.origin.caller, row.id)
    records = {key: result_from(facts) for key, facts in answered.items()}
    own = await executions.of_plan(store, row.id)
    ours = {write.id: write for write in own}
    writes = dict(ours)
    named = {result.execution_id for result in records.values()} | {write.undone_by for write in own}
    if others := [made for made in named - writes.keys() if made]:
        writes |= {write.id: write for write in await executions.among(store, others)}
    undecided: dict[str, str] = {}
    if asked := [result.approval_id or "" for result in records.values() if result.status == "needs_approval"]:
        for approval in await approvals.among(store, asked):
            if (edited := await approvals.as_edited(store, approval)).state == "pending":
                undecided[approval.id] = edited.id
    made = {write.step_id: write for write in own if write.step_id and write.state not in FAILED}
    relied = await plans.relied_on(store, row.id) if made else set()
    undoing = {write.undoes: write for write in own if write.undoes and write.holding}
    now = await store.now() if any(write.holding for write in writes.values()) else 0.0
    undoable = {write.id async for write in unhurried(made.values()) if await _has_compensation(engine, write)}
    places = {step: place for place, step in enumerate(made)}

    def undone_outside(write: ExecutionRow) -> bool:
        """Going on without that write would leave the plan half done."""
        return write.state == State.COMPENSATED and write.undone_by not in ours

    def mark(direction: str, step: str, write: ExecutionRow | None) -> Mark:
        record = records.get((direction, step))
        said = Mark.READY if record is None or turned_away(record) else mark_of(record)
        if write:
            found = _settled(engine, write, now)
            # It may have happened, and the send that would have settled that was refused.
            return Mark.STUCK if (found, said) == (Mark.RESEND, Mark.FAILED) else found
        then = None if record is None else writes.get(record.execution_id or "")
        if then and direction == FORWARD and undone_outside(then):
            return Mark.READY if said is Mark.DUPLICATE else Mark.FAILED
        if record is None or said not in (Mark.WAITING, Mark.UNSETTLED):
            return said
        if said is Mark.WAITING:
            return said if record.approval_id in undecided else Mark.READY
        if then and (then.holding or then.disputed):
            return _settled(engine, then, now)
        return Mark.FAILED if then and then.state == State.FAILED_FINAL else Mark.READY

    def node(step: Step) -> Node:
        write = made.get(step.id)
        forward = mark(FORWARD, step.id, write)
        if write is None or write.state not in (State.SUCCEEDED, State.COMPENSATED):
            return Node(step.id, all_needs(step), step.optional, forward)
        if undone_outside(write):
            forward = Mark.FAILED
        # A step that undid an earlier one has left nothing behind: undoing it would do that one again.
        gone = write.state == State.COMPENSATED or write.undoes in ours
        undo = Mark.DONE if gone else mark(BACK, step.id, undoing.get(write.id))
        fixed = write.id in relied or bool(write.relied_on) or write.id not in undoable
        return Node(step.id, all_needs(step), step.optional, forward, places[step.id], fixed, undo)

    aborting = Abort(row.aborting) if row.aborting else None
    board = Board(tuple(map(node, script.steps.values())), row.direction == BACK, row.revision, aborting)
    return Progress(row, script, records, made, writes, board, set(undecided.values()), relied)


async def _has_compensation(engine: Engine, write: ExecutionRow) -> bool:
    if write.state not in (State.SUCCEEDED, State.COMPENSATED):
        return False
    if write.undo_intent:
        # That saves opening its result, which may be large.
        return True
    recorded = await outcomes.opened(engine.vault, write)
    return bool(recorded.undo or recorded.undo_failed)


def _settled(engine: Engine, write: ExecutionRow, now: float) -> Mark:
    if write.state in (State.SUCCEEDED, State.COMPENSATED):
        return Mark.DONE
    if not write.holding:
        return Mark.STUCK if write.disputed else Mark.RESEND
    tool = engine.catalogue.versions(write.tool).get(write.version)
    at = engine.ledger.sighting(write, now).at
    # A gate that has the write's version may know what to do about it.
    step = tool and next_step(write, engine.settings.policy(tool), at, caller_waits=False)
    return Mark.STUCK if write.attention or (step and step.action is Action.ASK_PERSON) else Mark.UNSETTLED
