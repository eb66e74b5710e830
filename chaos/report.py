"""The verdict on a run, as rows of a table."""

from collections import Counter
from dataclasses import dataclass

from chaos import downstream, workload
from chaos.checker import Checker

_LEAST_DONE = 0.95


@dataclass(frozen=True)
class Row:
    name: str
    found: object
    needed: str = ""
    ok: bool = True
    examples: tuple = ()


def _at_least(name, found, least):
    return Row(name, found, f">= {least}" if least else "", found >= least)


def rows(history, writes, kills, postgres):
    """A run that did too little, or met too few faults, proves nothing and doesn't pass."""
    checker, possible = Checker(history), history.workload.possible
    told = [line for line in history.journal if line["what"] == "told"]
    statuses = Counter(line["status"] for line in told)
    plans = Counter(plan.state for plan in history.plans)
    some, done = max(1, writes // 500), checker.done()
    return [
        Row("intents", len(history.workload.intents)),
        Row("  that balances, caps and approvers allow", possible),
        Row("  done", f"{done} ({done / possible:.1%})", f">= {_LEAST_DONE:.0%}", done >= _LEAST_DONE * possible),
        _at_least("writes sent", history.requests, writes),
        Row("effects in the books", len(history.books)),
        *(
            _at_least(f"told {status}", statuses[status], some if status == "succeeded" else 0)
            for status in ("succeeded", "failed", "refused", "pending", "unknown", "needs_approval")
        ),
        _at_least("approvals spent", sum(approval.state == "spent" for approval in history.approvals), some),
        _at_least("refused by a quota", sum(line["code"] == "QUOTA_EXCEEDED" for line in told), some),
        _at_least("held by an allowance", sum(approval.tool == "credit" for approval in history.approvals), some),
        *(_at_least(f"plans {state}", plans[state], some) for state in ("succeeded", "compensated")),
        *(Row(f"plans {state}", plans[state]) for state in ("failed", "needs_attention")),
        Row("unknown, without a lookup", sum(execution.state == "UNKNOWN" for execution in history.executions)),
        *(_at_least(name, history.faults[name], n) for name, n in workload.disruptions(kills, postgres).items()),
        *(_at_least(name, history.faults[name], some) for name in downstream.FAULTS),
        _at_least("duplicate, replayed", sum(line["replayed"] for line in told), some),
        _at_least("cancelled caller", sum(line["what"] == "cancelled" for line in history.journal), some),
        Row(downstream.DROPPED, history.faults[downstream.DROPPED]),
        *(Row(name, len(found), "0", not found, tuple(found[:3])) for name, found in checker.violations().items()),
        Row("seconds", round(history.seconds)),
    ]


def table(columns):
    """`columns` has each store's rows, which are the same rows in the same order."""
    lines = [f"{'':42}" + "".join(f"{store:>18}" for store in columns) + "   needed"]
    for across in zip(*columns.values(), strict=True):
        cells = "".join(f"{('' if row.ok else 'FAIL ') + str(row.found):>18}" for row in across)
        lines.append(f"{across[0].name:42}{cells}   {across[-1].needed}".rstrip())
    for store, found in columns.items():
        lines += [f"\n{store}, {row.name}: {example}" for row in found for example in row.examples]
    return "\n".join(lines)
