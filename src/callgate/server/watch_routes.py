"""What load balancers and monitoring ask."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from .. import internal
from ..contract.principal import METRICS
from . import access, metrics, shapes
from .callers import Caller, OpenGate, guarded_router
from .responses import Json, unavailable

probes = APIRouter(tags=["monitoring"], generate_unique_id_function=lambda route: route.name)
router = guarded_router("monitoring")
_READY_SECONDS = 2


@probes.head("/healthz", include_in_schema=False)
@probes.get("/healthz", response_model=dict[str, str], openapi_extra={"security": []})
async def healthz() -> Response:
    """The process answers. It says nothing of the store, since a restart wouldn't mend that."""
    return Json({"status": "ok"})


@probes.head("/readyz", include_in_schema=False)
@probes.get("/readyz", response_model=dict[str, str], openapi_extra={"security": []})
async def readyz(gate: OpenGate) -> Response:
    """The store can commit a write. Otherwise 503."""
    try:
        async with asyncio.timeout(_READY_SECONDS):
            await internal.store(gate).check_writable()
    except TimeoutError:
        raise unavailable("The ledger can't be written.", 5) from None
    return Json({"status": "ok"})


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def get_metrics(gate: OpenGate, who: Caller) -> Response:
    """For Prometheus. `callgate:metrics` gets the sums over all tenants, and `callgate:audit` those of its own."""
    tenant = None if access.holds(who, METRICS) else access.metrics_scope(who)
    body, content_type = await metrics.render(gate, tenant)
    return Response(body, media_type=content_type)


@router.get("/v1/stats", response_model=dict[str, Any])
async def get_stats(gate: OpenGate, who: Caller, wanted: Annotated[shapes.StatsQuery, Query()]) -> Response:
    """The figures of the caller's tenant as JSON. Needs `callgate:audit` or `callgate:metrics`."""
    tenant = access.metrics_scope(who, wanted.tenant)
    since = wanted.since.timestamp() if wanted.since else None
    return Json((await internal.stats(gate, tenant, since)).to_dict())
