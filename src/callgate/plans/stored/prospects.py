"""What retrying or aborting a plan would do, so that an operator reads that before choosing."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from ..core.decision import IN_DOUBT, Abort, Board, Mark, abort_level
from .wording import Reason, about, in_english


@dataclass(frozen=True, kw_only=True)
class Prospect:
    """What an operator's action would do to a plan as it stands. Each list is of steps' ids."""

    runs: tuple[str, ...] = ()
    """These would be run, or run again."""
    takes_as_done: tuple[str, ...] = ()
    """These are duplicates, which would count as done by the earlier call."""
    waits_for: tuple[str, ...] = ()
    """The outcome of these, or of their compensations, has to be known first."""
    undoes: tuple[str, ...] = ()
    """The writes of these would be undone, in this order."""
    leaves: tuple[str, ...] = ()
    """The writes that the plan has made for these would stand."""
    reasons: tuple[Reason, ...]
    """All that as codes."""
    message: str
    """All that in English."""


def _prospect(reasons: list[Reason], **steps: tuple[str, ...]) -> Prospect:
    return Prospect(**steps, reasons=tuple(reasons), message=in_english(reasons) or "")


def _standing(board: Board) -> tuple[str, ...]:
    """The latest first, as they are undone."""
    nodes = sorted((node for node in board.nodes if node.stands), key=lambda node: -(node.made or 0))
    return tuple(node.id for node in nodes)


def of_retry(board: Board, again: Collection[str], may_repeat: Collection[str]) -> Prospect | None:
    """None if it would do nothing. `again` is what it tries again; the duplicates in `may_repeat` would be run."""
    if not again:
        return None
    standing = _standing(board)
    if board.back:
        if_it_fails = "would_close_if_undo_fails" if board.aborting is Abort.LAST_TRY else "would_stop_if_undo_fails"
        reasons = [about("would_undo", standing), Reason("would_leave_nothing"), Reason(if_it_fails)]
        return _prospect(reasons, undoes=standing)
    taken = tuple(node.id for node in board.nodes if node.mark == Mark.DUPLICATE and node.id not in may_repeat)
    runs = tuple(
        node.id for node in board.nodes if node.id not in taken and (node.id in again or node.mark == Mark.READY)
    )
    said = {"would_take_as_done": taken, "would_run": runs, "would_leave": standing}
    reasons = [about(code, steps) for code, steps in said.items() if steps]
    return _prospect(reasons, runs=runs, takes_as_done=taken, leaves=standing)


def of_abort(board: Board) -> Prospect | None:
    """None if it would do nothing, since the plan is being wound up already."""
    if (level := abort_level(board)) is None:
        return None
    standing = _standing(board)
    waits_for = tuple(node.id for node in board.nodes if node.mark in IN_DOUBT or node.undo in IN_DOUBT)
    reasons = [about("would_wait", waits_for)] if waits_for else []
    if not board.back and (fixed := [node.id for node in board.nodes if node.stands and node.fixed]):
        reasons += [about("would_close", fixed), about("would_leave", standing)]
        if waits_for:
            reasons.append(about("would_leave_if_done", waits_for))
        return _prospect(reasons, waits_for=waits_for, leaves=standing)
    if standing:
        reasons.append(about("would_undo", standing))
    if waits_for:
        reasons.append(Reason("would_undo_if_done"))
    else:
        reasons.append(Reason("would_leave_nothing" if standing else "would_end"))
    if standing:
        reasons.append(Reason("would_close_if_undo_fails" if level is Abort.LAST_TRY else "would_stop_if_undo_fails"))
    return _prospect(reasons, waits_for=waits_for, undoes=standing)
