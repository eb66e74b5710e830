"""The gates, in their order. Every way in takes its gates from here.

To add one, write a file with an `async def check(call)`, and give it a row. It then holds for every kind of call,
unless the row says otherwise.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..call.call import Call
from ..call.kinds import ALL, COUNTED, Kind
from . import (
    approval,
    arguments,
    authorize,
    before,
    budget,
    cache,
    credentials,
    limits,
    order,
    permission,
    quota,
    replay,
    request,
    resource,
    rules,
    sources,
    straggler,
    switch,
    tool,
    turn,
)
from .check import Check, Stage, Stop, Target

ADMISSION, REPLAY, DECISION, ATTEMPT = Stage
READ, WRITE, PLAN = Target

FOR_A_PERSON = ALL - {Kind.PLAN_COMPENSATION, Kind.PLAN_RESEND}
# A resend is the same execution, which holds its resource and has spent its approval and its quota already.
NEW = ALL - {Kind.RESEND, Kind.PLAN_RESEND}
NEW_FOR_A_PERSON = NEW & FOR_A_PERSON
# The rest are calls that were checked when they were proposed, or that a tool's own hook wrote.
PROPOSED = COUNTED | {Kind.EDIT, Kind.PLAN_STEP}

# fmt: off
GATES = (
    Check("tool", tool.check, ADMISSION, only_if=arguments.unchecked),
    Check("permission", permission.check, ADMISSION, FOR_A_PERSON),
    Check("arguments", arguments.check, ADMISSION, only_if=arguments.unchecked),
    Check("authorize", authorize.check, ADMISSION, FOR_A_PERSON, only_if=authorize.declared),
    # After permission, so that a stored result reaches nobody who has lost the right to it. Before all the rest, so
    # that a refund that succeeded is still reported as such when its rule would now fail.
    Check("replay", replay.check, REPLAY, NEW, WRITE),
    Check("order", order.check, DECISION, NEW, only_if=order.blocked, recorded=False),
    Check("switch", switch.check, DECISION),
    Check("budget", budget.check, DECISION, COUNTED, only_if=budget.first_try),
    Check("sources", sources.check, DECISION, PROPOSED, READ | WRITE, sources.unchecked),
    Check("resource", resource.check, DECISION, NEW, WRITE),
    Check("straggler", straggler.check, DECISION, NEW, WRITE, straggler.possible, reads_ledger=True, recorded=False),
    # Before the hooks that may need them, before anyone is asked to approve, and before the cache.
    Check("credentials", credentials.check, DECISION, ALL, READ | WRITE, credentials.declared, reads_ledger=True),
    Check("rules", rules.check, DECISION, NEW, only_if=rules.declared, reads_ledger=True),
    Check("approval", approval.check, DECISION, NEW_FOR_A_PERSON, WRITE, approval.concerned, reads_ledger=True),
    Check("quota", quota.check, DECISION, NEW_FOR_A_PERSON, only_if=quota.declared, reads_ledger=True),
    Check("turn", turn.check, DECISION, NEW, WRITE, turn.contended, reads_ledger=True, recorded=False),
    # After the quota, so that nobody is asked about a call that couldn't run.
    Check("request", request.check, DECISION, NEW_FOR_A_PERSON, WRITE, request.wanted, recorded=False, comes_last=True),
    Check("cache", cache.check, DECISION, NEW, READ, cache.declared, recorded=False, comes_last=True),
    Check("limits", limits.check, ATTEMPT, targets=READ | WRITE),
    # As late as can be, so that little can happen between it and the write.
    Check("before", before.check, ATTEMPT, NEW, WRITE, before.declared, reads_ledger=True),
    # Once more, since the call may have queued for its turn or its seat.
    Check("switch", switch.check_afresh, ATTEMPT, targets=READ | WRITE, comes_last=True),
)
# fmt: on


class Table:
    """Runs rows of gates, stage by stage."""

    def __init__(self, rows: Sequence[Check]) -> None:
        rows = sorted(rows, key=lambda row: row.comes_last)
        self._rows = {
            (kind, target): {
                stage: [row for row in rows if row.stage is stage and kind in row.applies_to and target in row.targets]
                for stage in Stage
            }
            for kind in Kind
            for target in Target
        }

    def rows(self, call: Call) -> dict[Stage, list[Check]]:
        """The gates that this call must pass, by stage."""
        if call.named is None or call.named.effect == "read":
            return self._rows[call.proposal.kind, READ]
        return self._rows[call.proposal.kind, PLAN if call.named.name in call.engine.own_tools else WRITE]


TABLE = Table(GATES)


async def run(call: Call, *stages: Stage) -> Stop | None:
    """None if the call has passed every gate of these stages. Raises a Refusal if one refuses it."""
    rows = TABLE.rows(call)
    for stage in stages:
        for row in rows[stage]:
            if row.only_if and not row.only_if(call):
                continue
            if row.recorded:
                with call.audit.gate(row.name):
                    stop = await row.decide(call)
            else:
                stop = await row.decide(call)
            if stop is not None:
                return stop
    return None


async def admit(call: Call) -> None:
    """Who may call what. Raises a Refusal."""
    await run(call, ADMISSION)
    call.admitted, call.rights_are_old = True, False


def needs_ledger(call: Call) -> bool:
    """Whether a gate that has something to decide for this write can't work from a guess."""
    rows = TABLE.rows(call)
    for row in (*rows[REPLAY], *rows[DECISION], *rows[ATTEMPT]):
        if row.reads_ledger and (row.only_if is None or row.only_if(call)):
            return True
    return False


def diagram() -> str:
    """The table as it stands in docs/architecture.md."""
    lines = ["| Stage | Gate | For | Except |", "|---|---|---|---|"]
    for row in GATES:
        targets = ", ".join(f"{target.name}s".lower() for target in Target if target in row.targets)
        skipped = ", ".join(kind.value.replace("_", " ") for kind in Kind if kind not in row.applies_to)
        lines.append(f"| {row.stage.value} | `{row.name}` | {targets} | {skipped} |")
    return "\n".join(lines)
