"""What the loop guard counts, and how the counts of several processes add up. It is all pure."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...contract.result import Error

_STOPS = ("LOOP_DETECTED", "BUDGET_EXCEEDED")
_NOT_NOW = ("RATE_LIMITED", "RESOURCE_BUSY", "CIRCUIT_OPEN", "EARLIER_CALL_UNSETTLED", "STORE_UNAVAILABLE")
TICK = 1e-5
"""What a run's time is put forward by, so that it comes after all that were known, whatever the clocks say."""


def is_stop(error: Error | None) -> bool:
    """Whether the loop guard or a budget gave this error. A tool may have a business code of the same name."""
    return error is not None and error.kind != "business" and error.code in _STOPS


def is_counted(error: Error) -> bool:
    """A caller that comes back because it was told to isn't going round in circles."""
    if error.kind == "business":
        return True
    return not (error.code in _STOPS or error.code in _NOT_NOW or (error.retryable and error.retry_after))


class Run(NamedTuple):
    """One error, met so many times running. The code "" is a call that didn't meet it, and so ends a run."""

    code: str
    times: int
    at: float
    """When it was last met."""
    after: float
    """When the run before it ended."""


def joined(runs: Sequence[Run], cleared_at: float) -> Run | None:
    """The present run, from the latest one that each process has seen. Nothing from before `cleared_at` counts."""
    if not (runs := [run for run in runs if run.at > cleared_at]):
        return None
    last = max(runs, key=lambda run: run.at)
    after = max(cleared_at, *(run.after if run.code == last.code else run.at for run in runs))
    return last._replace(times=sum(run.times for run in runs if run.at > after), after=after)


def extended(own: Run | None, present: Run | None, code: str, now: float, window: float) -> Run:
    """This process's run once it has met `code`. A run that has had nothing added for `window` seconds is over."""
    if present is None:
        return Run(code, 1, now, 0)
    at = max(now, present.at + TICK)
    if present.code != code or now - present.at >= window:
        return Run(code, 1, at, present.at)
    return Run(code, own.times + 1 if own and own.at > present.after else 1, at, present.after)
