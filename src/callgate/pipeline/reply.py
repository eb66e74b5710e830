"""Answering every call of one reply: neighbouring reads together, and each write alone, in order."""

from __future__ import annotations

import asyncio
import contextlib
import functools
from collections.abc import Collection, Sequence
from typing import Any

from .. import wire
from ..contract.errors import StoreError
from ..contract.pacing import REST, paced
from ..contract.refusals import error
from ..contract.result import Error, Result, Turn, Unhandled
from ..contract.sizes import LARGE_REPLY, LARGE_RESULT, is_large
from ..store.tables.requests import Origin
from .call.proposal import Proposal
from .passthrough import completed, pick
from .propose import propose, refuse
from .runtime.engine import Engine
from .runtime.loops import is_stop

_MANY_CALLS = 16
GOES_ON = ("succeeded", "previewed")
"""After a write with any other status, the later writes of its reply are not run."""


def held_up_by(name: str) -> Error:
    return error("DEPENDENCY_FAILED", f"Not run, since {name}, earlier in this reply, has not succeeded.")


async def handle(
    engine: Engine, origin: Origin, raw: object, *, dry_run: bool, passthrough: Collection[str] = ()
) -> Turn:
    large = is_large(raw, LARGE_REPLY)
    handling = _handle(engine, origin, raw, dry_run, passthrough, large)
    return await (engine.fairness.take(origin.caller, handling) if large else handling)


async def _handle(
    engine: Engine, origin: Origin, raw: object, dry_run: bool, passthrough: Collection[str], large: bool
) -> Turn:
    limits, memory = engine.limits, engine.guard.of(origin, dry_run=dry_run)

    def read() -> tuple[wire.Reply, dict[int, Unhandled | Error]]:
        reply = wire.read(
            raw, argument_bytes=limits.argument_bytes, argument_values=limits.argument_values, depth=limits.depth
        )
        return reply, pick(engine, origin, reply, passthrough)

    reply, theirs = await paced(origin.caller, read) if large else read()
    denied, large = memory.denied, large or len(reply.calls) > _MANY_CALLS
    calls = reply.calls[: limits.calls_per_reply]
    ours = {index: call for index, call in enumerate(calls) if index not in theirs}
    by_place = dict(zip(ours, await _run(engine, origin, list(ours.values()), reply.id, dry_run, large), strict=True))
    for index, picked in theirs.items():
        if isinstance(picked, Error):
            memory.count()
            by_place[index] = await refuse(engine, Proposal(origin, calls[index].name, None), picked)
    results = [by_place[index] for index in sorted(by_place)]
    large = large or is_large([result.data for result in results], LARGE_RESULT)
    if excess := len(reply.calls) - len(calls):
        why = error(
            "TOO_LARGE",
            f"A reply may hold {limits.calls_per_reply} calls; the {excess} after those were not run.",
        )
        memory.count(excess)
        results += [await refuse(engine, Proposal(origin, reply.calls[-excess].name, None), why)] * excess
    write = functools.partial(_written, reply, [*map(by_place.get, range(len(calls)))], results[-1] if excess else None)
    answers, messages = await paced(origin.caller, write) if large else write()
    if reply.resend and not calls:
        # A model that only ever writes its calls as text must run out of turns too.
        memory.count()
        with contextlib.suppress(StoreError):
            await memory.refresh(engine.store)
    finished = reply.refused or not (calls or reply.resend or reply.paused)
    stuck = memory.spent or memory.denied > denied or any(is_stop(r.error) for r in results)
    unhandled = [picked for picked in theirs.values() if isinstance(picked, Unhandled)]
    complete = functools.partial(completed, reply, answers) if unhandled else None
    return Turn(results, messages, finished or stuck, reply.text, unhandled, complete)


async def _run(
    engine: Engine, origin: Origin, calls: Sequence[wire.Proposed], reply_id: str | None, dry_run: bool, large: bool
) -> list[Result]:
    """The calls of a `large` reply begin a moment apart, since each may be answered without waiting for anything."""
    results: list[Result] = []
    reads: list[Proposal] = []
    blocked: Error | None = None
    mark = engine.store.ids.new("re") if engine.catalogue.keeps_sources else None
    for call in calls:
        proposal = Proposal(
            origin, call.name, call.arguments, dry_run=dry_run, call_id=call.id, reply_id=reply_id, cut_off=call.cut_off
        )
        proposal.reply_mark = mark
        tool = engine.catalogue.find(call.name, origin, engine.controls)
        if tool is None and not blocked:
            # It may have been meant as a write.
            blocked = held_up_by("a call to an unknown tool")
        if tool is None or tool.effect == "read":
            reads.append(proposal)
            continue
        results += await _together(engine, reads, large)
        if large:
            await asyncio.sleep(_pause(len(calls)))
            await engine.fairness.wait(origin.caller)
        reads, proposal.blocked = [], blocked
        results.append(await propose(engine, proposal, tool))
        if results[-1].status not in GOES_ON and not blocked:
            blocked = held_up_by(tool.name)
    return results + await _together(engine, reads, large)


async def _together(engine: Engine, proposals: list[Proposal], large: bool) -> list[Result]:
    if len(proposals) < 2:
        return [await propose(engine, proposal) for proposal in proposals]
    if not large:
        return await asyncio.gather(*(propose(engine, proposal) for proposal in proposals))
    start, pause = asyncio.Lock(), _pause(len(proposals))

    async def in_turn(proposal: Proposal) -> Result:
        async with start:
            await asyncio.sleep(pause)
        return await engine.fairness.take(proposal.origin.caller, propose(engine, proposal))

    return await asyncio.gather(*map(in_turn, proposals))


def _pause(calls: int) -> float:
    """Seconds between the calls of a large reply. The more there are, the less of the event loop's time they get."""
    return REST * min(1 + calls // 16, 5)


def _written(
    reply: wire.Reply, in_order: list[Result | None], excess: Result | None
) -> tuple[list[wire.Answer | None], list[dict[str, Any]]]:
    """Each call's answer, and the messages that hold them. The calls past the limit share the result `excess`."""
    answers = [None if result is None else _answer(result) for result in in_order]
    if excess is not None:
        answers += [_answer(excess)] * (len(reply.calls) - len(answers))
    return answers, reply.messages(answers)


def _answer(result: Result) -> wire.Answer:
    return wire.Answer(result.for_model(), result.error is not None)
