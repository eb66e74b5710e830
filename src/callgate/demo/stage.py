"""What the demo's scenes play on: the running shop, and the way that things are shown."""

import asyncio
import itertools
import json
import time
from dataclasses import dataclass
from subprocess import Popen
from typing import Any

from ..cli import output
from ..contract.result import Result, ToolCall, particulars
from ..gate import Gate
from ..internal import Cause
from ..task import Task
from ..testing.scripted_model import completion
from . import shop
from .payments import Payments
from .records import Records

_WIDTH = 80
_REPLIES = itertools.count(1)
PATIENCE = 60
_CAUSES = {
    "claimed": "claimed and sent",
    Cause.NO_ANSWER: "no answer",
    Cause.LEASE_EXPIRED: "its lease ran out",
    Cause.FOUND: "looked up and found paid",
}


@dataclass(frozen=True)
class Stage:
    """The open gate and the systems behind it, which every scene is given."""

    gate: Gate
    payments: Payments
    records: Records
    store: str
    secret: str
    workers: list[Popen[bytes]]
    """Started early, so that they have loaded by the time that they are needed."""

    def task(self, id: str, purpose: str | None = None) -> Task:
        """A task of the shop's support agent."""
        return self.gate.task(id, shop.AGENT, purpose, agent="scripted")

    async def kill_worker_after_paying(self, arguments: dict[str, Any], task: str | None) -> None:
        """Have another process refund, through a gate if there is a `task`, and kill it before it hears back."""
        worker, held = self.workers.pop(), self.payments.hold_next_reply()
        job = {"payments": self.payments.url, "store": task and self.store, "secret": self.secret, "task": task}
        try:
            assert worker.stdin
            worker.stdin.write(json.dumps(job | {"arguments": arguments}).encode() + b"\n")
            worker.stdin.close()
            deadline = time.monotonic() + PATIENCE
            while not held.landed.is_set():
                if worker.poll() is not None or time.monotonic() > deadline:
                    raise ChildProcessError("The demo's worker process never made its refund.")
                await asyncio.sleep(0.02)
        finally:
            worker.kill()
            worker.wait()
            held.release()
        line("worker", f"process {worker.pid} is killed: after the payment, before the reply")

    async def ledger(self, result: Result) -> None:
        """How the ledger came to its answer, from the audit trail."""
        events = await self.gate.audit(execution_id=result.execution_id)
        steps = [_CAUSES.get(event.detail.get("cause") or event.kind) for event in events]
        line("ledger", ", ".join(dict.fromkeys(filter(None, steps))))

    def paid(self, order_id: str) -> None:
        """Print how often the payment service really refunded this order."""
        amounts = self.payments.refunded(order_id)
        times = {0: "nothing", 1: "once", 2: "twice"}.get(len(amounts), f"{len(amounts)} times")
        total = " + ".join(map(str, amounts)) or "0"
        line("books", f"{order_id} was refunded {times}: {total}", "bold green" if len(amounts) == 1 else "bold red")


async def send(task: Task, name: str, arguments: dict[str, Any]) -> Result:
    """The scripted model sends a call."""
    sent(name, arguments)
    (result,) = (await task.handle(completion(ToolCall(name, arguments), next(_REPLIES)))).results
    return result


async def propose(task: Task, name: str, arguments: dict[str, Any]) -> Result:
    """The scripted model sends a call, and the gate answers it."""
    answered(result := await send(task, name, arguments))
    return result


def sent(name: str, arguments: dict[str, Any], by: str = "model") -> None:
    """Print a call, and who made it."""
    listed = ", ".join(f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in arguments.items())
    line(by, f"{name}({listed})")


def answered(result: Result) -> None:
    """Print the gate's answer to a call."""
    if error := result.error:
        detail = f"{error.code}: {particulars(error)}"
    elif result.replayed:
        detail = f"{result.business_id}, replayed: nothing new was done"
    else:
        detail = result.preview or result.business_id or output.text(result.data).plain
    line("callgate", output.joined(output.status(result.status), detail))


def line(who: str, what: object, style: str = "") -> None:
    """Print what one party said or did."""
    _folded(f"    {who:10}", what, style)


def heading(title: str) -> None:
    """Print a scene's title."""
    output.say()
    _folded("", title, "bold cyan")


def caption(words: str, style: str = "bold") -> None:
    """Print the words that introduce a part of a scene."""
    output.say()
    _folded("  ", words, style)


def _folded(head: str, body: object, style: str) -> None:
    """In a pipe or a wide terminal too, since this is prose."""
    out = output.console()
    out.width = min(out.width, _WIDTH)
    output.hanging(output.text(head, "dim"), output.text(body, style), out)
