"""What a plan does next, as a pure function of its steps and their states. It sees ids only."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile


class Mark(StrEnum):
    """Where a step, or its compensation, stands."""

    READY = "ready"
    WAITING = "waiting"
    """For approval, or for a busy resource. Nothing has happened."""
    UNSETTLED = "unsettled"
    """It may have happened, and recovery will find out."""
    RESEND = "resend"
    """It may have happened, and sending it again will settle that: it only sets a state."""
    STUCK = "stuck"
    """It may have happened, and only a person can find out."""
    DUPLICATE = "duplicate"
    """It was done before this plan, and only a person can say whether it is wanted again."""
    DONE = "done"
    FAILED = "failed"


class Abort(StrEnum):
    """How an operator has said to give a plan up."""

    UNDO = "undo"
    """Undo it if all of it can be undone, and otherwise close it as it stands."""
    LAST_TRY = "last_try"
    """Undoing it has failed before. Try once more, and close it as it stands if that fails too."""


IN_DOUBT = (Mark.UNSETTLED, Mark.RESEND, Mark.STUCK)
_DUE = (Mark.READY, Mark.RESEND)


@dataclass(frozen=True)
class Node:
    id: str
    needs: tuple[str, ...] = ()
    optional: bool = False
    mark: Mark = Mark.READY
    made: int | None = None
    """If this plan made the step's write, its place among the plan's writes."""
    fixed: bool = False
    """That write has no compensation, or another plan or call relies on it."""
    undo: Mark = Mark.READY

    @property
    def stands(self) -> bool:
        return self.made is not None and self.undo != Mark.DONE


@dataclass(frozen=True)
class Board:
    """A plan at one revision. Each node comes after those that it needs."""

    nodes: tuple[Node, ...]
    back: bool = False
    revision: int = 0
    aborting: Abort | None = None


@dataclass(frozen=True)
class Move:
    """One of: `run` these, each once its needs are done; `undo` these, in order; `turn` back; or rest in `state`."""

    run: tuple[str, ...] = ()
    undo: tuple[str, ...] = ()
    turn: bool = False
    state: str | None = None
    because: tuple[str, ...] = ()
    """The steps that explain a turn or a state."""


def decide(board: Board) -> Move:
    if board.back:
        return _back(board)
    return _wind_up(board) if board.aborting else _forward(board)


def abort_level(board: Board) -> Abort | None:
    """What aborting the plan would ask of it now, or None if that is under way already."""
    if not board.back:
        return None if board.aborting else Abort.UNDO
    return Abort.LAST_TRY if any(node.stands and node.undo == Mark.FAILED for node in board.nodes) else None


def vital(board: Board) -> set[str]:
    """The steps that the plan can't succeed without: the required ones, and all that they need."""
    found: set[str] = set()
    for node in reversed(board.nodes):
        if not node.optional or node.id in found:
            found.update((node.id, *node.needs))
    return found


def failures(board: Board) -> tuple[str, ...]:
    """The failed steps that keep the plan from succeeding."""
    failed = _marked(board, Mark.FAILED)
    return tuple(filter(vital(board).__contains__, failed)) if failed else ()


def _forward(board: Board) -> Move:
    failed = failures(board)
    reachable: set[str] = set()
    run = []
    for node in board.nodes:
        # Even a plan that has failed must learn what it has to undo.
        if node.mark == Mark.RESEND or (node.mark == Mark.READY and not failed and reachable.issuperset(node.needs)):
            run.append(node.id)
        elif node.mark != Mark.DONE:
            continue
        reachable.add(node.id)
    if run:
        return Move(run=tuple(run))
    # An unsettled write may turn out to be one that can't be undone, so nothing is undone before it is known.
    if stuck := _marked(board, Mark.STUCK):
        return Move(state="needs_attention", because=stuck)
    if waiting := _marked(board, Mark.UNSETTLED) or (() if failed else _marked(board, Mark.WAITING)):
        return Move(state="waiting", because=waiting)
    if not failed and (duplicates := _marked(board, Mark.DUPLICATE)):
        return Move(state="needs_attention", because=duplicates)
    return give_up(board) if failed else Move(state="succeeded")


def _wind_up(board: Board) -> Move:
    """An aborted plan sends no step, not even to settle it. It learns what it has done, and then gives up."""
    if stuck := _marked(board, Mark.STUCK, Mark.RESEND):
        return Move(state="needs_attention", because=stuck)
    if unsettled := _marked(board, Mark.UNSETTLED):
        return Move(state="waiting", because=unsettled)
    move = give_up(board)
    return Move(state="aborted", because=move.because) if move.state == "needs_attention" else move


def give_up(board: Board) -> Move:
    because = failures(board)
    if any(node.stands and node.fixed for node in board.nodes):
        return Move(state="needs_attention", because=because)
    if any(node.made is not None for node in board.nodes):
        return Move(turn=True, because=because)
    return Move(state="failed", because=because)


def _back(board: Board) -> Move:
    standing = sorted((node for node in board.nodes if node.stands), key=lambda node: -(node.made or 0))
    if not standing:
        # Only a late result can put a step in doubt after the plan has turned.
        doubted = _marked(board, *IN_DOUBT)
        return Move(state="needs_attention" if doubted else "compensated", because=doubted)
    latest = standing[0]
    if latest.undo in _DUE:
        return Move(undo=tuple(node.id for node in takewhile(lambda node: node.undo in _DUE, standing)))
    if latest.undo == Mark.FAILED and board.aborting == Abort.LAST_TRY:
        return Move(state="aborted", because=(latest.id,))
    by_itself = latest.undo in (Mark.WAITING, Mark.UNSETTLED)
    return Move(state="waiting" if by_itself else "needs_attention", because=(latest.id,))


def _marked(board: Board, *marks: Mark) -> tuple[str, ...]:
    return tuple(node.id for node in board.nodes if node.mark in marks)
