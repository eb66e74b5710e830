"""`callgate tools`, `diff` and `rollout`."""

import asyncio
import json as jsonlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .. import internal
from ..contract.errors import StoreError
from ..gate import Gate
from ..store.location import sqlite_file
from . import options, output
from .loader import load_gate, with_gate
from .options import App, ExitCode, Json, Permissions, Roles, User

if TYPE_CHECKING:
    from ..contract.tool import AnyTool
    from ..registry.facts import Facts
    from ..registry.usage import Usage

_COLUMNS = ("name", "v", "serving", "effect", "owner", "system", "permission", "sla", "idempotency", "compensation")


def tools(
    app: App,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="One tool, in full, with its schema.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="SNAPSHOT", help="Write a snapshot of all tools, for `callgate diff`.")
    ] = None,
    json: Json = False,
) -> None:
    """List the tools, with the agents and plans that call them.

    Idempotency says what makes a second send harmless: read, state (idempotent=True), keyed (Keyed) or none. The output
    of --json is a snapshot too, and carries the callers to a CI job that has no store.
    """
    from ..registry import snapshot
    from ..registry.facts import registry
    from ..registry.usage import shares

    if save and name is not None:
        raise typer.BadParameter("a snapshot holds every tool, so leave NAME out", param_hint="--save")
    gate = load_gate(app)
    catalogue = internal.setup(gate).catalogue
    listed = registry(catalogue if name is None else catalogue.require(name).values())
    if save:
        save.write_text(snapshot.text_of(listed), encoding="utf-8")
        output.warn(f"Saved {output.count(len(listed), 'tool')} to {save}.")
        if not json:
            return
    usage = _usage(gate)
    for facts in listed:
        served = shares(catalogue.versions(facts["name"]), usage.rollouts.get(facts["name"]))
        facts |= {"serving": served[facts["version"]], **usage.callers(facts["name"], facts["version"])}
    if json:
        output.print_json(listed)
    elif name is None:
        columns = (*_COLUMNS, "agents", "plans", "arguments")
        rows = ([row[column] for column in columns] for row in map(_shown, listed))
        output.table(columns, rows, empty="This gate has no tools.")
    else:
        for facts in listed:
            whole = _shown(facts) | {"description": facts["description"]}
            output.say(whole.pop("name"), f"v{whole.pop('v')}", style="bold")
            schema = jsonlib.dumps(facts["schema"], indent=2, ensure_ascii=False, default=float)
            whole["errors"] = "\n".join(f"{code}: {meaning}" for code, meaning in facts["errors"].items())
            output.fields(whole | {"schema": schema}, indent=2)


def _shown(facts: "Facts") -> dict[str, Any]:
    from ..registry.forms import Forms
    from ..registry.stats import duration

    forms, undo = Forms(facts["schema"]).arguments(), facts["compensation"]
    names = {name: all(name in form.required for form in forms) for form in forms for name in form.properties}
    return {
        "name": facts["name"] + " (hidden)" * facts["hidden"],
        "v": facts["version"],
        "serving": None if facts["serving"] == 100 else f"{facts['serving']:g}%",
        **{key: facts[key] for key in ("effect", "owner", "system")},
        "permission": facts["permission"] or "anyone",
        "sla": facts["sla"] and duration(facts["sla"]),
        "idempotency": facts["idempotency"],
        "intent": ", ".join(facts["intent"] or ()),
        "resource": facts["resource"],
        "approver": ", ".join(one["approver"] + f" x{one['count']}" * (one["count"] > 1) for one in facts["approvals"]),
        "compensation": None if undo is None else ", ".join(undo) or "(computed)",
        **{key: ", ".join(facts[key]) for key in ("tags", "agents", "plans")},
        "arguments": ", ".join(name + "?" * (not required) for name, required in names.items()),
    }


def diff(
    app: App,
    snapshot: Annotated[Path, typer.Argument(metavar="SNAPSHOT", help="From `callgate tools APP --save`.")],
    plans: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="A plan file, or a folder of them, to test the changes against. Repeat it."),
    ] = None,
    json: Json = False,
) -> None:
    """Compare the tools with a snapshot. Exits with 1 if a change needs a new version or a new name.

    A changed pattern, not, if or like keyword always counts as breaking. oneOf is read as anyOf, so members that come
    to overlap aren't noticed. With --plans, an argument that is a $from counts as not fitting, since its value isn't
    known. A missing or damaged snapshot exits with 2.
    """
    from ..registry.diff import compare
    from ..registry.snapshot import read, taken

    if not snapshot.exists():
        options.fail(f"There is no {snapshot}. Make it with: callgate tools {app} --save {snapshot}", ExitCode.USAGE)
    saved, gate = read(snapshot), load_gate(app)
    changes = compare(saved, taken(internal.setup(gate).catalogue), _usage(gate))
    changes = internal.with_broken_plans(gate, changes, plans or [])
    blocking = sum(change.needs is not None for change in changes)
    if json:
        output.print_json({"ok": not blocking, "changes": changes})
    else:
        for title in dict.fromkeys((change.tool, change.old_version, change.version) for change in changes):
            own = [change for change in changes if (change.tool, change.old_version, change.version) == title]
            versions = dict.fromkeys(f"v{version}" for version in title[1:] if version is not None)
            output.say(title[0], " -> ".join(versions), style="bold")
            for change in own:
                label = output.text("breaking", "red") if change.breaking else output.text("safe    ", "green")
                output.say(" ", label, *filter(None, [change.argument and f"{change.argument}:"]), change.change)
            callers = dict.fromkeys(caller for change in own for caller in change.callers)
            affected = (", ".join(callers) or "no known caller") if any(change.breaking for change in own) else None
            needs = "; ".join(dict.fromkeys(change.needs for change in own if change.needs))
            broken = "\n".join(dict.fromkeys(place for change in own for place in change.plan_files))
            output.fields({"affects": affected, "breaks": broken, "needs": needs}, indent=2)
        breaking = sum(change.breaking for change in changes)
        summary = f"{output.count(len(changes), 'change')}: {breaking} breaking, {blocking} not allowed."
        output.say(summary if changes else "No changes.")
    if blocking:
        raise typer.Exit(ExitCode.NO)


def rollout(
    app: App,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The tool.")],
    version: Annotated[int | None, typer.Option(help="The version to send tasks to.")] = None,
    percent: Annotated[float | None, typer.Option(min=0, max=100, help="The share of tasks that get it.")] = None,
    rollback: Annotated[bool, typer.Option("--rollback", help="Send every task back to the version before.")] = False,
    require: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="REPORT", help="A JSON report of eval or check that this version must have passed. Repeat it."
        ),
    ] = None,
    since: Annotated[
        float | None,
        typer.Option(parser=options.moment, metavar="TIME", help="Compare from this time, as in 1h. Default: all."),
    ] = None,
    user: User = None,
    permission: Permissions = None,
    role: Roles = None,
    json: Json = False,
) -> None:
    """Compare a tool's versions, send a share of tasks to one, or roll back. A change needs callgate:admin.

    A required report must have passed, have called this very version, and match its present declaration. A changed body
    isn't noticed, and an evaluation counts even with scripted replies or stubbed writes. A rollback needs none.
    """
    from ..registry import stats
    from ..registry.usage import shares

    if (version is None) != (percent is None) or (rollback and version is not None):
        raise typer.BadParameter("give --version with --percent, or --rollback alone, or neither to only compare")

    if require and version is None:
        raise typer.BadParameter("it goes with --version and --percent", param_hint="--require")

    async def work(gate: Gate) -> tuple[dict[int, float], stats.Stats]:
        versions, number, share = internal.setup(gate).catalogue.require(name), version, percent
        # Taking tasks off a version needs no proof.
        if version is not None and version in versions and percent:
            _require_reports(require or [], versions[version])
        if rollback:
            if (current := internal.controls(gate).rollouts.get(name)) is None:
                raise LookupError(f"{name} has no rollout to roll back.")
            number, share = current.version, 0
        if number is not None and share is not None:
            await gate.rollout(name, version=number, percent=share, by=options.principal(user, None, permission, role))
        figures = await internal.stats(gate, since=since)
        return shares(versions, internal.controls(gate).rollouts.get(name)), figures

    served, found = with_gate(app, work, recovery=False, if_no_store="empty" if version is None else "create")
    sides = [found.of(name, number) for number in served]
    if json:
        output.print_json([{"serving": served[side.version], **side.to_dict()} for side in sides])
        return
    rows: dict[str, list[object]] = {"serving": [f"{share:g}%" for share in served.values()]}
    for figure in ("tasks", "calls", "success_rate", "invalid_rate", "denied_rate", "p50", "p95", "p99"):
        show = stats.percent if figure.endswith("_rate") else stats.duration if figure[0] == "p" else str
        rows[figure.removesuffix("_rate")] = [show(getattr(side, figure)) for side in sides]
    for figure in ("retries", "downstream_errors", "unknown_open", "compensations"):
        rows[figure.replace("_", " ")] = [getattr(side, figure) for side in sides]
    output.table(["figure", *(f"v{number}" for number in served)], ([label, *row] for label, row in rows.items()))


def _require_reports(reports: list[Path], tool: "AnyTool") -> None:
    from ..registry.evidence import objection

    for path in reports:
        if why := objection(path, tool):
            options.fail(
                f"Nothing was rolled out. {path} doesn't vouch for {tool.name} v{tool.version}: {why}.", ExitCode.NO
            )


def _usage(gate: Gate) -> "Usage":
    """These commands also run in CI, where there is no store and none should be made."""
    from ..registry.usage import Usage, read_usage

    url = internal.setup(gate).store_url
    if (path := sqlite_file(url)) and not path.exists():
        return Usage()

    async def read() -> Usage:
        async with internal.connected_store(internal.without_new_store(gate)) as store:
            return await read_usage(store)

    try:
        return asyncio.run(read())
    except StoreError as fault:
        output.warn(f"Note: callers and rollouts are left out, since the store can't be read. {fault}")
        return Usage()
