"""API keys. Only a keyed hash of each is kept."""

from __future__ import annotations

import contextlib
import hmac
import math
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...contract.principal import Principal
from ...contract.values import dumps, loads, plain, storable
from ..audit import events
from ..sql import Conflict, Now, insert, update
from ..store import Store

_TABLE = "callgate_api_keys"
# A key holds its own id, so whoever finds a leaked one can revoke it.
_SECRET = re.compile(r"cgk_([0-9a-f]{26})_[0-9a-f]{48}")
_STATE = "CASE WHEN revoked_at IS NOT NULL THEN 'revoked' WHEN expires_at <= {now} THEN 'expired' ELSE 'active' END"


@dataclass(frozen=True, kw_only=True)
class ApiKey:
    """`state` is active, expired or revoked, as of when it was read."""

    id: str
    state: str
    tenant: str
    user: str
    permissions: list[str]
    roles: list[str]
    attributes: Mapping[str, Any]
    name: str | None
    created_at: float
    expires_at: float | None
    revoked_at: float | None
    hash: str = field(repr=False)

    @property
    def principal(self) -> Principal:
        return Principal(self.user, self.tenant, self.permissions, self.roles, self.attributes)

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "hash"}


def id_of(secret: str) -> str | None:
    """The id that a key claims, or None for text that isn't shaped like a key. It proves nothing."""
    found = _SECRET.fullmatch(secret)
    return f"key_{found[1]}" if found else None


def matches(store: Store, key: ApiKey, secret: str) -> bool:
    return hmac.compare_digest(key.hash, store.vault.hash("api key", secret))


async def create(
    store: Store,
    principal: Principal,
    expires_in: float | None = None,
    *,
    name: str | None = None,
    by: str | None = None,
) -> tuple[str, ApiKey]:
    """The key's text, which can't be had again, and its record. Roles are expanded when it is used."""
    if expires_in is not None and not 0 < expires_in < math.inf:
        raise ValueError(f"A key must last more than 0 seconds, not {expires_in!r}.")
    made = store.ids.new("key")
    secret = f"cgk_{made.removeprefix('key_')}_{secrets.token_hex(24)}"
    grants = {"permissions": sorted(principal.permissions), "roles": sorted(principal.roles), "name": name}
    columns = {
        "id": made,
        "hash": store.vault.hash("api key", secret),
        "tenant": principal.tenant,
        "user_id": principal.user,
        "body": dumps(grants | {"attributes": plain(principal.attributes)}),
        "created_at": Now(),
        "expires_at": None if expires_in is None else Now(expires_in),
    }
    facts: dict[str, Any] = {"by": by, "key_id": made, "expires_in": expires_in, **grants}
    event = events.event(store, "key_created", principal.tenant, principal.user, **facts)
    await store.commit([insert(_TABLE, columns, required=True, tail="ON CONFLICT DO NOTHING")], [event])
    return secret, await _required(store, made)


async def revoke(store: Store, key_id: str, *, by: str | None = None) -> ApiKey:
    """Harmless to repeat. Raises LookupError if there is no such key."""
    key = await _required(store, key_id)
    event = events.event(store, "key_revoked", key.tenant, key.user, by=by, key_id=key.id)
    with contextlib.suppress(Conflict):
        await store.commit([update(_TABLE, {"revoked_at": Now()}, {"id": key.id, "revoked_at": None})], [event])
    return await _required(store, key_id)


async def load(store: Store, key_id: str) -> ApiKey | None:
    return next(iter(await _select(store, "id = :id", id=storable(key_id))), None)


async def listed(store: Store, *, tenant: str | None = None, user: str | None = None) -> list[ApiKey]:
    wanted = {name: storable(value) for name, value in (("tenant", tenant), ("user_id", user)) if value is not None}
    where = " AND ".join(f"{name} = :{name}" for name in wanted) or "TRUE"
    return await _select(store, f"{where} ORDER BY id", long=True, **wanted)


async def _required(store: Store, key_id: str) -> ApiKey:
    if (key := await load(store, key_id)) is None:
        raise LookupError("There is no such key.")
    return key


async def _select(store: Store, where: str, **values: Any) -> list[ApiKey]:
    plain_columns = ("id", "tenant", "hash", "created_at", "expires_at", "revoked_at")
    sql = f"SELECT {_STATE}, user_id, body, {', '.join(plain_columns)} FROM {_TABLE} WHERE {where}"
    return [
        ApiKey(state=state, user=user, **loads(body), **dict(zip(plain_columns, rest, strict=True)))
        for state, user, body, *rest in await store.read(sql, **values)
    ]
