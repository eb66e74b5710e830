"""A worker: it runs the workflows and activities of one gate's queue."""

from __future__ import annotations

from datetime import timedelta

from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from ....pipeline.runtime.engine import Engine
from .activities import Activities
from .address import Address
from .workflow import PlanWorkflow


async def new_worker(engine: Engine, address: Address) -> Worker:
    """It works inside `async with`. Raises ConnectionError if Temporal can't be reached."""
    try:
        client = await address.connect()
    except RuntimeError as fault:
        raise ConnectionError(f"Temporal can't be reached at {address.host}. Is it running?") from fault
    hands, lease = Activities(engine, address.store), engine.limits.lease
    return Worker(
        client,
        task_queue=address.queue,
        workflows=[PlanWorkflow],
        activities=[hands.look, hands.run, hands.undo, hands.conclude],
        workflow_runner=UnsandboxedWorkflowRunner(),
        max_heartbeat_throttle_interval=timedelta(seconds=lease / 4),
        # How long a workflow waits for the worker that last had it, which may be dead.
        sticky_queue_schedule_to_start_timeout=timedelta(seconds=min(max(lease, 1), 2)),
        graceful_shutdown_timeout=timedelta(seconds=lease),
    )
