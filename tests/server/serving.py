"""The application on a real loopback socket, on the test's own event loop."""

import asyncio
import contextlib
import socket
from dataclasses import dataclass

import httpx
import uvicorn

from callgate import Gate, Principal
from callgate.server import create_app
from callgate.store.tables import api_keys
from tests.support.waiting import eventually


def refund(amount=50, order_id="A1024", **more):
    return {"name": "create_refund", "arguments": {"order_id": order_id, "amount": amount, **more}}


def bearer(credential):
    return {"Authorization": f"Bearer {credential}"}


def problem(response, status):
    """The detail of what must be an RFC 9457 problem with this status."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    body = response.json()
    assert body["status"] == status and body["title"] and body["type"]
    return body["detail"]


@dataclass
class Served:
    app: object
    gate: Gate
    port: int
    clients: contextlib.AsyncExitStack

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def key(self, user, *permissions, tenant="acme", roles=(), expires_in=None):
        principal = Principal(user, tenant, permissions, roles)
        return (await api_keys.create(self.gate._engine.store, principal, expires_in))[0]

    def client(self, credential=None):
        headers = bearer(credential) if credential else {}
        # Loading the certificates would take longer than most tests.
        client = httpx.AsyncClient(base_url=self.url, headers=headers, timeout=60, verify=False)
        self.clients.push_async_callback(client.aclose)
        return client

    async def caller(self, user, *permissions, **options):
        return self.client(await self.key(user, *permissions, **options))


class _Server(uvicorn.Server):
    def capture_signals(self):
        return contextlib.nullcontext()

    async def main_loop(self):
        """Uvicorn's own looks only ten times a second, which adds up over a hundred tests."""
        while not await self.on_tick(0):
            await asyncio.sleep(0.02)


@contextlib.asynccontextmanager
async def serving(gate, **options):
    app = create_app(gate, **options)
    server = _Server(uvicorn.Config(app, lifespan="on", ws="none", log_config=None, timeout_graceful_shutdown=5))
    with socket.socket(proto=socket.IPPROTO_TCP) as listener:
        listener.bind(("127.0.0.1", 0))
        running = asyncio.create_task(server.serve([listener]))
        try:
            await eventually(lambda: server.started)
            async with contextlib.AsyncExitStack() as clients:
                yield Served(app, gate, listener.getsockname()[1], clients)
        finally:
            server.should_exit = True
            await running
