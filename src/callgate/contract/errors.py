"""What tools raise to say how a call ended, and what Callgate raises to applications."""

from __future__ import annotations

import math
from typing import Literal

from .result import ToolCall


class DeclarationError(ValueError):
    """A tool or gate is declared wrongly. The message names the mend."""


class ApprovalError(Exception):
    """A decision changed nothing: it was late, repeated, not the decider's to make, or about no request."""

    def __init__(
        self, message: str, cause: Literal["missing", "forbidden", "closed", "stale", "invalid"] = "closed"
    ) -> None:
        super().__init__(message)
        self.cause = cause


class StaleRevision(ValueError):
    """Nothing was done, since the execution or plan is no longer at the `revision` that was given. Look at it again."""


class InvalidResult(ValueError):
    """Nothing was settled: the `result` doesn't fit the tool, or lacks what a plan or a compensation will read."""


class StoreError(Exception):
    """The store can't be opened or reached. The message names the cause and holds no password."""


class Declined(Exception):
    """Nothing happened, and trying again won't help. The model reads the code and the message.

    `business_id`: the thing that stands in the way, such as the refund that exists already. The model reads it too.
    `reread`: for a conflict, the read that the model must make again before it decides anew: a tool's name or a call.
    """

    def __init__(
        self,
        code: str,
        message: str,
        suggested_action: str | None = None,
        *,
        business_id: str | int | None = None,
        reread: ToolCall | str | None = None,
    ) -> None:
        super().__init__(code, message)
        self.business_id = None if business_id is None else str(business_id)
        self.reread = reread if isinstance(reread, ToolCall | None) else ToolCall(str(reread))
        self.code = str(code)
        self.message = str(message)
        self.suggested_action = None if suggested_action is None else str(suggested_action)

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class RequestDeclined(Declined):
    """A service refused an HTTP request, as `http_errors` found.

    It speaks of that one request. Raised in a `verify` hook, it is no verdict on the write that was being asked about.
    """


class RolledBack(Declined):
    """A transaction failed and was rolled back. Its cause is for the log and the audit trail, never for the model."""


class Unavailable(Exception):
    """Nothing happened, and trying again may help. `retry_after` is how many seconds the downstream asked for."""

    code: Literal["UNAVAILABLE", "RATE_LIMITED"] = "UNAVAILABLE"
    """The code of the result if no later attempt does better. `http_errors` makes it `RATE_LIMITED` for a 429."""

    def __init__(self, retry_after: float | None = None) -> None:
        super().__init__(retry_after)
        self.retry_after = _seconds(retry_after)

    def __str__(self) -> str:
        return "nothing happened" + (f"; asked to wait {self.retry_after:g} seconds" if self.retry_after else "")


class Inconclusive(Exception):
    """The request may have had its effect: unknown in a write, worth another attempt in a read.

    `status`: the HTTP status, if an answer did come.
    `declined`: set for a refusal that proves nothing by itself, such as a 409. Once a lookup has shown that the write
    had no effect, it fails with this, for good. It is None for what is worth another attempt: 408, 425, 429, 499, 5xx.
    """

    def __init__(
        self, retry_after: float | None = None, *, status: int | None = None, declined: Declined | None = None
    ) -> None:
        super().__init__(retry_after)
        self.retry_after = _seconds(retry_after)
        self.status = status
        self.declined = declined

    def __str__(self) -> str:
        return (f"after HTTP {self.status}, " if self.status else "") + "the request may have had its effect"


def _seconds(value: float | None) -> float | None:
    # An error raised here would turn the tool's "nothing happened" into an unknown outcome.
    try:
        seconds = math.nan if value is None else float(value)
    except (TypeError, ValueError):
        return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
