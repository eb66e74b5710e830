"""The `callgate` command. Each topic's commands are plain functions, registered here in the order of --help."""

import io
import logging
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from . import (
    approvals,
    audit,
    calls,
    chat,
    check,
    demo,
    doctor,
    eval,
    keys,
    ledger,
    lint,
    mcp,
    plans,
    registry,
    serve,
    stats,
    switches,
    worker,
)
from .options import explained
from .output import LogFormat

__all__ = ["main"]


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with explained():
            return super().invoke(ctx)


app = typer.Typer(
    cls=_Commands,
    name="callgate",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"callgate {version('callgate')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Run, inspect and operate the gate between a model's tool calls and your systems.

    APP names a gate: module:name, file.py:name, or a policy file. To see it work, run `callgate demo`.
    """


def main() -> None:
    """Run the command that the process's arguments name."""
    # Under a C or legacy locale, Chinese could be neither printed nor piped.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if logging.lastResort:
        logging.lastResort.setFormatter(LogFormat())
    app(prog_name="callgate")


app.command()(demo.demo)
app.command()(registry.tools)
app.command()(calls.call)
app.command()(chat.chat)
app.command()(audit.audit)
app.command()(audit.trace)
app.command()(stats.stats)
app.command()(ledger.executions)
app.command()(ledger.resolve)
app.command()(ledger.recover)
app.command()(approvals.approvals)
app.command()(approvals.approve)
app.command()(approvals.reject)
app.command()(calls.commit)
app.command()(switches.disable)
app.command()(switches.enable)
app.command()(switches.switches)
app.command()(plans.plans)
app.command()(worker.worker)
app.command()(lint.lint)
app.command()(check.check)
app.command()(registry.diff)
app.command("eval")(eval.evaluate)
app.command()(registry.rollout)
app.command()(doctor.doctor)
app.command()(ledger.purge)
app.command()(ledger.change_secret)
app.command()(serve.serve)
app.command()(mcp.mcp)
app.command()(mcp.init)
app.command()(mcp.accept)
app.add_typer(keys.group, name="keys")
