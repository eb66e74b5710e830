"""A stored plan as operators see it."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...contract.pacing import paced_if, unhurried
from ...contract.result import Result
from ...contract.secrets.redaction import MASK, hide
from ...pipeline.execution.history import free_repeat
from ...pipeline.runtime.engine import Engine
from ...protocol.execution import FAILED
from ...store.pages import Page
from ...store.tables import executions, plans
from ...store.tables.plans import BACK, FORWARD
from ..core.decision import Node
from ..core.step import FROM
from . import progress, prospects, runs
from .progress import Progress
from .prospects import Prospect
from .wording import Reason, in_english, stored_reasons

_LARGE_BYTES = 20_000
_VIEWS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class StepRun:
    """One step of a plan that has been started."""

    id: str
    tool: str
    arguments: Mapping[str, Any]
    """Redacted. They are those of its write if it has made one, and otherwise as the plan has them."""
    needs: tuple[str, ...]
    optional: bool
    status: str | None
    """A result's status, or None if it hasn't been tried."""
    code: str | None
    execution_id: str | None
    approval_id: str | None
    compensation: str | None
    """The status of the call that undoes it, or None if that hasn't been tried."""
    compensation_id: str | None
    """That call's execution."""


@dataclass(frozen=True, kw_only=True)
class PlanRun:
    """A plan that has been started.

    `name` is the `Plan`'s own id. Each of `steps` has `id`, `tool`, redacted `arguments`, `needs`, `optional`,
    `status`, `code`, `execution_id`, `approval_id`, `compensation` and `compensation_id`. `on_retry` and `on_abort`
    have a `message`, and the ids of the steps that it `runs`, `takes_as_done`, `waits_for`, `undoes` and `leaves`
    standing; each is None if it would do nothing.
    """

    id: str
    name: str
    """The id that its task gave it."""
    state: str
    revision: int
    """Pass it to `retry_plan` or `abort_plan`, so that they act only on the plan as it was seen."""
    tenant: str
    user: str
    task: str | None
    purpose: str | None
    message: str | None
    """Why it is in this state."""
    reasons: tuple[Reason, ...]
    """The same as codes."""
    steps: tuple[StepRun, ...]
    aborting: bool
    """Whether an operator has aborted it, and it has yet to be wound up."""
    on_retry: Prospect | None
    """What `retry_plan` would do, or None if nothing."""
    on_abort: Prospect | None
    """What `abort_plan` would do, or None if nothing."""
    created_at: float
    updated_at: float


async def listed(engine: Engine, filters: Mapping[str, Any]) -> Page[PlanRun]:
    """A page of the plans that meet all the filters."""
    rows = await plans.listed(engine.store, filters)
    return Page([await public(engine, await progress.read(engine, row)) async for row in unhurried(rows)], rows.next)


async def public(engine: Engine, now: Progress) -> PlanRun:
    """The plan, with what an operator could do to it."""
    row, on_retry, on_abort = now.row, None, None
    if row.state in plans.UNFINISHED:
        may_repeat = [
            step for step, write in runs.duplicated(now).items() if await free_repeat(engine, write, row.task)
        ]
        on_retry = prospects.of_retry(now.board, runs.to_try_again(now), may_repeat)
        on_abort = prospects.of_abort(now.board)
    large = len(row.request) + sum(len(write.request) for write in now.made.values()) > _LARGE_BYTES
    arguments = await paced_if(large, (row.id,), _arguments, engine, now)
    steps = tuple(_step(now, node, arguments[node.id]) for node in now.board.nodes)
    reasons = stored_reasons(engine.vault, row)
    return PlanRun(
        id=row.id,
        name=row.name,
        state=row.state,
        revision=_revision(now, steps, on_retry, on_abort),
        tenant=row.tenant,
        user=row.user_id,
        task=row.task or None,
        purpose=runs.audit_of(engine, now.script.origin).clean(now.script.origin.purpose),
        message=in_english(reasons),
        reasons=reasons,
        steps=steps,
        aborting=row.aborting is not None and row.state in plans.UNFINISHED,
        on_retry=on_retry,
        on_abort=on_abort,
        created_at=row.created_at,
        updated_at=row.updated_at,
    )


def _revision(now: Progress, steps: tuple[StepRun, ...], *prospects: Prospect | None) -> int:
    """The row's own revision, followed by a digest of what is shown.

    The row's alone would miss a step that is settled or a repeat that is allowed, since those change other rows.
    """
    standing = [(step.status, step.code, step.execution_id, step.approval_id, step.compensation) for step in steps]
    attempts = sorted((write.id, write.attempt) for write in now.writes.values())
    return now.row.revision * _VIEWS + zlib.crc32(ascii([standing, attempts, prospects]).encode()) % _VIEWS


def _arguments(engine: Engine, now: Progress) -> dict[str, Any]:
    """Each step's arguments, redacted. What is a secret in one step is hidden in all."""
    shown: dict[str, Any] = {}
    secrets: set[str] = set()
    for step in now.script.steps.values():
        tool = engine.catalogue.find(step.tool, now.script.origin, engine.controls)
        if tool is None:
            # Only its tool knows which of them are marked.
            shown[step.id] = dict.fromkeys(step.arguments, MASK)
        else:
            references = {name: value for name, value in step.arguments.items() if _is_reference(value)}
            literal = {name: value for name, value in step.arguments.items() if name not in references}
            screened = tool._schema.redactor.screen(literal)
            shown[step.id] = screened.shown | references
            secrets.update(screened.secrets, screened.guessed)
        if made := now.made.get(step.id):
            shown[step.id] = executions.requested(engine.vault, made).shown
    return dict(zip(shown, hide(list(shown.values()), sorted(secrets)), strict=True)) if secrets else shown


def _is_reference(value: object) -> bool:
    return isinstance(value, dict) and value.keys() == {FROM}


def _step(now: Progress, node: Node, arguments: Mapping[str, Any]) -> StepRun:
    def status(direction: str) -> str | None:
        write, record = now.write_of(direction, node.id), now.records.get((direction, node.id))
        return executions.status_of(write) if write else None if record is None else record.status

    write, record = now.write_of(FORWARD, node.id), now.records.get((FORWARD, node.id))
    told = Result("refused") if record is None or (write and write.state not in FAILED) else record
    undoer, undoing = now.write_of(BACK, node.id), now.records.get((BACK, node.id))
    return StepRun(
        id=node.id,
        tool=now.script.steps[node.id].tool,
        arguments=arguments,
        needs=node.needs,
        optional=node.optional,
        status=status(FORWARD),
        code=told.error.code if told.error else None,
        execution_id=write.id if write else told.execution_id,
        approval_id=write.approval_id if write else told.approval_id,
        compensation=status(BACK),
        compensation_id=undoer.id if undoer else None if undoing is None else undoing.execution_id,
    )
