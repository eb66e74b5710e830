"""The rules' names, and what they find."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "hint"]

# Waivers name these, so none may be renamed.
RULES: dict[str, Severity] = {
    "do-everything": "error",
    "identity-argument": "error",
    "approval-argument": "error",
    "compensation": "error",
    "write-as-read": "warning",
    "name": "warning",
    "synonyms": "warning",
    "short-description": "warning",
    "long-description": "warning",
    "when-not-to-use": "warning",
    "overlap": "warning",
    "unbounded-amount": "warning",
    "unbounded-date": "warning",
    "unbounded-string": "warning",
    "unbounded-list": "warning",
    "many-required": "warning",
    "free-text-intent": "warning",
    "unsourced": "warning",
    "no-lookup": "warning",
    "no-approval": "warning",
    "no-resource": "warning",
    "no-preview": "warning",
    "no-quota": "warning",
    "no-owner": "warning",
    "waiver": "warning",
    "no-sample-question": "hint",
}
_UNGUARDED = {
    "write-as-read",
    "free-text-intent",
    "unsourced",
    "no-lookup",
    "no-approval",
    "no-resource",
    "no-preview",
    "no-quota",
}
_UNBOUNDED = {"unbounded-amount", "unbounded-date"}


def is_dangerous(rule: str, effect: str) -> bool:
    """Whether what this rule finds can let a wrong or repeated write through, and doesn't only confuse a model."""
    return RULES[rule] == "error" or rule in _UNGUARDED or (rule in _UNBOUNDED and effect != "read")


class Fault(NamedTuple):
    """What one rule found in a tool, and how to mend it."""

    rule: str
    problem: str
    mend: str
    argument: str | None = None


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A fault as it is reported: with its tool, its severity and any waiver."""

    tool: str
    version: int
    severity: Severity
    dangerous: bool
    rule: str
    argument: str | None
    problem: str
    mend: str
    waived: str | None
    """The reason that was given for it."""
