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
from ...contract.pacing import paced_if, unhurried
from ...contract.sizes import LARGE_REPLY, is_large
from ...contract.values import dumps, mend, printable
from ...store.pages import Page
from .search import Search
from .visit import Visit

_COLUMNS = [item.name for item in dataclasses.fields(AuditEvent)]
_BATCH = 250
_CHUNK_CHARS = 64_000
# Also after a semicolon or a line break, where a spreadsheet with another separator starts a cell.
_FORMULA = re.compile(r"[;\t\n](?=[\s\"]{0,64}+[\s=+\-@＝＋－＠])")


def cell(value: Any) -> str:
    """A value as the text of a cell that a spreadsheet won't evaluate."""
    text = "" if value is None else value if isinstance(value, str) else dumps(value)
    # The semicolon stands for the cell's own start. A pattern that begins with a character skips quickly over the rest.
    return _FORMULA.sub(r"\g<0>'", ";" + printable(mend(text)))[1:]


def _line(row: Iterable[Any]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerow(map(cell, row))
    return text.getvalue()


async def _chunks(visit: Visit, events: Iterable[AuditEvent]) -> AsyncIterator[str]:
    """Their lines, gathered into pieces that are quick to send."""
    whose, chunk = (visit.who.tenant, visit.who.user), ""
    async for event in unhurried(events):
        row = list((vars(event) | {"at": datetime.fromtimestamp(event.at, visit.zone).isoformat()}).values())
        chunk += await paced_if(is_large(row, LARGE_REPLY), whose, _line, row)
        if len(chunk) > _CHUNK_CHARS:
            yield chunk
            chunk = ""
    yield chunk


async def download(visit: Visit) -> Response:
    """Every match, the latest first, so that events that arrive meanwhile can't make it endless."""
    search = Search(visit)

    async def body(events: Page[AuditEvent]) -> AsyncIterator[str]:
        # Without the byte order mark, Excel garbles Chinese.
        yield "\ufeff" + _line(_COLUMNS)
        while True:
            async for chunk in _chunks(visit, events):
                yield chunk
            if not events.next:
                return
            events = await search.page(events.next, _BATCH)

    headers = {"Content-Disposition": 'attachment; filename="callgate-audit.csv"'}
    return StreamingResponse(body(await search.page(None, _BATCH)), headers=headers, media_type="text/csv")
