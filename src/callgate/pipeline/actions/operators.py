"""What operators do: settle a write by hand, switch tools off and on, roll out versions, and keep the store."""

from __future__ import annotations

import contextlib
import dataclasses
from typing import Any

from ...contract.principal import ADMIN, RESOLVE, SWITCH, Principal
from ...contract.refusals import error
from ...contract.returns import Answer, Returns
from ...contract.secrets.redaction import scrub
from ...protocol import outcome
from ...protocol.execution import ExecutionRow, Moment
from ...protocol.outcome import Objection
from ...protocol.policy import Policy
from ...protocol.reconcile import Action, next_step
from ...store import purge
from ...store.audit import events
from ...store.sql import Conflict, Statement
from ...store.tables import controls, executions
from ...store.tables.controls import Rollout, Switch
from ...store.tables.executions import Recorded
from ..call.stored import as_stored, restore
from ..execution import record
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
        if (seen := await engine.ledger.load_watched(str(execution_id))) is None:
            raise LookupError("There is no such execution.")
        write, at = seen
        require(by, RESOLVE, write.tenant)
        with contextlib.suppress(Conflict):
            if next_step(write, Policy(), at, caller_waits=False).action is Action.EXPIRE:
                write = await record.expire(engine, write)
            write = await _resolve(engine, write, at, happened, result, by=by.user, note=note)
            # Only the database knows the times that it has just set.
            return (await engine.ledger.load(write.id) or seen).write


async def _resolve(
    engine: Engine, write: ExecutionRow, at: Moment, happened: bool, result: object, *, by: str, note: str
) -> ExecutionRow:
    ruling = outcome.of_verdict(write, happened, at)
    if ruling is Objection.NOT_IN_DOUBT:
        raise ValueError(f"Only an unknown or accepted write can be resolved; this one is {write.state}.")
    if ruling is Objection.MAY_STILL_LAND:
        left = write.settles_at - at.now
        raise ValueError(f"Its request may still land: it has not ended and settled. Check again in {left:.1f} s.")
    call = as_stored(engine, write)
    facts = {"by": by, "note": call.audit.clean(str(note))}
    if ruling.cause is None:
        return await record.note(call, ruling, "acknowledged", **facts)
    if happened:
        recorded = await _success(engine, write, result)
    else:
        accepted = executions.recorded(engine.vault, write).answer
        recorded = Recorded(accepted and accepted.only_its_id(), _DID_NOT_HAPPEN)
    return await record.move(call, ruling, recorded, **facts)


async def _success(engine: Engine, write: ExecutionRow, result: object) -> Recorded:
    call = restore(engine, write)
    if result is None:
        answer = executions.recorded(engine.vault, write).answer or Answer()
    elif call:
        answer = call.tool._returns.answer(result, list(call.secrets))
    else:
        answer = Returns(Any, None).answer(result, [])
    return await record.success(call, write, answer, result) if call else Recorded(answer)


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
    switch = dataclasses.replace(switch, by=by.user, reason=scrub(str(reason)), at=engine.clock.wall())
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
    rollout = Rollout(tool=name, version=version, percent=percent, base=base, by=by.user, at=engine.clock.wall())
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
    removed = dataclasses.asdict(purged)
    kept = list(removed.pop("kept")) or None
    await engine.store.commit([], [_event(engine, "purged", by, older_than=older_than, removed=removed, kept=kept)])
    return purged


async def change_secret(engine: Engine, by: Principal, new: str) -> None:
    require(by, ADMIN)
    if not isinstance(new, str) or not new:
        raise ValueError("The new secret must be a string that isn't empty.")
    await engine.store.change_secret(new, _event(engine, "secret_changed", by))


def _event(engine: Engine, kind: str, by: Principal, tenant: str | None = None, **facts: Any) -> events.EventRow:
    return events.event(engine.store, kind, tenant or by.tenant, by.user, by=by.user, **facts)
