"""What operators do: settle a write by hand, switch tools off and on, roll out versions, and keep the store."""

from __future__ import annotations

import contextlib
import dataclasses
import time
from typing import Any

from ...contract.principal import ADMIN, RESOLVE, SWITCH, Principal
from ...contract.refusals import error
from ...contract.returns import Answer, Returns
from ...contract.secrets.redaction import scrub
from ...protocol.execution import FAILED, TRANSITIONS, Cause, State
from ...store import purge
from ...store.audit import events
from ...store.sql import Conflict, Statement
from ...store.tables import controls, executions
from ...store.tables.controls import Rollout, Switch
from ...store.tables.executions import ExecutionRow, Recorded
from ..call.call import restore, stored_trail
from ..execution import outcomes, reconcile
from ..runtime.engine import Engine

_DID_NOT_HAPPEN = error("UNAVAILABLE", "An operator has checked, and it did not happen.")


def require(by: Principal, permission: str, tenant: str | None = None) -> None:
    if ADMIN in by.permissions:
        return
    if permission not in by.permissions:
        raise PermissionError(f"{by.user} needs the permission {permission} for this.")
    if tenant not in (None, by.tenant):
        raise PermissionError(f"{by.user} may act only within the tenant {by.tenant}.")


async def resolve(
    engine: Engine, execution_id: str, by: Principal, happened: bool, note: str, result: object
) -> ExecutionRow:
    require(by, RESOLVE)
    if not isinstance(happened, bool):
        raise TypeError("happened must be True or False")
    while True:
        if (found := await executions.load(engine.store, str(execution_id))) is None:
            raise LookupError("There is no such execution.")
        entry, now = found
        require(by, RESOLVE, entry.tenant)
        with contextlib.suppress(Conflict):
            if entry.state == State.PENDING and entry.lease_until < now:
                entry = await outcomes.expire(engine, entry)
            return await _resolve(engine, entry, now, happened, result, by=by.user, note=note)


async def _resolve(
    engine: Engine, entry: ExecutionRow, now: float, happened: bool, result: object, *, by: str, note: str
) -> ExecutionRow:
    trail, state = stored_trail(engine, entry), State(entry.state)
    facts: dict[str, Any] = {"by": by, "note": trail.clean(str(note))}
    if entry.attention and not entry.holding and happened == (state not in FAILED):
        statement, entry = executions.change(entry, {"attention": None})
        await engine.store.commit([statement], [trail.event("acknowledged", entry, **facts)])
        return entry
    if state is State.ACCEPTED:
        cause = Cause.VERIFIED if happened else Cause.DECLINED
    else:
        cause = Cause.FOUND if happened else Cause.NOT_THERE
    if (state, cause) not in TRANSITIONS or (state in FAILED and not entry.attention):
        raise ValueError(f"Only an unknown or accepted write can be resolved; this one is {state}.")
    if happened:
        record = await _success(engine, entry, result)
    elif reconcile.settled(entry, now):
        record = Recorded(error=_DID_NOT_HAPPEN)
    else:
        left = entry.ends_at + entry.settle - now
        raise ValueError(f"Its request may still land: it has not ended and settled. Check again in {left:.1f} s.")
    columns = {"attention": None} | ({"doubted": 0} if cause is Cause.DECLINED else {})
    return await outcomes.move(engine, trail, entry, cause, record, columns=columns, same_end=not happened, **facts)


async def _success(engine: Engine, entry: ExecutionRow, result: object) -> Recorded:
    call = restore(engine, entry)
    if result is None:
        answer = executions.recorded(engine.vault, entry).answer or Answer()
    elif call:
        answer = call.tool._returns.answer(result, call.trail.secrets)
    else:
        answer = Returns(Any, None).answer(result, [])
    return await outcomes.success(call, entry, answer, result) if call else Recorded(answer)


def _scope(
    engine: Engine, by: Principal, tool: str | None, system: str | None, tenant: str | None, writes_only: bool
) -> Switch:
    require(by, SWITCH, tenant)
    admin = ADMIN in by.permissions
    return Switch(
        tool=tool,
        system=system,
        tenant=tenant if admin else by.tenant,
        writes_only=bool(writes_only),
        admin=admin,
    )


async def disable(engine: Engine, by: Principal, reason: str, **scope: Any) -> Switch:
    switch = _scope(engine, by, **scope)
    # A misspelt name would switch nothing off, in the middle of an incident.
    if switch.tool is not None:
        engine.catalogue.require(switch.tool)
    if switch.system is not None and all(tool.system != switch.system for tool in engine.catalogue):
        raise LookupError(f"This gate has no tool of the system {switch.system!r}.")
    switch = dataclasses.replace(switch, by=by.user, reason=scrub(str(reason)), at=time.time())
    await _control(engine, [controls.put(switch)], "disabled", by, switch, reason)
    return switch


async def enable(engine: Engine, by: Principal, reason: str | None, **scope: Any) -> list[Switch]:
    wanted = _scope(engine, by, **scope)
    there = (await controls.load(engine.store)).switches
    same = [switch for switch in there if dataclasses.replace(switch, admin=wanted.admin) == wanted]
    if not same and not wanted.writes_only:
        # Enabling all of a scope enables its writes.
        same = [s for s in there if dataclasses.replace(s, admin=wanted.admin, writes_only=False) == wanted]
    lifted = [switch for switch in same if wanted.admin or not switch.admin]
    if not lifted and not wanted.admin:
        anywhere = dataclasses.replace(wanted, admin=True, tenant=None)
        if same or anywhere in there:
            raise PermissionError(f"An admin made that switch, so lifting it needs {ADMIN}.")
    if lifted:
        await _control(engine, list(map(controls.remove, lifted)), "enabled", by, wanted, reason)
    return lifted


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
    rollout = Rollout(tool=name, version=version, percent=percent, base=base, by=by.user, at=time.time())
    event = _event(engine, "rollout", by, tool=name, version=version, percent=percent, base=base)
    await engine.store.commit([controls.put(rollout)], [event])
    await engine.keeper.read_controls(engine.store)
    return rollout


async def _control(
    engine: Engine, statements: list[Statement], kind: str, by: Principal, switch: Switch, reason: str | None
) -> None:
    scope = {"tenant": switch.tenant, "writes_only": switch.writes_only}
    note = None if reason is None else scrub(str(reason))
    event = _event(engine, kind, by, switch.tenant, tool=switch.tool, system=switch.system, note=note, scope=scope)
    await engine.store.commit(statements, [event])
    await engine.keeper.read_controls(engine.store)


async def purge_store(engine: Engine, by: Principal, older_than: float) -> purge.Purged:
    require(by, ADMIN)
    if not older_than >= 0:
        raise ValueError(f"older_than must be 0 or more seconds, not {older_than!r}.")
    await engine.keeper.flush()
    purged = await purge.purge(engine.store, older_than)
    await engine.store.commit([], [_event(engine, "purged", by, older_than=older_than, removed=vars(purged))])
    return purged


async def change_secret(engine: Engine, by: Principal, new: str) -> None:
    require(by, ADMIN)
    if not isinstance(new, str) or not new:
        raise ValueError("The new secret must be a string that isn't empty.")
    await engine.store.change_secret(new, _event(engine, "secret_changed", by))


def _event(engine: Engine, kind: str, by: Principal, tenant: str | None = None, **facts: Any) -> events.EventRow:
    return events.event(engine.store, kind, tenant or by.tenant, by.user, by=by.user, **facts)
