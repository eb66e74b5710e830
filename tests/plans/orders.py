"""An order system that never dedupes. Its books and its faults are files, so that processes share them.

As a program, it runs the order plan in each task that is named.
"""

import asyncio
import json
import os
import sys
from pathlib import Path

from callgate import Context, Declined, Gate, Limits, Plan, Principal, Retry, Step, ToolCall, tool

ALICE = Principal("alice", tenant="acme", permissions={"order"})
BOSS = Principal("boss", tenant="acme", permissions={"approve", "callgate:resolve", "callgate:switch"})
ACTIONS = ["create_order", "reserve_stock", "charge", "notify"]
UNDO = {"create_order": "cancel_order", "reserve_stock": "release_stock", "charge": "refund"}
ORDER = {"item": {"$from": "order.item"}}
STEPS = [
    Step("order", "create_order", {"item": "茶壶"}),
    Step("stock", "reserve_stock", ORDER),
    Step("charge", "charge", ORDER, needs=["stock"]),
    Step("notify", "notify", ORDER, needs=["charge"]),
]
PLAN = Plan("order", STEPS)


class Orders:
    def __init__(self, folder):
        self.folder = Path(folder)

    def rows(self):
        books = self.folder / "books.jsonl"
        return list(map(json.loads, books.read_text().splitlines())) if books.exists() else []

    def done(self, task="t"):
        return [row["tool"] for row in self.rows() if row["task"] == task]

    def fault(self, kind, name, task="t"):
        """A file: while it is there, that tool will `decline`, `lose` its reply, or hang `before` or `after`."""
        return self.folder / f"{task} {kind} {name}"

    def hanging(self):
        return len(list(self.folder.glob("* reached")))

    async def _hang(self, when, name, task):
        if (fault := self.fault(when, name, task)).exists():
            reached = fault.rename(f"{fault} reached")
            while reached.exists():
                await asyncio.sleep(0.2)

    def tool(self, name, *, lookup=True, **options):
        defaults = {"permission": "order", "intent": "all", "resource": name + ":{item}", "timeout": 30}
        defaults |= {"effect": "write", "settle": 0.05, "retry": Retry(delay=0.01), "hidden": name in UNDO.values()}

        @tool(name=name, **defaults | options)
        async def act(ctx: Context, item: str):
            """One action of the order system."""
            await self._hang("before", name, ctx.task_id)
            if self.fault("decline", name, ctx.task_id).exists():
                raise Declined("SAID_NO", f"{name} said no.")
            row = {"task": ctx.task_id, "tool": name, "item": item, "key": ctx.idempotency_key}
            with (self.folder / "books.jsonl").open("a") as books:
                books.write(json.dumps(row) + "\n")
            await self._hang("after", name, ctx.task_id)
            if self.fault("lose", name, ctx.task_id).exists():
                raise ConnectionResetError
            return {"item": item}

        if lookup:

            @act.lookup
            async def find(ctx: Context, item: str):
                return {"item": item} if any(row["key"] == ctx.idempotency_key for row in self.rows()) else None

        if name in UNDO:
            act.compensate(lambda result: ToolCall(UNDO[name], {"item": result["item"]}))
        return act

    def tools(self, every=None, **options):
        """`options` are by tool."""
        return [self.tool(name, **(every or {}) | options.get(name, {})) for name in [*ACTIONS, *UNDO.values()]]


def gate():
    """For processes that get killed: each task has its own resources, and an attempt soon ends."""
    tools = Orders(os.environ["ORDERS"]).tools({"resource": None, "timeout": float(os.environ["TIMEOUT"])})
    return Gate(tools, store=os.environ["STORE"], runner=os.environ.get("RUNNER"), limits=Limits(lease=2))


async def main(tasks):
    async with gate() as opened:
        results = await asyncio.gather(*(opened.task(task, ALICE).run(PLAN) for task in tasks))
        print(json.dumps([result.status for result in results]))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
