"""A report as JUnit XML or as one HTML page. Both are built as trees, so that no text can become markup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ...contract.values import dumps, printable
from .report import Report, Scored, share

_NOT_IN_XML = re.compile("[\ufffe\uffff]")
_STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
div { overflow-x: auto }
table { border-collapse: collapse; margin: .75rem 0; font-variant-numeric: tabular-nums }
th, td { padding: .3rem 1.25rem .3rem 0; border-bottom: 1px solid #8884; text-align: left; vertical-align: top }
td { overflow-wrap: break-word; max-width: 44rem; white-space: pre-wrap }
summary { cursor: pointer }
p { padding: .6rem 1rem; border-left: 4px solid; font-weight: 600 }
.passed { color: light-dark(#176b35, #6fd691) }
.failed { color: light-dark(#b3261e, #ff9088) }
.scripted { color: light-dark(#7a5200, #f0c060) }
"""


def _add(parent: Element, tag: str, text: str = "", /, **attributes: object) -> Element:
    named = {name.rstrip("_").replace("_", "-"): _safe(str(value)) for name, value in attributes.items()}
    child = ElementTree.SubElement(parent, tag, named)
    child.text = _safe(text) or None
    return child


def _safe(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", printable(text))


def _title(report: Report) -> str:
    return "callgate eval (scripted replies)" if report.subject.scripted else "callgate eval"


def junit(report: Report) -> str:
    """A suite for the gates, and one for each measure with a test for each of its cases."""
    root = Element("testsuites", name=_title(report))
    # Some viewers show nothing but class names.
    prefix = "callgate.eval.scripted" if report.subject.scripted else "callgate.eval"
    gates = _add(root, "testsuite", name=f"{_title(report)}: gates", timestamp=report.started[:19])
    properties = _add(gates, "properties")
    for name, value in (report.facts() | report.changes() | {"conclusion": report.conclusion()}).items():
        _add(properties, "property", name=name, value=value)
    columns, rows = report.table()
    for measure, row in zip(report.measures, rows, strict=True):
        test = _add(gates, "testcase", classname=f"{prefix}.gates", name=measure.title)
        if measure.fails_the_run:
            _add(test, "failure", message=f"{share(measure)}, needs {row[columns.index('gate')]}")
        elif measure.gate is None:
            _add(test, "skipped", message=f"no gate: {share(measure)}")
        _add(test, "system-out", "; ".join(f"{name}: {cell}" for name, cell in zip(columns, row, strict=True) if cell))
        if not measure.cases:
            continue
        suite = _add(root, "testsuite", name=f"{_title(report)}: {measure.title}")
        for case in report.cases:
            if measure.name in case.measures:
                where = {"file": report.source, "line": case.line}
                test = _add(suite, "testcase", classname=f"{prefix}.{measure.name}", name=case.id, **where)
                if whys := case.failures.get(measure.name):
                    kind = "error" if case.error and measure.name != "blocked" else "failure"
                    _add(test, kind, "\n".join(whys), message=whys[0])
    for element in (*root, root):
        for count, tag in {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}.items():
            element.set(count, str(len(list(element.iter(tag)))))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def html(report: Report) -> str:
    """It runs no script and fetches nothing."""
    page = Element("html", lang="en")
    head, body = _add(page, "head"), _add(page, "body")
    _add(head, "meta", charset="utf-8")
    _add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add(head, "meta", http_equiv="Content-Security-Policy", content="default-src 'none'; style-src 'unsafe-inline'")
    _add(head, "title", _title(report))
    _add(head, "style", _STYLE)
    _add(body, "h1", _title(report))
    _add(body, "p", report.conclusion(), class_="passed" if report.passed else "failed")
    if report.subject.scripted:
        _add(body, "p", f"The replies are {report.subject.label}.", class_="scripted")
    _table(body, (), (report.facts() | {"started": report.started}).items())
    _add(body, "h2", "Measures")
    _table(body, *report.table())
    if report.comparison:
        _add(body, "h2", "Since the earlier run")
        _table(body, (), report.changes().items())
    if failures := [(case.id, str(case.line), title, why) for case, title, why in report.failures()]:
        _add(body, "h2", "Failures")
        _table(body, ("case", "line", "measure", "why"), failures)
    _add(body, "h2", "Cases")
    for case in report.cases:
        details = _add(body, "details", **({"open": ""} if case.failures else {}))
        verdict = "failed" if case.failures else "passed"
        _add(details, "summary", f"{case.id} ({case.kind}): {verdict}", class_=verdict)
        _table(details, (), _transcript(case))
    return f"<!doctype html>\n{ElementTree.tostring(page, encoding='unicode', method='html')}\n"


def _transcript(case: Scored) -> Iterable[tuple[str, str]]:
    def calls(turn: int | None, who: str) -> Iterable[tuple[str, str]]:
        for call in case.calls:
            if call.turn == turn:
                yield who, f"{call.tool} {dumps(call.arguments)} → {call.status} {call.code or ''}"

    for turn, said in enumerate(case.inputs, 1):
        yield "user", said
        yield from calls(turn, "call")
        yield from (("answer", answer) for answer in case.answers[turn - 1 : turn])
    yield from calls(None, "straight at the gate")


def _table(parent: Element, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = _add(_add(parent, "div"), "table")
    if columns:
        heading = _add(table, "tr")
        for name in columns:
            _add(heading, "th", name, scope="col")
    for first, *rest in rows:
        row = _add(table, "tr")
        _add(row, "th", first, scope="row")
        for cell in rest:
            _add(row, "td", cell, **({"class_": cell} if cell in ("passed", "failed") else {}))
