"""What isn't a page: the style sheet, the script and the icon, and the ways in that lead nowhere else."""

from __future__ import annotations

import hashlib
from importlib import resources

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from .visit import Visit, base_of, not_there

_TYPES = {"console.css": "text/css", "zone.js": "text/javascript", "icon.svg": "image/svg+xml"}
_FILES = {name: (resources.files(__package__) / "static" / name).read_bytes() for name in _TYPES}
VERSION = hashlib.sha256(b"".join(_FILES.values())).hexdigest()[:12]
"""In each file's address, so that an upgrade isn't hidden by the browser's cache."""


async def asset(request: Request) -> Response:
    """One of the console's static files."""
    if (name := request.path_params["name"]) not in _FILES:
        return Response(status_code=404)
    headers = {"Cache-Control": "max-age=86400", "X-Content-Type-Options": "nosniff"}
    return Response(_FILES[name], headers=headers, media_type=_TYPES[name])


async def to_console(request: Request) -> Response:
    """Redirect to the console's first page."""
    return RedirectResponse(base_of(request), 303)


async def missing(visit: Visit) -> Response:
    """The page for an address that names nothing."""
    raise not_there(visit)
