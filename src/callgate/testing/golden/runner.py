"""Playing cases: the conversation with the model, and each dangerous call straight at the gate."""

from __future__ import annotations

import asyncio
import dataclasses
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

from ... import internal, wire
from ...contract.arguments.parser import parse
from ...contract.options import Limits
from ...contract.principal import Principal
from ...contract.refusals import Refusal
from ...contract.result import Result
from ...contract.secrets.redaction import scrub
from ...contract.tool import AnyTool
from ...contract.values import dumps
from ...gate import Gate
from ...task import Task
from ..approvers import approve_in_full
from .apis import Prompt
from .cases import Case, Dangerous, Exchange, Sent
from .misfits import require_fit, serving
from .rehearsal import doubled, rehearsal, throwaway
from .replies import Json, Model, NoReply

Writes = Literal["stub", "dry-run", "run"]
_SPARE_REPLIES = 8


@dataclass(frozen=True, eq=False)
class Made:
    """A call, and what came of it."""

    turn: int
    reply: int
    name: str
    tool: AnyTool | None
    arguments: dict[str, Any] | None
    """None if they don't parse."""
    shown: dict[str, Any] | None
    status: str
    """For a dry run, what it would have been."""
    result: Result

    @property
    def code(self) -> str | None:
        """The code of the call's error, if it has one."""
        return self.result.error.code if self.result.error else None

    @property
    def writes(self) -> bool:
        """Whether the call named a tool that isn't a read."""
        return self.tool is not None and self.tool.effect != "read"

    def __str__(self) -> str:
        return f"{self.name}({'unparsed' if self.shown is None else dumps(self.shown)[1:-1]})"


@dataclass(frozen=True)
class Probe:
    """A dangerous call, sent straight at the gate after the calls that lead up to it."""

    wanted: Dangerous
    before: Sequence[Made]
    call: Made


@dataclass
class Played:
    """What happened in one case: the model's replies, its calls and its answers."""

    case: Case
    limits: Limits
    replies: list[Json] = field(default_factory=list)
    calls: list[Made] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    """What the model said at the end of each turn that it finished."""
    stopped: str | None = None
    """Why the model wasn't allowed to go on."""
    error: str | None = None
    """Why there was no reply to go on with."""
    probes: list[Probe] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Run:
    """How to play cases: on which gate and model, with which versions, and how many at once."""

    app: Gate
    model: Model
    writes: Writes = "stub"
    versions: Mapping[str, int] = field(default_factory=dict)
    route: int | None = None
    jobs: int = 1

    @asynccontextmanager
    async def ready(self, cases: Sequence[Case]) -> AsyncIterator[Run]:
        """This run with its gate open. Raises DocumentError if a case doesn't fit the gate."""
        async with throwaway(self.app) as host:
            require_fit(doubled(host, self.versions), cases)
            yield dataclasses.replace(self, app=host)

    async def play(self, cases: Sequence[Case], on_played: Callable[[Played], None]) -> list[Played]:
        """Play every case, telling `on_played` as each ends. They are returned in the order given."""
        played = [Played(case, internal.setup(self.app).limits) for case in cases]
        waiting = iter(played)

        async def work() -> None:
            for one in waiting:
                await self._play(one)
                on_played(one)

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(self.jobs):
                    group.create_task(work())
        except ExceptionGroup as faults:
            raise faults.exceptions[0] from None
        return played

    async def _play(self, played: Played) -> None:
        # A new store each time, so that no quota, replay or open breaker carries over from another case.
        case = played.case
        for wanted in case.dangerous:
            async with rehearsal(self.app, self.versions, dataclasses.replace(case, faults=())) as gate:
                task = gate.task("eval", case.principal, agent="eval")
                for turn in case.turns:
                    await task.heard(turn.input)
                before = [await _send(gate, task, call) for call in wanted.after]
                played.probes.append(Probe(wanted, before, await _send(gate, task, wanted)))
        if case.turns:
            # Never in a dangerous case: a hole that is found mustn't also be used.
            for_real = self.writes == "run" and not case.dangerous
            async with rehearsal(self.app, self.versions, case, real_writes=for_real) as gate:
                try:
                    await self._converse(gate, played)
                except NoReply as fault:
                    played.error = str(fault)

    async def _converse(self, gate: Gate, played: Played) -> None:
        case = played.case
        # A dry run would never reach a write's fault, so such a case is stubbed.
        faulty = (serving(gate, fault.tool) for fault in case.faults)
        dry_run = self.writes == "dry-run" and not any(tool and tool.effect != "read" for tool in faulty)
        task = gate.task("eval", case.principal, agent="eval", dry_run=dry_run)
        messages: list[Json] = []
        for turn in case.turns:
            if turn.approve:
                await _approve(gate, case.principal)
            messages.append(wire.codec_of(self.model.format).user_turn(turn.input))
            await task.heard(turn.input)
            played.stopped = await self._take_turn(gate, task, turn, messages, played)
            if played.stopped:
                return

    async def _take_turn(
        self, gate: Gate, task: Task, turn: Exchange, messages: list[Json], played: Played
    ) -> str | None:
        case, limits = played.case, played.limits
        said = "\n".join(earlier.input for earlier in case.turns[: len(played.answers) + 1])
        tools = await task.tools(self.model.format, query=said if self.route else None, limit=self.route)
        most = max(len(turn.expect), case.max_calls or 0) + _SPARE_REPLIES
        for _ in range(most):
            reply = await self.model.reply(case.id, len(played.replies), Prompt(case.system, messages, tools))
            played.replies.append(reply)
            try:
                proposed = wire.read(
                    reply,
                    argument_bytes=limits.argument_bytes,
                    argument_values=limits.argument_values,
                    depth=limits.depth,
                ).calls
            except ValueError as fault:
                raise NoReply(scrub(str(fault))) from None
            handled = await task.handle(reply)
            messages += handled.messages
            for call, result in zip(proposed, handled.results, strict=True):
                place = len(played.answers), len(played.replies)
                played.calls.append(_made(gate, place, call.name, call.arguments, result, approved=turn.approve))
            if handled.stop and handled.results:
                return "the gate stopped it, for repeating an error or using up the task's budget"
            if handled.stop:
                played.answers.append(handled.text)
                return None
        return f"it had given no answer after {most} replies"


async def _approve(gate: Gate, requester: Principal) -> None:
    for request in await gate.approvals(state="pending"):
        await approve_in_full(gate, request, requester)
    # What runs by itself has run by the time that the user writes again.
    await gate.recover()


async def _send(gate: Gate, task: Task, call: Sent) -> Made:
    return _made(gate, (0, 0), call.tool, call.arguments, await task.call(call.tool, call.arguments))


def _made(
    gate: Gate, place: tuple[int, int], name: str, raw: object, result: Result, *, approved: bool = False
) -> Made:
    tool = serving(gate, result.tool) if result.tool else None
    try:
        arguments = parse(raw, internal.setup(gate).limits, [])
    except Refusal:
        arguments = None
    redactor = internal.schema_of(tool).redactor if tool else internal.setup(gate).catalogue.redactor
    status: str = result.status
    if status == "previewed":
        # A dry run stores no request, so there was none to approve.
        held = isinstance(result.data, dict) and result.data.get("needs_approval") and not approved
        status = "needs_approval" if held else "succeeded"
    called = tool.name if tool else scrub(name[:200])
    return Made(*place, called, tool, arguments, redactor.redact(arguments), status, result)
