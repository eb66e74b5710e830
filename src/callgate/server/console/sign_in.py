"""Signing in with an API key, or by a link that only the store's holder can make."""

from __future__ import annotations

from starlette.responses import Response

from ...store.store import Store
from ...store.tables import sessions
from .. import auth
from .renderer import render
from .sessions import LINK, Session
from .visit import Visit


async def link(store: Store, key_id: str) -> str:
    """The path of a link that signs in as this key. It lasts as long as a session."""
    return f"/console/sign-in?link={Session(key_id).seal(store.vault, LINK)}"


async def show(visit: Visit) -> Response:
    """The sign-in form, or a session straight away if the address holds a valid link."""
    if (text := visit.asked("link")) is None:
        return await _form(visit)
    linked = Session.unseal(visit.store.vault, text, LINK)
    if linked and linked.key_id and await auth.principal_of_key_id(visit.request.app, linked.key_id):
        return await _begin(visit, linked.key_id)
    return await _form(visit, visit.say("That link is wrong or has expired."))


async def sign_in(visit: Visit) -> Response:
    """Begin a session with the API key that was typed."""
    key = visit.typed("key")
    if (key_id := auth.key_id_of(key)) and await auth.principal_of(visit.request.app, key):
        return await _begin(visit, key_id)
    return await _form(visit, visit.say("That key is wrong, expired or revoked."))


async def sign_out(visit: Visit) -> Response:
    """End every session that began with this one's key."""
    await sessions.end_all(visit.store, visit.session.key_id or "")
    return visit.keep(visit.go(visit.url("sign-in")), Session())


async def _form(visit: Visit, problem: str | None = None) -> Response:
    return visit.keep(await render(visit, "sign_in.html", 403 if problem else 200, problem=problem), visit.session)


async def _begin(visit: Visit, key_id: str) -> Response:
    return visit.keep(visit.go(visit.asked("next")), Session(key_id, await sessions.mark(visit.store, key_id)))
