"""Setting and lifting kill switches."""

from __future__ import annotations

import contextlib
import dataclasses
from typing import Any

from ...contract.principal import ADMIN, SWITCH, Principal
from ...contract.secrets.redaction import scrub
from ...contract.sentences import Sentence
from ...contract.values import loose
from ...store.audit.events import EventRow
from ...store.sql import Conflict
from ...store.tables import controls
from ...store.tables.controls import Switch
from ..runtime.engine import Engine
from ..runtime.keeper import log
from .operators import event_of, require


async def disable(engine: Engine, by: Principal, reason: str, **scope: Any) -> Switch:
    """Set a switch. One that can match nothing is refused, since it would stop nothing in the middle of an incident."""
    switch = _scope(by, **scope)
    _require_tools(engine, switch)
    # Only an admin's switch can be refused for its tenant, so no other waits for the check.
    warning = await _doubt_about_tenant(engine, switch) if switch.admin else None
    switch = dataclasses.replace(switch, reason=scrub(str(reason)), at=engine.clock.wall())
    await engine.store.commit([controls.put(switch)], [_event(engine, "disabled", by, switch, reason)])
    await engine.keeper.read_controls(engine.store)
    if not switch.admin:
        warning = await _doubt_about_tenant(engine, switch)
    if warning:
        log.warning("%r", str(warning))
    return dataclasses.replace(switch, warning=warning)


async def enable(engine: Engine, by: Principal, reason: str | None, set_by: str | None, **scope: Any) -> list[Switch]:
    """Lift the switches with this scope that `by` has set, or else the colleague who is named as `set_by`."""
    wanted = _scope(by, **scope)
    while True:
        there = await controls.switches_by_id(engine.store)
        lifted = _to_lift(there, by, wanted, set_by)
        events = [_event(engine, "enabled", by, switch, reason) for switch in lifted.values()]
        with contextlib.suppress(Conflict):
            if lifted:
                await engine.store.commit(list(map(controls.remove, lifted)), events)
            await engine.keeper.read_controls(engine.store)
            return list(lifted.values())


def _scope(by: Principal, tool: str | None, system: str | None, tenant: str | None, writes_only: bool) -> Switch:
    require(by, SWITCH, tenant)
    admin = ADMIN in by.permissions
    tenant = tenant if admin else by.tenant
    return Switch(tool=tool, system=system, tenant=tenant, writes_only=bool(writes_only), admin=admin, by=by.user)


def _to_lift(there: dict[str, Switch], by: Principal, wanted: Switch, set_by: str | None) -> dict[str, Switch]:
    def is_named(switch: Switch) -> bool:
        if set_by is not None:
            return switch.by == set_by
        # Users of two tenants may have one name.
        return switch.by == by.user and (switch.admin or switch.tenant == by.tenant)

    place = (wanted.tool, wanted.system, wanted.tenant)
    # Enabling all of a scope enables its writes.
    alike = {
        name: switch
        for name, switch in there.items()
        if (switch.tool, switch.system, switch.tenant) == place and (switch.writes_only or not wanted.writes_only)
    }
    within_reach = {name: switch for name, switch in alike.items() if wanted.admin or not switch.admin}
    named = {name: switch for name, switch in within_reach.items() if is_named(switch)}
    if named:
        return {name: switch for name, switch in named.items() if switch.writes_only == wanted.writes_only} or named
    if within_reach and set_by is None:
        owners = ", ".join(sorted({switch.by for switch in within_reach.values()}))
        raise PermissionError(
            Sentence("That switch was set by {owners}. To lift it, name them with set_by (--set-by).", owners=owners)
        )
    everywhere = dataclasses.replace(wanted, admin=True, tenant=None)
    if not wanted.admin and not within_reach and (alike or everywhere in there.values()):
        raise PermissionError(Sentence("An admin made that switch, so lifting it needs {admin}.", admin=ADMIN))
    return {}


def _require_tools(engine: Engine, switch: Switch) -> None:
    if switch.tool is not None:
        engine.catalogue.require(switch.tool)
    of_system = [tool for tool in engine.catalogue if switch.system in (None, tool.system)]
    if switch.system is not None and not of_system:
        raise LookupError(Sentence("This gate has no tool of the system {system!r}.", system=switch.system))
    covered = [tool for tool in of_system if switch.tool in (None, tool.name)]
    if switch.tool is not None and not covered:
        raise LookupError(
            Sentence("{tool} is not a tool of the system {system!r}.", tool=switch.tool, system=switch.system)
        )
    name = switch.tool or switch.system
    if switch.writes_only and name and all(tool.effect == "read" for tool in covered):
        raise LookupError(Sentence("{name} only reads, so switching its writes off would stop nothing.", name=name))


async def _doubt_about_tenant(engine: Engine, switch: Switch) -> Sentence | None:
    """A tenant that has made no call yet may be switched off ahead of time, unless its name looks misspelt."""
    if switch.tenant is None:
        return None
    await engine.keeper.flush()
    if switch.tenant in (known := await controls.known_tenants(engine.store)):
        return None
    # Only an admin may learn of other tenants.
    if switch.admin and (meant := [name for name in known if loose(name) == loose(switch.tenant)]):
        raise LookupError(
            Sentence(
                "No call has come from a tenant {tenant!r}. Did you mean {meant!r}?",
                tenant=switch.tenant,
                meant=meant[0],
            )
        )
    return Sentence(
        "No call has come from a tenant {tenant!r}, so this switch matches nothing known. Check the name.",
        tenant=switch.tenant,
    )


def _event(engine: Engine, kind: str, by: Principal, switch: Switch, reason: str | None) -> EventRow:
    scope = {name: getattr(switch, name) for name in ("tool", "system", "tenant", "writes_only")}
    return event_of(
        engine,
        kind,
        by,
        switch.tenant,
        tool=switch.tool,
        system=switch.system,
        message=f"It covers {switch.covers}.",
        note=None if reason is None else scrub(str(reason)),
        scope=scope,
        set_by=switch.by,
    )
