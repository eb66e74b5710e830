"""`callgate plans`: list plans, draw one, and retry or abort one that is stuck."""

from collections import defaultdict
from graphlib import TopologicalSorter
from typing import Annotated

import typer

from .. import PlanRun
from ..gate import Gate
from ..internal import StepRun
from . import options, output
from .loader import with_gate
from .options import App, ExitCode, Json, Permissions, Roles
from .pages import After, Before, Everything, Limit, OfBusinessId, OfTask, OfTool, Since, Until, Window

_DEEPEST_INDENT = 48
_UNFINISHED = {"running": ExitCode.WAITING, "waiting": ExitCode.WAITING, "needs_attention": ExitCode.UNKNOWN}


def plans(
    app: App,
    plan_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Draw this one as a tree.")] = None,
    retry: Annotated[bool, typer.Option("--retry", help="Try again what stopped it. Needs callgate:resolve.")] = False,
    abort: Annotated[bool, typer.Option("--abort", help="Give it up. Needs callgate:resolve.")] = False,
    allow_repeat: Annotated[
        bool, typer.Option("--allow-repeat", help="With --retry: run a duplicate step, rather than take it as done.")
    ] = False,
    revision: Annotated[int | None, typer.Option(help="Retry or abort only if the plan is still at this one.")] = None,
    state: Annotated[str | None, typer.Option(help="Only this state, such as needs_attention.")] = None,
    tenant: Annotated[str | None, typer.Option(help="Only this tenant's; or retry or abort in this tenant.")] = None,
    user: Annotated[str | None, typer.Option(help="Only this user's; or retry or abort as this user.")] = None,
    permission: Permissions = None,
    role: Roles = None,
    task: OfTask = None,
    tool: OfTool = None,
    business_id: OfBusinessId = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 100,
    before: Before = None,
    after: After = None,
    everything: Everything = False,
    json: Json = False,
) -> None:
    """List plans, draw one as a tree, or retry or abort one."""
    if (allow_repeat and not retry) or (revision is not None and not (retry or abort)):
        raise typer.BadParameter("--allow-repeat goes with --retry, and --revision with --retry or --abort")
    if retry or abort:
        if plan_id is None or (retry and abort):
            raise typer.BadParameter("give one plan's ID, and either --retry or --abort")
        by = options.principal(user, tenant, permission, role)

        async def work(gate: Gate) -> PlanRun:
            if retry:
                await gate.retry_plan(plan_id, by=by, revision=revision, allow_repeat=allow_repeat)
            else:
                await gate.abort_plan(plan_id, by=by, revision=revision)
            return (await gate.plans(id=plan_id))[0]

        plan = with_gate(app, work, recovery=False, acting=by)
        (output.print_json if json else show)(plan)
        raise typer.Exit(
            _UNFINISHED.get(plan.state, ExitCode.OK if abort or plan.state == "succeeded" else ExitCode.NO)
        )
    window = Window(limit, before, after, everything)
    filters = {"id": plan_id, "tenant": tenant, "user": user, "task": task, "tool": tool, "state": state}
    more = {"business_id": business_id, "since": since, "until": until}
    found = with_gate(app, lambda gate: window.read(gate.plans, **filters, **more), recovery=False)
    if plan_id is not None:
        if not found:
            options.fail("There is no such plan. Give the id that `callgate plans` lists, which starts with pl_.")
        (output.print_json if json else show)(found[0])
    elif json:
        output.print_json(found)
    else:
        _list(found)


def _list(found: list[PlanRun]) -> None:
    several = any(plan.tenant != "default" for plan in found)
    output.table(
        ["id", "state", "name", "began", "tenant", "user", "task", "message"],
        (
            [
                *(p.id, output.status(p.state), p.name, output.when(p.created_at)),
                *(p.tenant if several else None, p.user, p.task, p.message),
            ]
            for p in found
        ),
        empty="No plans.",
    )


def show(plan: PlanRun) -> None:
    """Print a plan's facts, and then its steps as a tree."""
    output.fields(
        {
            "plan": plan.id,
            "user": output.user(plan.user, plan.tenant),
            "task": plan.task,
            "began": output.when(plan.created_at),
            "message": plan.message,
            "revision": plan.revision if plan.on_retry or plan.on_abort else None,
            "--retry": plan.on_retry and plan.on_retry.message,
            "--abort": plan.on_abort and plan.on_abort.message,
        }
    )
    output.say()
    draw(plan)


def draw(plan: PlanRun, *, indent: int = 0, ids: bool = True) -> None:
    """Each step hangs from the last of the steps that it needs, and names the others that this doesn't imply."""
    needs = {step.id: step.needs for step in plan.steps}
    above: dict[str | None, frozenset[str]] = {None: frozenset()}
    parents: dict[str, str | None] = {}
    for name in TopologicalSorter(needs).static_order():
        parents[name] = parent = max(needs[name], key=lambda need: len(above[need]), default=None)
        above[name] = above[parent].union(needs[name])
    children: defaultdict[str | None, list[StepRun]] = defaultdict(list)
    for step in plan.steps:
        children[parents[step.id]].append(step)

    margin = " " * indent
    output.say(output.text(margin + plan.name, "bold"), output.status(plan.state))
    # A stack, since a plan may be a chain of a thousand steps.
    stack = [(step, margin, step is children[None][-1]) for step in reversed(children[None])]
    while stack:
        step, margin, last = stack.pop()
        others = [need for need in step.needs if need != parents[step.id] and need not in above[parents[step.id]]]
        facts = [
            step.code,
            step.compensation not in (None, "succeeded") and f"(undoing it: {step.compensation})",
            step.optional and "(optional)",
            len(margin) >= _DEEPEST_INDENT and f"(after {parents[step.id]})",
            others and f"(also needs {', '.join(others)})",
            ids and output.text(step.execution_id or step.approval_id, "dim"),
        ]
        branch = f"{margin}{'└─' if last else '├─'} {step.id}: {step.tool}"
        output.say(branch, output.status(step.status or "not run"), *filter(None, facts))
        below, deeper = children[step.id], (margin + ("   " if last else "│  "))[:_DEEPEST_INDENT]
        stack += [(child, deeper, child is below[-1]) for child in reversed(below)]
