"""`callgate lint`: find unsafe or confusing declarations, without running any tool."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from .. import internal
from . import output
from .loader import load_gate
from .options import App, ExitCode, Json

if TYPE_CHECKING:
    from ..registry.lint import Finding

_NAMED = 3


def lint(
    app: App,
    report: Annotated[bool, typer.Option("--report", help="Also print each tool's readiness card.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 on a warning too.")] = False,
    every: Annotated[bool, typer.Option("--all", help="List every finding, and not only the dangerous ones.")] = False,
    json: Json = False,
) -> None:
    """Find unsafe or confusing tools, without running them. Exits with 1 on an error.

    Dangerous findings are listed tool by tool, and the rest get one line for each rule. The rules go by names and
    wording, so they miss an argument that is disguised, and they don't judge a hidden tool's wording.

    A description is short under 6 words, where two Chinese characters are a word, and long over 1,024 characters, where
    one counts as two. Two descriptions overlap if they share 70% of their terms. --report and --json list waived
    findings with their reasons.
    """
    from ..registry import lint as rules
    from ..registry.facts import is_built_in, ordered
    from ..registry.readiness import card

    settings = internal.setup(load_gate(app))
    tools = [tool for tool in ordered(settings.catalogue) if not is_built_in(tool)]
    findings = rules.lint(settings.catalogue)
    standing = [finding for finding in findings if not finding.waived]
    errors = sum(finding.severity == "error" for finding in standing)
    warnings = sum(finding.severity == "warning" for finding in standing)
    ok = not (errors or (strict and warnings))
    in_full = report or every
    cards = {tool: card(tool, settings.roles) for tool in tools} if report else {}
    if json:
        listed = {"cards": [{"tool": tool.name, **facts} for tool, facts in cards.items()]} if report else {}
        output.print_json({"ok": ok, "findings": findings, **listed})
    else:
        by_tool: dict[tuple[str, int], list[Finding]] = {}
        for finding in findings if report else standing:
            if in_full or finding.dangerous:
                by_tool.setdefault((finding.tool, finding.version), []).append(finding)
        for tool in tools:
            if (own := by_tool.get((tool.name, tool.version), [])) or report:
                output.say(tool.name, f"v{tool.version}", style="bold")
                output.fields({name.replace("_", " "): said for name, said in cards.get(tool, {}).items()}, indent=2)
                _list(own)
        if not in_full:
            _group([finding for finding in standing if not finding.dangerous])
        counts = (output.count(errors, "error"), output.count(warnings, "warning"))
        output.say(f"{output.count(len(tools), 'tool')}: {', '.join(counts)}, {len(findings) - len(standing)} waived.")
    if not ok:
        raise typer.Exit(ExitCode.NO)


def _list(findings: Sequence["Finding"]) -> None:
    for finding in findings:
        # Each line stands alone, for grep and CI logs.
        label = output.status("waived" if finding.waived else finding.severity)
        last = f"Reason: {finding.waived}" if finding.waived else finding.mend
        output.say(" ", label, f"[{finding.rule}] {_place(finding)}: {finding.problem} {last}")
    output.say()


def _group(findings: Sequence["Finding"]) -> None:
    """One line for each rule, with what it says of the first of its places."""
    from ..registry.lint import RULES

    if not findings:
        return
    output.say("Less urgent, by rule (--all lists each)", style="bold")
    for rule, severity in RULES.items():
        if own := [finding for finding in findings if finding.rule == rule]:
            places = list(dict.fromkeys(map(_place, own)))
            others = ", ".join(places[1:_NAMED]) + f" and {len(places) - _NAMED} more" * (len(places) > _NAMED)
            also = f" Also in {others}." if others else ""
            output.say(" ", output.status(severity), f"[{rule}] {places[0]}: {own[0].problem} {own[0].mend}{also}")
    output.say()


def _place(finding: "Finding") -> str:
    return f"{finding.tool}({finding.argument})" if finding.argument else finding.tool
