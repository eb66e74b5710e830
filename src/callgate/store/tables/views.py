"""All that the ledger knows of one call, in one read."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import NamedTuple

from ...protocol.execution import ExecutionRow
from ...protocol.replay import View
from ..sql import Statement
from ..store import Store
from . import counts, names, revisions
from .executions import COLUMNS, EFFECTIVE, KEYED_INTENT, KEYLESS_INTENT, LATEST, SAME_TASK, SAME_USER, TABLE


class _Way(NamedTuple):
    """One way, through one index, to an execution that fills a field of the `View`."""

    field: str
    where: str
    order: str = LATEST
    needs: str | None = None
    """It is tried only for a call that has this value."""
    adds_only_with: str | None = None
    """Without this value, it finds something only where another way does."""
    through: str | None = None
    """The query whose ids it goes by. The probe asks only that, since the join might read a small ledger through."""


_STANDS = f"{EFFECTIVE} AND state <> 'COMPENSATED'"
_IN_TASK = f"{SAME_TASK} AND {_STANDS}"
_UNHEARD = "unheard = 1 AND (holding = 1 OR state = 'SUCCEEDED')"
_UNDOABLE = f"{SAME_TASK} AND state = 'SUCCEEDED'"
_OF_USER = f"{SAME_USER} AND tenant = :tenant"
_NEWEST_GENERATION = "ORDER BY generation DESC"
# `+ 0` keeps SQLite from the index that has a resource's whole history.
_LAST_HOLDER = "ORDER BY started_at + 0 DESC"
_OPEN_FIRST = "ORDER BY holding DESC, started_at DESC"
# A likeness leaves out an argument that is given with its default value, so a deploy that changes the default changes
# that too. The write's likeness is then the call's with nothing left out, unless the write left something out itself.
_AS_GIVEN = "likeness = {bytes[stated]} AND given = {bytes[given]}"
_AS_GIVEN_WITH_DEFAULT = f"gives_default = 1 AND given = {{bytes[given]}} AND {_OF_USER}"

_WAYS = (
    _Way("by_key", "key = {bytes[key]}", _NEWEST_GENERATION),
    _Way("under_key", f"key = {{bytes[own_key]}} AND {EFFECTIVE}", _NEWEST_GENERATION, needs="own_key"),
    _Way("by_step", f"plan_id = :plan_id AND step_id = :step_id AND {EFFECTIVE}", needs="step_id"),
    _Way("by_delivery", f"id IN ({names.DELIVERED})", needs="delivery", through=names.DELIVERED),
    _Way("by_id", "id = :id", needs="id"),
    _Way("holder", "resource = {bytes[resource]} AND holding = 1", _LAST_HOLDER),
    _Way("straggler", "resource = {bytes[resource]} AND straggles_until IS NOT NULL", "ORDER BY straggles_until DESC"),
    _Way("undoable", "undo_intent = :intent AND state = 'SUCCEEDED'"),
    _Way("undoable", f"undo_likeness = :likeness AND {_UNDOABLE}"),
    _Way("by_intent", f"{KEYLESS_INTENT} AND {_STANDS}", _NEWEST_GENERATION, adds_only_with="own_key"),
    _Way("by_intent", f"{KEYED_INTENT} AND {_STANDS}"),
    _Way(
        "by_intent",
        f"likeness = {{bytes[likeness]}} AND given = {{bytes[given]}} AND {_IN_TASK}",
        adds_only_with="stated",
    ),
    _Way("by_intent", f"{_AS_GIVEN} AND {_IN_TASK}", needs="stated"),
    _Way("by_intent", f"{_AS_GIVEN_WITH_DEFAULT} AND {_IN_TASK}"),
    _Way("by_intent", f"with_nulls = :with_nulls AND {_IN_TASK}", needs="with_nulls"),
    _Way("by_likeness", f"likeness = {{bytes[likeness]}} AND {_IN_TASK}"),
    _Way("by_link", f"id IN ({names.LINKED}) AND {_STANDS}", through=names.LINKED),
    _Way("unheard", f"likeness = {{bytes[likeness]}} AND {_UNHEARD}", _OPEN_FIRST),
    _Way("unheard", f"{_AS_GIVEN} AND {_UNHEARD}", _OPEN_FIRST, needs="stated"),
    _Way("unheard", f"{_AS_GIVEN_WITH_DEFAULT} AND {_UNHEARD}", _OPEN_FIRST),
    _Way("unheard", f"with_nulls = :with_nulls AND {_UNHEARD}", _OPEN_FIRST, needs="with_nulls"),
    _Way("unheard", f"terms = {{bytes[terms]}} AND {_OF_USER} AND {_UNHEARD}", _OPEN_FIRST),
    # A write of format 1 is known by all its arguments, and holds its resource as that was spelt.
    _Way("holder", "resource = {bytes[spelt_resource]} AND holding = 1", _LAST_HOLDER, needs="old_likeness"),
    _Way("undoable", f"undo_likeness = :old_likeness AND {_UNDOABLE}", needs="old_likeness"),
    _Way("by_likeness", f"likeness = {{bytes[old_likeness]}} AND {_IN_TASK}", needs="old_likeness"),
    _Way("unheard", f"likeness = {{bytes[old_likeness]}} AND {_UNHEARD}", _OPEN_FIRST, needs="old_likeness"),
)
_OPTIONAL = tuple(dict.fromkeys(way.needs for way in _WAYS if way.needs))
_SPELT = revisions.REVISION.format("spelt_resource")


def _ways(has: tuple[str, ...]) -> list[_Way]:
    return [way for way in _WAYS if way.needs is None or way.needs in has]


def _finds_any(ways: list[_Way], has: tuple[str, ...]) -> str:
    tried = (way for way in ways if way.adds_only_with is None or way.adds_only_with in has)
    queries = (way.through or f"SELECT 1 FROM {TABLE} WHERE {way.where}" for way in tried)
    return " OR ".join(f"EXISTS ({query})" for query in queries)


class _Queries(NamedTuple):
    probe: str
    """Whether any way may find anything. For a new write none does, and this is much the cheaper way to learn that."""
    whole: str
    fields: tuple[str, ...]
    """What each id in `whole` is for."""


@functools.cache
def _queries(has: tuple[str, ...], with_counts: bool) -> _Queries:
    ways = _ways(has)
    revision, spelt = revisions.REVISION.format("resource"), _SPELT if "old_likeness" in has else "NULL"
    state = f"SELECT {{now}} AS now, {revision} AS resource_revision, {spelt} AS spelt"
    probe = f"{state}, {counts.OF_OTHERS if with_counts else 'NULL'}, {_finds_any(ways, has)}"
    ids = {f"id{n}": f"(SELECT id FROM {TABLE} WHERE {way.where} {way.order} LIMIT 1)" for n, way in enumerate(ways)}
    here = f"{state}, {', '.join(f'{sql} AS {name}' for name, sql in ids.items())}"
    rows = f"SELECT here.*, {COLUMNS} FROM here LEFT JOIN {TABLE} ON id IN ({', '.join(ids)})"
    return _Queries(probe, f"WITH here AS MATERIALIZED ({here}) {rows}", tuple(way.field for way in ways))


def _optional_among(values: dict[str, str | None]) -> tuple[str, ...]:
    return tuple(filter(values.get, _OPTIONAL))


async def view(store: Store, values: dict[str, str | None], on_counts: Callable[[str | None], None] | None) -> View:
    """`values` are the call's hashes, its tenant, user and task, and whichever of its names it has.

    `on_counts` is given what other processes have counted of the task, which saves its budget a read.
    """
    queries = _queries(_optional_among(values), on_counts is not None)
    now, revision, spelt, counted, is_known = await store.read_row(queries.probe, values)
    if on_counts:
        on_counts(counted)
    if not is_known:
        return View(now, revision, spelt_revision=spelt)

    # The revision is read again, since a view must be of one moment.
    rows = await store.read(queries.whole, long=False, **values)
    start = 3 + len(queries.fields)
    now, revision, spelt, *ids = rows[0][:start]
    writes = {row[start]: ExecutionRow._make(row[start:]) for row in rows if row[start]}
    found: dict[str, ExecutionRow] = {}
    for field, made in zip(queries.fields, ids, strict=True):
        if made and (field not in found or _comes_before(field, writes[made], found[field], values["intent"])):
            found[field] = writes[made]
    return View(now, revision, **found, spelt_revision=spelt)


def _comes_before(field: str, one: ExecutionRow, other: ExecutionRow, intent: str | None) -> bool:
    """Which of two executions that have been found for it a field takes."""
    if field == "unheard" and one.holding != other.holding:
        return bool(one.holding)
    if field == "undoable" and (one.undo_intent == intent) != (other.undo_intent == intent):
        return one.undo_intent == intent
    return one.began_after(other)


@functools.cache
def _nothing_known(has: tuple[str, ...]) -> str:
    """The other ways stay within the task, or go by the resource, which has no write while it has no revision."""
    known = [
        f"EXISTS (SELECT 1 FROM {TABLE} WHERE task = :task)",
        f"EXISTS (SELECT 1 FROM {names.TABLE} WHERE task = :task)",
        f"EXISTS ({counts.ANY_OF_OTHERS})",
        _finds_any([way for way in _ways(has) if way.field == "unheard"], has),
        *([f"{_SPELT} IS NOT NULL"] if "old_likeness" in has else []),
    ]
    # In a subquery, so that PostgreSQL plans each test for one call, even in a group.
    return f"(SELECT NOT ({' OR '.join(known)}))"


def lock_if_empty(revision: str, values: dict[str, str | None]) -> Statement:
    """For a write that hasn't read the ledger: a Conflict unless its view would have been empty."""
    return revisions.begin(str(values["resource"]), revision, _nothing_known(_optional_among(values)), values)
