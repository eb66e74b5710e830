"""Where a stored plan stands: its own records, with the ledger as the authority on its writes."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Any

from ..contract.options import Keyed
from ..contract.result import Result, result_from
from ..contract.states import FAILED, State
from ..contract.values import dumps
from ..pipeline.engine import Engine
from ..store import approvals, executions, plans
from ..store.executions import Entry
from ..store.plans import BACK, FORWARD, PlanRow
from ..store.requests import Origin
from ..store.vault import Vault
from .deciding import Board, Mark, Node
from .plan import Step, all_needs
from .shape import order

_AMONG = "id IN (SELECT value ->> 0 FROM {each})"


@dataclass(frozen=True)
class Script:
    """What a plan was started with."""

    origin: Origin
    steps: dict[str, Step]
    """Each after those that it needs."""

    @staticmethod
    def seal(vault: Vault, origin: Origin, steps: list[Step], owner: str) -> bytes:
        return vault.seal([origin.to_json(), [vars(step) for step in order(steps)]], owner)

    @staticmethod
    def of(vault: Vault, row: PlanRow) -> Script:
        origin, steps = vault.unseal(row.request, row.id)
        return Script(Origin.from_json(origin), {step["id"]: Step(**step) for step in steps})


def as_record(result: Result) -> dict[str, Any]:
    return result.to_dict() | {"_masked": result._masked, "_chars": result._chars}


def mark_of(result: Result) -> Mark:
    if result.status in ("succeeded", "compensated"):
        return Mark.DONE
    if result.status in ("pending", "unknown"):
        return Mark.UNSETTLED
    turned_away = result.status == "refused" and result.error is not None and result.error.retryable
    return Mark.WAITING if turned_away or result.status == "needs_approval" else Mark.FAILED


@dataclass(frozen=True)
class Progress:
    row: PlanRow
    script: Script
    records: dict[tuple[str, str], Result]
    """What each step and compensation last answered, by direction and step."""
    made: dict[str, Entry]
    """The plan's own executions that may have had an effect, oldest first, by step."""
    entries: dict[str, Entry]
    """Those, their compensations, and all that the records name, by id."""
    board: Board


async def read(engine: Engine, row: PlanRow, script: Script | None = None) -> Progress:
    """`row` must have been read first: whatever this misses has then raised its revision."""
    store = engine.store
    script = script or Script.of(engine.vault, row)
    records = {key: result_from(facts) for key, facts in (await plans.steps(store, row.id)).items()}
    own = await executions.select(store, "plan_id = :id ORDER BY started_at, id", id=row.id)
    entries = {entry.id: entry for entry in own}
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

    def mark(direction: str, step: str, entry: Entry | None) -> Mark:
        record = records.get((direction, step))
        if entry:
            return _settled(engine, entry)
        if record is None:
            return Mark.READY
        if record.status == "needs_approval":
            return Mark.WAITING if record.approval_id in undecided else Mark.READY
        if (found := mark_of(record)) is not Mark.UNSETTLED:
            return found
        if (then := entries.get(record.execution_id or "")) and then.state == State.FAILED_FINAL:
            return Mark.FAILED
        return _settled(engine, then) if then and then.holding else Mark.READY

    def node(step: Step) -> Node:
        entry = made.get(step.id)
        forward = mark(FORWARD, step.id, entry)
        if entry is None or entry.state not in (State.SUCCEEDED, State.COMPENSATED):
            return Node(step.id, all_needs(step), step.optional, forward)
        fixed = entry.id in relied or executions.recorded(engine.vault, entry).undo is None
        undo = Mark.DONE if entry.state == State.COMPENSATED else mark(BACK, step.id, undoing.get(entry.id))
        return Node(step.id, all_needs(step), step.optional, forward, places[step.id], fixed, undo)

    board = Board(tuple(map(node, script.steps.values())), row.direction == BACK, row.revision)
    return Progress(row, script, records, made, entries, board)


def _settled(engine: Engine, entry: Entry) -> Mark:
    if entry.state in (State.SUCCEEDED, State.COMPENSATED):
        return Mark.DONE
    if not entry.holding:
        # It only sets a state, so it can be sent again.
        return Mark.READY
    tool = engine.catalogue.versions(entry.tool).get(entry.version)
    if entry.state != State.UNKNOWN or tool is None or "lookup" in tool._hooks:
        return Mark.STUCK if entry.attention else Mark.UNSETTLED
    if isinstance(tool.idempotent, Keyed):
        return Mark.UNSETTLED if time.time() < entry.first_sent_at + tool.idempotent.ttl else Mark.STUCK
    return Mark.UNSETTLED if tool.idempotent else Mark.STUCK
