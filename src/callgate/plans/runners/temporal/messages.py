"""All that enters Temporal's history. A step is named there by its place in the plan, since its id is users' text."""

from __future__ import annotations

import json
import zlib
from dataclasses import dataclass

from ...core.decision import Abort, Board, Mark, Node

WORKFLOW = "callgate.plan"
LOOK, RUN, UNDO, CONCLUDE = "callgate.look", "callgate.run", "callgate.undo", "callgate.conclude"


@dataclass(frozen=True)
class Job:
    store: str
    plan: str
    lease: float
    follow: bool


def pack(board: Board | None) -> bytes:
    """Compressed, since 1,000 steps that all need each other would pass Temporal's limit on a payload."""
    if board is None:
        return b""
    place = {node.id: number for number, node in enumerate(board.nodes)}
    nodes = [
        [sorted(place[need] for need in n.needs), bool(n.optional), n.mark, n.made, n.fixed, n.undo]
        for n in board.nodes
    ]
    return zlib.compress(json.dumps([board.back, board.revision, nodes, *filter(None, [board.aborting])]).encode())


def unpack(packed: bytes) -> Board | None:
    if not packed:
        return None
    back, revision, rows, *aborting = json.loads(zlib.decompress(packed))
    names = list(map(str, range(len(rows))))
    nodes = (
        Node(name, tuple(map(names.__getitem__, needs)), optional, Mark(mark), made, fixed, Mark(undo))
        for name, (needs, optional, mark, made, fixed, undo) in zip(names, rows, strict=True)
    )
    return Board(tuple(nodes), back, revision, Abort(aborting[0]) if aborting else None)
