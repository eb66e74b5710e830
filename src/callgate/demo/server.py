"""`callgate demo --serve`: the shop's console, with traffic in it."""

import asyncio
import logging
import secrets
import signal
import socket
import tempfile
from urllib.parse import quote

import uvicorn

from .. import internal
from ..cli import output
from ..cli.options import ExitCode, fail
from ..contract.principal import AUDIT, Principal
from ..gate import Gate
from ..server import create_app
from ..server.console import sign_in
from ..store.tables import api_keys
from . import shop
from .payments import Payments, PaymentsClient
from .records import Records
from .services import Services
from .traffic import Traffic, book_pickup

OPERATOR = Principal(shop.SUPERVISOR.user, permissions={AUDIT}, roles=shop.SUPERVISOR.roles)
# The shop has only just opened, so a longer window would be an empty chart.
_FIRST_PAGE = "/console?window=15m"


def build(payments: Payments, store: str, secret: str) -> Gate:
    """The shop, and one more tool, whose outcome can't be looked up."""
    services = Services(PaymentsClient(payments.url, timeout=5), Records())
    return Gate([*shop.TOOLS, book_pickup], store, secret=secret, roles=shop.ROLES, deps=services)


def serve(host: str, port: int) -> None:
    """Serve the shop from a temporary folder until it is interrupted."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as fault:
        fail(f"Can't listen on {host}, port {port} ({fault.strerror}): choose another --port.", ExitCode.USAGE)
    # Asyncio doesn't do this for such a socket, and each answer would wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # The faults are staged, so the log's warnings about them would only alarm.
    logging.getLogger("callgate").setLevel(logging.ERROR)
    with listener, tempfile.TemporaryDirectory(prefix="callgate-demo-") as folder, Payments() as payments:
        gate = build(payments, f"sqlite:///{folder}/gate.db", secrets.token_hex())
        config = uvicorn.Config(create_app(gate), log_level="warning", ws="none", timeout_graceful_shutdown=5)
        server = uvicorn.Server(config)
        # Uvicorn raises the signal again when it has stopped, which would leave the folder behind.
        for ending in (signal.SIGTERM, signal.SIGINT):
            signal.signal(ending, server.handle_exit)
        asyncio.run(_run(server, listener, gate, payments))


async def _run(server: uvicorn.Server, listener: socket.socket, gate: Gate, payments: Payments) -> None:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    async with gate:
        traffic, store = Traffic(gate, payments), internal.store(gate)
        await traffic.begin()
        operator_key, operator = await api_keys.create(store, OPERATOR)
        agent_key, _ = await api_keys.create(store, shop.AGENT)
        output.say("The shop is open, with scripted customers. Ctrl-C closes it, and leaves no files.")
        output.say()
        output.say(f"Sign in as {OPERATOR.user}, the supervisor:", style="bold")
        output.say(f"{url}{await sign_in.link(store, operator.id)}&next={quote(_FIRST_PAGE, safe='')}")
        output.say()
        output.fields({"API": f"{url}/openapi.json", "supervisor's key": operator_key, "agent's key": agent_key})
        customers = asyncio.create_task(traffic.go_on())
        try:
            await server.serve([listener])
        finally:
            customers.cancel()
            await asyncio.wait([customers])
