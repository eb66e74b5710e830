"""Where a stored plan stands: its own records, with the ledger as the authority on its writes."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Any

from ...contract.options import Keyed
from ...contract.result import Result, result_from
from ...contract.values import dumps
from ...pipeline.execution.reports import disputed
from ...pipeline.runtime.engine import Engine
from ...protocol.execution import FAILED, State
from ...store.tables import approvals, executions, plans
from ...store.tables.executions import ExecutionRow
from ...store.tables.plans import BACK, FORWARD, PlanRow
from ..core.decision import Board, Mark, Node
from ..core.step import Step, all_needs
from .script import Script

_AMONG = "id IN (SELECT value ->> 0 FROM {each})"


def as_record(result: Result) -> dict[str, Any]:
    return result.to_dict() | {"_masked": result._masked, "_chars": result._chars}


def turned_away(result: Result) -> bool:
    """Refused for now, as by a rate limit or a busy resource."""
    return result.status == "refused" and result.error is not None and result.error.retryable


def mark_of(result: Result) -> Mark:
    if result.ok:
        return Mark.DONE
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
    entries: dict[str, ExecutionRow]
    """Those, their compensations, and all that the records name, by id."""
    board: Board


async def read(engine: Engine, row: PlanRow, script: Script | None = None) -> Progress:
    """`row` must have been read first: whatever this misses has then raised its revision."""
    store = engine.store
    script = script or Script.of(engine.vault, row)
    records = {key: result_from(facts) for key, facts in (await plans.steps(store, row.id)).items()}
    own = await executions.select(store, "plan_id = :id ORDER BY started_at, id", id=row.id)
    ours = {entry.id: entry for entry in own}
    entries = dict(ours)
    named = {result.execution_id for result in records.values()} | {entry.undone_by for entry in own}
    if others := [[made] for made in named - entries.keys() if made]:
        entries |= {entry.id: entry for entry in await executions.select(store, _AMONG, items=dumps(others))}
    undecided: set[str] = set()
    if asked := [[result.approval_id] for result in records.values() if result.status == "needs_approval"]:
        tickets = await approvals.select(store, _AMONG, long=True, items=dumps(asked))
        undecided = {ticket.id for ticket in tickets if ticket.state == "pending"}
    made = {entry.step_id: entry for entry in own if entry.step_id and entry.state not in FAILED}
    relied = await plans.relied_on(store, row.id) if made else set()
    undoing = {entry.undoes: entry for entry in own if entry.undoes and entry.holding}
    places = {step: place for place, step in enumerate(made)}

    def undone_outside(entry: ExecutionRow) -> bool:
        """Going on without that write would leave the plan half done."""
        return entry.state == State.COMPENSATED and entry.undone_by not in ours

    def mark(direction: str, step: str, entry: ExecutionRow | None) -> Mark:
        record = records.get((direction, step))
        said = Mark.READY if record is None or turned_away(record) else mark_of(record)
        if entry:
            found = _settled(engine, entry)
            # It may have happened, and the send that would have settled that was refused.
            return Mark.STUCK if (found, said) == (Mark.RESEND, Mark.FAILED) else found
        then = None if record is None else entries.get(record.execution_id or "")
        if then and direction == FORWARD and undone_outside(then):
            return Mark.FAILED
        if record is None or said not in (Mark.WAITING, Mark.UNSETTLED):
            return said
        if said is Mark.WAITING:
            return said if record.approval_id in undecided else Mark.READY
        if then and (then.holding or disputed(then)):
            return _settled(engine, then)
        return Mark.FAILED if then and then.state == State.FAILED_FINAL else Mark.READY

    def node(step: Step) -> Node:
        entry = made.get(step.id)
        forward = mark(FORWARD, step.id, entry)
        if entry is None or entry.state not in (State.SUCCEEDED, State.COMPENSATED):
            return Node(step.id, all_needs(step), step.optional, forward)
        if undone_outside(entry):
            forward = Mark.FAILED
        # A step that undid an earlier one has left nothing behind: undoing it would do that one again.
        gone = entry.state == State.COMPENSATED or entry.undoes in ours
        undo = Mark.DONE if gone else mark(BACK, step.id, undoing.get(entry.id))
        fixed = entry.id in relied or executions.recorded(engine.vault, entry).undo is None
        return Node(step.id, all_needs(step), step.optional, forward, places[step.id], fixed, undo)

    board = Board(tuple(map(node, script.steps.values())), row.direction == BACK, row.revision)
    return Progress(row, script, records, made, entries, board)


def _settled(engine: Engine, entry: ExecutionRow) -> Mark:
    if entry.state in (State.SUCCEEDED, State.COMPENSATED):
        return Mark.DONE
    if not entry.holding:
        return Mark.STUCK if disputed(entry) else Mark.RESEND
    tool = engine.catalogue.versions(entry.tool).get(entry.version)
    if entry.state != State.UNKNOWN or tool is None or tool._hooks.lookup is not None:
        return Mark.STUCK if entry.attention else Mark.UNSETTLED
    if isinstance(tool.idempotent, Keyed):
        return Mark.UNSETTLED if time.time() < entry.first_sent_at + tool.idempotent.ttl else Mark.STUCK
    return Mark.UNSETTLED if tool.idempotent else Mark.STUCK
