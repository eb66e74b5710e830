"""The loop guard and a task's budgets.

A call counts in this process's memory, which is bounded. The keeper stores those counts a moment later, and a call
reads what other processes have counted unless that was read a moment ago.
"""

from __future__ import annotations

import math
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ...contract.options import Limits
from ...contract.refusals import refusal
from ...contract.result import Error
from ...contract.values import dumps, loads
from ...store.store import Store
from ...store.tables import counts
from ...store.tables.requests import Origin
from . import loops
from .clock import Clock, Tuning
from .loops import Run

_INPUT_ERRORS = 10
"""How many times running a tool may meet one error of kind `input`, whatever its arguments."""
_BATCH = 1000
_MOST_UNSAVED = 100_000


class Counts(NamedTuple):
    """What one process has counted of a task, as it is stored. Times are on the workers' wall clocks."""

    since: float
    calls: int
    retries: int
    cleared_at: float
    """When a write last succeeded."""
    errors: Mapping[str, Run]
    """By call, and by tool."""


class Memory:
    """What one task has used, and which errors its calls have met."""

    __slots__ = (
        "_call_ids",
        "_calls",
        "_cleared_at",
        "_guard",
        "_limits",
        "_read_at",
        "_retries",
        "_since",
        "counter",
        "denied",
        "errors",
        "is_standing",
        "others",
        "task",
        "wrote",
    )

    def __init__(self, guard: Guard, task: str, counter: str, *, is_standing: bool) -> None:
        """`task` and `counter` name its row in the store. A dry run's memory has no row, and "" for both."""
        self._guard, self._limits = guard, guard.limits
        self.task, self.counter, self.is_standing = task, counter, is_standing
        self.errors: dict[str, Run] = {}
        self.others: Sequence[Counts] = ()
        self.denied = 0
        self.wrote = False
        self._since = guard.clock.wall()
        self._calls = self._retries = 0
        self._cleared_at, self._read_at = 0.0, -math.inf
        self._call_ids: dict[str, int | None] | None = None

    @property
    def is_stale(self) -> bool:
        """Whether what other processes have counted must be read before this decides anything."""
        return bool(self.task) and self._guard.clock.steady() - self._read_at > self._guard.tuning.counts_age

    async def refresh(self, store: Store) -> None:
        if self.is_stale:
            self.learn(await counts.of_others(store, self.task, self.counter))

    def learn(self, stored: str | None) -> None:
        """Takes what `counts.OF_OTHERS` has just read."""
        self._read_at, self.others = self._guard.clock.steady(), ()
        if stored:
            self.others = [
                Counts(since, calls, retries, cleared_at, {key: Run(*run) for key, run in errors.items()})
                for since, calls, retries, cleared_at, errors in loads(f"[{stored}]")
            ]
            # So that a standing task's budget starts afresh in every process at once.
            self._since = min([self._since, *(other.since for other in self._current_others())])

    def to_store(self) -> tuple[str, str, str]:
        """It is called on the keeper's thread."""
        own = Counts(self._since, self._calls, self._retries, self._cleared_at, self.errors.copy())
        return self.task, self.counter, dumps(own)

    def count(self, calls: int = 1) -> int:
        """Gives the place of the last of them among this process's calls."""
        if self._has_lapsed(self._since):
            self._since, self._calls, self._retries = self._guard.clock.wall(), 0, 0
        self._calls += calls
        self._guard.save_soon(self)
        return self._calls

    @property
    def spent(self) -> bool:
        return self._is_past_budget(self._calls)

    def check(self, number: int, identity: Callable[[], str], tool: Callable[[], str] | None = None) -> None:
        """`number` is what `count` gave. The functions give what the call and its tool are known by."""
        if self.knows_errors:
            if (run := self._present(identity())) and run.times >= self._limits.same_error:
                raise refusal("LOOP_DETECTED", f"This same call has failed with {run.code} {run.times} times.")
            if tool and (run := self._present(tool())) and run.times >= max(_INPUT_ERRORS, self._limits.same_error):
                raise refusal("LOOP_DETECTED", f"This tool has failed with {run.code} {run.times} times running.")
        if self._is_past_budget(number):
            raise refusal("BUDGET_EXCEEDED", f"This task has used its {self._limits.calls_per_task} calls.")

    def failed(self, error: Error, identity: Callable[[], str], tool: Callable[[], str] | None = None) -> None:
        if not loops.is_counted(error):
            return
        if tool and error.kind == "input":
            self._meet(tool(), error.code)
        elif tool:
            self.worked(tool)
        self._meet(identity(), error.code)

    def worked(self, *names: Callable[[], str]) -> None:
        """Ends the runs of errors of this call or this tool."""
        for name in names if self.knows_errors else ():
            if self._present(key := name()):
                self._meet(key, "")

    def clear_errors(self) -> None:
        known = [run.at for errors in self._all_errors() for run in errors.values()] if self.knows_errors else ()
        self._cleared_at, self.errors = max([self._guard.clock.wall(), *known]), {}
        self._guard.save_soon(self)

    def is_reused(self, call_id: str, use: int) -> bool:
        """Notes a use of a model's call id. True if the id has also been seen used for something else."""
        ids = self._call_ids = self._call_ids or {}
        if ids.setdefault(call_id, use) != use:
            ids[call_id] = None
        reused = ids[call_id] is None
        if len(ids) > self._guard.tuning.errors_remembered:
            del ids[next(iter(ids))]
        return reused

    def may_retry(self) -> bool:
        if self._retries + sum(other.retries for other in self._current_others()) >= self._limits.retries_per_task:
            self.denied += 1
            return False
        self._retries += 1
        self._guard.save_soon(self)
        return True

    def _is_past_budget(self, own_calls: int) -> bool:
        elsewhere = sum(other.calls for other in self._current_others()) if self.others else 0
        return own_calls + elsewhere > self._limits.calls_per_task

    def _current_others(self) -> list[Counts]:
        return [other for other in self.others if not self._has_lapsed(other.since)]

    def _has_lapsed(self, since: float) -> bool:
        return self.is_standing and self._guard.clock.wall() - since > self._limits.repeat_window

    @property
    def knows_errors(self) -> bool:
        return bool(self.errors or (self.others and any(other.errors for other in self.others)))

    @property
    def _last_cleared(self) -> float:
        return max([self._cleared_at, *(other.cleared_at for other in self.others)])

    def _all_errors(self) -> list[Mapping[str, Run]]:
        return [self.errors, *(other.errors for other in self.others)]

    def _joined(self, key: str) -> Run | None:
        runs = [errors[key] for errors in self._all_errors() if key in errors]
        return loops.joined(runs, self._last_cleared)

    def _present(self, key: str) -> Run | None:
        run = self._joined(key)
        return run if run and run.code and self._guard.clock.wall() - run.at < self._limits.repeat_window else None

    def _meet(self, key: str, code: str) -> None:
        now = max(self._guard.clock.wall(), self._last_cleared + loops.TICK)
        run = loops.extended(self.errors.get(key), self._joined(key), code, now, self._limits.repeat_window)
        self.errors.pop(key, None)
        self.errors[key] = run
        if len(self.errors) > self._guard.tuning.errors_remembered:
            del self.errors[next(iter(self.errors))]
        self._guard.save_soon(self)


class Guard:
    """The memories of the tasks that were seen last. One that has been dropped is read back like another process's."""

    def __init__(self, store: Store, limits: Limits, clock: Clock, tuning: Tuning) -> None:
        self.limits, self.clock, self.tuning = limits, clock, tuning
        self._hash, self._ids = store.vault.hash, store.ids
        self._tasks: OrderedDict[tuple[str, str, str, bool], Memory] = OrderedDict()
        self._unsaved: set[Memory] = set()

    def of(self, origin: Origin, *, dry_run: bool = False) -> Memory:
        """Dry runs are counted by themselves and aren't stored, so that they change nothing for real calls."""
        key = origin.principal.tenant, origin.principal.user, origin.task, dry_run
        if memory := self._tasks.get(key):
            self._tasks.move_to_end(key)
            return memory
        task, counter = ("", "") if dry_run else (self._hash("counts", *key[:3])[:20], self._ids.trace()[:12])
        memory = self._tasks[key] = Memory(self, task, counter, is_standing=not origin.task)
        if len(self._tasks) > self.tuning.tasks_remembered:
            self._tasks.popitem(last=False)
        return memory

    def changed(self, origin: Origin) -> None:
        """A write has succeeded in this task, so what failed before may work now."""
        self.of(origin).clear_errors()
        if dry_runs := self._tasks.get((origin.principal.tenant, origin.principal.user, origin.task, True)):
            dry_runs.clear_errors()

    def save_soon(self, memory: Memory) -> None:
        """Called after each change, so that a save which has just missed that change is followed by another."""
        if memory.task and len(self._unsaved) < _MOST_UNSAVED:
            self._unsaved.add(memory)

    async def save(self, store: Store) -> None:
        """It runs on the keeper's thread."""
        for _ in range(math.ceil(len(self._unsaved) / _BATCH)):
            batch = [self._unsaved.pop() for _ in range(min(len(self._unsaved), _BATCH))]
            try:
                await store.commit([counts.put([memory.to_store() for memory in batch])], durable=False)
            except BaseException:
                self._unsaved.update(batch)
                raise
            if standing := [memory.task for memory in batch if memory.is_standing and memory.others]:
                await store.commit([counts.forget(standing, self.limits.repeat_window)], durable=False)
