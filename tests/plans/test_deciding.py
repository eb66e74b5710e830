"""What next, over random graphs and outcomes."""

import asyncio
import dataclasses

from hypothesis import given, settings
from hypothesis import strategies as st

from callgate.plans.core.decision import IN_DOUBT, Board, Mark, Node, decide, vital
from callgate.plans.core.driver import drive
from callgate.plans.runners.temporal.messages import pack, unpack

OUTCOMES = st.sampled_from([Mark.DONE] * 5 + [Mark.FAILED, Mark.WAITING, Mark.UNSETTLED, Mark.STUCK])


@st.composite
def graphs(draw):
    nodes = []
    for number in range(draw(st.integers(1, 8))):
        needs = draw(st.sets(st.integers(0, number - 1), max_size=3)) if number else ()
        rare = st.sampled_from([False] * 4 + [True])
        nodes.append(Node(str(number), tuple(map(str, sorted(needs))), draw(rare), fixed=draw(rare)))
    return nodes


class World:
    """Hands that draw each outcome, and object to any move that breaks a rule."""

    def __init__(self, nodes, draw):
        self.nodes, self.draw = {node.id: node for node in nodes}, draw
        self.back, self.state, self.made, self.undone = False, None, [], []

    def set(self, step, **facts):
        if facts.get("mark") == Mark.DONE:
            facts["made"] = len(self.made)
            self.made.append(step)
        if facts.get("undo") == Mark.DONE:
            self.undone.append(step)
        self.nodes[step] = dataclasses.replace(self.nodes[step], **facts)

    async def look(self):
        return Board(tuple(self.nodes.values()), self.back)

    async def run(self, step):
        assert not self.back and self.nodes[step].mark == Mark.READY
        assert all(self.nodes[need].mark == Mark.DONE for need in self.nodes[step].needs)
        self.set(step, mark=self.draw(OUTCOMES))
        return self.nodes[step].mark

    async def undo(self, step):
        assert self.back and step == [made for made in self.made if made not in self.undone][-1]
        self.set(step, undo=self.draw(OUTCOMES))
        return self.nodes[step].undo

    async def conclude(self, revision, move):
        if move.turn:
            assert not any(node.mark in IN_DOUBT or (node.stands and node.fixed) for node in self.nodes.values())
        self.back, self.state = self.back or move.turn, move.state
        return True

    def settle(self):
        """Time passes: approvals are decided, and doubts resolved."""
        open_marks, settled = (Mark.WAITING, *IN_DOUBT), False
        for node in list(self.nodes.values()):
            for side in ("mark", "undo"):
                if (was := getattr(node, side)) in open_marks and not (self.back and side == "mark"):
                    ends = [Mark.READY, Mark.FAILED] if was == Mark.WAITING else [Mark.READY, Mark.DONE]
                    self.set(node.id, **{side: self.draw(st.sampled_from(ends))})
                    settled = True
        return settled


@settings(max_examples=300)
@given(graphs(), st.data())
def test_a_plan_ends_fully_done_fully_undone_or_says_that_it_cant(nodes, data):
    world = World(nodes, data.draw)

    async def to_the_end():
        await drive(world)
        while world.state in ("waiting", "needs_attention") and world.settle():
            await drive(world)

    asyncio.run(to_the_end())
    board = asyncio.run(world.look())
    required = [node for node in board.nodes if node.id in vital(board)]
    if world.state == "succeeded":
        assert all(node.mark == Mark.DONE for node in required) and not world.undone
    else:
        assert any(node.mark == Mark.FAILED for node in required)
    if world.state in ("failed", "compensated"):
        assert world.undone == world.made[::-1]
        assert bool(world.made) == (world.state == "compensated")
    elif world.state != "succeeded":
        assert world.state == "needs_attention"
        assert any(node.stands and (node.fixed or node.undo == Mark.FAILED) for node in board.nodes)
    assert decide(board).state == world.state
    assert unpack(pack(board)) == board
