"""`callgate call` and `callgate commit`: one call through every gate."""

import dataclasses
import io
import sys
from typing import Annotated, NoReturn

import typer

from .. import internal
from ..contract.principal import Principal, require_name
from ..contract.result import Result
from ..contract.values import SURROGATE
from ..gate import Gate
from ..integrations import repeats
from . import options, output
from .loader import with_gate
from .options import App, Attributes, ExitCode, Json, Permissions, Roles, Tenant, User

EXIT_CODES = {
    "succeeded": ExitCode.OK,
    "previewed": ExitCode.OK,
    "duplicate": ExitCode.DUPLICATE,
    "pending": ExitCode.WAITING,
    "needs_approval": ExitCode.WAITING,
    "unknown": ExitCode.UNKNOWN,
}


def call(
    app: App,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The tool.")],
    arguments: Annotated[
        str, typer.Argument(metavar="ARGUMENTS", help="A JSON object, or - to read it from standard input.")
    ] = "{}",
    task: Annotated[
        str | None, typer.Option(help="The task, within which a write runs once. Default: the user's standing task.")
    ] = None,
    key: Annotated[str | None, typer.Option(help="Your own key, under which a write runs once across tasks.")] = None,
    purpose: Annotated[str | None, typer.Option(help="Why, for the audit trail and for approvers.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check and preview a write, but don't run it.")] = False,
    allow_repeat: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Do once more the write that a duplicate named. Repeatable.")
    ] = None,
    heard: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="The user's words, as a source for arguments. Repeatable.")
    ] = None,
    user: User = None,
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    attribute: Attributes = None,
    json: Json = False,
) -> None:
    """Call a tool through every gate, as a model would.

    Without --task, a repeat is a duplicate for ten minutes and then a new write, so give a script that may run again a
    --key. Recovery runs while the command works. Standard input keeps ARGUMENTS out of the shell's history.
    """
    who = options.principal(user, tenant, permission, role, attribute)
    _require_names(task=task, key=key)
    if dry_run and allow_repeat:
        options.fail("A dry run allows no repeat: give only one of --dry-run and --allow-repeat.", ExitCode.USAGE)
    if SURROGATE.search(arguments):
        options.fail("ARGUMENTS isn't UTF-8: set the terminal or the script to UTF-8.", ExitCode.USAGE)

    async def work(gate: Gate) -> Result:
        # One character past the limit is enough for the gate to refuse it.
        given = _standard_input(internal.setup(gate).limits.argument_bytes + 1) if arguments == "-" else arguments
        own = gate.task(task, who, purpose, agent="cli", dry_run=dry_run)
        for execution_id in allow_repeat or ():
            await own.allow_repeat(execution_id)
        for text in heard or ():
            await own.heard(text)
        result = await own.call(name, given, key=key)
        if result.status == "duplicate" and (writes := repeats.writes_of(gate, result)):
            # The gate's own advice is for a model.
            allowed = " ".join(f"--allow-repeat {execution_id}" for execution_id in writes)
            return dataclasses.replace(result, next_actions=[f"To have it done once more, call again with {allowed}"])
        return result

    _report(with_gate(app, work, recovery=not dry_run, if_no_store="create", acting=who), who, json)


def commit(
    app: App,
    approval_id: Annotated[str, typer.Argument(metavar="ID", help="The approval.")],
    task: Annotated[str | None, typer.Option(help="Its task. Default: the one in which you asked for it.")] = None,
    user: User = None,
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    attribute: Attributes = None,
    json: Json = False,
) -> None:
    """Run an approved call, as the user who asked for it."""
    who = options.principal(user, tenant, permission, role, attribute)
    _require_names(task=task)

    async def work(gate: Gate) -> Result:
        own = await gate.approvals(id=approval_id, tenant=who.tenant, user=who.user)
        task_id, purpose = (own[0].task, own[0].purpose) if own and task is None else (task, None)
        return await gate.task(task_id, who, purpose, agent="cli").commit(approval_id)

    _report(with_gate(app, work, acting=who), who, json)


def _require_names(**given: str | None) -> None:
    with options.as_usage():
        for option, value in given.items():
            if value is not None:
                require_name(f"--{option}", value)


def _standard_input(most: int) -> str:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="strict")
    try:
        given = sys.stdin.read(most) if sys.stdin else ""
    except UnicodeDecodeError:
        options.fail("Standard input isn't UTF-8: save it as UTF-8.", ExitCode.USAGE)
    if not given.strip():
        # The gate would read it as {}, but here it means that the command before the pipe failed.
        options.fail("Standard input is empty. For no arguments, give {}.", ExitCode.USAGE)
    return given


def _report(result: Result, who: Principal, json: bool) -> NoReturn:
    try:
        if json:
            output.print_json(result.to_dict())
        else:
            _show(result)
    except OSError as fault:
        # The exit code must still say whether it happened.
        output.discard()
        if not isinstance(fault, BrokenPipeError):
            output.warn(f"The result, {result.status}, couldn't be printed: {fault.strerror}.")
    code = result.error and result.error.code
    if code == "PERMISSION_DENIED" and not (who.permissions or who.roles):
        output.warn(f"Note: {options.HOLDING}")
    if code == "STORE_UNAVAILABLE" and result.status == "refused":
        raise typer.Exit(ExitCode.STORE)
    raise typer.Exit(EXIT_CODES.get(result.status, ExitCode.NO))


def _show(result: Result) -> None:
    error = result.error
    output.fields(
        {
            "status": output.status(result.status),
            "replayed": result.replayed or None,
            "error": error and f"{error.code}: {error.message}",
            "fields": error and "\n".join(f"{field.path} {field.problem}" for field in error.fields),
            "retry after": f"{error.retry_after:.1f} s" if error and error.retry_after else None,
            "message": result.message,
            "preview": result.preview,
            "data": internal.shown_data(result),
            "next": "\n".join(filter(None, [error.suggested_action if error else None, *result.next_actions])),
            "business id": result.business_id,
            "execution": result.execution_id,
            "approval": result.approval_id,
            "trace": result.trace_id,
        }
    )
