"""Carrying out what `decide` says. It is deterministic and does no I/O of its own, so a workflow can run it."""

from __future__ import annotations

import asyncio
import dataclasses
from collections import deque
from typing import Protocol

from .decision import Board, Mark, Move, decide, failures, vital

AT_ONCE = 64
_RESTED = {Mark.READY: Mark.WAITING, Mark.RESEND: Mark.UNSETTLED}


class Hands(Protocol):
    """Each of these is safe to repeat, and to call from several processes at once."""

    async def look(self) -> Board | None:
        """None once the plan has finished."""

    async def run(self, step: str) -> Mark: ...

    async def undo(self, step: str) -> Mark: ...

    async def conclude(self, revision: int, move: Move) -> bool:
        """Turn back, or come to rest. False if the plan has changed since that revision."""


async def drive(hands: Hands, *, follow: bool = False) -> None:
    """Until the plan has finished, or has to wait for something.

    With `follow` a caller is waiting, so a write that was unsettled already is asked after, as a duplicate call is.
    """
    ran: dict[str, Mark] = {}
    undid: set[str] = set()
    while board := await hands.look():
        # Asking after a write can end in sending it, which a plan that has failed mustn't do.
        onward = follow and not (board.back or board.aborting or failures(board))
        nodes = (
            dataclasses.replace(
                node, mark=_due(node.mark, node.id in ran, onward), undo=_due(node.undo, node.id in undid, follow)
            )
            for node in board.nodes
        )
        board = dataclasses.replace(board, nodes=tuple(nodes))
        move = decide(board)
        if move.run:
            marks = await _flow(hands, board, move.run)
            ran |= marks
            if Mark.DONE in marks.values():
                # What was turned away may only have been queueing behind the steps that are done now.
                ran = {step: mark for step, mark in ran.items() if mark != Mark.WAITING}
        elif move.undo:
            for step in move.undo:
                undid.add(step)
                if await hands.undo(step) != Mark.DONE:
                    break
        elif await hands.conclude(board.revision, move) and move.state:
            return


def _due(mark: Mark, tried: bool, follow: bool) -> Mark:
    """What this drive has tried, and is due still, is left to a later one."""
    if tried:
        return _RESTED.get(mark, mark)
    return Mark.READY if follow and mark == Mark.UNSETTLED else mark


async def _flow(hands: Hands, board: Board, steps: tuple[str, ...]) -> dict[str, Mark]:
    """Start each step when its needs are done, and no more once a vital one has failed."""
    needed, due, nodes = vital(board), set(steps), {node.id: node for node in board.nodes}
    unmet = {step: len(due.intersection(nodes[step].needs)) for step in steps}
    marks: dict[str, Mark] = {}
    followers: dict[str, list[str]] = {}
    for step in steps:
        for need in nodes[step].needs:
            followers.setdefault(need, []).append(step)
    ready = deque(step for step in steps if not unmet[step])
    running: dict[asyncio.Task[Mark], str] = {}
    ended: asyncio.Queue[asyncio.Task[Mark]] = asyncio.Queue()
    going = True
    try:
        while running or (going and ready):
            while going and ready and len(running) < AT_ONCE:
                step = ready.popleft()
                task = asyncio.create_task(hands.run(step))
                task.add_done_callback(ended.put_nowait)
                running[task] = step
            task = await ended.get()
            step, mark = running.pop(task), task.result()
            marks[step] = mark
            going &= mark != Mark.FAILED or step not in needed
            for follower in followers.get(step, ()) if mark == Mark.DONE else ():
                unmet[follower] -= 1
                if not unmet[follower]:
                    ready.append(follower)
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
    return marks
