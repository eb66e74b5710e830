"""One request to the console: who asks, in which language and time zone, and with what form."""

from __future__ import annotations

import functools
import re
import zoneinfo
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo
from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ... import internal
from ...contract.principal import Principal
from ...contract.sentences import Sentence
from ...gate import Gate
from ...registry.stats import duration
from .. import access
from ..access import Record
from ..responses import Problem
from .language import LANGUAGES, preferred, translate
from .sessions import COOKIE, Session

# Nothing that a browser could read as another host, or as a way up and out of the console.
_INSIDE = re.compile(r"(/[\w-][\w.~-]*)*(\?[!-~]*)?", re.ASCII)


def base_of(request: Request) -> str:
    """The console's own path, beneath wherever the application is mounted."""
    return f"{request.scope.get('root_path', '')}/console"


@functools.lru_cache(maxsize=64)
def _zone(name: str) -> tzinfo:
    try:
        return zoneinfo.ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return UTC


class Visit:
    """What a page's handler is given: the request, its visitor, and ways to answer in their language and time zone."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.gate: Gate = request.app.state.gate
        self.store = internal.store(self.gate)
        self.catalogue = internal.setup(self.gate).catalogue
        self.base = base_of(request)
        self.session = Session.unseal(self.store.vault, self.cookie("session"), COOKIE) or Session()
        self.principal: Principal | None = None
        self.form: dict[str, str] = {}
        self.zone = _zone(self.cookie("zone")[:64])
        chosen = self.asked("lang") or self.cookie("language")
        self.language = chosen if chosen in LANGUAGES else preferred(request.headers.get("accept-language", ""))

    @property
    def who(self) -> Principal:
        """The signed-in principal."""
        assert self.principal, "only the sign-in page is for anyone"
        return self.principal

    def holds(self, *permissions: str) -> bool:
        """Whether the visitor is signed in and has one of these permissions."""
        return bool(self.principal and access.holds(self.principal, *permissions))

    def say(self, text: str, /, **values: object) -> str:
        """English text in the visitor's language, with `values` filled in."""
        return translate(self.language, text, **values)

    def explain(self, fault: Exception) -> str:
        """Why the gate refused an operator, in the visitor's language."""
        said = fault.args[0] if fault.args else ""
        if not isinstance(said, Sentence) or self.language == "en":
            return str(fault)
        values = dict(said.values)
        if "state" in values:
            values["state"] = self.say(values["state"].lower().replace("_", " "))
        return self.say(said.pattern, **values)

    def revision(self, field: str = "revision") -> int:
        """The revision that the form's page showed. Without one it is -1, which is always stale."""
        text = self.typed(field)
        return int(text) if text.isdecimal() and len(text) < 19 else -1

    def asked(self, name: str) -> str | None:
        """A query parameter, without the spaces that come with pasting."""
        return self.request.query_params.get(name, "").strip() or None

    def typed(self, name: str) -> str:
        """A field of the posted form, trimmed. It is empty if the form has none of that name."""
        return self.form.get(name, "").replace("\r\n", "\n").strip()

    async def seen(self, found: Sequence[Record]) -> Record:
        """The record that a search by id found. Raises a 404 Problem if there is none or the visitor may not see it."""
        if not found or not await access.may_open(self.gate, self.who, found[0]):
            raise not_there(self)
        return access.as_seen_by(self.who, found[0])

    def when(self, at: float, pattern: str = "%Y-%m-%d %H:%M:%S") -> str:
        """A time in the visitor's time zone."""
        return datetime.fromtimestamp(at, self.zone).strftime(pattern)

    def span(self, seconds: float) -> str:
        """An age or a wait, roughly."""
        number, unit = duration(max(round(seconds), 1)).split()
        return self.say(f"{{number}} {unit}", number=number)

    def url(self, /, *path: str, **query: object) -> str:
        """The address of a console page. Query parameters that are None are left out."""
        parts = "".join(f"/{quote(part, safe='')}" for part in path)
        given = urlencode({name: value for name, value in query.items() if value is not None})
        return f"{self.base}{parts}{'?' * bool(given)}{given}"

    def here(self, **changes: object) -> str:
        """This page, with these query parameters changed."""
        path = self.request.scope["path"].removeprefix(self.request.scope.get("root_path", ""))
        parts = [part for part in path.split("/")[2:] if part]
        # Only these forms are posted to an address that isn't also a page.
        if parts[:1] in (["switches"], ["sign-out"], ["repeats"]):
            parts = ["tools"] if parts[0] == "switches" else []
        return self.url(*parts, **{**self.request.query_params, "lang": None, "link": None, **changes})

    def go(self, url: str | None, done: str | None = None) -> Response:
        """To that page if it is the console's, where `done` names what to report."""
        inside = url is not None and url.startswith(self.base) and _INSIDE.fullmatch(url.removeprefix(self.base))
        response = RedirectResponse(url if url and inside else self.base, 303)
        if done:
            self.remember(response, "done", done, 60)
        return response

    def cookie(self, name: str) -> str:
        """One of the console's own cookies, or an empty string."""
        return self.request.cookies.get(f"callgate_{name}", "")

    def remember(self, response: Response, name: str, value: str, seconds: int | None = None) -> None:
        """Set one of the console's own cookies, for `seconds` or until the browser closes."""
        # A proxy that ends TLS may not be trusted to set the scheme. Believing it here can only add safety.
        schemes = (self.request.scope["scheme"], *map(self.request.headers.get, ("x-forwarded-proto", "origin")))
        secure = any(str(scheme).startswith("https") for scheme in schemes)
        response.set_cookie(
            f"callgate_{name}", value, seconds, path=self.base, secure=secure, httponly=True, samesite="lax"
        )

    def keep(self, response: Response, session: Session) -> Response:
        """The response, with this session as its cookie."""
        self.remember(response, "session", session.seal(self.store.vault, COOKIE))
        return response


def not_there(visit: Visit) -> Problem:
    """The one answer for what doesn't exist and what the visitor may not see, so that neither gives the other away."""
    return Problem(404, visit.say("There is nothing here, or it isn't yours to see."))
