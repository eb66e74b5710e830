"""What surrounds every page: the session, the check of a form's origin, errors as pages, and the headers."""

from __future__ import annotations

import hmac
from collections.abc import Awaitable, Callable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ...contract.errors import StoreError
from ...internal import log
from ..responses import Problem
from . import sign_in
from .renderer import render
from .visit import Visit

Handler = Callable[[Visit], Awaitable[Response]]

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_YEAR = 365 * 86400
# A form that settles many writes has a field for each.
_MOST_FIELDS = 200


def page(method: str, path: str, handler: Handler, *, anyone: bool = False) -> Route:
    """The route of one page. Unless it is for `anyone`, the visitor must be signed in."""

    async def endpoint(request: Request) -> Response:
        visit = Visit(request)
        try:
            response = await _admitted(visit, handler, anyone)
        except (HTTPException, PermissionError, StoreError) as fault:
            status, problem = _explained(visit, fault)
            response = await render(visit, "problem.html", status, problem=problem)
        if visit.asked("lang") == visit.language:
            visit.remember(response, "language", visit.language, _YEAR)
        response.headers.update(_HEADERS)
        return response

    return Route(f"/console{path}", endpoint, methods=[method], name=f"console {method} {path}")


async def _admitted(visit: Visit, handler: Handler, anyone: bool) -> Response:
    visit.principal = await sign_in.principal_of(visit)
    if not (visit.principal or anyone):
        return sign_in.first(visit)
    if visit.request.method == "POST":
        await _read_form(visit)
    return await handler(visit)


async def _read_form(visit: Visit) -> None:
    async with visit.request.form(max_files=0, max_fields=_MOST_FIELDS) as form:
        visit.form = {name: value for name, value in form.items() if isinstance(value, str)}
    # The token alone would trust a sibling site, which can set cookies for this one.
    ours = visit.request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    token = visit.typed("csrf")
    if not (ours and token.isascii() and hmac.compare_digest(token, visit.session.csrf)):
        raise Problem(403, visit.say("That form is stale or from another site, so nothing was done. Load it again."))


def _explained(visit: Visit, fault: Exception) -> tuple[int, str]:
    match fault:
        case HTTPException():
            return fault.status_code, visit.say(fault.detail)
        case PermissionError(errno=None):
            return 403, visit.explain(fault)
        case StoreError():
            log.warning("The console needed the store: %s", fault)
            return 503, visit.say("The ledger can't be reached.")
    raise fault
