"""What operators may do, and how they roll out versions and keep the store."""

from __future__ import annotations

import contextlib
import dataclasses
from typing import Any

from ...contract.principal import ADMIN, RESOLVE, Principal
from ...contract.sentences import Sentence
from ...protocol.execution import State
from ...store import purge
from ...store.audit import events
from ...store.sql import Conflict
from ...store.tables import controls, executions, repeats
from ...store.tables.controls import Rollout
from ..call.stored import stored_audit
from ..execution.history import free_repeat
from ..runtime.engine import Engine


def require(by: Principal, permission: str, tenant: str | None = None) -> None:
    """Raise PermissionError unless `by` is an admin, or has the permission and belongs to the tenant."""
    if ADMIN in by.permissions:
        return
    if permission not in by.permissions:
        raise PermissionError(
            Sentence("{user} needs the permission {permission} for this.", user=by.user, permission=permission)
        )
    if tenant not in (None, by.tenant):
        raise PermissionError(
            Sentence("{user} may act only within the tenant {tenant}.", user=by.user, tenant=by.tenant)
        )


async def allow_repeat(engine: Engine, execution_id: str, task: str, by: Principal) -> None:
    """Let a task of the write's user make it once more. That is for the user to say, or for whoever settles writes."""
    if (seen := await engine.ledger.load(str(execution_id))) is None:
        raise LookupError("There is no such execution.")
    write = seen.write
    if (by.tenant, by.user) != (write.tenant, write.user_id):
        require(by, RESOLVE, write.tenant)
    if write.state != State.SUCCEEDED:
        raise ValueError(
            Sentence("Only a write that has succeeded can be repeated; this one is {state}.", state=write.state)
        )
    event = (await stored_audit(engine, write)).event("repeat_allowed", write, by=by.user, task=task)
    with contextlib.suppress(Conflict):
        await engine.store.commit([repeats.allow(write.id, task), executions.hear([write.id])], [event])
    if await free_repeat(engine, write, task) is None:
        raise ValueError(Sentence("That repeat was allowed before, and has been made."))


async def roll_out(engine: Engine, by: Principal, name: str, version: int, percent: float) -> Rollout:
    require(by, ADMIN)
    versions = engine.catalogue.versions(name)
    if version not in versions:
        raise LookupError(f"This gate has no version {version} of a tool named {name!r}.")
    if isinstance(percent, bool) or not 0 <= percent <= 100:
        raise ValueError(f"percent must be from 0 to 100, not {percent!r}.")
    base = min(versions)
    if before := (await controls.load(engine.store)).rollouts.get(name):
        base = before.version if before.percent == 100 and before.version != version else before.base
    rollout = Rollout(tool=name, version=version, percent=percent, base=base, by=by.user, at=engine.clock.wall())
    event = event_of(engine, "rollout", by, tool=name, version=version, percent=percent, base=base)
    await engine.store.commit([controls.put(rollout)], [event])
    await engine.keeper.read_controls(engine.store)
    return rollout


async def purge_store(engine: Engine, by: Principal, older_than: float) -> purge.Purged:
    require(by, ADMIN)
    if not older_than >= 0:
        raise ValueError(f"older_than must be 0 or more seconds, not {older_than!r}.")
    await engine.keeper.flush()
    purged = await purge.purge(engine.store, older_than)
    removed = dataclasses.asdict(purged)
    kept = list(removed.pop("kept")) or None
    await engine.store.commit([], [event_of(engine, "purged", by, older_than=older_than, removed=removed, kept=kept)])
    return purged


async def change_secret(engine: Engine, by: Principal, new: str) -> None:
    require(by, ADMIN)
    if not isinstance(new, str) or not new:
        raise ValueError("The new secret must be a string that isn't empty.")
    await engine.store.change_secret(new, event_of(engine, "secret_changed", by))


def event_of(engine: Engine, kind: str, by: Principal, tenant: str | None = None, **facts: Any) -> events.EventRow:
    """The audit event of something that an operator did, outside any call."""
    return events.event(engine.store, kind, tenant or by.tenant, by.user, by=by.user, **facts)
