"""API keys. Only a keyed hash of each is kept, in a row that is authenticated with the data key.

Whoever can write to the database but lacks the secret can therefore end a key, but can't make one, widen one or
make one last longer.
"""

from __future__ import annotations

import contextlib
import hmac
import math
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic_core import to_json

from ...contract.principal import Principal
from ...contract.values import dumps, loads, plain, storable
from ..audit import events
from ..sql import Conflict, insert, update
from ..store import Store
from ..vault import Vault

_TABLE = "callgate_api_keys"
# A key holds its own id, so whoever finds a leaked one can revoke it.
_SECRET = re.compile(r"cgk_([0-9a-f]{26})_[0-9a-f]{48}")


class _Row(NamedTuple):
    id: str
    hash: str
    tenant: str
    user_id: str
    body: str
    created_at: float
    expires_at: float | None
    revoked_at: float | None
    mac: str

    def code(self, vault: Vault) -> str:
        """What its `mac` should be."""
        return vault.hash("api key row", to_json(self[:-1], bytes_mode="base64").decode())

    def is_authentic(self, vault: Vault) -> bool:
        return self.mac == self.code(vault)


@dataclass(frozen=True, kw_only=True)
class ApiKey:
    """What is known of an API key. Its text is not kept."""

    id: str
    """Its id, which isn't secret."""
    state: str
    """When it was read: `active`, `expired`, `revoked`, or `altered` if its row was changed without the secret."""
    tenant: str
    """The tenant of the user whom it stands for."""
    user: str
    """The user whom it stands for."""
    permissions: list[str]
    """The permissions that it gives, besides those of its roles."""
    roles: list[str]
    """The roles that it gives."""
    attributes: Mapping[str, Any]
    """The attributes of its principal."""
    name: str | None
    """What it is for."""
    created_at: float
    """When it was made, as a Unix time on the database's clock."""
    expires_at: float | None
    """When it stops working, if it ever does."""
    revoked_at: float | None
    """When it was revoked, if it has been."""
    hash: str = field(repr=False)
    """A keyed hash of its text."""

    @property
    def principal(self) -> Principal:
        """Whom it stands for, with the rights that it gives while it is active."""
        return Principal(self.user, self.tenant, self.permissions, self.roles, self.attributes)

    def to_dict(self) -> dict[str, Any]:
        """Its fields as JSON values, without the hash."""
        return {name: value for name, value in vars(self).items() if name != "hash"}


def id_of(secret: str) -> str | None:
    """The id that a key claims, or None for text that isn't shaped like a key. It proves nothing."""
    found = _SECRET.fullmatch(secret)
    return f"key_{found[1]}" if found else None


def matches(store: Store, key: ApiKey, secret: str) -> bool:
    """Whether this text is that key. It says nothing of whether the key is active."""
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
    now = await store.now()
    row = _Row(
        id=made,
        hash=store.vault.hash("api key", secret),
        tenant=principal.tenant,
        user_id=principal.user,
        body=dumps(grants | {"attributes": plain(principal.attributes)}),
        created_at=now,
        expires_at=None if expires_in is None else now + expires_in,
        revoked_at=None,
        mac="",
    )
    columns = row._replace(mac=row.code(store.vault))._asdict()
    facts: dict[str, Any] = {"by": by, "key_id": made, "expires_in": expires_in, **grants}
    event = events.event(store, "key_created", principal.tenant, principal.user, **facts)
    await store.commit([insert(_TABLE, columns, required=True, tail="ON CONFLICT DO NOTHING")], [event])
    return secret, await _required(store, made)


async def revoke(store: Store, key_id: str, *, by: str | None = None) -> ApiKey:
    """End a key. It is harmless to repeat. Raises LookupError if there is no such key."""
    for now, row in await _select(store, "id = :id", id=storable(key_id)):
        is_authentic = row.is_authentic(store.vault)
        if is_authentic and row.revoked_at is not None:
            break
        # An altered row isn't signed, but it loses its code, so that undoing the alteration won't bring the key back.
        mac = row._replace(revoked_at=now).code(store.vault) if is_authentic else ""
        event = events.event(store, "key_revoked", str(row.tenant), str(row.user_id), by=by, key_id=row.id)
        with contextlib.suppress(Conflict):
            await store.commit(
                [update(_TABLE, {"revoked_at": now, "mac": mac}, {"id": row.id, "mac": row.mac})], [event]
            )
    return await _required(store, key_id)


async def load(store: Store, key_id: str) -> ApiKey | None:
    """The key with this id, in whatever state, or None."""
    found = await _select(store, "id = :id", id=storable(key_id))
    return _public(store.vault, *found[0]) if found else None


async def listed(store: Store, *, tenant: str | None = None, user: str | None = None) -> list[ApiKey]:
    """Every key, or those of a tenant or a user, oldest first."""
    wanted = {name: storable(value) for name, value in (("tenant", tenant), ("user_id", user)) if value is not None}
    where = " AND ".join(f"{name} = :{name}" for name in wanted) or "TRUE"
    found = await _select(store, f"{where} ORDER BY id", long=True, **wanted)
    return [_public(store.vault, now, row) for now, row in found]


async def sign_old_keys(store: Store) -> None:
    """An upgrade step: authenticate the keys of format 1 as they stand."""
    for _, row in await _select(store, "mac = ''", long=True):
        with contextlib.suppress(Conflict):
            await store.commit([update(_TABLE, {"mac": row.code(store.vault)}, {"id": row.id, "mac": ""})])


async def _required(store: Store, key_id: str) -> ApiKey:
    if (key := await load(store, key_id)) is None:
        raise LookupError("There is no such key.")
    return key


async def _select(store: Store, where: str, **values: Any) -> list[tuple[float, _Row]]:
    """Rows, each with the database's time."""
    rows = await store.read(f"SELECT {{now}}, {', '.join(_Row._fields)} FROM {_TABLE} WHERE {where}", **values)
    return [(now, _Row._make(row)) for now, *row in rows]


def _public(vault: Vault, now: float, row: _Row) -> ApiKey:
    if not row.is_authentic(vault):
        state = "altered"
    elif row.revoked_at is not None:
        state = "revoked"
    elif row.expires_at is not None and row.expires_at <= now:
        state = "expired"
    else:
        state = "active"
    # What an altered row grants may not even be JSON.
    nothing: dict[str, Any] = {"permissions": [], "roles": [], "attributes": {}, "name": None}
    return ApiKey(
        id=row.id,
        state=state,
        tenant=row.tenant,
        user=row.user_id,
        created_at=row.created_at,
        expires_at=row.expires_at,
        revoked_at=row.revoked_at,
        hash=row.hash,
        **(nothing if state == "altered" else loads(row.body)),
    )
