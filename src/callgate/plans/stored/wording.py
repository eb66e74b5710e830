"""Why a plan is where it is, in words for a person or a model."""

from __future__ import annotations

from collections.abc import Iterable

from ...store.tables.plans import BACK, FORWARD, PlanRow
from ...store.vault import Vault
from ..core.decision import IN_DOUBT, Mark, Move, failures
from .progress import Progress

_MOST = 20


def stored_note(vault: Vault, row: PlanRow) -> str | None:
    note: str | None = None if row.note is None else vault.unseal(row.note, row.id)
    return note


def explain(now: Progress, move: Move) -> str | None:
    nodes = now.board.nodes
    if move.state == "succeeded":
        lost = named(node.id for node in nodes if node.mark != Mark.DONE)
        return f"These optional steps were not done: {lost}." if lost else None
    standing = named(node.id for node in reversed(nodes) if node.stands)
    failed, back = failures(now.board), now.board.back
    reasons = [_of_step(now, step, FORWARD) for step in (failed if back else move.because)[:3]]
    if not failed and move.state != "aborted" and (back or move.turn or move.state == "failed"):
        reasons.append("The plan was given up.")
    if move.state == "aborted":
        reasons.append(f"An operator has closed the plan. These writes stand: {standing or 'none'}.")
    elif move.state == "compensated":
        reasons.append("Every write that the plan made has been undone.")
    elif move.state == "failed":
        reasons.append("The plan made no write.")
    elif back and not standing:
        reasons += [_of_step(now, step, FORWARD) for step in move.because[:3]]
    elif back or move.turn:
        reasons += [_of_step(now, step, BACK) for step in move.because if back]
        reasons.append(f"Still to be undone: {standing}.")
    elif failed and (fixed := named(node.id for node in nodes if node.stands and node.fixed)):
        reasons.append(
            f"The plan can only go forward: these can't be undone, or another plan or call relies on them: {fixed}."
        )
    return " ".join(reasons)


def _of_step(now: Progress, step: str, direction: str) -> str:
    node = next(node for node in now.board.nodes if node.id == step)
    mark, what = (node.undo, f"Undoing step {step}") if direction == BACK else (node.mark, f"Step {step}")
    record = now.records.get((direction, step))
    why = record.error if record is not None and record.status != "unknown" else None
    if mark == Mark.FAILED and direction == FORWARD and (node.made is not None or why is None):
        return f"{what} was undone from outside the plan."
    if mark == Mark.FAILED:
        return f"{what} failed" + (f" with {why.code}: {_sentence(why.message)}" if why else ".")
    if mark == Mark.DUPLICATE:
        return (
            f"{what} was done before this plan, and may or may not be wanted again. "
            "Retry the plan to take it as done, or allow the repeat first to run it."
        )
    if mark == Mark.STUCK or (mark in IN_DOUBT and now.board.back and direction == FORWARD):
        return f"{what} has an unknown outcome, which a person must resolve."
    if mark in IN_DOUBT:
        return f"{what} is not confirmed yet."
    if mark == Mark.WAITING:
        return f"{what} is waiting for approval."
    return f"{what} was turned away for now{f' with {why.code}' if why else ''}, and will be tried again."


def _sentence(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


def named(steps: Iterable[str]) -> str:
    names = list(steps)
    return ", ".join(names[:_MOST]) + (f" and {len(names) - _MOST} more" if len(names) > _MOST else "")
