"""From a credential to a principal."""

from __future__ import annotations

import dataclasses
import time

from starlette.applications import Starlette

from .. import internal
from ..contract.principal import CONFIRM, Principal
from ..contract.secrets.redaction import describe
from ..gate import Gate
from ..internal import log
from ..store.store import Store
from ..store.tables import api_keys
from .access import DELEGATE, require_delegate
from .responses import unavailable

_FRESH = 0.5


class RecentKeys:
    """Keys read in the last half second. That is how late a revocation can be."""

    def __init__(self) -> None:
        self._keys: dict[str, api_keys.ApiKey] = {}
        self._since = 0.0

    async def active(self, store: Store, key_id: str) -> api_keys.ApiKey | None:
        """The key with this id, or None if there is none or it is revoked or expired."""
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
    credential, store = credential.strip(), internal.store(gate)
    if key_id := api_keys.id_of(credential):
        key = await app.state.recent_keys.active(store, key_id)
        claimed = key.principal if key and api_keys.matches(store, key, credential) else None
    else:
        claimed = app.state.tokens and await app.state.tokens.principal_of(credential)
    return await as_now(gate, claimed) if claimed else None


async def principal_of_key_id(app: Starlette, key_id: str) -> Principal | None:
    """For a session that began with that key."""
    gate: Gate = app.state.gate
    key = await app.state.recent_keys.active(internal.store(gate), key_id)
    return await as_now(gate, key.principal) if key else None


async def delegated(gate: Gate, caller: Principal, user: str) -> Principal:
    """A user whom the caller names, in the caller's tenant, with no right that the caller lacks.

    Raises PermissionError if the caller may name nobody, or the gate's `identity` doesn't know the user.
    """
    require_delegate(caller)
    # An operator's acts are recorded under their own name, so those rights stay with the caller.
    kept = {name for name in caller.permissions if not name.startswith("callgate:") or name in (CONFIRM, DELEGATE)}
    grants = internal.setup(gate).roles
    roles = {role for role in caller.roles if kept.issuperset(grants.get(role, ()))}
    named = await as_now(gate, dataclasses.replace(caller, user=user, permissions=kept, roles=roles))
    if named is None:
        raise PermissionError("The user who was named is not known.")
    # Whatever `identity` says, the permission stays: it is how `access` knows that this isn't the user in person.
    return dataclasses.replace(named, permissions={*named.permissions, DELEGATE})


async def as_now(gate: Gate, claimed: Principal) -> Principal | None:
    """A credential's principal with its roles' permissions, less what `identity` has taken away. None if it is gone."""
    now, error = await internal.rights_now(gate, claimed)
    if error:
        log.warning("identity: %s", describe(error))
        raise unavailable("The user's rights couldn't be checked.", 5)
    return now
