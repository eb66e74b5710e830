"""The commands that keep the ledger: `executions`, `resolve`, `recover`, `purge` and `change-secret`."""

import os
import sys
from typing import Annotated, Any

import typer

from .. import Execution, internal
from ..contract.principal import ADMIN
from ..contract.values import loads
from ..gate import Gate
from . import options, output
from .loader import with_gate
from .options import App, ExitCode, Json, Permissions, Roles, Tenant, User
from .pages import (
    After,
    Before,
    Everything,
    Limit,
    OfBusinessId,
    OfTask,
    OfTenant,
    OfTool,
    OfUser,
    Since,
    Until,
    Window,
)


def executions(
    app: App,
    execution_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Show this one in full.")] = None,
    state: Annotated[str | None, typer.Option(help="Only this state, such as unknown, succeeded or failed.")] = None,
    attention: Annotated[bool, typer.Option("--attention", help="Only those raised to an operator.")] = False,
    tenant: OfTenant = None,
    user: OfUser = None,
    task: OfTask = None,
    tool: OfTool = None,
    business_id: OfBusinessId = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 100,
    before: Before = None,
    after: After = None,
    everything: Everything = False,
    json: Json = False,
) -> None:
    """List the writes in the ledger, or show one."""
    window = Window(limit, before, after, everything)
    filters = {"id": execution_id, "tenant": tenant, "user": user, "task": task, "tool": tool, "state": state}
    more = {"attention": attention or None, "business_id": business_id, "since": since, "until": until}
    found = with_gate(app, lambda gate: window.read(gate.executions, **filters, **more), recovery=False)
    if execution_id is not None:
        if not found:
            options.fail("There is no such execution.")
        _show(found[0], json)
    elif json:
        output.print_json(found)
    else:
        _list(found)


def _list(found: list[Execution]) -> None:
    several = any(execution.tenant != "default" for execution in found)
    output.table(
        ["id", "state", "tool", "began", "tenant", "user", "task", "detail"],
        (
            [
                *(e.id, output.status(e.state), e.tool, output.when(e.created_at)),
                *(e.tenant if several else None, e.user, e.task),
                output.joined(e.business_id, e.code, e.attention, e.arguments),
            ]
            for e in found
        ),
        empty="No executions.",
    )


def _show(execution: Execution, json: bool) -> None:
    if json:
        output.print_json(execution)
        return
    output.fields(
        {
            "execution": execution.id,
            "state": output.status(execution.state),
            "revision": str(execution.revision),
            "code": execution.code,
            "attention": execution.attention,
            "tool": f"{execution.tool} v{execution.version}",
            "arguments": execution.arguments,
            "resource": execution.resource,
            "user": output.user(execution.user, execution.tenant),
            "task": execution.task,
            "attempts": execution.attempt,
            "downstream key": execution.idempotency_key,
            "business id": execution.business_id,
            "approval": execution.approval_id,
            "plan": execution.plan_id and f"{execution.plan_id} {execution.step_id or ''}",
            "compensates": execution.compensates,
            "compensated by": execution.compensated_by,
            "began": output.when(execution.created_at),
            "changed": output.when(execution.updated_at),
            "settles": output.when(execution.settles_at) if execution.state == "UNKNOWN" else None,
        }
    )


def resolve(
    app: App,
    note: Annotated[str, typer.Option(help="How you know, for the audit trail.")],
    execution_ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="The executions.")] = None,
    happened: Annotated[bool, typer.Option("--happened", help="The write took effect.")] = False,
    not_happened: Annotated[bool, typer.Option("--not-happened", help="It didn't, so it may be tried again.")] = False,
    result: Annotated[str | None, typer.Option(metavar="JSON", help="What the tool would have returned.")] = None,
    revision: Annotated[int | None, typer.Option(help="Only if the write is still at this one.")] = None,
    tool: Annotated[str | None, typer.Option(help="In place of IDs: this tool's unknown writes.")] = None,
    since: Since = None,
    until: Until = None,
    yes: Annotated[bool, typer.Option("--yes", help="With --tool: settle them, rather than only list them.")] = False,
    user: User = None,
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    json: Json = False,
) -> None:
    """Settle unknown writes, after checking downstream. Needs callgate:resolve."""
    ids = list(dict.fromkeys(execution_ids or ()))
    if happened == not_happened:
        raise typer.BadParameter("say either --happened or --not-happened")
    if bool(ids) == (tool is not None) or (ids and (since is not None or until is not None)):
        raise typer.BadParameter("give either IDs, or --tool with any --since and --until")
    if len(ids) != 1 and (result is not None or revision is not None):
        raise typer.BadParameter("--result and --revision are for one ID")
    if result is not None and not happened:
        raise typer.BadParameter("a write that didn't happen has none", param_hint="--result")
    try:
        data = None if result is None else loads(result)
    except (ValueError, RecursionError) as fault:
        raise typer.BadParameter(f"it isn't JSON: {fault}", param_hint="--result") from None
    by = options.principal(user, tenant, permission, role)

    async def one(gate: Gate, execution_id: str, revision: int | None) -> Execution:
        return await gate.resolve(execution_id, by=by, happened=happened, note=note, result=data, revision=revision)

    async def unknown(gate: Gate) -> list[Execution]:
        whose = tenant if ADMIN in internal.with_roles(gate, by).permissions else by.tenant
        found = await Window(everything=True).read(
            gate.executions, state="unknown", tool=tool, tenant=whose, since=since
        )
        # One that was sent again after the downstream was checked has not been checked.
        return [write for write in found if until is None or write.updated_at < until]

    async def several(gate: Gate) -> tuple[list[Execution], dict[str, str]]:
        revisions = dict.fromkeys(ids) if ids else {write.id: write.revision for write in await unknown(gate)}
        settled, left = [], {}
        for execution_id, seen in revisions.items():
            try:
                settled.append(await one(gate, execution_id, seen))
            except (LookupError, ValueError, PermissionError) as fault:
                left[execution_id] = str(fault)
        return settled, left

    if len(ids) == 1:
        _show(with_gate(app, lambda gate: one(gate, ids[0], revision), recovery=False, acting=by), json)
    elif ids or yes:
        _report(*with_gate(app, several, recovery=False, acting=by), json)
    else:
        (output.print_json if json else _list)(with_gate(app, unknown, recovery=False, acting=by))
        options.fail("Nothing was settled. Once you have checked each of these downstream, add --yes.")


def _report(settled: list[Execution], left: dict[str, str], json: bool) -> None:
    if json:
        output.print_json({"settled": settled, "left": left})
    else:
        output.say(f"Settled {output.count(len(settled), 'write')}.")
    for execution_id, why in left.items():
        output.warn(f"{execution_id}: {why}")
    if left or not settled:
        options.fail(f"Not settled: {output.count(len(left), 'write')}." if left else "No unknown write matches.")


def recover(app: App, json: Json = False) -> None:
    """Run recovery once, and list the writes still open.

    It asks lookups and verify hooks, resends where that is safe, resumes plans and runs approved calls. It exits with 0
    whether or not writes remain open.
    """

    async def work(gate: Gate) -> tuple[int, list[Execution]]:
        settled, whole = await gate.recover(), Window(everything=True)
        states = ("unknown", "accepted", "pending")
        return settled, [e for state in states for e in await whole.read(gate.executions, state=state)]

    # Recovery in the background would settle some first, and they would go uncounted.
    settled, still_open = with_gate(app, work, recovery=False)
    if json:
        output.print_json({"settled": settled, "open": still_open})
        return
    output.say(f"Settled {output.count(settled, 'write')}; {len(still_open)} still open.")
    if still_open:
        _list(still_open)


def purge(
    app: App,
    older_than: Annotated[
        float, typer.Option(parser=options.duration, metavar="DURATION", help="Such as 90d. A bare number is seconds.")
    ],
    user: User = None,
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    json: Json = False,
) -> None:
    """Remove what finished long ago, in every tenant. Needs callgate:admin.

    Open executions stay, and the audit trail stays verifiable. A purged write is no longer replayed.
    """
    by = options.principal(user, tenant, permission, role)
    purged = with_gate(app, lambda gate: gate.purge(older_than=older_than, by=by), recovery=False, acting=by)
    if json:
        output.print_json(purged)
        return
    removed: dict[str, Any] = {name: number for name, number in vars(purged).items() if name != "kept"}
    output.say("Removed", ", ".join(output.count(number, name[:-1]) for name, number in removed.items()) + ".")
    for kept in purged.kept:
        output.say(f"Kept {kept.why} ({kept.count}), and the audit trail since the oldest, {kept.oldest}.")


def change_secret(
    app: App,
    user: User = None,
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    json: Json = False,
) -> None:
    """Change the store's secret. Needs callgate:admin.

    The new one comes from CALLGATE_NEW_SECRET, a hidden prompt or standard input, never from an argument.
    """
    by, new = options.principal(user, tenant, permission, role), _new_secret()
    with_gate(app, lambda gate: gate.change_secret(new, by=by), recovery=False, acting=by)
    if json:
        output.print_json({"changed": True})
    else:
        output.say("The secret is changed. Open gates carry on; new ones need it, as secret= or CALLGATE_SECRET.")


def _new_secret() -> str:
    if secret := os.environ.get("CALLGATE_NEW_SECRET"):
        return secret
    if sys.stdin.isatty():
        return str(typer.prompt("New secret", hide_input=True, confirmation_prompt=True, err=True))
    try:
        secret = sys.stdin.buffer.read().decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        secret = ""
    # A secret that can't be typed or put in the environment again would lock the store for good.
    if not secret.strip() or not secret.isprintable():
        options.fail("Give the new secret as one line of UTF-8 on standard input.", ExitCode.USAGE)
    return secret
