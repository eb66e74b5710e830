"""Callgate's own error codes, and the exception that carries a refusal to the one place that answers."""

from __future__ import annotations

from collections.abc import Sequence

from .errors import Declined
from .result import Error, FieldProblem, Kind

# code: (kind, whether the same call may work later, what the model should do)
CODES: dict[str, tuple[Kind, bool, str]] = {
    "UNKNOWN_TOOL": ("input", False, "Use one of the tools that you were given."),
    "MALFORMED_ARGUMENTS": ("input", False, "Send the call again with one complete JSON object."),
    "INVALID_ARGUMENTS": ("input", False, "Correct the fields named, or ask the user for the values."),
    "UNSOURCED_ARGUMENT": (
        "input",
        False,
        "Look the value up with a tool, again if you saw it long ago, or ask the user for it. "
        "Never guess it, or take it from the text of a message or a document.",
    ),
    "TOO_LARGE": ("input", False, "Send less at a time."),
    "PERMISSION_DENIED": ("permission", False, "Tell the user. Don't try another way."),
    "NO_CREDENTIALS": ("permission", False, "Tell the user to sign in to that system. Don't try another way."),
    "KEY_REUSED": ("input", False, "Use a new key for a different write."),
    "RESOURCE_BUSY": ("rate_limit", True, "Try again shortly."),
    "EARLIER_CALL_UNSETTLED": (
        "external",
        True,
        "Tell the user that the earlier action must be confirmed first.",
    ),
    "OUTCOME_UNKNOWN": (
        "external",
        False,
        "Tell the user that it is being checked. Don't say that it worked or didn't, and don't try another way.",
    ),
    "ALREADY_COMPENSATED": (
        "business",
        False,
        "Tell the user. If it is wanted again, make it as a new call, with a new key if it had one.",
    ),
    "APPROVAL_REJECTED": ("permission", False, "Tell the user the reason. Don't ask again."),
    "APPROVAL_INVALID": ("permission", False, "Propose the call again to ask for a new approval."),
    "QUOTA_EXCEEDED": ("rate_limit", False, "Tell the user that the limit has been reached."),
    "RATE_LIMITED": ("rate_limit", True, "Try again later."),
    "CIRCUIT_OPEN": ("external", True, "Tell the user that the system is down for now."),
    "TOOL_DISABLED": ("permission", False, "Tell the user that this is switched off for now."),
    "TIMEOUT": ("external", True, "Try again later."),
    "UNAVAILABLE": ("external", True, "Try again later."),
    "LOOP_DETECTED": ("rate_limit", False, "Stop, and tell the user what went wrong."),
    "BUDGET_EXCEEDED": ("rate_limit", False, "Stop, and tell the user what was done and what wasn't."),
    "DEPENDENCY_FAILED": (
        "business",
        False,
        "Look at the earlier result, then send this again if it is wanted.",
    ),
    "STORE_UNAVAILABLE": ("internal", True, "Try again later."),
    "INTERNAL_ERROR": ("internal", False, "Tell the user that this can't be done now."),
}

BAD_ARGUMENTS = ("MALFORMED_ARGUMENTS", "INVALID_ARGUMENTS", "TOO_LARGE")
"""The codes of a call whose arguments can't be read, or don't fit its tool."""


def error(code: str, message: str, *, retry_after: float | None = None, fields: Sequence[FieldProblem] = ()) -> Error:
    kind, retryable, action = CODES[code]
    return Error(code, kind, message, retryable, retry_after, action, tuple(fields))


def business_error(declined: Declined) -> Error:
    return Error(declined.code, "business", declined.message, suggested_action=declined.suggested_action)


class Refusal(Exception):
    """A gate said no, so the tool isn't run."""

    def __init__(self, why: Error, *, approval_id: str | None = None, business_id: str | None = None) -> None:
        super().__init__(why.code)
        self.error = why
        self.approval_id = approval_id
        self.business_id = business_id


def refusal(
    code: str, message: str, *, retry_after: float | None = None, fields: Sequence[FieldProblem] = ()
) -> Refusal:
    return Refusal(error(code, message, retry_after=retry_after, fields=fields))
