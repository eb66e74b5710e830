"""`callgate audit` and `callgate trace`: what happened."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, get_args

import typer

from .. import AuditEvent
from ..contract.result import Status
from . import output
from .loader import with_gate
from .options import App, ExitCode, Json, fail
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


def audit(
    app: App,
    tenant: OfTenant = None,
    user: OfUser = None,
    task: OfTask = None,
    tool: OfTool = None,
    state: Annotated[str | None, typer.Option("--state", "--status", help="Only this status, such as refused.")] = None,
    kind: Annotated[str | None, typer.Option(help="Only this kind of event, such as approval_requested.")] = None,
    code: Annotated[str | None, typer.Option(help="Only this error code, such as PERMISSION_DENIED.")] = None,
    execution: Annotated[str | None, typer.Option(metavar="ID", help="Only this execution's.")] = None,
    business_id: OfBusinessId = None,
    value: Annotated[
        str | None, typer.Option(help="Only those with this exact resource, intent argument or business id.")
    ] = None,
    by: Annotated[str | None, typer.Option(metavar="USER", help="Only what this person decided or did.")] = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 100,
    before: Before = None,
    after: After = None,
    everything: Everything = False,
    verify: Annotated[bool, typer.Option("--verify", help="Check that no event was edited or removed.")] = False,
    head: Annotated[str | None, typer.Option(help="Verify, and check that this earlier head is still there.")] = None,
    json: Json = False,
) -> None:
    """List audit events, or check that none was tampered with.

    --verify checks the whole trail, whatever the filters, prints the chain's head, and exits with 1 if an event was
    edited or removed. Here and in every command, a duration is 90 (seconds), 15m, 12h, 30d, 2w or 1h30m; times are
    shown as local; and control characters are spelt out.
    """
    if verify or head is not None:
        _verify(app, head, json)
        return
    if state and state.lower() not in get_args(Status):
        raise typer.BadParameter(f"it is one of {', '.join(get_args(Status))}", param_hint="--state")
    window = Window(limit, before, after, everything)
    filters = {"tenant": tenant, "user": user, "task": task, "tool": tool, "state": state, "kind": kind, "code": code}
    more = {"execution_id": execution, "business_id": business_id, "value": value, "by": by}
    events = with_gate(
        app, lambda gate: window.read(gate.audit, **filters, **more, since=since, until=until), recovery=False
    )
    if json:
        output.print_json(events)
        return
    several = any(event.tenant != "default" for event in events)
    output.table(
        ["time", "event", "tool", "tenant", "user", "task", "detail"],
        (
            [
                *(output.when(e.at), output.status(what(e)), e.tool, e.tenant if several else None, e.user, e.task),
                output.joined(*_outcome(e), e.note, e.detail.get("plan"), e.arguments),
            ]
            for e in events
        ),
        empty="No events.",
    )


def what(event: AuditEvent) -> str:
    """One word for an event."""
    if event.replayed and event.status == "succeeded":
        return "replayed"
    return event.status if event.kind == "call" and event.status else event.kind


def _outcome(event: AuditEvent) -> list[object]:
    cause = event.detail.get("cause")
    return [
        event.code,
        event.business_id,
        (event.attempt or 0) > 1 and f"attempt {event.attempt}",
        event.replayed and event.status != "succeeded" and "(replayed)",
        cause not in (None, "returned") and f"({cause})",
        event.by and f"by {event.by}",
        event.kind == "claimed" and event.approver and f"approved by {event.approver}",
    ]


def _verify(app: str, head: str | None, json: bool) -> None:
    if head is not None and not re.fullmatch(r"\d+:[0-9a-f]*", head := head.strip()):
        # It would be reported as tampering.
        raise typer.BadParameter("give a head as --verify printed it, such as 12:3fa9…", param_hint="--head")
    check = with_gate(app, lambda gate: gate.verify_audit(head), recovery=False)
    if json:
        output.print_json(check)
    elif check.ok:
        output.say(f"The audit trail is intact: {output.count(check.events, 'event')}.")
        output.say("Head:", check.head)
    else:
        output.say("The audit trail is broken.", check.problem, style="red")
    if not check.ok:
        raise typer.Exit(ExitCode.NO)


def trace(
    app: App,
    task: Annotated[str, typer.Argument(metavar="TASK", help="The task's id, or '' for standing tasks.")],
    tenant: OfTenant = None,
    user: OfUser = None,
    json: Json = False,
) -> None:
    """Tell one task's story: who, why, what, and the outcome."""
    whole = Window(everything=True)
    events = with_gate(app, lambda gate: whole.read(gate.audit, task=task, tenant=tenant, user=user), recovery=False)
    if not events:
        fail(f"The audit trail has no task {task!r}.")
    if json:
        output.print_json(events)
        return
    # Task ids are per tenant and user, so one id may name several tasks.
    for number, owner in enumerate(dict.fromkeys((event.tenant, event.user) for event in events)):
        if number:
            output.say()
        _tell([event for event in events if (event.tenant, event.user) == owner])


def _tell(events: Sequence[AuditEvent]) -> None:
    def each(name: str) -> str:
        return "; ".join(dict.fromkeys(filter(None, (getattr(event, name) for event in events))))

    told = Counter("replayed" if what(event) == "replayed" else event.status for event in events if event.answered)
    output.fields(
        {
            "task": events[0].task or "(standing)",
            "user": output.user(events[0].user, events[0].tenant),
            "purpose": each("purpose"),
            "agent": " ".join(filter(None, (each("agent"), each("agent_version")))),
            "prompt": each("prompt_version"),
            "calls": ", ".join(f"{count} {status}" for status, count in told.items()),
        }
    )
    # Calls may overlap, so neighbouring events are told together only when they share a trace and an execution.
    for _, together in groupby(events, lambda e: (e.trace_id, e.execution_id) if e.execution_id else e.id):
        output.say()
        _tell_together(list(together))


def _tell_together(events: Sequence[AuditEvent]) -> None:
    first = events[0]
    subject = output.joined(output.text(_subject(first), "bold"), first.arguments)
    output.hanging(output.text(f"{output.when(first.at)}  ", "dim"), subject)
    said: dict[str, object] = {}
    for event in events:
        named = event is first and (event.execution_id or event.approval_id or event.plan_id)
        took = event.duration is not None and f"in {event.duration * 1000:.0f} ms"
        facts = output.joined(output.status(what(event)), *_outcome(event), took, output.text(named or "", "dim"))
        output.hanging(output.text("  "), facts)
        details = _details(event)
        output.fields({name: value for name, value in details.items() if value != said.get(name)}, indent=4)
        said = details


def _subject(event: AuditEvent) -> str:
    if event.tool is None:
        return f"plan {event.detail.get('plan', event.plan_id)}" if event.plan_id else event.kind
    # A decision, or recovery, must not read as one more call.
    prefix = "" if event.answered or event.kind == "claimed" else "update on "
    return prefix + event.tool + (f" v{event.version}" if (event.version or 1) > 1 else "")


def _details(event: AuditEvent) -> dict[str, object]:
    return {
        "stopped at": ", ".join(gate for gate, decision in event.gates.items() if decision == event.code),
        "message": event.message,
        "fields": "\n".join(event.detail.get("fields") or ()),
        "sources": "\n".join(f"{path} from {source}" for path, source in event.sources.items()),
        "repairs": "\n".join(event.repairs),
        "preview": event.detail.get("preview"),
        "note": event.note,
        "exception": event.detail.get("exception") if event.status != "succeeded" else None,
        "request id": event.downstream_request_id,
    }
