"""The verdict on a run, as a Markdown table."""

import os
import platform
from collections import Counter
from dataclasses import dataclass

from chaos import downstream
from chaos.checker import Checker
from chaos.workload import IN_A_DATABASE

_LEAST_DONE = 0.95
_STATUSES = ("failed", "refused", "pending", "unknown", "needs_approval")


@dataclass(frozen=True)
class Row:
    name: str
    found: object
    needed: str = ""
    ok: bool = True
    examples: tuple = ()


def _count(name, found, least=0):
    return Row(name, f"{found:,}", f"{least:,} or more" if least else "", found >= least)


def rows(history):
    """A run that did too little, or met too few faults, proves nothing and doesn't pass."""
    checker, wanted, faults = Checker(history), history.workload, history.faults
    told = [line for line in history.journal if line["what"] == "told"]
    statuses = Counter(line["status"] for line in told)
    plans = Counter(plan.state for plan in history.plans)
    causes = Counter(event.detail.get("cause") for event in history.events if event.kind != "late_result")
    spent = [approval for approval in history.approvals if approval.state == "spent"]
    rejected = [line["ref"] for line in history.journal if line["what"] == "rejected"]
    twists = {ref: intent.twist for ref, intent in wanted.intents.items()}
    some, done, possible = max(1, wanted.writes // 500), checker.done(), wanted.possible
    enough = done >= _LEAST_DONE * possible
    return [
        Row("**Violations**", ""),
        *(Row(name, len(found), "0", not found, tuple(found[:3])) for name, found in checker.violations().items()),
        Row("**Work**", ""),
        _count("intents", len(wanted.intents)),
        _count("allowed by balances, caps and approvers", possible),
        Row("of those, done", f"{done:,} ({done / possible:.1%})", f"{_LEAST_DONE:.0%} or more", enough),
        _count("writes that reached the downstream", history.requests, wanted.writes),
        _count("effects in its books", len(history.books)),
        _count("of those, in the database", sum(effect.tool == IN_A_DATABASE for effect in history.books), some),
        *(_count(f"told `{status}`", statuses[status], some) for status in ("succeeded", "duplicate")),
        *(_count(f"told `{status}`", statuses[status]) for status in _STATUSES),
        _count("approvals spent", len(spent), some),
        _count("of those, after the caller had left", sum(twists[each.task] == "left" for each in spent), some),
        _count("of those, as an approver had edited them", sum(each.replaces is not None for each in spent), some),
        _count("of those, with two approvers", sum(len(each.approved_by) == 2 for each in spent), some),
        _count("approvals taken back in time", len({ref for ref in rejected if twists[ref] == "taken back"})),
        _count("refused by a quota", sum(line["code"] == "QUOTA_EXCEEDED" for line in told), some),
        _count("held by an allowance", sum(approval.tool == "credit" for approval in history.approvals), some),
        *(_count(f"plans `{state}`", plans[state], some) for state in ("succeeded", "compensated")),
        *(_count(f"plans `{state}`", plans[state]) for state in ("failed", "needs_attention")),
        _count("leases that ran out", causes["lease expired"]),
        _count("left unknown, having no lookup or key", sum(each.state == "UNKNOWN" for each in history.executions)),
        _count("raised to an operator", len({each.id for each in history.raised})),
        _count("seconds", round(history.seconds)),
        Row("**Faults**", ""),
        *(_count(name, faults[name], least) for name, least in wanted.disruptions.items()),
        *(_count(name, faults[name], some) for name in downstream.FAULTS),
        _count("duplicate, replayed", sum(line["replayed"] for line in told), some),
        _count("cancelled caller", sum(line["what"] == "cancelled" for line in history.journal), some),
        _count(downstream.DROPPED, faults[downstream.DROPPED]),
    ]


def table(columns):
    """`columns` has each store's rows, which are the same rows in the same order."""
    lines = [["", *columns, "needed"]]
    for across in zip(*columns.values(), strict=True):
        lines.append([across[0].name, *(f"{'' if r.ok else 'FAIL '}{r.found}" for r in across), across[-1].needed])
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    text = [
        "| " + " | ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) + " |" for name, *cells in lines
    ]
    for store, found in columns.items():
        text += [f"\n{store}, {row.name}: {example}" for row in found for example in row.examples]
    return "\n".join(text)


def machine():
    return f"{os.cpu_count()} cores, {platform.machine()} {platform.system()}, Python {platform.python_version()}"
