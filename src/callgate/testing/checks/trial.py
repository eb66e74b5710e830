"""One tool under test: calling it as a user would, and counting what it really did."""

from __future__ import annotations

import asyncio
import contextlib
import dataclasses
import inspect
import re
import time
import uuid
from collections.abc import Callable, Mapping, Sized
from typing import Any

from ... import internal
from ...contract.arguments.parser import parse
from ...contract.arguments.schema import fresh
from ...contract.hooks import Hook
from ...contract.principal import ADMIN, RESOLVE, Context, Principal
from ...contract.refusals import CODES, Refusal
from ...contract.result import Error, Result, particulars
from ...contract.secrets.redaction import describe
from ...contract.tool import AnyTool
from ...contract.values import plain
from ...gate import Gate
from ...task import Task
from ..approvers import approve_in_full
from ..faults import Faults
from .options import CheckOptions
from .report import Failed, NotChecked

Example = dict[str, Any]
PURPOSE = "callgate check"
USED_UP = "If an example can only be done once, give the checks a reset=."
_NOT_THE_TOOLS = re.compile(r"HTTP_\d+|UPSTREAM_ERROR")


class Trial:
    """What each kind of check is given. A check returns what it found in words, or raises Failed or NotChecked."""

    def __init__(
        self, checks: CheckOptions, gate: Gate, faults: Faults, tool: AnyTool, probe: Hook | None, *, writes: bool
    ) -> None:
        self.checks, self.gate, self.faults, self.tool, self.probe = checks, gate, faults, tool, probe
        self.hidden = tool.hidden
        self.is_write = tool.effect != "read"
        self.runs = writes or not self.is_write
        self.works: bool | None = None
        """Whether its first example succeeded, once that has been tried."""
        self.seen = False
        """Whether the probe has ever moved. Until it has, its silence proves nothing."""
        self._latest: Task | None = None
        self._declared = tool.retry, tool.settle
        # Every tool's permission, since a compensation is another tool.
        needed = {other.permission for other in internal.setup(gate).catalogue if other.permission}
        self.principal = dataclasses.replace(checks.principal, permissions={*checks.principal.permissions, *needed})

    def examples(self) -> list[Example]:
        """The tool's examples as arguments. Raises Failed if one doesn't fit the schema."""
        if not self.tool.examples:
            raise NotChecked("It has no examples: give it examples=[{...}].")
        return [self._example(number, given) for number, given in enumerate(self.tool.examples, 1)]

    def _example(self, number: int, given: object) -> Example:
        limits = internal.setup(self.gate).limits
        try:
            arguments = parse(plain(given) if isinstance(given, Mapping) else given, limits, [])
            internal.schema_of(self.tool).check(arguments, limits, [])
        except Refusal as refused:
            raise Failed(f"Example {number} doesn't fit the schema: {said(refused.error)}") from None
        except (TypeError, ValueError) as fault:
            raise Failed(f"Example {number} has no JSON form: {describe(fault)}") from None
        return arguments

    def example(self, *, run: bool = True, probed: bool = False) -> Example:
        """The example for the kinds that come after `normal`. Raises NotChecked if they can't be judged."""
        if self.works is False:
            raise NotChecked("Its first example doesn't succeed; see the normal check.")
        try:
            example = self.examples()[0]
        except Failed:
            raise NotChecked("One of its examples is wrong; see the normal check.") from None
        if run:
            self.require_runs()
        if probed:
            self.require_probe()
        return example

    def require_runs(self) -> None:
        """Raise NotChecked if the tool is a write, and writes may not be run."""
        if not self.runs:
            raise NotChecked("Writes are run only with --writes (writes=True).")

    def require_probe(self) -> None:
        """Raise NotChecked if the tool's effects can't be counted."""
        if self.probe is None:
            raise NotChecked("It has no probe, so its real effects can't be counted.", applies=self.is_write)

    async def require_usable(self, example: Example) -> None:
        """If the example itself is now refused, the refusal of another caller or value shows nothing."""
        task = await self.case(dry_run=True)
        if (result := await task.call(self.tool.name, example)).status in ("refused", "failed"):
            raise NotChecked(f"Its example ended as {await self.told(task, result)} this time. {USED_UP}")

    async def case(self, who: Principal | None = None, *, dry_run: bool = False) -> Task:
        """A new task, with nothing left over from the last."""
        await self.tidy()
        if self.checks.reset and self.runs:
            await self._ask("reset", self.checks.reset, is_async=inspect.iscoroutinefunction(self.checks.reset))
        task = self.gate.task(f"check-{uuid.uuid4().hex}", who or self.principal, PURPOSE, "check", dry_run=dry_run)
        self._latest = task
        return task

    async def forget(self) -> None:
        """Empty the ledger. After a reset the downstream may give an id again, which a lookup then couldn't claim."""
        await self.gate.purge(older_than=0, by=Principal("check", permissions=[ADMIN]))

    async def call(self, task: Task, arguments: Example) -> Result:
        """Call the tool, approving it and waiting for it where that is needed."""
        return await self.completed(task, await task.call(self.tool.name, arguments))

    async def completed(self, task: Task, result: Result) -> Result:
        """Approves what waits for approval, and waits for what is pending."""
        if result.status == "needs_approval" and result.approval_id:
            (request,) = await self.gate.approvals(id=result.approval_id)
            await approve_in_full(self.gate, request, task.principal)
            result = await task.commit(result.approval_id)
        if result.status == "pending" and result.execution_id:
            result = await task.result(result.execution_id, wait=self.checks.patience)
        if result.status == "pending":
            raise NotChecked(f"It was still not verified after {self.checks.patience:g} s: raise patience=.")
        return result

    async def count(self, arguments: Example) -> int:
        """How many effects stand now. Without a probe it is always 0."""
        if (probe := self.probe) is None:
            return 0
        values = internal.schema_of(self.tool).check(arguments, internal.setup(self.gate).limits, []).values
        context = Context(principal=self.principal, deps=internal.setup(self.gate).deps)
        bound = probe.bind(context, fresh(values))
        found = await self._ask("probe", lambda: probe.function(**bound), is_async=probe.is_async)
        if isinstance(found, int) or (isinstance(found, Sized) and not isinstance(found, str | bytes)):
            return int(found) if isinstance(found, int) else len(found)
        raise Failed(f"The probe returned a {type(found).__name__}: return a count, or a list of the effects.")

    async def made(self, arguments: Example, before: int) -> int:
        """The effects since `before`, once every late request has landed."""
        await self._landed()
        effects = await self.count(arguments) - before
        self.seen |= effects > 0
        return effects

    async def _ask(self, what: str, function: Callable[[], object], *, is_async: bool) -> object:
        value, error = await internal.run_hook(self.gate, function, is_async=is_async)
        if error:
            raise Failed(f"The {what} raised {describe(error)}")
        return value

    async def crashes(self, task: Task) -> list[str]:
        """What the tool and its hooks raised, as the audit trail has it."""
        raised = (event.detail.get("exception") for event in await self.gate.audit(task=task.id))
        return [" ".join(text.split()) for text in dict.fromkeys(raised) if text and "injected: " not in text]

    async def undeclared_codes(self, since: float) -> list[str]:
        """The business codes that the tool has answered with, and that its `errors` doesn't list."""
        events = await self.gate.audit(tool=self.tool.name, since=since, limit=1000)
        met = {event.code for event in events if event.code and event.answered and event.version == self.tool.version}
        return sorted(one for one in met.difference(CODES, self.tool.errors or ()) if not _NOT_THE_TOOLS.fullmatch(one))

    async def told(self, task: Task, result: Result) -> str:
        """A result in words, with the exception behind it."""
        crashes = await self.crashes(task)
        why = f" ({crashes[0]})" if crashes else f" ({said(result.error)})" if result.error else ""
        return f"{result.status}{why}"

    def shown(self, arguments: Example) -> Example:
        """The arguments as a report may show them, with sensitive values masked."""
        shown: Example = internal.schema_of(self.tool).redactor.redact(arguments)
        return shown

    async def _landed(self) -> None:
        self.faults.clear()
        give_up = time.monotonic() + self.tool.timeout + self.checks.patience
        while self.faults.pending() and time.monotonic() < give_up:
            await asyncio.sleep(0.01)

    async def tidy(self) -> None:
        """An open write would block its resource for the next case. The store is thrown away, so say that it ran."""
        await self._landed()
        self.tool.retry, self.tool.settle = self._declared
        operator = Principal("check", self.principal.tenant, [RESOLVE])
        for state in ("UNKNOWN", "ACCEPTED"):
            for execution in await self.gate.executions(state=state, tenant=operator.tenant):
                with contextlib.suppress(ValueError):
                    await internal.write_off(self.gate, execution.id, by=operator, note=PURPOSE)
        # Until its caller has heard of a write, the same call in the next task would be a duplicate.
        if self._latest:
            await self._latest.receipts()
            self._latest = None


def said(error: Error) -> str:
    """An error's code and particulars."""
    return f"{error.code}: {particulars(error)}"


def code(result: Result) -> str | None:
    """The code of a result's error, if it has one."""
    return result.error.code if result.error else None


def times(number: int) -> str:
    """A number of effects in words."""
    return f"{number} effect{'s' * (number != 1)}"
