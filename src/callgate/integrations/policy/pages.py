"""A hook's answer that comes in pages, read as one list.

A page alone misleads: a row that is missing from it looks deleted, and an old row on a later one looks new.
"""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from ...contract.errors import Inconclusive
from ...contract.principal import Context
from ...contract.secrets.names import fold
from .large import on_answer
from .server import Cursor

MOST_PAGES = 20

# How a body says that it is one page of several, in lower case and without punctuation.
_HAS_MORE = {"hasmore", "hasnext", "hasnextpage", "istruncated", "more", "moreavailable", "morerecords"}
_IS_LAST = {"last", "islast", "islastpage", "lastpage"}
_NEXT = re.compile(r"(odata)?next(page|records)?(cursor|token|link|url|uri|marker|offset)?|continuation(token)?")
_ROW_COUNT = {"totalcount", "totalelements", "totalitems", "totalrecords", "totalresults", "totalrows", "totalsize"}
_ROW_COUNT |= {"recordcount", "itemcount", "odatacount"}
_PAGE_COUNT = {"totalpages", "totalpage", "pagecount", "pages", "lastpage"}
# Without one of these beside it, a `total` may be the price of an order's lines.
_PAGE_SIZE = {"size", "pagesize", "perpage", "limit", "page", "pages", "pagenum", "pageno", "current", "offset"}
_PAGE_SIZE |= {"maxresults", "skip"}
_ROWS = {"rows", "list", "records", "results", "data", "content"}

AskPage = Callable[[Cursor], Awaitable[Any]]
Question = Callable[[Any], bool]


async def read_ahead(ask: AskPage) -> Any:
    """As many pages as a lookup will later read."""
    cursor = Cursor()
    return await _with_the_rest(await ask(cursor), ask, cursor)


async def read_for(ctx: Context, question: Question, ask: AskPage) -> Any:
    """Enough pages to answer the question. Raises Inconclusive if there are too many."""

    async def is_shown_by_rows(data: Any) -> bool:
        return await on_answer(ctx, data, _is_shown_by_rows, question, data)

    cursor = Cursor()
    first = await ask(cursor)
    if cursor.query is None:
        # A body's own way of paging can't be followed, since nothing says which argument asks for the next page.
        is_part = _says_there_is_more(first) or is_one_of_several(first, cursor)
        if is_part and _reads_rows(question, first) and not await is_shown_by_rows(first):
            raise Inconclusive from LookupError("the answer is one page of a longer list: filter it")
        return first
    if await is_shown_by_rows(first):
        return first
    data = await _with_the_rest(first, ask, cursor)
    if cursor.query is None or await is_shown_by_rows(data):
        return data
    raise Inconclusive from LookupError(f"the list has more than {MOST_PAGES} pages: filter it")


async def _with_the_rest(data: Any, ask: AskPage, cursor: Cursor) -> Any:
    for _ in range(MOST_PAGES - 1):
        if cursor.query is None:
            break
        page = await ask(cursor)
        if page is not None and not _are_alike(data, page):
            raise Inconclusive from ValueError("the pages aren't parts of one list")
        data = _joined(data, page)
    return data


def _is_shown_by_rows(question: Question, data: Any) -> bool:
    """Whether the answer is yes because of rows that are there, so that further pages wouldn't change it."""
    return _holds(question, data) and not _holds(question, _emptied(data))


def _reads_rows(question: Question, data: Any) -> bool:
    """Whether the question is about the lists in an answer at all, rather than, say, its status."""
    if isinstance(data, list):
        return True
    try:
        question(_without_lists(data))
    except ValueError:
        return True
    return False


def is_one_of_several(page: Any, cursor: Cursor) -> bool:
    """Whether what came beside a page, such as a header, shows that it isn't the whole list."""
    lengths = _lengths(page)
    return cursor.query is not None or bool(lengths and cursor.total and cursor.total > max(lengths))


def _says_there_is_more(page: Any) -> bool:
    said, lengths = dict(_fields(page)), _lengths(page)
    flags = [said[name] for name in _HAS_MORE if isinstance(said.get(name), bool)]
    flags += [not said[name] for name in _IS_LAST if isinstance(said.get(name), bool)]
    if flags or not lengths:
        return any(flags)
    is_page = _PAGE_SIZE & said.keys() or any(isinstance(said.get(name), list) for name in _ROWS)
    if rows := _counts(said, _ROW_COUNT | {"total"} if is_page else _ROW_COUNT):
        return max(rows) > max(lengths)
    if pages := _counts(said, _PAGE_COUNT):
        return max(pages) > 1
    # Some services count the whole list under this name, and some only the page.
    if is_page and max(_counts(said, {"count"}), default=0) > max(lengths):
        return True
    links = said["links"] if isinstance(said.get("links"), list) else []
    has_link = any(isinstance(link, dict) and link.get("rel") == "next" for link in links)
    return has_link or any(value for name, value in said.items() if _NEXT.fullmatch(name))


def _lengths(page: Any) -> list[int]:
    """Those of the lists that may be its rows."""
    lists = [page, *(value for name, value in _fields(page) if name != "links")]
    return [len(one) for one in lists if isinstance(one, list)]


def _counts(said: dict[str, Any], names: set[str]) -> list[int]:
    # Java services often write every long number as text, for JavaScript's sake.
    values = (said.get(name) for name in names)
    return [int(one) for one in values if isinstance(one, int | str) and re.fullmatch("[0-9]{1,18}", str(one))]


def _fields(page: Any) -> Iterator[tuple[str, Any]]:
    """Those of a page and of its wrappers, such as `data` and `meta`, but not those of its rows."""
    for name, value in page.items() if isinstance(page, dict) else ():
        yield fold(name), value
        yield from _fields(value)


def _holds(question: Question, data: Any) -> bool:
    try:
        return question(data)
    except ValueError:
        return False


def _are_alike(one: Any, other: Any) -> bool:
    return isinstance(one, list | dict) and type(one) is type(other)


def _joined(earlier: Any, later: Any) -> Any:
    """The rows of both. Anything else that a page says, such as a total, is the earlier one's."""
    if not _are_alike(earlier, later):
        return earlier
    if isinstance(earlier, list):
        return earlier + later
    return later | {key: _joined(value, later.get(key)) for key, value in earlier.items()}


def _emptied(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _emptied(value) for key, value in data.items()}
    return [] if isinstance(data, list) else data


def _without_lists(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: _without_lists(value) for key, value in data.items() if not isinstance(value, list)}
