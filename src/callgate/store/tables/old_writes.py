"""Upgrade steps: give the writes of format 1 the hashes by which a call finds them and their resources."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from typing import Any

from ...contract.errors import StoreError
from ...contract.secrets.patterns import MASK
from ...contract.values import canonical, loose, loosely
from ...protocol.execution import ExecutionRow
from ..sql import Statement, update
from ..store import Store
from ..vault import Vault
from . import revisions
from .executions import TABLE, as_stored, requested, select
from .outcomes import recorded
from .requests import Request

_BATCH = 200
_SET = f"""UPDATE {TABLE} SET given = {{bytes[given]}}, likeness = {{bytes[likeness]}}, undo_likeness = :undo_likeness
    WHERE id = :id AND likeness = ''"""


def verbatim(vault: Vault, tool: str, arguments: Mapping[str, Any]) -> str:
    """Stands for `given` in such a write. Which arguments were its intent wasn't stored, so it is of them all."""
    return vault.hash("verbatim", tool, canonical(arguments))


def likeness(vault: Vault, tenant: str, user: str, tool: str, arguments: Mapping[str, Any]) -> str:
    """Stands for its likeness. No defaults were stored either, so it leaves out every null."""
    return vault.hash("old likeness", tenant, user, tool, canonical(loosely(_without_nulls(dict(arguments)))))


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_nulls(item) for name, item in value.items() if item is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value


def _as_given(stored: Any, shown: Any) -> Any:
    """The stored arguments without what factories made, which is what the shown ones lack."""
    # Where a name has been masked, its absence says nothing.
    if isinstance(stored, dict) and isinstance(shown, dict) and not any(MASK in name for name in shown):
        return {name: _as_given(item, shown[name]) for name, item in stored.items() if name in shown}
    if isinstance(stored, list) and isinstance(shown, list) and len(stored) == len(shown):
        return list(map(_as_given, stored, shown))
    return stored


def _hashes(vault: Vault, write: ExecutionRow) -> dict[str, str | None]:
    request, undo = requested(vault, write), recorded(vault, write).undo
    given, whose = _as_given(request.arguments, request.shown), (write.tenant, write.user_id)
    return {
        "given": verbatim(vault, write.tool, given),
        "likeness": likeness(vault, *whose, write.tool, given),
        "undo_likeness": likeness(vault, *whose, undo.name, dict(undo.arguments)) if undo else None,
    }


async def name_old_writes(store: Store) -> None:
    last = ""
    while writes := await select(store, f"id > :last AND likeness = '' ORDER BY id LIMIT {_BATCH}", last=last):
        statements = []
        for write in writes:
            # One damaged record mustn't keep the store shut. Its key still finds it, and reports the damage.
            with contextlib.suppress(StoreError):
                statements.append(Statement(_SET, {"id": write.id, **_hashes(store.vault, write)}))
        if statements:
            await store.commit(statements, long=True)
        last = writes[-1].id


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
