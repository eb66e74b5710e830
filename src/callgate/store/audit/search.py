"""Finding audit events."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...contract.pacing import unhurried
from ...contract.secrets.patterns import MASK
from ...contract.values import dumps
from ..pages import Page, Search, search
from ..sql import Row
from ..store import Store
from . import index, terms
from .events import COLUMNS, INBOX, TABLE, AuditEvent, EventRow, public

_TESTS = {
    **{name: f"{name} = :{name}" for name in ("tool", "kind", "code", "execution_id")},
    "state": "status = lower(:state)",
    "value": "(terms LIKE :value_pattern OR business_id = :value)",
    # A term doesn't say what kind of value it stands for, so it is taken for the business id only where that is masked.
    "business_id": f"(business_id = :business_id OR (terms LIKE :business_id_pattern AND business_id LIKE '%{MASK}%'))",
    # An event of format 1 has neither terms nor the column of trace ids.
    "by": """(terms LIKE :by_pattern
        OR (terms IS NULL AND coalesce(length(trace_id), 0) = 0 AND replace(detail, :by_json, '') <> detail))""",
}
_TERM_OF = {"business_id": terms.of_value, "value": terms.of_value, "by": terms.of_person}
_FILTER_OF = {"user_id": "user", "status": "state"}
_FIRST_POSTINGS, _MOST_POSTINGS = 4, 1024


async def listed(store: Store, filters: Mapping[str, Any]) -> Page[AuditEvent]:
    """A page of the events that meet all the filters."""
    query = search("ev", filters, _TESTS)
    rows = await _rows(store, filters, query, COLUMNS, "TRUE")
    page = query.page([public(EventRow._make(row)) async for row in unhurried(rows)])
    if (by := query.values.get("by")) is not None:
        # The text that the database has found in an old event's detail may be a tool's argument of that name.
        return Page((event for event in page if event.by == by), page.next)
    return page


async def selected(store: Store, filters: Mapping[str, Any], columns: str, also: str) -> list[Row]:
    """The same page, of the events that meet the SQL in `also` too. Each row is an id, and then these `columns`."""
    query = search("ev", filters, _TESTS)
    return (await _rows(store, filters, query, f"id, {columns}", also))[: query.limit]


async def _rows(store: Store, filters: Mapping[str, Any], query: Search, columns: str, also: str) -> list[Row]:
    values, wanted = dict(query.values), []
    for name, term_of in _TERM_OF.items():
        if name in values:
            wanted.append(term_of(store.vault, str(filters[name])))
            values[f"{name}_pattern"] = f"%{wanted[-1]}%"
    for column in index.BY_COLUMN:
        if (value := values.get(_FILTER_OF.get(column, column))) is not None:
            wanted.append(terms.of_column(store.vault, column, value.lower() if column == "status" else value))
    if "by" in values:
        values["by_json"] = f'"by":{dumps(values["by"])}'

    where, newest_first = f"{query.where} AND {also}", bool(filters.get("newest_first"))
    # The inbox comes first, so that an event that is chained meanwhile is read twice, and not missed.
    found = await store.read(f"SELECT {columns} FROM {INBOX} WHERE {where} {query.order}", long=True, **values)
    if wanted and not (values.get("task") or "id" in values):
        found += await _by_index(store, wanted, columns, where, values, newest_first=newest_first)
    else:
        found += await store.read(f"SELECT {columns} FROM {TABLE} WHERE {where} {query.order}", long=True, **values)
    by_id = {str(row[0]): row for row in found}
    return [by_id[made] for made in sorted(by_id, reverse=newest_first)[: values["limit"]]]


async def _by_index(
    store: Store, wanted: list[str], columns: str, where: str, values: dict[str, Any], *, newest_first: bool
) -> list[Row]:
    """Reads the links that have all the terms, a stretch of periods at a time, until the page is full."""
    postings = f"FROM {index.TABLE} p WHERE term = :term0 AND period >= :low AND period <= :high" + "".join(
        f" AND EXISTS (SELECT 1 FROM {index.TABLE} WHERE term = :term{place} AND period = p.period AND link = p.link)"
        for place in range(1, len(wanted))
    )
    direction = "DESC" if newest_first else "ASC"
    find_edge = f"SELECT period {postings} ORDER BY period {direction} LIMIT 1 OFFSET :most"
    # `|| ''` keeps the database to the index of links: those of ids and tasks would have it read the whole stretch.
    near = ", ".join(f"{name} || '' AS {name}" if name in ("id", "task") else name for name in EventRow._fields)
    find_events = f"""SELECT {columns} FROM (SELECT {near} FROM {TABLE} WHERE link IN (SELECT link {postings})) near
        WHERE id >= :first AND id < :end AND {where} ORDER BY id {direction} LIMIT :limit"""

    values = values | {f"term{place}": index.number(term) for place, term in enumerate(wanted)}
    low, high = _periods(values, newest_first=newest_first)
    found: list[Row] = []
    most = _FIRST_POSTINGS
    while low <= high and len(found) < values["limit"]:
        first, last = low, high
        for (edge,) in await store.read(find_edge, long=True, **values, low=low, high=high, most=most):
            first, last = (edge, high) if newest_first else (low, edge)
        ids = {"first": index.first_id_of(first), "end": index.first_id_of(last + 1)}
        found += await store.read(find_events, long=True, **values, **ids, low=first, high=last)
        low, high = (low, first - 1) if newest_first else (last + 1, high)
        most = min(4 * most, _MOST_POSTINGS)
    return found


def _periods(values: Mapping[str, Any], *, newest_first: bool) -> tuple[int, int]:
    """The first and the last in which the page's events can lie."""

    def of(*names: str) -> list[int]:
        return [period for name in names if (period := index.period_of(values.get(name, ""))) is not None]

    starts, ends = (of("since"), of("until", "after")) if newest_first else (of("since", "after"), of("until"))
    return max(starts, default=0), min(ends, default=index.LAST_PERIOD)
