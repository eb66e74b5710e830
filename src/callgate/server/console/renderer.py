"""Templates to HTML. Every value is escaped, and its invisible characters are spelt out."""

from __future__ import annotations

import json
import time
from collections import Counter
from collections.abc import Iterable
from typing import Any

import jinja2
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from ... import internal
from ...contract.pacing import paced_if
from ...contract.principal import AUDIT, METRICS, RESOLVE, SWITCH
from ...contract.sizes import LARGE_RESULT, is_large
from ...contract.values import dumps, mend, printable
from ...registry.catalogue import permitted, switch_on
from ...registry.stats import duration, percent
from ...store.audit import tallies
from ...store.tables.controls import Controls, Switch
from .. import access
from . import wording
from .assets import VERSION
from .language import LANGUAGES
from .visit import Visit

_TONES = {
    word: tone
    for tone, words in {
        "good": "succeeded approved approval_approved plan_succeeded enabled",
        "bad": "failed failed_final failed_retryable rejected approval_rejected plan_failed disabled irreversible",
        "alarm": "unknown needs_attention plan_needs_attention late_result overdue unreadable",
        "warn": "refused plan_refused approval_refused approval_void approval_expired void expired",
        "again": "duplicate repeat_allowed",
        "wait": "pending accepted needs_approval approval_requested approval_agreed waiting running plan_waiting write",
    }.items()
    for word in words.split()
}


def _text(value: object) -> object:
    if isinstance(value, Markup):
        return value
    return "" if value is None else printable(mend(str(value)))


def as_field(value: Any) -> str:
    """An argument as the text of a form's field."""
    return "" if value is None else value if isinstance(value, str) else dumps(value)


def _indented(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2, default=str)


templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    finalize=_text,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters |= {
    "duration": duration,
    "percent": percent,
    "number": "{:,}".format,
    "shown": lambda value: value if isinstance(value, str) and value else dumps(value),
    "as_field": as_field,
    "indented": _indented,
    "tone": lambda word: _TONES.get(str(word).lower(), "plain"),
}
templates.globals |= {
    "version": VERSION,
    "languages": LANGUAGES,
    "may_decide": access.may_decide,
    "may_see": access.may_see,
    "wording": wording,
}


def _switched_off(visit: Visit) -> list[Switch]:
    """The switches that bear on the visitor. Whoever is no operator hears only of tools that they use or approve."""
    if (who := visit.principal) is None:
        return []
    tenant = access.tenant_scope(who)
    switches = [one for one in internal.controls(visit.gate).switches if tenant is None or one.tenant in (None, tenant)]
    if not switches or visit.holds(SWITCH, AUDIT, METRICS, RESOLVE):
        return switches
    theirs = [
        tool
        for tool in visit.catalogue
        if (permitted(who, tool) and not tool.hidden) or any(one.approver in who.permissions for one in tool.approvals)
    ]
    return [one for one in switches if any(switch_on(Controls((one,)), tool, who.tenant) for tool in theirs)]


def _encoded(pieces: Iterable[str]) -> bytes:
    """A piece at a time, since encoding a whole page of large records is one long call that can't pause."""
    return b"".join(piece.encode() for piece in pieces)


async def render(visit: Visit, template: str, status: int = 200, /, **values: Any) -> Response:
    """A whole page from a template, with the counts of what waits for this visitor."""
    waiting = Counter[str]()
    # A page that says that the store is down mustn't ask it.
    if status < 500 and visit.holds(AUDIT, RESOLVE):
        for tally in await tallies.waiting(visit.store, access.tenant_scope(visit.who)):
            waiting[tally.measure] += tally.number
    done = visit.cookie("done")
    shared = {"visit": visit, "_": visit.say, "url": visit.url, "now": time.time(), "waiting": waiting, "done": done}
    shared |= {"switched_off": _switched_off(visit), "problem": None, "repeatable": ()}
    whose = (visit.principal.tenant, visit.principal.user) if visit.principal else ()
    pieces = templates.get_template(template).generate(shared | values)
    response = HTMLResponse(await paced_if(is_large(values, LARGE_RESULT), whose, _encoded, pieces), status)
    if done:
        visit.remember(response, "done", "", 0)
    return response
