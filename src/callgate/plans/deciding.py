"""What a plan does next, as a pure function of its steps and their states. It sees ids only."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum


class Mark(StrEnum):
    """Where a step, or its compensation, stands."""

    READY = "ready"
    WAITING = "waiting"
    """For approval, or for a busy resource. Nothing has happened."""
    UNSETTLED = "unsettled"
    """It may have happened, and recovery will find out."""
    STUCK = "stuck"
    """It may have happened, and only a person can find out."""
    DONE = "done"
    FAILED = "failed"


@dataclass(frozen=True)
class Node:
    id: str
    needs: tuple[str, ...] = ()
    optional: bool = False
    mark: Mark = Mark.READY
    made: int | None = None
    """If this plan made the step's write, its place among the plan's writes."""
    fixed: bool = False
    """That write has no compensation, or another plan relies on it."""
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
    return _back(board) if board.back else _forward(board)


def _forward(board: Board) -> Move:
    lost: set[str] = set()
    reachable: set[str] = set()
    run, failed = [], []
    for node in board.nodes:
        if node.mark == Mark.FAILED or (node.mark == Mark.READY and lost.intersection(node.needs)):
            lost.add(node.id)
            failed += [] if node.optional else [node.id]
        elif node.mark == Mark.DONE:
            reachable.add(node.id)
        elif node.mark == Mark.READY and reachable.issuperset(node.needs):
            reachable.add(node.id)
            run.append(node.id)
    if run and not failed:
        return Move(run=tuple(run))
    # An unsettled write may turn out to be one that can't be undone, so nothing is undone before it is known.
    if stuck := _marked(board, Mark.STUCK):
        return Move(state="needs_attention", because=stuck)
    if waiting := _marked(board, Mark.UNSETTLED) or (() if failed else _marked(board, Mark.WAITING)):
        return Move(state="waiting", because=waiting)
    return give_up(board, tuple(failed)) if failed else Move(state="succeeded")


def give_up(board: Board, because: tuple[str, ...]) -> Move:
    if any(node.stands and node.fixed for node in board.nodes):
        return Move(state="needs_attention", because=because)
    if any(node.made is not None for node in board.nodes):
        return Move(turn=True, because=because)
    return Move(state="failed", because=because)


def _back(board: Board) -> Move:
    standing = sorted((node for node in board.nodes if node.stands), key=lambda node: -(node.made or 0))
    if not standing:
        return Move(state="compensated")
    latest = standing[0]
    if latest.undo == Mark.READY:
        return Move(undo=tuple(node.id for node in standing))
    by_itself = latest.undo in (Mark.WAITING, Mark.UNSETTLED)
    return Move(state="waiting" if by_itself else "needs_attention", because=(latest.id,))


def _marked(board: Board, mark: Mark) -> tuple[str, ...]:
    return tuple(node.id for node in board.nodes if node.mark == mark)
