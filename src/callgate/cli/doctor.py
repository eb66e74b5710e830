"""`callgate doctor`: check a deployment, and say how to mend what is wrong."""

import asyncio
import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from .. import internal
from ..contract.errors import StoreError
from ..contract.secrets.redaction import scrub
from . import output
from .loader import load_gate
from .options import App, ExitCode, Json

_STYLES = {"ok": "green", "warning": "yellow", "fault": "red"}


def doctor(
    app: App,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 for a warning too.")] = False,
    json: Json = False,
) -> None:
    """Check the store, the secret and the open work, and change nothing. Exits with 1 if there is a fault.

    It runs no tool or hook, and doesn't upgrade an older store. It knows only APP's tools, so another application on
    the same store may be able to recover what it names. --json prints ok and findings, each with check, status, detail,
    mend and up to 20 ids.
    """
    gate = load_gate(app)
    try:
        with redirect_stdout(sys.stderr):
            findings = asyncio.run(internal.examine(gate))
        failing = ("fault", "warning") if strict else ("fault",)
        code = ExitCode.NO if any(finding.status in failing for finding in findings) else ExitCode.OK
    except StoreError as fault:
        mend = "Run this with the store's URL and the secret that the application has."
        findings, code = [internal.Finding("store", "fault", scrub(str(fault)), mend)], ExitCode.STORE
    if json:
        output.print_json({"ok": code is ExitCode.OK, "findings": findings})
    else:
        for finding in findings:
            status = output.text(f"{finding.status:7}", _STYLES[finding.status])
            output.say(f"{finding.check:10}", status, finding.detail)
            for line in filter(None, (" ".join(finding.ids), finding.mend)):
                output.say(" " * 18, line)
    raise typer.Exit(code)
