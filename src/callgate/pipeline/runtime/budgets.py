"""The loop guard and a task's budgets. They live in this process's memory, which is bounded."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable

from ...contract.options import Limits
from ...contract.refusals import refusal
from ...store.tables.requests import Origin
from .clock import Clock, Tuning

STOPS = ("LOOP_DETECTED", "BUDGET_EXCEEDED")


class Memory:
    """What one task has used, and which errors its calls have met."""

    __slots__ = (
        "_call_ids",
        "_limits",
        "_most_errors",
        "_now",
        "calls",
        "denied",
        "errors",
        "retries",
        "since",
        "wrote",
    )

    def __init__(self, limits: Limits, clock: Clock, tuning: Tuning) -> None:
        self._limits, self._now, self._most_errors = limits, clock.steady, tuning.errors_remembered
        self.errors: dict[str, tuple[str, int, float]] | None = None
        self.since = self._now()
        self.calls = self.retries = self.denied = 0
        self.wrote = False
        self._call_ids: dict[str, int | None] | None = None

    @property
    def spent(self) -> bool:
        return self.calls > self._limits.calls_per_task

    def check(self, number: int, identity: Callable[[], str]) -> None:
        """`number` is the call's place in its task."""
        if self.errors and (met := self._met(identity())) and met[1] >= self._limits.same_error:
            raise refusal("LOOP_DETECTED", f"This same call has failed with {met[0]} {met[1]} times.")
        if number > self._limits.calls_per_task:
            raise refusal("BUDGET_EXCEEDED", f"This task has used its {self._limits.calls_per_task} calls.")

    def failed(self, identity: str, code: str) -> None:
        met = self._met(identity)
        errors = self.errors = self.errors or {}
        errors.pop(identity, None)
        errors[identity] = code, met[1] + 1 if met and met[0] == code else 1, self._now()
        if len(errors) > self._most_errors:
            del errors[next(iter(errors))]

    def worked(self, identity: Callable[[], str]) -> None:
        if self.errors:
            self.errors.pop(identity(), None)

    def is_reused(self, call_id: str, use: int) -> bool:
        """Notes a use of a model's call id. True if the id has also been seen used for something else."""
        ids = self._call_ids = self._call_ids or {}
        if ids.setdefault(call_id, use) != use:
            ids[call_id] = None
        reused = ids[call_id] is None
        if len(ids) > self._most_errors:
            del ids[next(iter(ids))]
        return reused

    def may_retry(self) -> bool:
        if self.retries >= self._limits.retries_per_task:
            self.denied += 1
            return False
        self.retries += 1
        return True

    def _met(self, identity: str) -> tuple[str, int, float] | None:
        met = self.errors.get(identity) if self.errors else None
        return met if met and self._now() - met[2] < self._limits.repeat_window else None


class Guard:
    """The memories of the tasks that were seen last."""

    def __init__(self, limits: Limits, clock: Clock, tuning: Tuning) -> None:
        self._limits, self._clock, self._tuning = limits, clock, tuning
        self._now = clock.steady
        self._tasks: OrderedDict[tuple[str, str, str, bool], Memory] = OrderedDict()

    def of(self, origin: Origin, *, dry_run: bool = False) -> Memory:
        """Dry runs are counted by themselves, so that they change nothing for real calls."""
        key = origin.principal.tenant, origin.principal.user, origin.task, dry_run
        memory = self._tasks.get(key)
        if memory is None:
            memory = self._tasks[key] = Memory(self._limits, self._clock, self._tuning)
            if len(self._tasks) > self._tuning.tasks_remembered:
                self._tasks.popitem(last=False)
        else:
            self._tasks.move_to_end(key)
            if not origin.task and self._now() - memory.since > self._limits.repeat_window:
                memory.since, memory.calls, memory.retries = self._now(), 0, 0
        return memory

    def changed(self, origin: Origin) -> None:
        """A write has succeeded in this task, so what failed before may work now."""
        for dry_run in (False, True):
            if memory := self._tasks.get((origin.principal.tenant, origin.principal.user, origin.task, dry_run)):
                memory.errors = None
