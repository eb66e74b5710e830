"""A stored plan as its task hears of it, and as operators list it."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..contract.refusals import error
from ..contract.result import Result
from ..contract.states import FAILED
from ..pipeline import followups
from ..pipeline.engine import Engine
from ..pipeline.outcomes import STATUS
from ..registry.catalogue import permitted
from ..store import plans
from ..store.executions import Entry
from ..store.paging import Page, search
from ..store.plans import BACK, FORWARD, PlanRow
from ..store.requests import Origin
from . import progress
from .deciding import Mark, Node
from .plan import PlanResult
from .progress import Progress
from .wording import stored_note

NOT_RUN = error("DEPENDENCY_FAILED", "It was not run, since another step failed.")


@dataclass(frozen=True, kw_only=True)
class StepRun:
    """`status` is a result's status, or None for a step that hasn't been tried; `compensation` likewise."""

    id: str
    tool: str
    needs: tuple[str, ...]
    optional: bool
    status: str | None
    code: str | None
    execution_id: str | None
    approval_id: str | None
    compensation: str | None


@dataclass(frozen=True, kw_only=True)
class PlanRun:
    """A plan that has been started. `name` is the id that its task gave it."""

    id: str
    name: str
    state: str
    tenant: str
    user: str
    task: str | None
    message: str | None
    steps: tuple[StepRun, ...]
    created_at: float
    updated_at: float


def _entry(now: Progress, direction: str, step: str) -> Entry | None:
    """The execution that says more about a step than its record does."""
    made = now.made.get(step)
    if made and (direction == FORWARD or made.undone_by):
        return made if direction == FORWARD else now.entries.get(made.undone_by or "")
    record = now.records.get((direction, step))
    if record is not None and record.status in ("pending", "unknown"):
        return now.entries.get(record.execution_id or "")
    return None


async def result(engine: Engine, row: PlanRow, origin: Origin | None = None) -> PlanResult:
    now = await progress.read(engine, row)
    origin = origin or now.script.origin
    stopped = row.direction == BACK or row.state not in plans.UNFINISHED
    found: dict[str, dict[str, Result]] = {FORWARD: {}, BACK: {}}
    for step in now.script.steps.values():
        for direction, results in found.items():
            record = now.records.get((direction, step.id))
            if entry := _entry(now, direction, step.id):
                results[step.id] = await followups.shown(engine, origin, entry)
            elif record is not None and not (stopped and record.status == "needs_approval"):
                tool = engine.catalogue.find(step.tool, origin, engine.controls)
                allowed = tool is not None and permitted(origin.principal, tool)
                results[step.id] = (
                    record if allowed else dataclasses.replace(record, data=None, _masked=None, message=None)
                )
            elif stopped and direction == FORWARD:
                results[step.id] = Result("refused", error=NOT_RUN, tool=step.tool)
    failures = (found[FORWARD][n.id].error for n in now.board.nodes if n.mark == Mark.FAILED and not n.optional)
    status: Any = "waiting" if row.state == "running" else row.state
    return PlanResult(status, found[FORWARD], found[BACK], stored_note(engine.vault, row), next(failures, None), row.id)


async def public(engine: Engine, row: PlanRow) -> PlanRun:
    now = await progress.read(engine, row)
    return PlanRun(
        id=row.id,
        name=row.name,
        state=row.state,
        tenant=row.tenant,
        user=row.user_id,
        task=row.task or None,
        message=stored_note(engine.vault, row),
        steps=tuple(_step(now, node) for node in now.board.nodes),
        created_at=row.created_at,
        updated_at=row.updated_at,
    )


def _step(now: Progress, node: Node) -> StepRun:
    def status(direction: str) -> str | None:
        entry, record = _entry(now, direction, node.id), now.records.get((direction, node.id))
        return STATUS[entry.state] if entry else None if record is None else record.status  # type: ignore[index]

    entry, record = _entry(now, FORWARD, node.id), now.records.get((FORWARD, node.id))
    told = Result("refused") if record is None or (entry and entry.state not in FAILED) else record
    return StepRun(
        id=node.id,
        tool=now.script.steps[node.id].tool,
        needs=node.needs,
        optional=node.optional,
        status=status(FORWARD),
        code=told.error.code if told.error else None,
        execution_id=entry.id if entry else told.execution_id,
        approval_id=entry.approval_id if entry else told.approval_id,
        compensation=status(BACK),
    )


async def listed(engine: Engine, filters: Mapping[str, Any]) -> Page[PlanRun]:
    if (state := filters.get("state")) and str(state).lower() not in plans.STATES:
        raise ValueError(f"A plan's state is one of {', '.join(plans.STATES)}; not {state!r}.")
    made = "id IN (SELECT plan_id FROM callgate_executions WHERE plan_id IS NOT NULL AND {0} = :{0})"
    tests = {
        "state": "state = lower(:state)",
        "tool": made.format("tool"),
        "business_id": made.format("business_id"),
    }
    query = search("pl", filters, tests)
    rows = await plans.select(engine.store, f"{query.where} {query.order}", long=True, **query.values)
    return query.page([await public(engine, row) for row in rows])
