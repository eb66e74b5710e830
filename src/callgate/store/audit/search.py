"""Finding audit events."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...contract.secrets.patterns import MASK
from ..pages import Page, search
from ..sql import Row
from ..store import Store
from . import terms
from .events import COLUMNS, AuditEvent, EventRow, postings, public

_EVENTS = f"SELECT {COLUMNS} FROM callgate_audit_events"
_COLUMN_TESTS = {
    **{name: f"{name} = :{name}" for name in ("tool", "kind", "code", "execution_id")},
    "state": "status = lower(:state)",
}
_TERM_OF = {"value": terms.of_value, "business_id": terms.of_value, "by": terms.of_person}
# A term doesn't say what kind of value it stands for, so it is taken for the business id only where that is masked.
_IS_BUSINESS_ID = f"(business_id = :business_id OR business_id LIKE '%{MASK}%')"


def _indexed(name: str) -> str:
    return f"SELECT event_id FROM callgate_audit_terms WHERE term = :{name}_number"


def _indexed_or_clear(name: str) -> str:
    clear = f"SELECT id FROM callgate_audit_events WHERE link IS NOT NULL AND business_id = :{name}"
    return f"id IN ({_indexed(name)} UNION ALL {clear})"


# Only chained events are in the indexes. The rest are those of the last second, and are looked through.
_CHAINED_TESTS = _COLUMN_TESTS | {
    "value": _indexed_or_clear("value"),
    "business_id": f"{_indexed_or_clear('business_id')} AND {_IS_BUSINESS_ID}",
    "by": f"id IN ({_indexed('by')})",
}
_WAITING_TESTS = _COLUMN_TESTS | {
    "value": "(terms LIKE :value_pattern OR business_id = :value)",
    "business_id": f"(terms LIKE :business_id_pattern OR business_id = :business_id) AND {_IS_BUSINESS_ID}",
    "by": "terms LIKE :by_pattern",
}
_BATCH = 1000


async def listed(store: Store, filters: Mapping[str, Any]) -> Page[AuditEvent]:
    """A page of the events that meet all the filters."""
    chained, waiting = search("ev", filters, _CHAINED_TESTS), search("ev", filters, _WAITING_TESTS)
    values = dict(chained.values)
    for name, term_of in _TERM_OF.items():
        if filters.get(name) is not None:
            term = term_of(store.vault, str(filters[name]))
            values |= {f"{name}_number": terms.number(term), f"{name}_pattern": f"%{term}%"}
    sql = f"""SELECT * FROM ({_EVENTS} WHERE link IS NOT NULL AND {chained.where} {chained.order}) chained
        UNION ALL SELECT * FROM ({_EVENTS} WHERE {{waiting}} AND {waiting.where} {waiting.order}) waiting
        {chained.order}"""
    return chained.page([public(EventRow._make(row)) for row in await store.read(sql, long=True, **values)])


async def index_old_events(store: Store) -> None:
    """An upgrade step: let the events of format 1 be found by who acted."""

    async def index(rows: Sequence[Row]) -> None:
        if found := [posting for row in rows for posting in postings(store.vault, EventRow._make(row))]:
            await store.commit(terms.add(found), long=True)

    acted = f"""{_EVENTS} WHERE detail LIKE '%"by":%'"""
    # Those that wait come first, so that none is missed by being chained meanwhile.
    await index(await store.read(f"{acted} AND {{waiting}}", long=True))
    last = ""
    while rows := await store.read(
        f"{acted} AND link IS NOT NULL AND id > :last ORDER BY id LIMIT {_BATCH}", long=True, last=last
    ):
        await index(rows)
        last = rows[-1][0]
