"""Limits that all processes share, as numbered places.

A limit of N has N places, each made when it is first needed. To take one is to update one row that is free, so the
limit is exact with no count and no lock. A rate's place is held for its window, and is never given back. A seat of a
concurrency limit, and the one place of a lock, are held under a lease until they are given back.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...contract.values import dumps
from ..sql import Statement
from ..store import Store

LOCK = "lock "
"""What the name of every limit of one place begins with. Those that aren't held can be deleted."""

Held = tuple[str, str]
"""A limit's name, and the holder of one of its places."""

_OF_LIMIT = "FROM callgate_places WHERE name = :name AND number < :size"
_LAPSED = "held_until <= {now}"
_GIVEN_BACK = "held_until = 0"
_NOBODY_AHEAD = (
    "NOT EXISTS (SELECT 1 FROM callgate_places WHERE name = :line AND holder <> :holder AND held_until > {now})"
)
_UNMADE = f"coalesce((SELECT max(number) + 1 {_OF_LIMIT}), 0)"
_LISTED = """name {listed} AND holder IN (SELECT value ->> 1 FROM {each})
    AND (name, holder) IN (SELECT value ->> 0, value ->> 1 FROM {each}) AND held_until > 0"""


def _taking(free: str, condition: str = "TRUE") -> str:
    return f"""INSERT INTO callgate_places (name, number, holder, held_until)
    SELECT :name, number, :holder, {{now}} + :seconds FROM (
        SELECT coalesce(
            (SELECT number {_OF_LIMIT} AND {free} ORDER BY held_until DESC LIMIT 1 {{unlocked}}), {_UNMADE}) AS number
        LIMIT 1
    ) chosen WHERE number < :size AND {condition} AND {{won}}
    ON CONFLICT (name, number) DO UPDATE SET holder = excluded.holder, held_until = excluded.held_until
        WHERE callgate_places.{free}"""


_TAKE, _TAKE_SEAT = _taking(_LAPSED), _taking(_GIVEN_BACK, _NOBODY_AHEAD)


def take(name: str, size: int, holder: str, seconds: float) -> Statement:
    """Holds one of the `size` places for so long. A Conflict if none is free, or another caller chose the same."""
    return Statement(_TAKE, {"name": name, "size": size, "holder": holder, "seconds": float(seconds)}, required=True)


def take_seat(name: str, size: int, holder: str, lease: float) -> Statement:
    """The same, for a place that isn't free just because its lease looks expired, nor while another is next in line."""
    values = {"name": name, "size": size, "holder": holder, "seconds": float(lease), "line": line_for(name)}
    return Statement(_TAKE_SEAT, values, required=True)


def line_for(seats: str) -> str:
    """The lock whose holder gets the next of these seats."""
    return f"{LOCK}next {seats}"


def give_back(held: Sequence[Held]) -> Statement:
    return Statement(f"UPDATE callgate_places SET held_until = 0 WHERE {_LISTED} AND {{won}}", {"items": dumps(held)})


class Delay(NamedTuple):
    """An attempt began `late` seconds after it had asked for a place that is held for `seconds`."""

    name: str
    holder: str
    seconds: float
    late: float


_PROLONG = """UPDATE callgate_places SET held_until = held_until + CAST(value ->> 3 AS DOUBLE PRECISION) FROM {each}
    WHERE name = value ->> 0 AND holder = value ->> 1 AND {won}
    AND held_until > {now} + CAST(value ->> 2 AS DOUBLE PRECISION) - CAST(value ->> 3 AS DOUBLE PRECISION) - 2"""


def prolong(delays: Sequence[Delay]) -> Statement:
    """So that their windows run from when the attempts began. It looks only at the places taken about then."""
    return Statement(_PROLONG, {"items": dumps(delays)})


def renew(held: Sequence[Held], lease: float) -> Statement:
    """It passes over a place that is being given back, so the two can't deadlock."""
    return Statement(
        "UPDATE callgate_places SET held_until = {now} + :lease WHERE (name, number) IN "
        f"(SELECT name, number FROM callgate_places WHERE {_LISTED} {{unlocked}})",
        {"items": dumps(held), "lease": float(lease)},
    )


def reclaim(name: str, holder: str, held_until: float) -> Statement:
    """Frees a dead worker's seat, unless it has been renewed since it was seen."""
    return Statement(
        "UPDATE callgate_places SET held_until = 0 WHERE name = :name AND holder = :holder AND held_until = :seen",
        {"name": name, "holder": holder, "seen": held_until},
    )


def forget_locks() -> Statement:
    return Statement(f"DELETE FROM callgate_places WHERE name LIKE '{LOCK}%' AND {_LAPSED}", {})


class Full(NamedTuple):
    """In how many seconds the first and the last of a full limit's places come free."""

    first: float
    last: float


async def full(store: Store, name: str, size: int) -> Full | None:
    """For places that are taken with `take`. None if one is free."""
    ends = f"(SELECT held_until {_OF_LIMIT} ORDER BY held_until %s LIMIT 1) - {{now}}"
    ((made, first, last),) = await store.read(
        f"SELECT {_UNMADE}, {ends % 'ASC'}, {ends % 'DESC'}", name=name, size=size
    )
    if not size:
        return Full(1, 1)
    return Full(first, last) if made >= size and first > 0 else None


async def taken_at(store: Store, name: str, holder: str, seconds: float, within: float) -> float | None:
    """When this holder last took one of the places that are held for `seconds`, if it did `within` the last few."""
    sql = """SELECT max(held_until) FROM callgate_places
        WHERE name = :name AND held_until > {now} + :least_left AND holder = :holder"""
    ((held_until,),) = await store.read(sql, name=name, holder=holder, least_left=float(seconds - within))
    return None if held_until is None else float(held_until - seconds)


class Seats(NamedTuple):
    """A concurrency limit, as one who waits for it sees it."""

    any_free: bool
    next_in_line: str | None
    lapsed: dict[str, float]
    """By holder, the leases that look expired."""


_SEATS = f"""
SELECT here.*, lapsed.holder, lapsed.held_until FROM (
    SELECT {_UNMADE} < :size OR EXISTS (SELECT 1 {_OF_LIMIT} AND {_GIVEN_BACK}) AS any_free,
        (SELECT holder FROM callgate_places WHERE name = :line AND held_until > {{now}}) AS next_in_line
) here LEFT JOIN callgate_places lapsed ON name = :name AND held_until > 0 AND {_LAPSED}
"""


async def seats(store: Store, name: str, size: int) -> Seats:
    rows = await store.read(_SEATS, name=name, size=size, line=line_for(name))
    return Seats(bool(rows[0][0]), rows[0][1], {holder: until for _, _, holder, until in rows if holder})
