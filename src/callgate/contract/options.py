"""The values that configure a tool or a gate."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any, Literal, cast

from .errors import DeclarationError

REQUESTER = "requester"
_MOST_APPROVERS = 20


def require_number(what: str, value: object, *, zero: bool = False, whole: bool = False) -> None:
    kinds = int if whole else (int, float)
    if isinstance(value, bool) or not isinstance(value, kinds) or not (0 <= value < math.inf and (zero or value)):
        kind = "a whole number" if whole else "a number"
        raise DeclarationError(f"{what} must be {kind} {'of 0 or more' if zero else 'above 0'}, not {value!r}")


@dataclass(frozen=True)
class Retry:
    """At most `attempts` for one proposal, the first included, all begun `within` seconds of it.

    The first pause is about `delay`, and later ones grow exponentially, with jitter.
    """

    attempts: int = 3
    delay: float = 0.2
    within: float = 60

    def __post_init__(self) -> None:
        require_number("Retry's attempts", self.attempts, whole=True)
        require_number("Retry's delay", self.delay, zero=True)
        require_number("Retry's within", self.within, zero=True)

    def _pause(self, made: int, retry_after: float | None) -> float:
        backoff: float = self.delay * 2 ** min(made - 1, 30) * random.uniform(0.5, 1)
        return max(backoff, retry_after or 0)


@dataclass(frozen=True)
class Keyed:
    """The downstream drops repeats of `ctx.idempotency_key` for `ttl` seconds.

    A lost write is resent until `timeout` plus `settle` before the `ttl` ends, or for the first half of a shorter one.
    """

    ttl: float = 86400

    def __post_init__(self) -> None:
        require_number("Keyed's ttl", self.ttl)


@dataclass(frozen=True)
class Breaker:
    """After `failures` failed attempts in a row, refuse calls for `cooldown` seconds; then try one.

    A return, a `Declined` or a 4xx other than 408 and 429 resets the count. An error that isn't the downstream's, such
    as a KeyError, counts as neither.
    """

    failures: int = 5
    cooldown: float = 30

    def __post_init__(self) -> None:
        require_number("Breaker's failures", self.failures, whole=True)
        require_number("Breaker's cooldown", self.cooldown, zero=True)


@dataclass(frozen=True)
class Quota:
    """A cap on the number of calls, or on the `total` of the argument `of`, in any `per` seconds.

    Sums are exact decimals, and a negative amount counts as zero. A write without effect gives its share back; an
    unknown or compensated one doesn't.
    """

    calls: int | None = None
    total: Decimal | float | str | None = None
    of: str | None = None
    per: float = 86400
    by: Literal["principal", "tenant", "task"] = "principal"

    def __post_init__(self) -> None:
        if self.calls is None and self.total is None:
            raise DeclarationError("A Quota caps nothing: give it calls=, or total= and of=")
        if (self.total is None) != (self.of is None):
            raise DeclarationError("A Quota's total= and of= go together: of= names the argument that is summed")
        if self.calls is not None:
            require_number("Quota's calls", self.calls, zero=True, whole=True)
        if self.total is not None:
            try:
                total = Decimal(str(self.total))
            except ArithmeticError:
                raise DeclarationError(f"Quota's total must be a number, not {self.total!r}") from None
            require_number("Quota's total", float(total), zero=True)
            object.__setattr__(self, "total", total)
        require_number("Quota's per", self.per)
        if self.by not in ("principal", "tenant", "task"):
            raise DeclarationError(f"Quota's by must be 'principal', 'tenant' or 'task', not {self.by!r}")


@dataclass(frozen=True)
class Approval:
    """Who must agree before a write runs. A tool may have a list of these, and needs every one that applies.

    `approver`: a permission that someone other than the requester must hold, or "requester" for the user's own yes.
    `when`: a hook; the approval is needed only if it returns True.
    `allowance`: it is also needed once the calls that passed without it have used this up.
    `ttl`: for how many seconds a request waits, and an approval lasts. By default a request waits three days for
    someone else and 15 minutes for its requester, and an approval lasts 15 minutes from the last yes.
    `editable`: the arguments that this approver may change.
    `count`: how many different people must say yes.
    `run`: once someone else gives the last yes, the call runs by itself. With "on_commit" it waits to be committed.
    """

    approver: str
    when: Callable[..., Any] | None = None
    allowance: Quota | None = None
    ttl: float | None = None
    editable: Sequence[str] = ()
    count: int = 1
    run: Literal["on_approval", "on_commit"] = "on_approval"

    def __post_init__(self) -> None:
        if not isinstance(self.approver, str) or not self.approver:
            raise DeclarationError("An Approval's approver is a permission, or 'requester'")
        if self.when is not None and not callable(self.when):
            raise DeclarationError("An Approval's when is a function, such as lambda amount: amount > 500")
        if self.allowance is not None and not isinstance(self.allowance, Quota):
            raise DeclarationError("An Approval's allowance is a Quota")
        if self.ttl is not None:
            require_number("Approval's ttl", self.ttl)
        object.__setattr__(
            self, "editable", (self.editable,) if isinstance(self.editable, str) else tuple(self.editable)
        )
        require_number("Approval's count", self.count, whole=True)
        if self.count > (1 if self.approver == REQUESTER else _MOST_APPROVERS):
            raise DeclarationError(
                f"An Approval's count is 1 for the requester, and at most {_MOST_APPROVERS} otherwise"
            )
        if self.run not in ("on_approval", "on_commit"):
            raise DeclarationError(f"An Approval's run is 'on_approval' or 'on_commit', not {self.run!r}")


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The bounds of a gate. Times are seconds.

    lease: how long a claim outlives its worker.
    argument_bytes, argument_values, depth: the size of one call's arguments, the number of their fields and items, and
        their nesting. A plan's steps may hold three times the size and the number in all.
    large_input_wait: the longest that one large input makes its tenant's next wait, while other tenants are calling.
    calls_per_reply, plan_steps: the most calls in one reply, and steps in one plan.
    result_chars: the most text that the model reads of one result.
    result_bytes: the most that a tool may return. A read then fails, and a write loses its data.
    threads_per_system: how many sync reads of one system may run at once, and how many writes and hooks.
    same_error: how often one call may meet one error before it is LOOP_DETECTED.
    calls_per_task, retries_per_task: a task's budgets of proposals, and of attempts after the first.
    repeat_window: how long the loop guard and a standing task remember.
    hook_timeout: for each hook.
    verify_within: how long a write may stay accepted before it is raised to an operator.
    abandon_after: how long a write's body may run before it is cancelled and raised to an operator.

    `sources_per_task` bounds the values that a task keeps as sources.

    A loop ends when a write succeeds in the task, when `repeat_window` passes or, in a gate with a `sourced` tool, when
    the user is `heard` again. A budget ends when the task is purged or, for a standing task, after `repeat_window`. A
    plan counts as one call. A task that has used its retries still gets first attempts.
    """

    lease: float = 15
    argument_bytes: int = 1_000_000
    depth: int = 64
    calls_per_reply: int = 128
    result_chars: int = 16_000
    result_bytes: int = 10_000_000
    same_error: int = 3
    calls_per_task: int = 500
    retries_per_task: int = 50
    repeat_window: float = 600
    sources_per_task: int = 50_000
    plan_steps: int = 1000
    hook_timeout: float = 10
    verify_within: float = 86400
    abandon_after: float = 600
    threads_per_system: int = 64
    argument_values: int = 10_000
    large_input_wait: float = 5

    def __post_init__(self) -> None:
        for limit in fields(self):
            require_number(
                f"Limits' {limit.name}",
                getattr(self, limit.name),
                zero=limit.name == "retries_per_task",
                whole=limit.type == "int",
            )


def approvals_in(option: Approval | Sequence[Approval] | None) -> tuple[Approval, ...]:
    """A tool's `approval=` as a tuple."""
    found = () if option is None else tuple(option) if isinstance(option, list | tuple) else (option,)
    if not all(isinstance(one, Approval) for one in found):
        raise DeclarationError(f"approval= takes an Approval or a list of them, not {option!r}")
    return cast(tuple[Approval, ...], found)
