"""The kill switch: `callgate disable`, `enable` and `switches`."""

from typing import Annotated

import typer

from ..gate import Gate
from ..store.tables.controls import Switch
from . import options, output
from .loader import with_gate
from .options import App, Json, Permissions, Roles, User

OneTool = Annotated[str | None, typer.Option("--tool", help="Only this tool.")]
OneSystem = Annotated[str | None, typer.Option("--system", help="Only this system's tools.")]
OneTenant = Annotated[
    str | None, typer.Option("--tenant", help="Act in this tenant, and on it alone. An admin's default: every tenant.")
]
WritesOnly = Annotated[bool, typer.Option("--writes-only", help="Only writes, not reads.")]


def disable(
    app: App,
    reason: Annotated[str, typer.Option(help="Why, for the audit trail and for whoever is on call.")],
    tool: OneTool = None,
    system: OneSystem = None,
    tenant: OneTenant = None,
    writes_only: WritesOnly = False,
    user: User = None,
    permission: Permissions = None,
    role: Roles = None,
    json: Json = False,
) -> None:
    """Stop calls in every process. Needs callgate:admin or callgate:switch.

    It stops those that match all that is given; with nothing given, every call.
    """
    by = options.principal(user, tenant, permission, role)

    async def work(gate: Gate) -> Switch:
        return await gate.disable(
            by=by, reason=reason, tool=tool, system=system, tenant=tenant, writes_only=writes_only
        )

    switch = with_gate(app, work, recovery=False, acting=by)
    if json:
        output.print_json(switch)
    else:
        output.say(f"Disabled {switch.covers}.")
    if switch.warning:
        output.warn(switch.warning)


def enable(
    app: App,
    reason: Annotated[str | None, typer.Option(help="Why, for the audit trail.")] = None,
    tool: OneTool = None,
    system: OneSystem = None,
    tenant: OneTenant = None,
    writes_only: WritesOnly = False,
    set_by: Annotated[str | None, typer.Option(metavar="USER", help="Lift this colleague's, not your own.")] = None,
    user: User = None,
    permission: Permissions = None,
    role: Roles = None,
    json: Json = False,
) -> None:
    """Lift the kill switch that you set with the same options.

    It names the switches that are still set, and exits with 1 if it lifted none. callgate:switch can't lift an admin's.
    """
    by = options.principal(user, tenant, permission, role)

    async def work(gate: Gate) -> tuple[list[Switch], list[Switch]]:
        lifted = await gate.enable(
            by=by, reason=reason, tool=tool, system=system, tenant=tenant, writes_only=writes_only, set_by=set_by
        )
        return lifted, await gate.switches()

    lifted, left = with_gate(app, work, recovery=False, acting=by)
    if json:
        output.print_json(lifted)
    else:
        for switch in lifted:
            output.say(f"Lifted the switch on {switch.covers}.")
    for switch in left:
        output.warn(f"Still disabled: {switch.covers}, by {switch.by}.")
    if not lifted:
        options.fail("No switch has that scope, so nothing was lifted.")


def switches(app: App, json: Json = False) -> None:
    """List the kill switches that are on."""
    found = with_gate(app, Gate.switches, recovery=False)
    if json:
        output.print_json(found)
        return
    output.table(
        ["disabled", "since", "by", "reason"],
        ([s.covers, output.when(s.at), s.by + " (admin)" * s.admin, s.reason] for s in found),
        empty="Nothing is disabled.",
    )
