"""A plan in a dry run: reads run, writes are previewed, and nothing is stored."""

from __future__ import annotations

from ...contract.refusals import Refusal
from ...contract.result import Result
from ...pipeline.call.kinds import Kind
from ...pipeline.call.proposal import Proposal
from ...pipeline.propose import propose
from ...pipeline.runtime.engine import Engine
from ..core.step import Step, all_needs, sources
from ..plan import PlanResult
from ..stored.results import NOT_RUN
from ..stored.script import Script
from .references import filled
from .sources import needs_any, of_step


async def preview(engine: Engine, script: Script) -> PlanResult:
    done: dict[str, Result] = {}
    for step in script.steps.values():
        done[step.id] = await _of_step(engine, script, step, done)
    why = next(
        (done[step.id].error for step in script.steps.values() if done[step.id].error and not step.optional), None
    )
    return PlanResult("failed" if why else "previewed", done, message="Nothing was done: this is a dry run.", error=why)


async def _of_step(engine: Engine, script: Script, step: Step, done: dict[str, Result]) -> Result:
    if any(done[need].error for need in all_needs(step)):
        return Result("refused", error=NOT_RUN, tool=step.tool)
    earlier = {name: done[name] for name in sources(step)}
    for name, result in earlier.items():
        if not result.ok:
            message = f"Nothing was done or checked: it takes a value from step {name}, which a dry run doesn't have."
            return Result("previewed", message=message, tool=step.tool)
    try:
        arguments = filled(engine, script, step, earlier)
    except Refusal as refused:
        return Result("refused", error=refused.error, tool=step.tool)
    proposal = Proposal(script.origin, step.tool, arguments, Kind.PLAN_STEP, dry_run=True, step_id=step.id)
    if needs_any(engine, script, step):
        proposal.vouched = await of_step(engine, script, step, done)
    return await propose(engine, proposal)
