"""`callgate stats`: each tool's figures, read from the store."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import internal
from . import output
from .loader import with_gate
from .options import App, Json, moment

if TYPE_CHECKING:
    from ..gate import Gate
    from ..registry.stats import Figures, Stats, ToolStats


def stats(
    app: App,
    since: Annotated[
        float | None,
        typer.Option(parser=moment, metavar="TIME", help="A time, or how long ago, as in 1h. Default: all time."),
    ] = None,
    tenant: Annotated[str | None, typer.Option(help="Only this tenant. Default: all.")] = None,
    tool: Annotated[str | None, typer.Option(help="Every figure of this tool, with its agents and plans.")] = None,
    as_json: Json = False,
) -> None:
    """Show open unknown writes, and each tool's success rate, latency and errors.

    --since is exact for two days back; beyond that it is rounded down to the hour, and beyond 60 days to the day. A
    percentile is the mean of a bucket whose ends are at most a third apart. Calls per task leaves out standing tasks,
    and is taken from the window's latest 10,000 calls. Another process's read can take a second to show.
    """

    async def work(gate: "Gate") -> "Stats":
        if tool is not None:
            internal.setup(gate).catalogue.require(tool)
        return await internal.stats(gate, tenant, since)

    found = with_gate(app, work, recovery=False, if_no_store="empty")
    chosen = [item for item in found.tools if tool in (None, item.tool)]
    if as_json:
        output.print_json(found.to_dict() | {"tools": [item.to_dict() for item in chosen]})
    elif tool is None:
        _overview(found)
    else:
        for item in chosen:
            output.say(item.tool, f"v{item.version}", style="bold")
            output.fields(_facts(item), indent=2)


def _overview(found: "Stats") -> None:
    from ..registry.stats import percent

    total = found.total
    output.say("Unknown writes:", _unknown(total), style="bold red" if total.unknown_open else "bold")
    errors = {system or "(none)": count for system, count in found.system_errors.items() if count}
    output.fields(
        {
            "Plans needing attention": found.plans_needing_attention,
            "Overdue or late writes": found.flagged,
            "Pending approvals": total.approvals_pending,
            "Calls": f"{total.calls} since {output.when(found.since)}" if found.since else total.calls,
            "Calls to no known tool": found.other.calls or None,
            "Success": percent(total.success_rate),
            "Calls per task": total.calls_per_task and f"{total.calls_per_task:.1f}",
            "Downstream errors": ", ".join(f"{system} {count}" for system, count in errors.items()) or 0,
        }
    )
    rows = [
        {"tool": item.tool, "v": item.version, **_facts(item)}
        for item in found.tools
        if item.calls or item.unknown_open
    ]
    # Two tables, so that each fits a terminal.
    for columns in (
        ("tool", "v", "calls", "success", "p50", "p95", "p99", "sla", "unknown"),
        ("tool", "v", "invalid", "denied", "duplicate", "rejected", "retries", "replays", "undone"),
    ):
        if rows:
            output.say()
            output.table(columns, [[row[name] for name in columns] for row in rows])


def _unknown(figures: "Figures") -> str:
    from ..registry.stats import duration

    return f"{figures.unknown_open}, oldest {duration(figures.oldest_unknown)}" if figures.unknown_open else "0"


def _facts(item: "ToolStats") -> dict[str, object]:
    from ..registry.stats import duration, percent

    missed = item.within_sla is False
    return {
        "unknown": output.text(_unknown(item), "red" if item.unknown_open else ""),
        "calls": item.calls,
        "success": percent(item.success_rate),
        "p50": duration(item.p50),
        "p95": duration(item.p95),
        "p99": duration(item.p99),
        "sla": output.text(f"{duration(item.sla)} missed", "red") if missed else duration(item.sla),
        "invalid": percent(item.invalid_rate),
        "denied": percent(item.denied_rate),
        "duplicate": percent(item.duplicate_rate),
        "rejected": percent(item.rejection_rate),
        "retries": item.retries,
        "replays": item.replays,
        "undone": item.compensations,
        "downstream errors": item.downstream_errors,
        "calls per task": item.calls_per_task and f"{item.calls_per_task:.1f}",
        "codes": ", ".join(f"{code} {count}" for code, count in item.codes.items()),
        "agents": ", ".join(caller.name for caller in item.agents),
        "plans": ", ".join(caller.name for caller in item.plans),
    }
