"""Plans and the results of their steps. Which writes a plan made is in the ledger, not here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...contract.pacing import Whose, paced, paced_if, unhurried
from ...contract.sizes import LARGE_ENCODED, LARGE_RESULT, dumps_in_pieces, is_large, loads_in_pieces
from ...contract.values import dumps, storable
from ...protocol.change import Now
from ..pages import Page, search
from ..sql import Statement, insert, update
from ..store import Store

TABLE = "callgate_plans"
UNFINISHED = ("running", "waiting", "needs_attention")
STATES = (*UNFINISHED, "succeeded", "failed", "compensated", "aborted")
FORWARD, BACK = "forward", "back"
TAKEN = "taken"
"""In place of a direction: the record of a duplicate step that an operator has said to take as done."""
_OPEN = f"state IN {UNFINISHED}"
_GOES = f"direction = :direction AND {_OPEN} AND (aborting IS NULL OR direction = '{BACK}')"


class PlanRow(NamedTuple):
    id: str
    key: str
    generation: int
    revision: int
    """Raised by each of its claims and whenever another plan relies on it, so that turning back misses none."""
    name: str
    fingerprint: str
    tenant: str
    user_id: str
    task: str
    state: str
    direction: str
    driver: str | None
    """Who is driving it, until `lease_until`. This only saves effort: the fence and the ledger keep it single."""
    lease_until: float
    created_at: float
    updated_at: float
    request: bytes
    note: bytes | None
    aborting: str | None = None
    """How an operator has said to give it up. From then on no step is claimed."""
    retried_by: str | None = None
    """The operator who retried it, if that is why it last went on."""


COLUMNS = ", ".join(PlanRow._fields)


async def select(store: Store, where: str, *, long: bool = False, **values: Any) -> list[PlanRow]:
    rows = await store.read(f"SELECT {COLUMNS} FROM {TABLE} WHERE {where}", long=long, **values)
    return list(map(PlanRow._make, rows))


async def load(store: Store, plan_id: str) -> PlanRow | None:
    return next(iter(await select(store, "id = :id", id=storable(plan_id))), None)


async def latest(store: Store, key: str) -> PlanRow | None:
    return next(iter(await select(store, "key = :key ORDER BY generation DESC LIMIT 1", key=key)), None)


async def listed(store: Store, filters: Mapping[str, Any]) -> Page[PlanRow]:
    if (state := filters.get("state")) and str(state).lower() not in STATES:
        raise ValueError(f"A plan's state is one of {', '.join(STATES)}; not {state!r}.")
    made = "id IN (SELECT plan_id FROM callgate_executions WHERE plan_id IS NOT NULL AND {0} = :{0})"
    tests = {"state": "state = lower(:state)", "tool": made.format("tool"), "business_id": made.format("business_id")}
    query = search("pl", filters, tests)
    return query.page(await select(store, f"{query.where} {query.order}", long=True, **query.values))


async def exists(store: Store, plan_id: str) -> bool:
    return bool(await store.read(f"SELECT 1 FROM {TABLE} WHERE id = :id", id=plan_id))


class Pulse(NamedTuple):
    unfinished: bool
    driven: bool


async def pulse(store: Store, plan_id: str) -> Pulse:
    """For polling: it doesn't read the plan's steps."""
    sql = f"SELECT {_OPEN}, driver IS NOT NULL AND lease_until >= {{now}} FROM {TABLE} WHERE id = :id"
    rows = await store.read(sql, id=plan_id)
    return Pulse(*map(bool, rows[0])) if rows else Pulse(False, False)


async def goes(store: Store, plan_id: str, direction: str) -> bool:
    sql = f"SELECT 1 FROM {TABLE} WHERE id = :id AND {_GOES}"
    return bool(await store.read(sql, id=plan_id, direction=direction))


def fence(plan_id: str, direction: str) -> Statement:
    """Part of a step's claim, so that a driver that has been overtaken can't write."""
    return Statement(
        f"UPDATE {TABLE} SET revision = revision + 1 WHERE id = :id AND {_GOES} AND {{won}}",
        {"id": plan_id, "direction": direction},
        required=True,
    )


def hold_forward(plan_id: str) -> Statement:
    """Part of relying on one of this plan's writes: a Conflict if the plan is undoing them."""
    return Statement(
        f"UPDATE {TABLE} SET revision = revision + 1 "
        f"WHERE id = :id AND (direction = '{FORWARD}' OR state = 'aborted') AND {{won}}",
        {"id": plan_id},
        required=True,
    )


def change(row: PlanRow, **columns: Any) -> Statement:
    columns |= {"revision": row.revision + 1, "updated_at": Now()}
    return update(TABLE, columns, {"id": row.id, "revision": row.revision})


def take(plan_id: str, driver: str, lease: float) -> Statement:
    return Statement(
        f"UPDATE {TABLE} SET driver = :driver, lease_until = {{now}} + :lease WHERE id = :id "
        f"AND {_OPEN} AND (driver IS NULL OR driver = :driver OR lease_until < {{now}})",
        {"id": plan_id, "driver": driver, "lease": float(lease)},
        required=True,
    )


def release(plan_id: str, driver: str) -> Statement:
    return update(TABLE, {"driver": None, "lease_until": 0.0}, {"id": plan_id, "driver": driver})._replace(
        required=False
    )


def renew(drivers: Sequence[tuple[str, str]], lease: float) -> Statement:
    return Statement(
        f"UPDATE {TABLE} SET lease_until = {{now}} + :lease WHERE id {{listed}} "
        "AND driver IN (SELECT value ->> 1 FROM {each})",
        {"lease": float(lease), "items": dumps(drivers)},
    )


async def put_step(
    store: Store, whose: Whose, plan_id: str, step: str, direction: str, execution_id: str | None, outcome: Any
) -> Statement:
    """`whose` is the plan's tenant and user, in whose turn a large outcome is worked on."""
    owner = f"{plan_id} {direction} {step}"
    if is_large(outcome, LARGE_RESULT):
        sealed = await paced(whose, store.vault.seal, outcome, owner, dumps_in_pieces)
    else:
        sealed = store.vault.seal(outcome, owner)
    row = {"plan_id": plan_id, "step_id": step, "direction": direction, "execution_id": execution_id}
    return insert(
        "callgate_steps",
        row | {"outcome": sealed},
        tail="ON CONFLICT (plan_id, step_id, direction) "
        "DO UPDATE SET execution_id = excluded.execution_id, outcome = excluded.outcome",
    )


def forget_steps(plan_id: str, direction: str, steps: Sequence[str]) -> Statement:
    return Statement(
        "DELETE FROM callgate_steps WHERE plan_id = :id AND direction = :direction AND step_id {listed} AND {won}",
        {"id": plan_id, "direction": direction, "items": dumps([[step] for step in steps])},
    )


async def steps(store: Store, whose: Whose, plan_id: str, step: str | None = None) -> dict[tuple[str, str], Any]:
    """What each step last answered, by direction and step."""
    sql = "SELECT direction, step_id, outcome FROM callgate_steps WHERE plan_id = :id"
    rows = await store.read(sql + (" AND step_id = :step" if step else ""), long=not step, id=plan_id, step=step)
    found = {}
    async for way, name, sealed in unhurried(rows):
        large, owner = len(sealed) > LARGE_ENCODED, f"{plan_id} {way} {name}"
        found[way, name] = await paced_if(large, whose, store.vault.unseal, sealed, owner, loads_in_pieces)
    return found


async def steps_answered_by(store: Store, execution_id: str) -> list[tuple[str, str]]:
    """The plan and id of each step whose last answer named this execution."""
    sql = f"SELECT plan_id, step_id FROM callgate_steps WHERE execution_id = :id AND direction = '{FORWARD}'"
    return [(plan_id, step) for plan_id, step in await store.read(sql, id=execution_id)]


async def relied_on(store: Store, plan_id: str) -> set[str]:
    """This plan's writes that another plan has counted as its own steps, unless nothing of that plan stands."""
    rows = await store.read(
        "SELECT e.id FROM callgate_executions e JOIN callgate_steps s ON s.execution_id = e.id "
        f"JOIN {TABLE} other ON other.id = s.plan_id WHERE e.plan_id = :id AND other.id <> :id "
        f"AND s.direction = '{FORWARD}' AND other.state NOT IN ('failed', 'compensated')",
        long=True,
        id=plan_id,
    )
    return {row[0] for row in rows}
