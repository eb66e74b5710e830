"""The ASGI application."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Collection
from importlib import metadata, util
from typing import Any

from fastapi import FastAPI

from .. import internal
from ..blocking import BlockingGate
from ..contract.errors import DeclarationError
from ..gate import Gate
from . import console, mcp_routes, operator_routes, shapes, task_routes, tool_routes, watch_routes
from .addresses import Addresses
from .auth import RecentKeys
from .claims import ClaimNames
from .edge import Edge
from .oidc import Provider
from .responses import answer_with_problems
from .tokens import Jwks, Tokens


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        components = document["components"]
        problem = shapes.Problem.model_json_schema(ref_template="#/components/schemas/{model}")
        components["schemas"] |= {**problem.pop("$defs"), "Problem": problem}
        components["securitySchemes"] = {"bearer": {"type": "http", "scheme": "bearer"}}
        document["security"] = [{"bearer": []}]
        return document


def create_app(
    gate: Gate | BlockingGate,
    *,
    jwks: Jwks | None = None,
    issuer: str | None = None,
    audience: str | None = None,
    oidc_client_id: str | None = None,
    oidc_client_secret: str | None = None,
    oidc_scopes: Collection[str] = ("profile", "email"),
    user_claim: str = "sub",
    tenant_claim: str | None = None,
    permissions_claim: str | Collection[str] = "permissions",
    roles_claim: str | Collection[str] = "roles",
    public_url: str | None = None,
    allowed_origins: Collection[str] = (),
    max_requests: int = 256,
) -> FastAPI:
    """The API, MCP and the console for a gate. Its lifespan opens the gate, unless it is open already.

    API keys are always taken. With `jwks` (a URL, a file or the key set itself), `issuer` and `audience`, so are JWTs.
    With `issuer` and `oidc_client_id`, people sign in to the console with OpenID Connect, which is asked for
    `oidc_scopes`. A public client has no `oidc_client_secret`.

    The `…_claim` options name the claims that make a token's principal, each by its name or by a path with dots.
    Permissions and roles may come from several. A `scope` gives no permission unless it is named.

    `public_url` is where clients reach the server; by default, each request's own address. Web pages may call `/mcp`
    from there, from loopback and from `allowed_origins`. Past `max_requests` at once in one process, a request gets a
    503.
    """
    claim_names = ClaimNames(user_claim, tenant_claim, permissions_claim, roles_claim)
    if (oidc_client_id or oidc_client_secret) and not (issuer and oidc_client_id):
        raise DeclarationError("OpenID Connect needs both issuer and oidc_client_id")
    wants_jwts = jwks is not None or audience or ((issuer or tenant_claim) and not oidc_client_id)
    if wants_jwts and not (jwks and issuer and audience):
        raise DeclarationError("JWTs need all three of jwks, issuer and audience")
    if max_requests < 1:
        raise DeclarationError("max_requests must be 1 or more")
    app = _App(
        title="Callgate",
        version=metadata.version("callgate"),
        lifespan=_lifespan,
        # These pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        # FastAPI's spans and logs would carry query strings and exceptions unredacted.
        telemetry={"tracing": False, "logs": False},
    )
    # A blocking gate's threads may have it open on their own loop.
    app.state.gate = internal.unopened_copy(gate) if isinstance(gate, BlockingGate) else gate
    app.state.recent_keys = RecentKeys()
    app.state.tokens = Tokens(jwks, issuer, audience, claim_names) if jwks and issuer and audience else None
    app.state.provider = None
    if issuer and oidc_client_id:
        app.state.provider = Provider(issuer, oidc_client_id, oidc_client_secret, oidc_scopes, claim_names)
    app.state.addresses = Addresses(public_url, allowed_origins)
    # `callgate serve` sets it on a signal, which ends the streams that would otherwise hold up the shutdown.
    app.state.stopping = False
    app.state.max_requests, app.state.requests_by_tenant = max_requests, Counter()
    app.add_middleware(Edge, max_requests=max_requests)
    answer_with_problems(app)
    for router in (task_routes.router, tool_routes.router, operator_routes.router, watch_routes.router):
        app.include_router(router)
    app.include_router(watch_routes.probes)
    app.router.routes.extend(console.ROUTES)
    if util.find_spec("mcp"):
        app.include_router(mcp_routes.router)
        if app.state.tokens:
            app.include_router(mcp_routes.discovery)
    return app


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    gate: Gate = app.state.gate
    async with contextlib.AsyncExitStack() as stack:
        if not internal.is_open(gate):
            await stack.enter_async_context(gate)
        yield
