"""Upgrade steps: give the writes of format 1 the hashes by which a call finds them and their resources."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...contract.errors import StoreError
from ...contract.values import canonical, loose
from ..sql import Statement, update
from ..store import Store
from ..vault import Vault
from . import revisions
from .executions import TABLE, as_stored
from .requests import Request

_BATCH = 200
_SET = f"UPDATE {TABLE} SET likeness = {{bytes[likeness]}} WHERE id = :id AND likeness = ''"


def verbatim(vault: Vault, tenant: str, user: str, tool: str, arguments: Mapping[str, Any]) -> str:
    """Stands for the likeness of such a write. Which arguments were its intent wasn't stored, so it is of them all."""
    return vault.hash("verbatim", tenant, user, tool, canonical(arguments))


async def name_old_writes(store: Store) -> None:
    last = ""
    sql = f"SELECT id, tenant, user_id, tool, request FROM {TABLE} WHERE id > :last AND likeness = '' ORDER BY id"
    while rows := await store.read(f"{sql} LIMIT {_BATCH}", long=True, last=last):
        statements = []
        for made, tenant, user, tool, sealed in rows:
            try:
                arguments = Request.unseal(store.vault, sealed, made).arguments
            except StoreError:
                # One damaged record mustn't keep the store shut. Its key still finds it, and reports the damage.
                continue
            statements.append(
                Statement(_SET, {"id": made, "likeness": verbatim(store.vault, tenant, user, tool, arguments)})
            )
        if statements:
            await store.commit(statements, long=True)
        last = rows[-1][0]


async def widen_old_holds(store: Store) -> None:
    """Has each open write hold its resource however that is spelt, and not only as its own call spelt it."""
    vault, sql = store.vault, f"SELECT id, tenant, {{hex[resource]}}, request FROM {TABLE} WHERE holding = 1"
    for made, tenant, spelt, sealed in await store.read(sql, long=True):
        try:
            name = Request.unseal(vault, sealed, made).resource
        except StoreError:
            continue
        # The stored name may be masked. With a space, it doesn't show where a value ended, which a call would trim.
        if not name or vault.hash("resource", tenant, name) != spelt or any(map(str.isspace, name)):
            continue
        if (resource := vault.hash("resource", tenant, loose(name))) != spelt:
            # A call that finds no revision assumes that nothing holds the resource.
            await store.commit([revisions.advance(resource, None, made)._replace(required=False)])
            widened, was = as_stored({"resource": resource}), as_stored({"id": made, "resource": spelt})
            await store.commit([update(TABLE, widened, was)])
