"""Carrying out what `decide` says. It is deterministic and does no I/O of its own, so a workflow can run it."""

from __future__ import annotations

import asyncio
import dataclasses
from collections import deque
from typing import Protocol

from .deciding import Board, Mark, Move, Node, decide

AT_ONCE = 64


class Hands(Protocol):
    """Each of these is safe to repeat, and to call from several processes at once."""

    async def look(self) -> Board | None:
        """None once the plan has finished."""

    async def run(self, step: str) -> Mark: ...

    async def undo(self, step: str) -> Mark: ...

    async def conclude(self, revision: int, move: Move) -> bool:
        """Turn back, or come to rest. False if the plan has changed since that revision."""


async def drive(hands: Hands) -> None:
    """Until the plan has finished, or has to wait for something."""
    ran: set[str] = set()
    undid: set[str] = set()
    while board := await hands.look():
        # What was tried and is ready still was turned away for now. A later drive tries it again.
        board = dataclasses.replace(board, nodes=tuple(_rested(node, ran, undid) for node in board.nodes))
        move = decide(board)
        if move.run:
            await _flow(hands, board, move.run, ran)
        elif move.undo:
            for step in move.undo:
                undid.add(step)
                if await hands.undo(step) != Mark.DONE:
                    break
        elif await hands.conclude(board.revision, move) and move.state:
            return


def _rested(node: Node, ran: set[str], undid: set[str]) -> Node:
    if node.id in ran and node.mark == Mark.READY:
        node = dataclasses.replace(node, mark=Mark.WAITING)
    if node.id in undid and node.undo == Mark.READY:
        node = dataclasses.replace(node, undo=Mark.WAITING)
    return node


async def _flow(hands: Hands, board: Board, steps: tuple[str, ...], ran: set[str]) -> None:
    """Start each step when its needs are done, and no more once one that matters has failed."""
    nodes = {node.id: node for node in board.nodes}
    unmet = {step: sum(nodes[need].mark != Mark.DONE for need in nodes[step].needs) for step in steps}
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
                ran.add(step := ready.popleft())
                task = asyncio.create_task(hands.run(step))
                task.add_done_callback(ended.put_nowait)
                running[task] = step
            task = await ended.get()
            step, mark = running.pop(task), task.result()
            going &= mark != Mark.FAILED or nodes[step].optional
            for follower in followers.get(step, ()) if mark == Mark.DONE else ():
                unmet[follower] -= 1
                if not unmet[follower]:
                    ready.append(follower)
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
