"""From a credential to a principal."""

from __future__ import annotations

import dataclasses
import time

from starlette.applications import Starlette

from ..contract.principal import Principal
from ..contract.secrets.redaction import describe
from ..gate import Gate
from ..pipeline.gates.admit import identify
from ..pipeline.runtime.keeper import log
from ..store.store import Store
from ..store.tables import api_keys
from .responses import unavailable

_FRESH = 0.5


class RecentKeys:
    """Keys read in the last half second. That is how late a revocation can be."""

    def __init__(self) -> None:
        self._keys: dict[str, api_keys.ApiKey] = {}
        self._since = 0.0

    async def active(self, store: Store, key_id: str) -> api_keys.ApiKey | None:
        if (now := time.monotonic()) - self._since > _FRESH:
            self._keys, self._since = {}, now
        # A slow read ends up in the generation in which it began, and is dropped with it.
        recent = self._keys
        if (key := recent.get(key_id) or await api_keys.load(store, key_id)) is None:
            return None
        recent[key_id] = key
        return key if key.state == "active" else None


def key_id_of(secret_text: str) -> str | None:
    """None for a JWT. It checks nothing: trust the id only once `principal_of` has accepted the same text."""
    return api_keys.id_of(secret_text.strip())


async def principal_of(app: Starlette, credential: str) -> Principal | None:
    """Whom an API key or JWT stands for now. Raises StoreError or a 503 Problem if that can't be learned."""
    gate: Gate = app.state.gate
    credential, store = credential.strip(), gate._engine.store
    if key_id := api_keys.id_of(credential):
        key = await app.state.recent_keys.active(store, key_id)
        claimed = key.principal if key and api_keys.matches(store, key, credential) else None
    else:
        claimed = app.state.tokens and await app.state.tokens.principal_of(credential)
    return await _as_now(gate, claimed) if claimed else None


async def principal_of_key_id(app: Starlette, key_id: str) -> Principal | None:
    """For a session that began with that key."""
    gate: Gate = app.state.gate
    key = await app.state.recent_keys.active(gate._engine.store, key_id)
    return await _as_now(gate, key.principal) if key else None


async def _as_now(gate: Gate, claimed: Principal) -> Principal | None:
    settings = gate._settings
    granted = settings.with_roles(claimed)
    if settings.identity is None:
        return granted
    now, error = await identify(gate._engine, claimed)
    if error:
        log.warning("identity: %s", describe(error))
        raise unavailable("The user's rights couldn't be checked.", 5)
    if now is None:
        return None
    # It only narrows. Otherwise an agent's key would gain all that its user may do, confirming included.
    return dataclasses.replace(
        now,
        permissions=frozenset(granted.permissions).intersection(settings.with_roles(now).permissions),
        roles=frozenset(granted.roles).intersection(now.roles),
    )
