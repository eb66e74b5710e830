"""Callgate's own explanations in the visitor's language. They are made from codes, since what is stored is English."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ... import AuditEvent
from ...contract.refusals import CODES
from ...internal import REASON_WORDS, Reason
from .language import CHINESE
from .visit import Visit

# A problem with a field, or a repair of one, is stored as its sentence. The longest that fits is the one it was.
_ABOUT_A_PATH = [
    (english, re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*?)", re.escape(english))))
    for english in sorted((text for text in CHINESE if "{path}" in text), key=len, reverse=True)
]
_LONGEST_LINE = 500
_DETAILS_IN_WORDS = ("cause", "was", "asked")


def of_error(visit: Visit, code: str | None, message: str | None) -> str | None:
    """An error's message. What a tool wrote stays as it is; for Callgate's own, Chinese has a text for each code."""
    if visit.language == "en":
        return message
    return CHINESE.get(message or "") or (CHINESE.get(code or "", message) if code in CODES else message)


def of_reasons(visit: Visit, reasons: Iterable[Reason]) -> str:
    """Why a plan is where it is, or what would be done to it."""
    said = []
    for reason in reasons:
        facts = dict(reason.facts)
        if "message" in facts:
            facts["message"] = of_error(visit, facts.get("code"), facts["message"]) or ""
        said.append(visit.say(REASON_WORDS[reason.code], **facts))
    return (" " if visit.language == "en" else "").join(said)


def of_scope(visit: Visit, scope: Mapping[str, Any]) -> str:
    """What a kill switch covers."""
    tool, system, tenant = (scope.get(name) for name in ("tool", "system", "tenant"))
    parts = [
        visit.say("all writes") if scope.get("writes_only") else visit.say("all calls"),
        tool and visit.say("tool {name}", name=tool),
        system and visit.say("system {name}", name=system),
        visit.say("all tenants") if tenant is None else visit.say("tenant {name}", name=tenant),
    ]
    return " · ".join(filter(None, parts))


def of_event(visit: Visit, event: AuditEvent) -> str | None:
    """An event's message."""
    if scope := event.detail.get("scope"):
        return of_scope(visit, {"tool": event.tool, "system": event.system, **scope})
    if reasons := event.detail.get("reasons"):
        return of_reasons(visit, (Reason(**reason) for reason in reasons if reason["code"] in REASON_WORDS))
    if event.status == "duplicate":
        return visit.say("This was done earlier. Nothing new was done, and it isn't known whether it is wanted again.")
    return event.message and of_error(visit, event.code, event.message)


def of_note(visit: Visit, event: AuditEvent) -> str | None:
    """An event's note: a person's own words, or Callgate's about a request or a write."""
    if event.note is None or (event.by and event.kind != "approval_withdrawn"):
        return event.note
    return of_error(visit, event.code, event.note)


def of_lines(visit: Visit, lines: Iterable[str]) -> str:
    """An event's problems with fields, or its repairs. What a tool's own validator wrote stays as it is."""
    return "\n".join(line if visit.language == "en" else _in_chinese(line) for line in lines)


def _in_chinese(line: str) -> str:
    for english, pattern in _ABOUT_A_PATH if len(line) <= _LONGEST_LINE else ():
        if found := pattern.fullmatch(line):
            return CHINESE[english].format(**found.groupdict())
    return CHINESE.get(line, line)


def of_name(visit: Visit, name: str) -> str:
    """The name of a gate, of its decision, or of an event's detail. An error's code stays as it is."""
    return name if visit.language == "en" or name in CODES else CHINESE.get(name.replace("_", " "), name)


def of_detail(visit: Visit, name: str, value: Any) -> Any:
    """The value of an event's detail."""
    return of_name(visit, value) if name in _DETAILS_IN_WORDS and isinstance(value, str) else value
