"""Starts a worker with two processes, and gives it two jobs. One process is killed just after it has paid."""

import os
import re
import subprocess
import sys

from callgate import ToolCall
from callgate.testing import ScriptedModel

import bank
from worker import answer_complaint


def script(request: dict) -> ToolCall | str:
    """What the model says, unless MODEL_URL names a real one."""
    last = request["messages"][-1]
    if last["role"] == "user":
        return ToolCall("create_refund", {"order_id": re.match(r"Order (\w+)", last["content"])[1], "amount": 80})
    return "We are sorry, and have refunded 80 yuan."


def main() -> None:
    earlier = len(bank.refunds())
    calm, fatal = f"A{earlier + 1}", f"A{earlier + 2}"
    complaint = "The cup came broken. Please refund its 80 yuan."
    jobs = {order_id: answer_complaint.delay("alice", order_id, complaint) for order_id in (calm, fatal)}
    print(f"The process that refunds {fatal} will be killed. The worker's log is in worker.log.")

    with ScriptedModel(script) as scripted, open("worker.log", "w") as log:
        if "MODEL_URL" not in os.environ:
            os.environ.update(MODEL_URL=scripted.url, MODEL="scripted", MODEL_KEY="none")
        command = [sys.executable, "-m", "celery", "--app=worker", "worker", "--concurrency=2", "--loglevel=info"]
        worker = subprocess.Popen(command, env=os.environ | {"DIE_AFTER_PAYING": fatal}, stdout=log, stderr=log)
        try:
            for order_id, job in jobs.items():
                done = job.get(timeout=90, interval=0.1)
                print(f"{order_id}: {done['answer']}")
                for call in done["calls"]:
                    print(f"  {call['tool']}: {call['status']}{', replayed' if call['replayed'] else ''}")
                print(f"  refunds at the bank: {sum(paid['order_id'] == order_id for paid in bank.refunds())}")
        finally:
            worker.terminate()
            worker.wait()


if __name__ == "__main__":
    main()
