"""The one PostgreSQL statement for a query, for a transaction, or for a group of either that differ only in values."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ...protocol.change import Now
from ..sql import Spelling

MARKS = {
    "now": "date_part('epoch', statement_timestamp())",
    "each": "jsonb_array_elements(CAST(:items AS jsonb))",
    # With IN, a plan that was made for an empty table would go through all the items for each row.
    "listed": "= ANY (ARRAY(SELECT value ->> 0 FROM jsonb_array_elements(CAST(:items AS jsonb))))",
    "bytes": Spelling("decode(:{}, 'hex')"),
    "unhex": Spelling("decode({}, 'hex')"),
    "hex": Spelling("encode({}, 'hex')"),
    "hashes": "= ANY (ARRAY(SELECT decode(value ->> 0, 'hex') FROM jsonb_array_elements(CAST(:items AS jsonb))))",
    "won": "TRUE",
    "group": "",
    "equals": Spelling("= :{}"),
    "unique": Spelling(":{}"),
    "unlocked": "FOR UPDATE SKIP LOCKED",
    "name": 'TEXT COLLATE "C"',
    "clustered": "",
    "inbox_key": "PRIMARY KEY",
    "arrival": "id",
    "ids_can_repeat": "FALSE",
    "event_ids": """ALTER TABLE audit_events ADD PRIMARY KEY (id);
        CREATE INDEX audit_events_waiting ON audit_events (id) WHERE link IS NULL;""",
}
_GROUP_MARKS = MARKS | {
    # A plain `=` would allow a join that reads the whole table, which is chosen while that is empty, and then kept.
    "equals": Spelling("= ANY (ARRAY[:{}])"),
}
LOST_RACE = "another Callgate call came first; this one reads again"
BOOTSTRAP = f"""
CREATE TABLE IF NOT EXISTS callgate_migrations (version INTEGER);
CREATE OR REPLACE FUNCTION callgate_lost_race() RETURNS BIGINT LANGUAGE plpgsql AS $$
BEGIN RAISE '{LOST_RACE}' USING ERRCODE = '40001'; END $$;
"""

_PARAMETER = re.compile(r"(?<![:\w']):([a-z_]\w*)")
_EQUALS = re.compile(r"\{equals\[(\w+)\]\}")
_UNIQUE = re.compile(r"\{unique\[(\w+)\]\}")
# The setting lasts for this transaction alone, so it can't reach another, even through a pooler.
_HASTE = ", set_config('synchronous_commit', 'off', true)"
_FROM_JSON: dict[type, str] = {
    str: "{}",
    int: "CAST({} AS BIGINT)",
    float: "CAST({} AS DOUBLE PRECISION)",
    Now: "CAST({} AS DOUBLE PRECISION)",
    bytes: "decode({}, 'hex')",
}
"""How a member of a group gets a value of each type back from its JSON text."""
# A group holds several rows, so it gives up soon on a lock: a deadlock would stop it for a second, and one locked row
# would stop all its members. As a condition, this also has the members estimated at one, so that each goes by indexes.
_MEMBERS = """members AS MATERIALIZED (
    SELECT {}, member_number FROM jsonb_array_elements(CAST($1 AS jsonb)) WITH ORDINALITY listed (member, member_number)
    WHERE set_config('lock_timeout', '100ms', true) = '100ms')"""

Parts = tuple[tuple[str, bool], ...]
"""The SQL of each statement of a transaction, and whether it is required."""


class Compiled(NamedTuple):
    """A statement for one caller."""

    text: bytes
    names: list[list[str]]
    """Each part's parameters, in the order of their numbers."""


def _spell(
    sql: str, marks: Mapping[str, object], before: int, parameter: Callable[[int], str]
) -> tuple[str, list[str]]:
    """The SQL with its parameters numbered from `before` on, and their names."""
    pieces = _PARAMETER.split(sql.format_map(marks))
    names = list(dict.fromkeys(pieces[1::2]))
    pieces[1::2] = [parameter(before + names.index(name)) for name in pieces[1::2]]
    return "".join(pieces), names


def _numbered(place: int) -> str:
    return f"${place + 1}"


@functools.lru_cache(maxsize=1024)
def query(sql: str) -> Compiled:
    """It gives the query's rows."""
    text, names = _spell(sql, MARKS, 0, _numbered)
    return Compiled(text.encode(), [names])


@functools.lru_cache(maxsize=1024)
def transaction(parts: Parts, durable: bool) -> Compiled:
    """It gives 1 if it has been committed, and 0 or an error if a required part changed nothing."""
    follower = MARKS | {"won": "EXISTS (SELECT 1 FROM s0)"} if parts[0][1] else MARKS
    steps: list[str] = []
    names: list[list[str]] = []
    cases: list[str] = []
    for index, (sql, required) in enumerate(parts):
        text, own = _spell(sql, follower if index else MARKS, sum(map(len, names)), _numbered)
        steps.append(f"s{index} AS ({text} RETURNING 1)")
        names.append(own)
        if required:
            # Losing at the first statement writes nothing, so only the others need an error to roll back.
            cases.append(f"WHEN NOT EXISTS (SELECT 1 FROM s{index}) THEN {'callgate_lost_race()' if index else '0'}")
    return Compiled(_joined(steps, cases, durable), names)


def _joined(steps: list[str], cases: list[str], durable: bool) -> bytes:
    verdict = f"CASE {' '.join(cases)} ELSE 1 END" if cases else "1"
    return f"WITH {', '.join(steps)} SELECT {verdict}{'' if durable else _HASTE}".encode()


@functools.lru_cache(maxsize=1024)
def group_of_queries(sql: str, types: tuple[type, ...]) -> bytes | None:
    """For a query of one row, whose values have these types. It gives each member's row, in their order.

    Its one parameter is a JSON array with each member's values. None if they can't be sent so.
    """
    if (members := _members(types)) is None:
        return None
    text, _ = _spell(sql, MARKS, 0, functools.partial(_of_member, types))
    # OFFSET keeps the query's own plan. Merged with the members, it might hash a whole index to serve them all.
    return f"WITH {members} SELECT one.* FROM members, LATERAL ({text} OFFSET 0) one ORDER BY member_number".encode()


@functools.lru_cache(maxsize=1024)
def group_of_transactions(parts: Parts, durable: bool, types: tuple[type, ...]) -> bytes | None:
    """The same for a transaction. A member's row has 1 if it has been committed, and 0 if nothing was written for it.

    As for one alone, losing at any part but the first raises an error, and then none is committed.
    """
    if (members := _members(types)) is None or not all(itertools.starmap(_may_be_grouped, parts)):
        return None
    steps, cases, before, going_on = [members], [], 0, "members"
    for index, (sql, required) in enumerate(parts):
        source = _in_order_of_locks(sql, types) if required and not index else going_on
        marks = _GROUP_MARKS | {"group": f"FROM {source} members"}
        text, own = _spell(sql, marks, before, functools.partial(_of_member, types))
        if required and not index:
            # An insert can return only its own row, so it needs a column that tells the members apart.
            if sql.startswith("UPDATE"):
                returned = whose = "member_number"
            elif unique := _UNIQUE.search(sql):
                returned, whose = unique[1], _of_member(types, own.index(unique[1]))
            else:
                return None
            steps.append(f"s0 AS ({text} RETURNING {returned})")
            steps.append(f"winners AS (SELECT * FROM members WHERE {whose} IN (SELECT {returned} FROM s0))")
            going_on = "winners"
        else:
            steps.append(f"s{index} AS ({text} RETURNING 1)")
            if required:
                missing = f"(SELECT count(*) FROM s{index}) < (SELECT count(*) FROM {going_on})"
                cases.append(f"WHEN {missing} THEN callgate_lost_race()")
        before += len(own)
    cases.append(f"WHEN member_number NOT IN (SELECT member_number FROM {going_on}) THEN 0")
    return _joined(steps, cases, durable) + b" FROM members ORDER BY member_number"


def _in_order_of_locks(sql: str, types: tuple[type, ...]) -> str:
    """The members by the key of their first part's row, so that two groups that want the same rows don't deadlock."""
    _, names = _spell(sql, MARKS, 0, _numbered)
    key = names.index(found[1]) if (found := _EQUALS.search(sql)) else 0
    return "members" if types[key] is type(None) else f"(SELECT * FROM members ORDER BY value_{key})"


def _may_be_grouped(sql: str, required: bool) -> bool:
    # Of two updates of one row in one statement the second is skipped, and only a required one would show that.
    return "{group}" in sql and (required or not sql.startswith("UPDATE"))


def _members(types: tuple[type, ...]) -> str | None:
    given = {place: kind for place, kind in enumerate(types) if kind is not type(None)}
    if not given or not all(kind in _FROM_JSON for kind in given.values()):
        return None
    columns = (f"{_FROM_JSON[kind].format(f'member ->> {place}')} AS value_{place}" for place, kind in given.items())
    return _MEMBERS.format(", ".join(columns))


def _of_member(types: tuple[type, ...], place: int) -> str:
    # A column of the members would have a type, where a bare NULL takes whichever is wanted.
    return "NULL" if types[place] is type(None) else f"members.value_{place}"
