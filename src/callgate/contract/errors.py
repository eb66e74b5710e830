"""What tools raise to say how a call ended, and what Callgate raises to applications."""

from __future__ import annotations

import math
from typing import Literal


class DeclarationError(ValueError):
    """A tool or gate is declared wrongly. The message names the mend."""


class ApprovalError(Exception):
    """A decision changed nothing: it was late, repeated, not the decider's to make, or about no request."""

    def __init__(self, message: str, cause: Literal["missing", "forbidden", "closed"] = "closed") -> None:
        super().__init__(message)
        self.cause = cause


class StoreError(Exception):
    """The store can't be opened or reached. The message names the cause and holds no password."""


class Declined(Exception):
    """Nothing happened, and trying again won't help. The model reads the code and the message."""

    def __init__(self, code: str, message: str, suggested_action: str | None = None) -> None:
        super().__init__(code, message)
        self.code = str(code)
        self.message = str(message)
        self.suggested_action = None if suggested_action is None else str(suggested_action)

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class Unavailable(Exception):
    """Nothing happened, and trying again may help."""

    def __init__(self, retry_after: float | None = None) -> None:
        super().__init__(retry_after)
        self.retry_after = _seconds(retry_after)


class Inconclusive(Exception):
    """The request may have arrived: unknown in a write, worth another attempt in a read."""

    def __init__(self, retry_after: float | None = None) -> None:
        super().__init__(retry_after)
        self.retry_after = _seconds(retry_after)


def _seconds(value: float | None) -> float | None:
    # An error raised here would turn the tool's "nothing happened" into an unknown outcome.
    try:
        seconds = math.nan if value is None else float(value)
    except (TypeError, ValueError):
        return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
