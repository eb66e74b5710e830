"""`callgate demo`: sets the shop up in a temporary folder, and plays the scenes."""

import asyncio
import logging
import secrets
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack

from ..cli import output
from . import shop
from .payments import Payments
from .records import Records
from .scenes import ORDERS, SCENES
from .stage import Stage, caption
from .worker import LIMITS


def run() -> None:
    """Play every scene, and leave no files or processes behind."""
    try:
        asyncio.run(_tour())
    except asyncio.CancelledError:
        raise SystemExit(128 + signal.SIGTERM) from None


async def _tour() -> None:
    with ExitStack() as stack:
        # As with Ctrl-C, so that a supervisor's or a timeout's signal leaves nothing behind either.
        loop, tour = asyncio.get_running_loop(), asyncio.current_task()
        assert tour
        before = signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(tour.cancel))
        stack.callback(signal.signal, signal.SIGTERM, before)
        # The faults are staged and narrated, so the log's warnings about them would only interrupt.
        log = logging.getLogger("callgate")
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.ERROR)

        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="callgate-demo-"))
        command = [sys.executable, "-P", "-m", "callgate.demo.worker"]
        # Each ends by itself when its input is closed, so Ctrl-C needn't reach it.
        workers = [
            stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True))
            for _ in range(2)
        ]
        payments = stack.enter_context(Payments({order_id: paid for order_id, (paid, _) in ORDERS.items()}))
        store, secret, records = f"sqlite:///{folder}/gate.db", secrets.token_hex(), Records()
        async with shop.build(payments.url, store, records=records, secret=secret, limits=LIMITS) as gate:
            await _play(Stage(gate, payments, records, store, secret, workers))


async def _play(stage: Stage) -> None:
    output.say("Callgate demo: a small shop", style="bold cyan")
    caption(
        "The model is scripted: it sends fixed Chat Completions replies, so no API key is needed. The rest is real: "
        f"the gate, its ledger, and a payment service at {stage.payments.url} that pays every request it gets, "
        "even a repeated one.",
        "",
    )
    caption(f"The model acts for {shop.AGENT.user}, of retail support. Her supervisor is {shop.SUPERVISOR.user}.", "")
    for scene in SCENES:
        await scene(stage)
