"""The plans that are at rest, and what each waits for, so that recovery needn't read them again and again."""

from __future__ import annotations

from collections.abc import Mapping

from ...contract.values import dumps
from ..sql import Statement
from ..store import Store
from .plans import UNFINISHED, PlanRow

TABLE = "callgate_rests"
PENDING = -1
"""In place of a request's revision: it matters only that it is still pending."""

_RESTLESS = f"""
SELECT id, lease_until <= {{now}}, driver IS NULL FROM callgate_plans p WHERE state IN {UNFINISHED} AND (
    NOT EXISTS (SELECT 1 FROM {TABLE} WHERE plan_id = p.id AND watched = p.id AND revision = p.revision)
    OR EXISTS (
        SELECT 1 FROM {TABLE} r WHERE plan_id = p.id AND watched <> p.id
            AND NOT EXISTS (SELECT 1 FROM callgate_executions e WHERE e.id = watched AND e.revision = r.revision)
            AND NOT EXISTS (
                SELECT 1 FROM callgate_approvals a WHERE a.id = watched AND a.state || '' = 'pending'
                    AND a.expires_at > {{now}})))
"""


async def restless(store: Store, *, early: bool) -> dict[str, bool]:
    """The unfinished plans that aren't known to be at rest, each with whether nobody is driving it.

    Without `early`, one that was stored a moment ago is left to its caller.
    """
    rows = await store.read(_RESTLESS, long=True)
    return {plan_id: bool(lapsed or (early and no_driver)) for plan_id, lapsed, no_driver in rows}


def put(plan: PlanRow, watched: Mapping[str, int]) -> list[Statement]:
    """The plan can't move until it changes, or one of these executions or requests does."""
    values = {"id": plan.id, "items": dumps([[plan.id, plan.revision], *watched.items()])}
    return [
        Statement(
            f"DELETE FROM {TABLE} WHERE plan_id = :id AND watched NOT IN (SELECT value ->> 0 FROM {{each}})", values
        ),
        Statement(
            f"INSERT INTO {TABLE} (plan_id, watched, revision) "
            "SELECT :id, value ->> 0, CAST(value ->> 1 AS INTEGER) FROM {each} WHERE {won} "
            "ON CONFLICT (plan_id, watched) DO UPDATE SET revision = excluded.revision",
            values,
        ),
    ]
