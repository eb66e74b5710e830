"""The tools, all that the registry says of them, and the kill switch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from starlette.responses import Response

from ... import internal
from ...contract.principal import ADMIN, AUDIT, METRICS, SWITCH
from ...contract.tool import AnyTool
from ...registry import facts
from ...registry.catalogue import permitted, switch_on
from ...store.tables.controls import Controls
from .. import access
from ..responses import Problem
from .renderer import render
from .visit import Visit, not_there

_PAGE = 100


def _tools(visit: Visit) -> list[AnyTool]:
    """Operators see them all, and anyone else those that they could call."""
    operator = visit.holds(SWITCH, AUDIT, METRICS)
    tools = internal.setup(visit.gate).catalogue
    return facts.ordered(tool for tool in tools if operator or (permitted(visit.who, tool) and not tool.hidden))


async def _described(visit: Visit, tools: Sequence[AnyTool]) -> dict[str, Any]:
    gate, who = visit.gate, visit.who
    controls = Controls(tuple(await gate.switches()))
    figures = await internal.stats(gate, access.metrics_scope(who)) if visit.holds(AUDIT, METRICS) else None
    return {
        "tools": [
            {
                **facts.facts_of(tool),
                "off": switch_on(controls, tool, who.tenant) is not None,
                "rollout": internal.controls(gate).rollouts.get(tool.name),
                "figures": figures and figures.of(tool.name, tool.version),
            }
            for tool in tools
        ],
        "switches": await access.switches(gate, who) if visit.holds(SWITCH, AUDIT) else [],
    }


async def listed(visit: Visit, problem: str | None = None, status: int = 200) -> Response:
    """A page of the tools that match the search."""
    tools, words = _tools(visit), (visit.asked("q") or "").casefold().split()
    found = [tool for tool in tools if all(word in _searched(tool) for word in words)]
    after = visit.asked("after") or ""
    start = int(after) if after.isdecimal() and len(after) < 10 else 0
    return await render(
        visit,
        "tools.html",
        status,
        **await _described(visit, found[start : start + _PAGE]),
        after=start + _PAGE if len(found) > start + _PAGE else None,
        systems=sorted({tool.system for tool in tools if tool.system}),
        names=list(dict.fromkeys(tool.name for tool in tools)),
        problem=problem,
    )


def _searched(tool: AnyTool) -> str:
    return " ".join(
        map(str, filter(None, (tool.name, tool.description, tool.owner, tool.system, *tool.tags)))
    ).casefold()


async def show(visit: Visit) -> Response:
    """One tool, in each of its versions."""
    if not (versions := [tool for tool in _tools(visit) if tool.name == visit.request.path_params["name"]]):
        raise not_there(visit)
    return await render(visit, "tool.html", **await _described(visit, versions))


async def disable(visit: Visit) -> Response:
    """Switch off a tool, a system or everything, as the form says."""
    access.require(visit.who, SWITCH)
    kind, _, name = visit.form.get("what", "").partition(":")
    if kind not in ("all", "system", "tool") or not visit.typed("reason"):
        return await listed(visit, visit.say("Choose what to switch off, and give a reason."), 422)
    try:
        switch = await visit.gate.disable(
            by=visit.who,
            reason=visit.typed("reason"),
            tool=name if kind == "tool" else None,
            system=name if kind == "system" else None,
            tenant=visit.typed("tenant") or None,
            writes_only="writes_only" in visit.form,
        )
    except (LookupError, ValueError) as fault:
        return await listed(visit, visit.explain(fault), 422)
    return visit.go(visit.url("tools"), "disabled_unknown_tenant" if switch.warning else "disabled")


async def enable(visit: Visit) -> Response:
    """The switch is named by when it was made, so a stale page can't lift one that was made since."""
    access.require(visit.who, SWITCH)
    for switch in await access.switches(visit.gate, visit.who):
        if str(switch.at) == visit.typed("at"):
            scope = {name: getattr(switch, name) for name in ("tool", "system", "tenant", "writes_only")}
            if switch.admin and not visit.holds(ADMIN):
                raise Problem(403, visit.say("Only an admin can lift an admin's switch."))
            # Only the button that names the colleague lifts a colleague's.
            await visit.gate.enable(by=visit.who, set_by=visit.form.get("set_by"), **scope)
            return visit.go(visit.url("tools"), "enabled")
    return await listed(visit, visit.say("That switch is no longer on. Any that are on are listed here."), 409)
