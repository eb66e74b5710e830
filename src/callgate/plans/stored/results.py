"""A stored plan as its task hears of it."""

from __future__ import annotations

import asyncio
import dataclasses
from collections.abc import Mapping
from typing import cast

from ...contract.pacing import REST
from ...contract.refusals import Refusal, error
from ...contract.result import Result
from ...contract.returns import Answer
from ...pipeline.actions import receipts
from ...pipeline.call import visibility
from ...pipeline.call.call import begin
from ...pipeline.call.proposal import Proposal
from ...pipeline.gates.table import admit
from ...pipeline.runtime.engine import Engine
from ...registry.catalogue import permitted
from ...store.tables import plans
from ...store.tables.plans import BACK, FORWARD, PlanRow
from ...store.tables.requests import Origin
from ..core.decision import Mark, failures
from ..core.step import Step, resolved, sources
from ..plan import PlanResult, PlanStatus
from . import progress, rest
from .progress import Progress, mark_of
from .wording import in_english, named, stored_reasons

NOT_RUN = error("DEPENDENCY_FAILED", "It was not run, since another step failed.")
_UNDONE = error("DEPENDENCY_FAILED", "One of its steps was undone from outside the plan.")
_STEPS_AT_A_TIME = 5
_UNDER_WAY = "The plan is stored, but hasn't got to its end yet. It will go on by itself."


async def result(engine: Engine, row: PlanRow, origin: Origin | None, *, resumed: bool) -> PlanResult:
    """As `origin` may see it now. Without one it is for an operator, who isn't shown the steps' data."""
    now = await progress.read(engine, row)
    await rest.note_if_resting(engine, now)
    steps: dict[str, Result] = {}
    undone: dict[str, Result] = {}
    stopped = row.direction == BACK or row.aborting is not None or row.state not in plans.UNFINISHED
    for place, step in enumerate(now.script.steps.values(), 1):
        if place % _STEPS_AT_A_TIME == 0:
            # Nothing below has to wait for anything.
            await asyncio.sleep(REST)
        told = await _told(engine, now, FORWARD, step, origin, steps, resumed)
        if told is not None and not (stopped and mark_of(told) is Mark.WAITING):
            steps[step.id] = told
        elif stopped and (step.optional or row.state != "succeeded"):
            steps[step.id] = Result("refused", error=NOT_RUN, tool=step.tool)
        if (told := await _told(engine, now, BACK, step, origin, steps, resumed)) is not None:
            undone[step.id] = told
    failed = () if row.state == "succeeded" else failures(now.board)
    why = next((steps[step].error or _UNDONE for step in failed if step in steps), None)
    if row.state == "running":
        return PlanResult("waiting", steps, undone, _UNDER_WAY, why, row.id)
    note = in_english(stored_reasons(engine.vault, row))
    if row.state == "succeeded" and (gone := [step for step, told in steps.items() if told.status == "compensated"]):
        note = " ".join(filter(None, (note, f"These steps have since been undone: {named(gone)}.")))
        # It did succeed, but "succeeded" would be taken to mean that its writes stand.
        stands = any(told.ok and told.execution_id for told in steps.values())
        return PlanResult("needs_attention" if stands else "compensated", steps, undone, note, _UNDONE, row.id)
    return PlanResult(cast(PlanStatus, row.state), steps, undone, note, why, row.id)


async def _told(
    engine: Engine,
    now: Progress,
    direction: str,
    step: Step,
    origin: Origin | None,
    earlier: Mapping[str, Result],
    resumed: bool,
) -> Result | None:
    record = now.records.get((direction, step.id))
    if write := now.write_of(direction, step.id):
        shown = await receipts.shown(engine, origin or now.script.origin, write)
        return shown if origin else _bare(shown)
    if record is None or record.status not in ("succeeded", "duplicate"):
        return record
    if origin is None:
        return _bare(record)
    # What this very call has just been told has passed its gates already.
    return await _as_permitted(engine, origin, step, earlier, record) if resumed else record


async def _as_permitted(
    engine: Engine, origin: Origin, step: Step, earlier: Mapping[str, Result], record: Result
) -> Result:
    """A stored result reaches nobody who has lost the right to it."""
    tool = engine.catalogue.find(step.tool, origin, engine.controls)
    if tool is None or not permitted(origin.principal, tool):
        return _bare(record)
    if not (tool._hooks.authorize or tool._hooks.visible):
        return record
    try:
        arguments = resolved(step.arguments, {name: earlier[name].data for name in sources(step)})
        call = begin(engine, Proposal(origin, tool.name, arguments), tool, "")
        await admit(call)
    except (Refusal, LookupError):
        return _bare(record)
    answer = await visibility.of_write(call, Answer(record.data, record._masked, message=record.message))
    return dataclasses.replace(record, data=answer.data, _masked=answer.masked, message=answer.message)


def _bare(shown: Result) -> Result:
    return dataclasses.replace(shown, data=None, _masked=None, message=None, next_actions=())
