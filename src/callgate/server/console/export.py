"""An audit search as CSV, in which no cell is a formula."""

from __future__ import annotations

import csv
import dataclasses
import io
import re
from collections.abc import AsyncIterator, Iterable
from datetime import datetime
from typing import Any

from starlette.responses import Response, StreamingResponse

from ... import AuditEvent
from ...contract.pacing import unhurried
from ...contract.values import dumps, mend, printable
from ...store.pages import Page
from .search import Search
from .visit import Visit

_COLUMNS = [item.name for item in dataclasses.fields(AuditEvent)]
_BATCH = 250
# Also after a semicolon or a line break, where a spreadsheet with another separator starts a cell.
_FORMULA = re.compile(r"[;\t\n](?=[\s\"]{0,64}+[\s=+\-@＝＋－＠])")


def cell(value: Any) -> str:
    """A value as the text of a cell that a spreadsheet won't evaluate."""
    text = "" if value is None else value if isinstance(value, str) else dumps(value)
    # The semicolon stands for the cell's own start. A pattern that begins with a character skips quickly over the rest.
    return _FORMULA.sub(r"\g<0>'", ";" + printable(mend(text)))[1:]


async def _lines(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    async for row in unhurried(rows):
        writer.writerow(map(cell, row))
    return text.getvalue()


async def download(visit: Visit) -> Response:
    """Every match, the latest first, so that events that arrive meanwhile can't make it endless."""
    search = Search(visit)

    def row(event: AuditEvent) -> Iterable[Any]:
        return (vars(event) | {"at": datetime.fromtimestamp(event.at, visit.zone).isoformat()}).values()

    async def chunks(events: Page[AuditEvent]) -> AsyncIterator[str]:
        # Without the byte order mark, Excel garbles Chinese.
        yield "\ufeff" + await _lines([_COLUMNS, *map(row, events)])
        while events.next:
            events = await search.page(events.next, _BATCH)
            yield await _lines(map(row, events))

    headers = {"Content-Disposition": 'attachment; filename="callgate-audit.csv"'}
    return StreamingResponse(chunks(await search.page(None, _BATCH)), headers=headers, media_type="text/csv")
