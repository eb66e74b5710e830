"""`callgate demo`: sets the shop up in a temporary folder, and plays the scenes."""

import asyncio
import logging
import secrets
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
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="callgate-demo-"))
        command = [sys.executable, "-P", "-m", "callgate.demo.worker"]
        # Each ends by itself when its input is closed, so Ctrl-C needn't reach it.
        workers = [
            stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True))
            for _ in range(2)
        ]
        payments = stack.enter_context(Payments({order_id: paid for order_id, (paid, _) in ORDERS.items()}))
        # The faults are staged and narrated, so the log's warnings about them would only interrupt.
        log = logging.getLogger("callgate")
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.ERROR)

        store, secret, records = f"sqlite:///{folder}/gate.db", secrets.token_hex(), Records()
        gate = shop.build(payments.url, store, records=records, secret=secret, limits=LIMITS)
        asyncio.run(_play(Stage(gate, payments, records, store, secret, workers)))


async def _play(stage: Stage) -> None:
    output.say("Callgate demo: a small shop", style="bold cyan")
    caption(
        "The model is scripted: it sends fixed Chat Completions replies, so no API key is needed. The rest is real: "
        f"the gate, its ledger, and a payment service at {stage.payments.url} that pays every request it gets. "
        f"The model acts for {shop.AGENT.user}, of retail support; {shop.SUPERVISOR.user} is the supervisor.",
        "",
    )
    async with stage.gate:
        for scene in SCENES:
            await scene(stage)
