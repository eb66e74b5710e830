"""All that the ledger knows of one call, in one read."""

from __future__ import annotations

import functools
from collections.abc import Callable

from ...protocol.execution import ExecutionRow
from ...protocol.replay import View
from ..sql import Statement
from ..store import Store
from . import counts, names, revisions
from .executions import COLUMNS, EFFECTIVE, LATEST, TABLE

_STANDS = f"{EFFECTIVE} AND state <> 'COMPENSATED'"
# A write of format 1 is known by its arguments word for word, and holds its resource as that was spelt.
_ALIKE = "likeness IN (:likeness, :verbatim)"
_HOLDS = "resource IN (:resource, :spelt_resource) AND holding = 1"
_SPELT = revisions.REVISION.format("spelt_resource")
# A likeness leaves out an argument that has its default value, so a deploy that changes the default changes that too.
_AS_GIVEN = "given = :given AND user_id = :user AND tenant = :tenant"
_UNHEARD = " UNION ALL ".join(
    f"SELECT id, holding, started_at FROM {TABLE} WHERE unheard = 1 AND (holding = 1 OR state = 'SUCCEEDED') AND {test}"
    for test in (_ALIKE, _AS_GIVEN, "terms = :terms AND user_id = :user AND tenant = :tenant")
)


def _find(where: str) -> str:
    return f"(SELECT id FROM {TABLE} WHERE {where} LIMIT 1)"


_ALWAYS = {
    "by_key": _find("key = :key ORDER BY generation DESC"),
    "holder": _find(f"{_HOLDS} ORDER BY started_at + 0 DESC"),
    "straggler": _find("resource = :resource AND straggles_until IS NOT NULL ORDER BY straggles_until DESC"),
    "undoable": _find(f"undo_intent = :intent AND state = 'SUCCEEDED' {LATEST}"),
    "by_intent": _find(f"intent = :intent AND {_STANDS} {LATEST}"),
    "by_given": _find(f"{_AS_GIVEN} AND task = :task AND {_STANDS} {LATEST}"),
    "by_likeness": _find(f"likeness = :likeness AND task = :task AND {_STANDS} {LATEST}"),
    "by_verbatim": _find(f"likeness = :verbatim AND task = :task AND {_STANDS} {LATEST}"),
    "by_link": _find(f"id IN ({names.LINKED}) AND {_STANDS} {LATEST}"),
    "unheard": f"(SELECT id FROM ({_UNHEARD}) alike ORDER BY holding DESC, started_at DESC LIMIT 1)",
}
# Each is read only for a call that has the value by which it is listed.
_IF_GIVEN = {
    "own_key": ("under_key", _find(f"key = :own_key AND {EFFECTIVE} ORDER BY generation DESC")),
    "step_id": ("by_step", _find(f"plan_id = :plan_id AND step_id = :step_id AND {EFFECTIVE} {LATEST}")),
    "delivery": ("by_delivery", _find(f"id IN ({names.DELIVERED}) {LATEST}")),
    "id": ("by_id", _find("id = :id")),
}
_NOTHING_KNOWN = " AND ".join(
    f"NOT EXISTS ({found})"
    for found in (
        f"SELECT 1 FROM {TABLE} WHERE task = :task",
        f"SELECT 1 FROM {names.TABLE} WHERE task = :task",
        _UNHEARD,
        counts.ANY_OF_OTHERS,
        "SELECT 1 FROM callgate_revisions WHERE id = :spelt_resource",
    )
)


@functools.cache
def _query(given: tuple[str, ...], *, with_counts: bool) -> tuple[tuple[str, ...], str]:
    roles = _ALWAYS | dict(_IF_GIVEN[name] for name in given)
    found = ", ".join(f"{sql} AS {role}_id" for role, sql in roles.items())
    revision, counted = revisions.REVISION.format("resource"), counts.OF_OTHERS if with_counts else "NULL"
    here = f"SELECT {{now}} AS now, {revision} AS resource_revision, {counted} AS counted, {_SPELT} AS spelt, {found}"
    ids = ", ".join(f"{role}_id" for role in roles)
    sql = f"WITH here AS MATERIALIZED ({here}) SELECT here.*, {COLUMNS} FROM here LEFT JOIN {TABLE} ON id IN ({ids})"
    return tuple(roles), sql


async def view(store: Store, on_counts: Callable[[str | None], None] | None = None, /, **values: str | None) -> View:
    """Takes the call's hashes, its tenant, user and task, and whichever of its names it has.

    `on_counts` is given what other processes have counted of the task, which saves its budget a read.
    """
    roles, sql = _query(tuple(name for name in _IF_GIVEN if values.get(name)), with_counts=on_counts is not None)
    rows = await store.read(sql, long=False, **values)
    start = 4 + len(roles)
    now, revision, counted, spelt, *ids = rows[0][:start]
    if on_counts:
        on_counts(counted)
    if not rows[0][start]:
        return View(now, revision, spelt_revision=spelt)
    writes = {row[start]: ExecutionRow._make(row[start:]) for row in rows}
    found = {role: writes.get(one) for role, one in zip(roles, ids, strict=True)}
    found["by_likeness"] = found["by_likeness"] or found["by_verbatim"]
    del found["by_verbatim"]
    if (as_given := found.pop("by_given")) and (not found["by_intent"] or as_given.began_after(found["by_intent"])):
        found["by_intent"] = as_given
    return View(now, revision, **found, spelt_revision=spelt)


def lock_if_empty(revision: str, **values: str | None) -> Statement:
    """For a write that hasn't read the ledger: a Conflict unless its view would have been empty."""
    return revisions.begin(str(values["resource"]), revision, _NOTHING_KNOWN, values)
