"""A search of the audit trail: its filters, the one search box, and the events behind the dashboard's figures."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from ... import AuditEvent
from ...contract.refusals import BAD_ARGUMENTS, CODES
from ...store.pages import Page
from .. import access
from ..responses import Problem
from .visit import Visit

_BATCH = 250
_MOST_BATCHES = 20
_RECORD_ID = re.compile(r"(ex|ev|ap|pl)_[0-9a-f]{26}")
_BROKE = ("TIMEOUT", "UNAVAILABLE", "INTERNAL_ERROR")


class Figure(NamedTuple):
    """The events that a figure counts: those that meet any one of the `filters`, and that it then `keeps`."""

    keeps: Callable[[AuditEvent], bool]
    filters: Sequence[dict[str, str]] = ({},)


def _is_retry(event: AuditEvent) -> bool:
    is_read = event.answered and event.execution_id is None
    return (event.attempt or 0) > 1 and (is_read or event.kind == "claimed")


def _is_downstream_error(event: AuditEvent) -> bool:
    broke = event.status == "failed" and event.code in _BROKE
    if event.answered and event.execution_id is None:
        return broke or _is_retry(event)
    return event.kind == "unknown" or (event.kind == "failed" and broke)


FIGURES = {
    "calls": Figure(lambda event: event.answered),
    "ran": Figure(
        lambda e: e.answered and not e.replayed and e.status in ("succeeded", "failed", "unknown", "pending")
    ),
    "invalid": Figure(
        lambda event: event.answered,
        [{"code": code} for code in BAD_ARGUMENTS],
    ),
    "declined": Figure(
        lambda event: event.answered and event.code is not None and event.code not in CODES,
        [{"state": "failed"}, {"state": "refused"}],
    ),
    "duplicates": Figure(lambda event: event.answered and event.replayed and event.execution_id is not None),
    "replays": Figure(lambda event: event.answered and event.replayed),
    "retries": Figure(_is_retry),
    "errors": Figure(_is_downstream_error),
    "rejections": Figure(lambda event: True, [{"kind": "approval_rejected"}]),
    "compensations": Figure(lambda event: True, [{"kind": "compensated"}]),
}
"""By the name that a link gives as `figure`."""


class Search:
    """The search that a visit asks for, within what its visitor may see."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._figure = FIGURES.get(visit.asked("figure") or "", Figure(lambda event: True))
        common: dict[str, Any] = {
            **{name: visit.asked(name) for name in ("tool", "task", "business_id", "code", "kind")},
            "state": visit.asked("status"),
            "since": _time(visit, "since"),
            "until": _time(visit, "until"),
            **access.scope(visit.who, visit.asked("tenant"), visit.asked("user")),
        }
        self._alternatives: list[dict[str, Any]] = [
            common | meaning | narrowing
            for meaning in _meanings(visit.asked("q"))
            for narrowing in self._figure.filters
            if _agree(common, meaning) and _agree(common | meaning, narrowing)
        ]
        for filters in self._alternatives:
            if filters.get("by") == visit.who.user:
                # Everyone may see what they have decided themselves, though the calls were those of others.
                filters["user"] = visit.asked("user")

    async def page(self, after: str | None, limit: int) -> Page[AuditEvent]:
        """The latest matches before `after`. Where they are rare it gives up early, with a `next` to go on from."""
        found: list[AuditEvent] = []
        for batch in range(_MOST_BATCHES):
            events = await self._merged(after, _BATCH if batch else limit)
            found += filter(self._keeps, events)
            if len(found) > limit:
                return Page(found[:limit], found[limit - 1].id)
            if (after := events.next) is None or len(found) == limit:
                break
        return Page(found, after)

    async def _merged(self, after: str | None, limit: int) -> Page[AuditEvent]:
        gate = self._visit.gate
        pages = [await gate.audit(**one, after=after, newest_first=True, limit=limit) for one in self._alternatives]
        by_id = {event.id: event for page in pages for event in page}
        events = [by_id[one] for one in sorted(by_id, reverse=True)]
        more = len(events) > limit or any(page.next for page in pages)
        return Page(events[:limit], events[limit - 1].id if more else None)

    def _keeps(self, event: AuditEvent) -> bool:
        """The tests for which the store has no index."""
        version, system = self._visit.asked("version"), self._visit.request.query_params.get("system")
        if version == "other":
            known = self._visit.catalogue.versions(event.tool or "")
            fits_version = event.version not in known
        else:
            fits_version = version in (None, str(event.version))
        return fits_version and system in (None, event.system or "") and self._figure.keeps(event)


def page_of(visit: Visit) -> str | None:
    """The address of the request or plan whose id is in the search box."""
    found = _RECORD_ID.fullmatch(visit.asked("q") or "")
    section = {"ap": "approvals", "pl": "plans"}.get(found[1]) if found else None
    return visit.url(section, found[0]) if found and section else None


def _meanings(text: str | None) -> list[dict[str, str]]:
    """All that the text in the search box could be."""
    if text is None:
        return [{}]
    if found := _RECORD_ID.fullmatch(text):
        return [{"execution_id" if found[1] == "ex" else "id": text}]
    return [{name: text} for name in ("value", "by", "user", "task", "tool", "code")]


def _agree(filters: dict[str, Any], more: dict[str, str]) -> bool:
    """Whether `more` only narrows the filters. It must never replace the user to whom a visitor is confined."""
    return all(filters.get(name) in (None, value) for name, value in more.items())


def _time(visit: Visit, name: str) -> float | None:
    if (text := visit.asked(name)) is None:
        return None
    try:
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or visit.zone).timestamp()
    except (ValueError, OverflowError):
        raise Problem(422, visit.say("{text} is no time. Write it as 2026-03-01T09:30.", text=text[:50])) from None
