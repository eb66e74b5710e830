"""`callgate check`: try APP's real tools on their own examples, and report what each kind of check found."""

import asyncio
import dataclasses
import logging
import sys
from collections import Counter
from contextlib import redirect_stdout
from typing import Annotated

import typer

from .. import internal
from ..contract.errors import DeclarationError
from . import options, output
from .loader import load_gate, load_object
from .options import App, Attributes, ExitCode, Json, Tenant

_STYLES = {"passed": "green", "failed": "red", "not checked": "yellow"}


def check(
    app: App,
    checks: Annotated[
        str | None,
        typer.Option(metavar="FILE.py:NAME", help="A callgate.testing.Checks, with the probes that count effects."),
    ] = None,
    writes: Annotated[
        bool, typer.Option("--writes", help="Really run the writes, many times each. Use a test system.")
    ] = False,
    tool: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this tool. Repeat it for more.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if anything is left unchecked.")] = False,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="Call the examples as this user.")] = None,
    tenant: Tenant = None,
    attribute: Attributes = None,
    json: Json = False,
) -> None:
    """Test the real tools from their examples, on a throwaway store. Exits with 1 if a check fails."""
    from ..registry.evidence import tested
    from ..testing.checks import Checks

    gate = load_gate(app)
    plan = Checks() if checks is None else load_object(checks, "checks")
    if not isinstance(plan, Checks):
        raise DeclarationError(f"{checks} is of type {type(plan).__name__}: name a callgate.testing.Checks.")
    was = plan.principal
    given = options.principal(user or was.user, tenant or was.tenant, was.permissions, was.roles, attribute)
    who = dataclasses.replace(given, attributes={**was.attributes, **given.attributes})
    # The faults are the checks' own, and the report has those that matter.
    log = logging.getLogger("callgate")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with redirect_stdout(sys.stderr):
            running = dataclasses.replace(plan, principal=who).run(gate, writes=writes, tools=tool or (), strict=strict)
            report = asyncio.run(running)
    finally:
        log.setLevel(level)
    if json:
        ran = {(one.tool, one.version) for one in report.results if (one.kind, one.status) == ("normal", "passed")}
        named = [tested(one).model_dump() for one in internal.setup(gate).catalogue if (one.name, one.version) in ran]
        output.print_json({"ok": report.ok, "results": report.results, "tested": named})
    else:
        title = None
        for result in report.results:
            if title != (title := f"{result.tool} v{result.version}"):
                output.say(title, style="bold")
            status = output.text(f"{result.status:11}", _STYLES[result.status] if result.applies else "dim")
            output.say(f"  {result.kind:12}", status, result.detail)
        counts = Counter[str](result.status for result in report.results)
        output.say(", ".join(f"{counts[status]} {status}" for status in _STYLES) + "." if counts else "No tools.")
        if not (report.ok or counts["failed"]):
            why = "--strict allows nothing to be left unchecked" if counts["passed"] else "nothing could be checked"
            output.say(f"Not ok: {why}.", style="red")
    if not report.ok:
        raise typer.Exit(ExitCode.NO)
