"""What the console and the checks ask of an open gate, beyond an operator's public methods."""

from __future__ import annotations

from ..contract.principal import Principal
from ..gate import Gate
from ..pipeline.actions import operators, verdicts
from ..pipeline.actions.verdicts import ResultWanted as ResultWanted
from ..plans.stored.readers import paths_read


async def result_wanted(gate: Gate, execution_id: str) -> ResultWanted | None:
    """What `gate.resolve` will ask of this write's result. None if there is no such write."""
    seen = await gate._engine.ledger.load(execution_id)
    return await verdicts.result_wanted(gate._engine, seen.write, paths_read) if seen else None


async def write_off(gate: Gate, execution_id: str, *, by: Principal, note: str) -> None:
    """Say that a write happened, even if its compensation is lost by that. Only for a store that is thrown away."""
    await verdicts.resolve(gate._engine, execution_id, by, verdicts.Verdict(True, note), None)


async def allow_repeat(gate: Gate, execution_id: str, task: str | None, *, by: Principal) -> None:
    """Let that task of the write's user make it once more. `by` is that user, or has `callgate:resolve`."""
    await operators.allow_repeat(gate._engine, execution_id, task or "", gate._as(by))
