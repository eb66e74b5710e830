"""The search index of the chained audit events.

It doesn't list events. A row of it, a posting, says that one link of the chain has some event with a term, made in one
period of about a second. So a busy tool, tenant or user costs a few rows a second, however many calls it makes. A
search goes through a term's postings in the order of their periods, and reads the links that they name.
"""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...contract.values import dumps, loads
from ..sql import Row, Statement
from ..store import Store
from ..vault import Vault
from . import events, terms
from .events import EventRow

TABLE = "callgate_audit_index"
BY_COLUMN = ("execution_id", "code", "user_id", "kind", "tool", "status", "tenant")
"""The columns whose values are terms, from the narrowest to the broadest."""
COLUMNS = f"""id, business_id, terms,
    CASE WHEN terms IS NULL AND trace_id IS NULL AND detail LIKE '%"by":%' THEN detail END, {", ".join(BY_COLUMN)}"""
"""What `postings` needs of an event. One of format 1 has no terms or trace id, and has who acted in its detail."""
LAST_PERIOD = 16**9 - 1

_PERIOD = re.compile("ev_([0-9a-f]{9})")
_PERIOD_CHARS = len("ev_") + 9
_LISTED = "SELECT CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), CAST(value ->> 2 AS BIGINT) FROM {each}"
_ADD = f"INSERT INTO {TABLE} (term, period, link) {_LISTED} WHERE {{won}} ON CONFLICT DO NOTHING"
_REMOVE = f"DELETE FROM {TABLE} WHERE (term, period, link) IN ({_LISTED}) AND {{won}}"
_MISSING = f"""SELECT value ->> 2 FROM {{each}} WHERE (
    SELECT 1 FROM {TABLE} WHERE term = CAST(value ->> 0 AS BIGINT)
        AND period = CAST(value ->> 1 AS BIGINT) AND link = CAST(value ->> 2 AS BIGINT)
) IS NULL LIMIT 1"""
_UPGRADE_EVENTS = 5000


class Posting(NamedTuple):
    """A row of the index."""

    term: int
    period: int
    link: int


def number(term: str) -> int:
    """A term as the index holds it."""
    return int(term, 16)


def period_of(event_id: str) -> int | None:
    """The first digits of the time in an id, so that periods sort as ids do. None if it is no event's id."""
    found = _PERIOD.match(event_id)
    return int(found[1], 16) if found else None


def first_id_of(period: int) -> str:
    """What the ids of this period and of all later ones sort from."""
    return f"ev_{period:09x}" if period <= LAST_PERIOD else "f"


def columns_of(event: EventRow) -> Row:
    """`COLUMNS`, of an event that has been read whole."""
    may_be_old = event.terms is None and event.trace_id is None
    old_detail = event.detail if may_be_old and '"by":' in event.detail else None
    return event.id, event.business_id, event.terms, old_detail, *(getattr(event, name) for name in BY_COLUMN)


def postings(vault: Vault, link: int, rows: Iterable[Row]) -> list[Posting]:
    """All that the index holds for a link. `rows` are the `COLUMNS` of its events, which may be damaged."""
    by_period: dict[str, list[Row]] = {}
    for row in rows:
        by_period.setdefault(str(row[0])[:_PERIOD_CHARS], []).append(row)
    found: list[Posting] = []
    for start, together in by_period.items():
        period = period_of(start) or 0
        found += [Posting(number(term), period, link) for term in _terms_of(vault, together)]
    return found


def _terms_of(vault: Vault, rows: Sequence[Row]) -> set[str]:
    _, business_ids, stored, old_details, *columns = (set(column) - {None} for column in zip(*rows, strict=True))
    found = {*terms.within(stored), *(terms.of_value(vault, str(one)) for one in business_ids)}
    for name, values in zip(BY_COLUMN, columns, strict=True):
        found.update([terms.of_column(vault, name, str(value)) for value in values])
    for detail in old_details:
        with contextlib.suppress(ValueError, TypeError, KeyError):
            found.add(terms.of_person(vault, loads(detail)["by"]))
    return found


def add(rows: Sequence[Posting]) -> Statement:
    """Put these in the index. It is harmless to repeat."""
    return Statement(_ADD, {"items": dumps(rows)})


def remove(rows: Sequence[Posting]) -> Statement:
    """Take these out of the index."""
    return Statement(_REMOVE, {"items": dumps(rows)})


async def link_missing_from(store: Store, wanted: Sequence[Posting]) -> str | None:
    """The link of one of these postings that the index lacks."""
    missing = await store.read(_MISSING, long=True, items=dumps(wanted))
    return str(missing[0][0]) if missing else None


async def add_old_links(store: Store) -> None:
    """An upgrade step: index the events that format 1 had chained."""
    edge = f"SELECT max(link) FROM (SELECT link FROM {events.TABLE} WHERE link > :done ORDER BY link LIMIT :most) batch"
    batch = f"SELECT link, {COLUMNS} FROM {events.TABLE} WHERE link > :done AND link <= :last ORDER BY link"
    done = 0
    while isinstance(last := (await store.read(edge, long=True, done=done, most=_UPGRADE_EVENTS))[0][0], int):
        found: list[Posting] = []
        for link, rows in itertools.groupby(await store.read(batch, long=True, done=done, last=last), lambda r: r[0]):
            found += postings(store.vault, link, (row[1:] for row in rows))
        await store.commit([add(found)], long=True)
        done = last
