"""Signing in: with OpenID Connect, with an API key, or by a link that only the store's holder can make."""

from __future__ import annotations

import dataclasses
import hmac
import secrets
import time

from starlette.responses import RedirectResponse, Response

from ... import internal
from ...contract.principal import Principal
from ...contract.secrets.redaction import describe
from ...internal import log
from ...store.store import Store
from ...store.tables import sessions
from .. import auth
from ..oidc import Provider
from .renderer import render
from .sessions import COOKIE, LINK, STATE, Departure, Session
from .visit import Visit, not_there

_AWAY_SECONDS = 1800
_COOKIE_CHARACTERS = 3900


async def link(store: Store, key_id: str) -> str:
    """The path of a link that signs in as this key. It lasts as long as a session."""
    return f"/console/sign-in?link={Session(key_id).seal(store.vault, LINK)}"


async def show(visit: Visit) -> Response:
    """The sign-in form, or a session straight away if the address holds a valid link."""
    if (text := visit.asked("link")) is None:
        return await _form(visit)
    linked = Session.unseal(visit.store.vault, text, LINK)
    if linked and linked.key_id and await auth.principal_of_key_id(visit.request.app, linked.key_id):
        return await _begin(visit, Session(linked.key_id), visit.asked("next"))
    return await _form(visit, visit.say("That link is wrong or has expired."))


async def sign_in(visit: Visit) -> Response:
    """Begin a session with the API key that was typed."""
    key = visit.typed("key")
    if (key_id := auth.key_id_of(key)) and await auth.principal_of(visit.request.app, key):
        return await _begin(visit, Session(key_id), visit.asked("next"))
    return await _form(visit, visit.say("That key is wrong, expired or revoked."))


async def sign_out(visit: Visit) -> Response:
    """End every session of this one's key, or of this person. It leaves them signed in at their provider."""
    await sessions.end_all(visit.store, visit.session.holder(visit.store.vault) or "")
    return visit.keep(visit.go(visit.url("sign-in")), Session())


async def principal_of(visit: Visit) -> Principal | None:
    """Whom the visit's session stands for now, if anybody."""
    session, app = visit.session, visit.request.app
    holder = session.holder(visit.store.vault)
    if holder is None or session.mark != await sessions.mark(visit.store, holder):
        return None
    if session.claimed is None:
        return await auth.principal_of_key_id(app, holder)
    return await auth.as_now(visit.gate, Principal(*session.claimed)) if app.state.provider else None


def first(visit: Visit) -> Response:
    """Send a stranger to sign in, and from there back to the page that they asked for."""
    # The content security policy lets no form lead to another site, so after a form there is a link to press.
    straight = visit.request.app.state.provider and visit.request.method == "GET"
    return visit.go(visit.url("sign-in", *(["provider"] if straight else []), next=visit.here()))


async def to_provider(visit: Visit) -> Response:
    """Send the browser to the OpenID Connect provider."""
    provider, wanted = _provider(visit), visit.asked("next")
    # Kept from one sign-in to the next, so that several tabs can be signing in at once.
    browser = visit.cookie("browser")[:32] or secrets.token_hex(16)
    departure = Departure(browser, wanted, ends_at=time.time() + _AWAY_SECONDS)
    state = departure.seal(visit.store.vault, STATE)
    try:
        url = await provider.sign_in_url(_callback(visit), state, departure.nonce, departure.verifier)
    except Exception as fault:
        log.warning("The OpenID Connect provider can't be discovered: %s", describe(fault))
        return await _form(visit, visit.say("The sign-in service can't be reached."), wanted, 503)
    response = RedirectResponse(url, 303)
    visit.remember(response, "browser", browser, _AWAY_SECONDS)
    return response


async def from_provider(visit: Visit) -> Response:
    """Begin a session for whomever the provider has signed in, and go on to the page that they first asked for."""
    provider = _provider(visit)
    departure = Departure.unseal(visit.store.vault, visit.asked("state") or "", STATE)
    if departure is None or not hmac.compare_digest(departure.browser.encode(), visit.cookie("browser").encode()):
        return await _form(visit, visit.say("That sign-in took too long, or began in another browser. Try again."))
    try:
        if (code := visit.asked("code")) is None:
            raise ValueError(f"the provider answered {(visit.asked('error') or 'nothing')[:100]!r}")
        claimed = await provider.principal_of(_callback(visit), code, departure.nonce, departure.verifier)
    except Exception as fault:
        if visit.principal:
            # The Back button brings a code that has been used.
            return visit.go(departure.next)
        log.warning("A sign-in with OpenID Connect failed: %s", describe(fault))
        return await _form(visit, visit.say("The sign-in service didn't sign you in."), departure.next)
    # A directory may list hundreds of groups, and only the gate's own roles give any right.
    roles = set(claimed.roles).intersection(internal.setup(visit.gate).roles)
    session = Session.from_provider(dataclasses.replace(claimed, roles=roles))
    if await auth.as_now(visit.gate, claimed) is None:
        return await _form(visit, visit.say("This gate doesn't know your account."), departure.next)
    if len(session.seal(visit.store.vault, COOKIE)) > _COOKIE_CHARACTERS:
        # The browser would drop the cookie, and be sent round to the provider for ever.
        problem = visit.say("Your account has more permissions and attributes than a session can hold.")
        return await _form(visit, problem, departure.next)
    return await _begin(visit, session, departure.next)


def _provider(visit: Visit) -> Provider:
    provider: Provider | None = visit.request.app.state.provider
    if provider is None:
        raise not_there(visit)
    return provider


def _callback(visit: Visit) -> str:
    return str(visit.request.app.state.addresses.url(visit.request, "/console/sign-in/callback"))


async def _form(visit: Visit, problem: str | None = None, wanted: str | None = None, status: int = 403) -> Response:
    values = {"wanted": wanted or visit.asked("next"), "has_provider": bool(visit.request.app.state.provider)}
    page = await render(visit, "sign_in.html", status if problem else 200, problem=problem, **values)
    return visit.keep(page, visit.session)


async def _begin(visit: Visit, session: Session, wanted: str | None) -> Response:
    mark = await sessions.mark(visit.store, session.holder(visit.store.vault) or "")
    return visit.keep(visit.go(wanted), dataclasses.replace(session, mark=mark))
