"""A tool that needs approval. As a program, a process that asks for a refund for each line of its input."""

import sys

from callgate import Approval, BlockingGate, Limits, Principal, notify, tool

ALICE = Principal("alice", tenant="acme")
WANG = Principal("wang", tenant="acme", permissions={"approve"})
ADMIN = Principal("li", tenant="acme", permissions={"callgate:admin"})


@tool(effect="write", permission=None, intent="all", resource="order:{order}", approval=Approval("approve"))
async def refund(order: str, reason: str = "") -> None:
    """Refund an order."""


async def ask(gate, order, reason="", who=ALICE):
    """The id of a new request."""
    asked = await gate.task(order, who).call("refund", {"order": order, "reason": reason})
    assert asked.status == "needs_approval"
    return asked.approval_id


if __name__ == "__main__":
    store, secret, *urls = sys.argv[1:]
    receivers = [notify.Feishu(url, secret=secret) for url in urls]
    with BlockingGate([refund], store, notify=receivers, limits=Limits(lease=1)) as gate:
        for line in sys.stdin:
            print(gate.task(line.strip(), ALICE).call("refund", {"order": line.strip()}).approval_id, flush=True)
