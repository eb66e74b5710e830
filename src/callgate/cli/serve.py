"""`callgate serve`: the API, MCP and the console."""

import asyncio
import functools
import multiprocessing
import signal
import threading
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .. import internal
from ..gate import Gate
from .loader import load_gate
from .options import App, ExitCode, explained, fail

if TYPE_CHECKING:
    from fastapi import FastAPI

# After this, requests are dropped. The gate still waits for the writes that they began.
_DRAIN_SECONDS = 60
# Longer than load balancers keep an idle connection, so that it is never this side that closes one in use.
_IDLE_SECONDS = 75


def serve(
    app: App,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="Processes. Each opens its own gate on the one store.")] = 1,
    max_requests: Annotated[int, typer.Option(min=1, help="Requests at once in each worker; more get a 503.")] = 256,
    jwks: Annotated[
        str | None, typer.Option(envvar="CALLGATE_JWKS", help="Take JWTs signed by these keys: a URL or a file.")
    ] = None,
    issuer: Annotated[
        str | None, typer.Option(envvar="CALLGATE_ISSUER", help="The iss that a token must have.")
    ] = None,
    audience: Annotated[
        str | None, typer.Option(envvar="CALLGATE_AUDIENCE", help="The aud that a JWT must have.")
    ] = None,
    oidc_client_id: Annotated[
        str | None,
        typer.Option(envvar="CALLGATE_OIDC_CLIENT_ID", help="Sign in to the console at --issuer, as this client."),
    ] = None,
    oidc_client_secret: Annotated[
        str | None,
        typer.Option(envvar="CALLGATE_OIDC_CLIENT_SECRET", help="That client's secret. Prefer the variable."),
    ] = None,
    oidc_scope: Annotated[
        list[str] | None,
        typer.Option(envvar="CALLGATE_OIDC_SCOPE", help="A scope to ask for with openid. Default: profile and email."),
    ] = None,
    user_claim: Annotated[
        str | None, typer.Option(envvar="CALLGATE_USER_CLAIM", help="The claim that names the user. Default: sub.")
    ] = None,
    tenant_claim: Annotated[
        str | None, typer.Option(envvar="CALLGATE_TENANT_CLAIM", help="The claim that must name the tenant.")
    ] = None,
    permissions_claim: Annotated[
        list[str] | None,
        typer.Option(envvar="CALLGATE_PERMISSIONS_CLAIM", help="A claim of permissions. Default: permissions."),
    ] = None,
    roles_claim: Annotated[
        list[str] | None,
        typer.Option(envvar="CALLGATE_ROLES_CLAIM", help="A claim of roles, as in realm_access.roles. Default: roles."),
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(envvar="CALLGATE_PUBLIC_URL", help="Where clients reach it, if behind a proxy.")
    ] = None,
    allowed_origin: Annotated[
        list[str] | None,
        typer.Option(envvar="CALLGATE_ALLOWED_ORIGIN", help="The origin of web pages that may call /mcp."),
    ] = None,
) -> None:
    """Serve the HTTP API, MCP and the console. SIGTERM lets running calls finish.

    A worker that dies is replaced, and all drain if their supervisor is killed.
    """
    import uvicorn
    from uvicorn.supervisors import Multiprocess

    from ..server import create_app

    given = {
        "jwks": jwks,
        "issuer": issuer,
        "audience": audience,
        "oidc_client_id": oidc_client_id,
        "oidc_client_secret": oidc_client_secret,
        "oidc_scopes": oidc_scope,
        "user_claim": user_claim,
        "tenant_claim": tenant_claim,
        "permissions_claim": permissions_claim,
        "roles_claim": roles_claim,
        "public_url": public_url,
        "allowed_origins": allowed_origin,
        "max_requests": max_requests,
    }
    options: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    gate = load_gate(app)
    application = create_app(gate, **options)
    asyncio.run(_try_store(gate))
    config = uvicorn.Config(
        functools.partial(_told_of_stop, application) if workers == 1 else functools.partial(_in_worker, app, options),
        factory=True,
        host=host,
        port=port,
        workers=workers,
        lifespan="on",
        ws="none",
        # The audit trail is the record, and it is redacted.
        access_log=False,
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
        # A worker that is killed for a slow start or a blocked loop leaves its writes unknown.
        timeout_worker_healthcheck=_DRAIN_SECONDS,
    )
    try:
        listener = config.bind_socket()
    except SystemExit:
        fail(f"Can't listen on {host}, port {port}: choose another --host or --port.", ExitCode.USAGE)
    if workers == 1:
        server = uvicorn.Server(config)
        # Uvicorn raises the signal again when it has drained, which would make a clean stop look like a crash.
        for ending in (signal.SIGTERM, signal.SIGINT):
            signal.signal(ending, server.handle_exit)
        server.run([listener])
        started = server.started
    else:

        class Supervisor(Multiprocess):
            def keep_subprocess_alive(self) -> None:
                # While we hold a worker's end of its pipe, its death during a ping is only seen at the timeout.
                for worker in self.processes:
                    worker.child_conn.close()
                super().keep_subprocess_alive()

            def terminate_all(self) -> None:
                # Left open, it would take connections that no worker will answer, for as long as they drain.
                listener.close()
                super().terminate_all()

        supervisor = Supervisor(config, sockets=[listener])
        supervisor.run()
        started = all(worker.exitcode != uvicorn.config.STARTUP_FAILURE for worker in supervisor.processes)
    if not started:
        fail("The server couldn't start.")


async def _try_store(gate: Gate) -> None:
    """A wrong secret or address is one line here, and would be a traceback from every worker."""
    async with internal.connected_store(gate):
        pass


def _told_of_stop(application: "FastAPI") -> "FastAPI":
    """Let the application end its streams on a signal. ASGI tells it only after every request has ended.

    Uvicorn calls it as a factory, once its own handlers are in place.
    """
    from ..server import collector

    def stop(uvicorns: Any, number: int, frame: object) -> None:
        application.state.stopping = True
        uvicorns(number, frame)

    collector.tune()
    for ending in (signal.SIGTERM, signal.SIGINT):
        signal.signal(ending, functools.partial(stop, signal.getsignal(ending)))
    return application


def _end_with_supervisor() -> None:
    """The workers of a supervisor that was killed would otherwise hold the port for ever."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)


def _in_worker(app: str, options: dict[str, Any]) -> "FastAPI":
    from uvicorn.config import STARTUP_FAILURE

    from ..server import create_app

    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    try:
        with explained():
            return _told_of_stop(create_app(load_gate(app), **options))
    except typer.Exit:
        # With any other code it would be started again for ever.
        raise SystemExit(STARTUP_FAILURE) from None
