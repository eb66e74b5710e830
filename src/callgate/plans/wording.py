"""Why a plan is where it is, in words for a person or a model."""

from __future__ import annotations

from collections.abc import Iterable

from ..store.plans import BACK, FORWARD, PlanRow
from ..store.vault import Vault
from .deciding import Mark, Move
from .progress import Progress

_MOST = 20


def stored_note(vault: Vault, row: PlanRow) -> str | None:
    note: str | None = None if row.note is None else vault.unseal(row.note, row.id)
    return note


def explain(now: Progress, move: Move) -> str | None:
    nodes = now.board.nodes
    if move.state == "succeeded":
        lost = _listed(node.id for node in nodes if node.mark != Mark.DONE)
        return f"These optional steps were not done: {lost}." if lost else None
    standing = _listed(node.id for node in reversed(nodes) if node.stands)
    failed = [node.id for node in nodes if node.mark == Mark.FAILED and not node.optional]
    reasons = [_of_step(now, step, FORWARD) for step in (failed if now.board.back else move.because)[:3]]
    if move.state == "aborted":
        reasons.append(f"An operator has closed the plan. These writes stand: {standing}.")
    elif move.state == "compensated":
        reasons.append("Every write that the plan made has been undone.")
    elif move.state == "failed":
        reasons.append("The plan made no write.")
    elif now.board.back or move.turn:
        reasons += [_of_step(now, step, BACK) for step in move.because if now.board.back]
        reasons.append(f"Still to be undone: {standing}.")
    elif failed and (fixed := _listed(node.id for node in nodes if node.stands and node.fixed)):
        reasons.append(
            f"The plan can only go forward, since these can't be undone, or another plan relies on them: {fixed}."
        )
    return " ".join(reasons)


def _of_step(now: Progress, step: str, direction: str) -> str:
    node = next(node for node in now.board.nodes if node.id == step)
    mark, what = (node.undo, f"Undoing step {step}") if direction == BACK else (node.mark, f"Step {step}")
    record = now.records.get((direction, step))
    if mark == Mark.FAILED:
        why = record.error if record is not None and record.status != "unknown" else None
        return f"{what} failed" + (f" with {why.code}: {why.message}" if why else ".")
    if mark == Mark.STUCK:
        return f"{what} has an unknown outcome, which a person must resolve."
    if mark == Mark.UNSETTLED:
        return f"{what} is not confirmed yet."
    if mark == Mark.WAITING:
        return f"{what} is waiting for approval."
    if any(other.id in node.needs and other.mark != Mark.DONE for other in now.board.nodes):
        return f"{what} needs a step that failed."
    return f"{what} was turned away for now, and will be tried again."


def _listed(steps: Iterable[str]) -> str:
    names = list(steps)
    return ", ".join(names[:_MOST]) + (f" and {len(names) - _MOST} more" if len(names) > _MOST else "")
