"""A Celery worker in which a model answers customers' complaints, and may refund their orders."""

import asyncio
import os
from contextlib import ExitStack
from typing import Annotated

from callgate import BlockingGate, Context, Limits, Principal, tool
from callgate.integrations import run_agent
from celery import Celery
from celery.signals import worker_process_init, worker_process_shutdown
from openai import OpenAI
from pydantic import Field

import bank


@tool(
    effect="irreversible",
    permission="refund:create",
    # A job that runs again asks the model again. Whatever amount it names then, the order is refunded once.
    intent=("order_id",),
    resource="order:{order_id}",
    approval=None,
    settle=1,
)
def create_refund(ctx: Context, order_id: str, amount: Annotated[int, Field(gt=0, le=500)]) -> dict:
    """Refund an order, in whole yuan. Use it when the customer's complaint is fair."""
    return bank.refund(order_id, amount, reference=ctx.idempotency_key)


@create_refund.authorize
def is_the_order_complained_of(ctx: Context, order_id: str) -> bool:
    return order_id == ctx.principal.attributes["order_id"]


@create_refund.lookup
def find_refund(ctx: Context) -> dict | None:
    return next((paid for paid in bank.refunds() if paid["reference"] == ctx.idempotency_key), None)


# Building a gate opens nothing, so it is safe before the fork. The lease is how long a dead process keeps its
# writes: it is short here so that the demo is quick. Leave it out in production.
gate = BlockingGate([create_refund], store="sqlite:///gate.db", limits=Limits(lease=2))
opened = ExitStack()


@worker_process_init.connect
def open_gate(**_) -> None:
    """Runs in each child after the fork. A gate's threads and connections can't be inherited."""
    opened.enter_context(gate)


@worker_process_shutdown.connect
def close_gate(**_) -> None:
    opened.close()


# The queue is a SQLite file, so that there is no broker to install.
app = Celery("worker", broker="sqla+sqlite:///queue.db", backend="db+sqlite:///results.db")
app.conf.update(
    # A job whose process dies is delivered again. The gate is what makes that safe.
    task_acks_late=True,
    task_reject_on_worker_lost=True,
    worker_lost_wait=0.5,
    # Opening the gate may have to wait for the store, or upgrade it.
    worker_proc_alive_timeout=60,
)


@app.task(bind=True, max_retries=30, default_retry_delay=1)
def answer_complaint(job, customer: str, order_id: str, text: str) -> dict:
    principal = Principal(customer, permissions={"refund:create"}, attributes={"order_id": order_id})
    # The job's id is the same in each delivery and retry, so they are all one task.
    task = gate.task(job.request.id, principal, purpose=text)

    # An earlier delivery may have left a write open. Let recovery settle it before the model is asked.
    if any(receipt.status in ("pending", "unknown") for receipt in task.receipts()):
        raise job.retry()

    with OpenAI(base_url=os.environ["MODEL_URL"], api_key=os.environ["MODEL_KEY"]) as client:
        run = asyncio.run(run_agent(task, os.environ["MODEL"], f"Order {order_id}: {text}", client=client))
    return {
        "answer": run.answer,
        "calls": [result.to_dict() for result in run.results],
        "receipts": [receipt.to_dict() for receipt in run.receipts],
    }
