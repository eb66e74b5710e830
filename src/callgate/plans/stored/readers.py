"""What plans have yet to read of a write's result."""

from __future__ import annotations

from ...pipeline.runtime.engine import Engine
from ...protocol.execution import ExecutionRow
from ...store.tables import plans
from ...store.tables.plans import FORWARD
from ..core.step import FROM, references, source
from .script import Script


async def paths_read(engine: Engine, write: ExecutionRow) -> list[str]:
    """The dotted paths in the write's result that later steps take values from. The empty path is all of it."""
    steps = set(await plans.steps_answered_by(engine.store, write.id))
    if write.plan_id and write.step_id:
        steps.add((write.plan_id, write.step_id))
    paths: set[str] = set()
    for plan_id, step_id in steps:
        row = await plans.load(engine.store, plan_id)
        if row is None or row.state not in plans.UNFINISHED or row.direction != FORWARD or row.aborting:
            continue
        for step in Script.of(engine.vault, row).steps.values():
            taken = (found[FROM] for _, found in references(step.arguments) if source(found) == step_id)
            paths.update(reference.partition(".")[2] for reference in taken)
    return sorted(paths)
