"""Keeping a task's sources, and finding a value among them. What counts as one is in `contract.sources`."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ...contract.errors import StoreError
from ...contract.pacing import paced
from ...contract.result import Result
from ...contract.secrets.redaction import leaves
from ...contract.sources import paths, results, words
from ...contract.sources.paths import APPROVER, PRINCIPAL, USER, Wanted
from ...contract.tool import AnyTool
from ...store.sql import Conflict, Statement
from ...store.tables import executions, sources
from ...store.tables.requests import Origin
from ...store.tables.sources import SourceRow
from ..runtime.engine import Engine
from .call import Call
from .proposal import Vouched

_MESSAGES_AT_ONCE = 50
_LONG_MESSAGE = 2000


def wanted(tool: AnyTool, arguments: Mapping[str, Any]) -> list[Wanted]:
    """The values of a call that need a source. A default is the tool's own, even where the model spells it out."""
    chosen = {name: value for name, value in arguments.items() if not tool._schema.is_default(name, value)}
    return paths.wanted(tool.sourced, chosen, tool._schema.document)


async def find(
    engine: Engine, origin: Origin, values: Sequence[Wanted], vouched: Vouched = (), reply: str | None = None
) -> list[str | None]:
    """For each value, the name of its earliest source that it allows, or None.

    The results that `reply` itself has asked for are left out: the model wrote the call before it saw them.
    """
    who = origin.principal
    own = {paths.spelt(value) for value in leaves([who.user, who.tenant, origin.attributes])}
    known = {*map(tuple, vouched), *((text, PRINCIPAL) for text in own)}
    names = dict.fromkeys([*(source for _, source in vouched), PRINCIPAL])
    found = [next((name for name in names if (one.text, name) in known and one.allows(name)), None) for one in values]
    if None not in found:
        return found
    task = sources.task_key(engine.vault, origin)
    rows = [row for row in await sources.of_task(engine.store, task) if reply is None or row.reply != reply]
    first_with = _index(engine, task, rows)
    return [source or first_with(one) for one, source in zip(values, found, strict=True)]


def _index(engine: Engine, task: str, rows: Sequence[SourceRow]) -> Callable[[Wanted], str | None]:
    by_source: dict[str, list[frozenset[int]]] = {}
    for row in rows:
        by_source.setdefault(row.source, []).append(row.marks)
    pooled = {source: frozenset[int]().union(*marks) for source, marks in by_source.items()}

    @functools.cache
    def has(source: str, text: str) -> bool:
        needed = sources.marks(engine.vault, task, source, words.pieces_needed(text) if source == USER else [text])
        # The pieces of a phrase must all be in one message.
        return bool(needed) and needed <= pooled[source] and any(needed <= row for row in by_source[source])

    def first_with(value: Wanted) -> str | None:
        allowed = filter(value.allows, by_source)
        return next((name for name in allowed if any(has(name, text) for text in value.spellings)), None)

    return first_with


async def hear(engine: Engine, origin: Origin, messages: Sequence[str], *, is_news: bool = True) -> None:
    """Keep the user's words, given oldest first. Raises StoreError if they can't be stored.

    Without `is_news` they are a history, which may have been heard before.
    """
    if not engine.catalogue.keeps_sources:
        return
    hearing = _hear(engine, origin, messages, is_news)
    is_long = any(len(message) > _LONG_MESSAGE for message in messages)
    await (engine.fairness.take(origin.caller, hearing) if is_long else hearing)


async def _hear(engine: Engine, origin: Origin, messages: Sequence[str], is_news: bool) -> None:
    most = engine.limits.sources_per_task
    # A long history that is heard again and again must leave room for the results that the model looks up.
    latest: list[list[str]] = []
    room = (most + 1) // 2
    for message in reversed(messages):
        if room <= 0:
            break
        if len(message) > _LONG_MESSAGE:
            pieces = await paced(origin.caller, words.pieces_heard, message)
        else:
            pieces = words.pieces_heard(message)
        if pieces:
            latest.insert(0, pieces[:room])
            room -= max(len(pieces), sources.LEAST_SIZE)
    if latest and not is_news and engine.guard.of(origin).knows_errors:
        is_news = not await sources.is_kept(engine.store, origin, USER, latest[-1])
    for start in range(0, len(latest), _MESSAGES_AT_ONCE):
        await _commit(engine, sources.keep(engine.store, origin, USER, latest[start : start + _MESSAGES_AT_ONCE], most))
    if is_news:
        # A call that kept failing for want of a source may work now.
        engine.guard.changed(origin)


async def keep_edit(engine: Engine, origin: Origin, changed: Mapping[str, Any], before: Mapping[str, Any]) -> None:
    """The model is told what an approver has put in its call, and may use that in the next one."""
    if engine.catalogue.keeps_sources:
        old = set(results.texts_in([dict(before)]))
        new = [text for text in results.texts_in(changed.values()) if text not in old]
        await try_to_keep(engine, sources.keep(engine.store, origin, APPROVER, [new], engine.limits.sources_per_task))


async def of_answer(call: Call, answer: Result) -> list[Statement]:
    """What stores the sources in an answer that the caller is about to get."""
    engine, tool = call.engine, call.named
    # A plan's result is made of its steps', each of which has been judged as its own tool's.
    if not (tool and call.validated and results.gives_sources(answer, tool.untrusted)) or tool.name in engine.own_tools:
        return []
    try:
        given = [call.parsed, *await given_to(engine, tool, call.arguments.given, answer)]
    except StoreError:
        return []
    texts = await call.compute_from(answer.data, results.shown_in, answer, tool.untrusted, given)
    source, most = paths.source_name(tool.name), engine.limits.sources_per_task
    return sources.keep(engine.store, call.origin, source, [texts], most, call.proposal.reply_mark)


async def given_to(engine: Engine, tool: AnyTool, arguments: dict[str, Any], answer: Result) -> list[Any]:
    """All that an answer may be an echo of. A replay repeats the arguments of the first call, which can differ."""
    forms = [arguments]
    if answer.execution_id and (seen := await engine.ledger.load(answer.execution_id)):
        forms.append(executions.requested(engine.vault, seen.write).arguments)
    return [*forms, *(made for form in forms for made in _as_validated(tool, form))]


def _as_validated(tool: AnyTool, arguments: dict[str, Any]) -> Iterator[Any]:
    with contextlib.suppress(Exception):
        yield tool._schema.changed(tool._schema.revive(arguments))


async def try_to_keep(engine: Engine, statements: Sequence[Statement]) -> None:
    """If they are lost, the model is only told to look a value up again. That mustn't spoil a write's answer."""
    with contextlib.suppress(StoreError):
        await _commit(engine, statements)


async def _commit(engine: Engine, statements: Sequence[Statement]) -> None:
    while statements:
        # Two that drop the same old rows can deadlock, and then one goes again.
        with contextlib.suppress(Conflict):
            return await engine.store.commit(statements, alone=engine.work.alone)
    return None
