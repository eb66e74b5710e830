"""Every rule on every tool, less what is waived."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...contract.declaration import nearest
from ...contract.tool import AnyTool
from ..catalogue import Catalogue
from ..facts import is_built_in, ordered
from . import arguments, dates, descriptions, names, safety, sources
from .findings import RULES, Fault, Finding, is_dangerous


def lint(catalogue: Catalogue) -> list[Finding]:
    """By tool, errors first."""
    tools = [tool for tool in ordered(catalogue) if not is_built_in(tool)]
    # No model reads a hidden tool's words or chooses its arguments.
    shown = [tool for tool in tools if not tool.hidden]
    faults: dict[AnyTool, list[Fault]] = {tool: list(safety.faults(tool, catalogue)) for tool in tools}
    for tool in tools:
        faults[tool] += names.hidden_write(tool)
    for tool in shown:
        faults[tool] += (
            *arguments.faults(tool),
            *dates.faults(tool),
            *names.faults(tool),
            *descriptions.faults(tool),
            *sources.faults(tool),
        )
    for tool, fault in (*names.synonyms(shown), *descriptions.overlaps(shown)):
        faults[tool].append(fault)
    order = list(RULES)
    return [
        Finding(
            tool=tool.name,
            version=tool.version,
            severity=RULES[fault.rule],
            dangerous=is_dangerous(fault.rule, tool.effect),
            waived=waiver(tool, fault.rule, fault.argument),
            **fault._asdict(),
        )
        for tool, found in faults.items()
        for fault in sorted(dict.fromkeys([*found, *_idle(tool.waive, found)]), key=lambda one: order.index(one.rule))
    ]


def waiver(tool: AnyTool, rule: str, argument: str | None) -> str | None:
    """The reason for which the tool waives this rule, for this argument or for all. None if it gives none."""
    reasons = (tool.waive.get(key) for key in (f"{rule}:{argument}", rule))
    return next((reason.strip() for reason in reasons if _is_reason(reason) and reason), None)


def _is_reason(reason: object) -> bool:
    return isinstance(reason, str) and bool(reason.strip())


def _idle(waivers: Mapping[str, str], found: list[Fault]) -> Iterator[Fault]:
    used = {key for fault in found for key in (fault.rule, f"{fault.rule}:{fault.argument}")}
    for key, reason in waivers.items():
        rule = str(key).partition(":")[0]
        if rule not in RULES:
            yield Fault("waiver", f"It waives {key!r}, which is no rule.", f"Name a rule{nearest(rule, RULES) or '.'}")
        elif not _is_reason(reason):
            yield Fault("waiver", f"Its waiver of {key!r} has no reason, so it doesn't count.", "Say why it is safe.")
        elif key not in used and rule != "waiver":
            yield Fault("waiver", f"Its waiver of {key!r} matches no finding.", "Remove it.")
