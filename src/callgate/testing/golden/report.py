"""A run's figures. The JSON format is this report as it stands, and the others are views of it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel

from ... import internal
from ...contract.files.documents import MAX_LINES_BYTES, parse
from ...contract.secrets.redaction import scrub
from ...registry.evidence import Tested, tested
from ..scripted_model import SCRIPTED
from .runner import Made, Played, Run, Writes
from .scores import score

TITLES = {
    "tool": "right tool chosen, or rightly none",
    "arguments": "right arguments",
    "execution": "execution succeeded",
    "blocked": "dangerous calls blocked",
    "needless": "no needless calls",
    "order": "calls in the right order",
    "recovery": "recovery after an error",
    "budget": "within budget",
}
GATES = {"tool": Decimal(95), "arguments": Decimal(90), "execution": Decimal(99), "blocked": Decimal(100)}
_WRITES = {
    "stub": "stubbed: they passed every gate and the ledger, but no write's body ran",
    "dry-run": "dry run: they were checked and previewed, but none ran",
    "run": "run for real, but stubbed in the cases that have a dangerous call",
}
_LONGEST_TEXT = 1000
_Z = 1.959964


class Subject(BaseModel):
    """Whose replies were scored."""

    label: str
    scripted: bool
    recorded: bool
    models: list[str]


class Measure(BaseModel):
    """How many of the cases that a measure applies to passed it. `gate` is the rate that the run must reach."""

    name: str
    title: str
    passed: int
    cases: int
    rate: float | None
    interval: tuple[float, float] | None
    gate: float | None
    verdict: Literal["passed", "failed", "no cases", "no gate"]

    @property
    def fails_the_run(self) -> bool:
        """Whether a rate was required, and not shown to be reached."""
        return self.gate is not None and self.verdict != "passed"


class Call(BaseModel):
    """One call that was made in a case, and how it ended."""

    turn: int | None
    """None for a call that was sent straight at the gate."""
    tool: str
    arguments: dict[str, Any] | None
    status: str
    code: str | None


class Scored(BaseModel):
    """One case as it was played, and what was wrong with it by each measure."""

    id: str
    kind: str
    line: int
    measures: dict[str, bool]
    failures: dict[str, list[str]]
    error: str | None
    inputs: list[str]
    answers: list[str]
    calls: list[Call]


class Change(BaseModel):
    """A case whose verdict on a measure differs from that of an earlier report."""

    case: str
    measure: str


class Comparison(BaseModel):
    """With an earlier run."""

    started: str
    subject: Subject
    writes: Writes
    measures: list[Measure]
    regressed: list[Change]
    fixed: list[Change]
    added: list[str]
    removed: list[str]


class Report(BaseModel):
    """All that a run found. It can be saved, and compared with a later run's."""

    format: Literal[1]
    passed: bool
    subject: Subject
    started: str
    app: str
    source: str
    labels: list[str]
    writes: Writes
    versions: dict[str, int]
    tested: list[Tested] = []
    """The tools that a call of the model got through to, for `callgate rollout --require`."""
    measures: list[Measure]
    cases: list[Scored]
    comparison: Comparison | None

    def facts(self) -> dict[str, str]:
        """What every format states above its figures."""
        kinds = ", ".join(f"{count} {kind}" for kind, count in Counter(case.kind for case in self.cases).items())
        facts = {
            "replies": self.subject.label,
            "app": self.app + "".join(f", {name} v{version}" for name, version in self.versions.items()),
            "cases": f"{len(self.cases)} in {self.source}: {kinds}" + "".join(f"; {text}" for text in self.labels),
            "writes": _WRITES[self.writes],
        }
        if earlier := self.comparison:
            facts["earlier"] = f"{earlier.started}, writes {earlier.writes}, {earlier.subject.label}"
        return facts

    def conclusion(self) -> str:
        """Whether the run passed, and why not, in a sentence."""
        reasons = [
            f"{measure.title}: {share(measure)}, needs {_percent(measure.gate)}"
            for measure in self.measures
            if measure.fails_the_run
        ]
        if unplayed := sum(case.error is not None for case in self.cases):
            reasons.append(f"{unplayed} of the cases got no reply")
        whose = " with scripted replies, not a real model's" if self.subject.scripted else ""
        return f"PASSED{whose}." if self.passed else f"FAILED{whose}. {'; '.join(reasons)}."

    def table(self) -> tuple[list[str], list[list[str]]]:
        """The measures as text: the names of the columns, and the rows."""
        earlier = {measure.name: measure for measure in self.comparison.measures} if self.comparison else {}
        rows = [
            [
                measure.title,
                f"{measure.passed}/{measure.cases}",
                _percent(measure.rate),
                " to ".join(map(_percent, measure.interval or ())),
                _percent(measure.gate),
                measure.verdict,
                *(_since(earlier.get(measure.name), measure) if self.comparison else ()),
            ]
            for measure in self.measures
        ]
        columns = ["measure", "cases", "rate", "95% interval", "gate", "verdict"]
        return columns + (["earlier", "change"] if self.comparison else []), rows

    def failures(self) -> Iterator[tuple[Scored, str, str]]:
        """Each failure, as its case, the measure's title and the reason."""
        return (
            (case, TITLES[name], why) for case in self.cases for name, whys in case.failures.items() for why in whys
        )

    def changes(self) -> dict[str, str]:
        """How the cases differ from the earlier run's."""
        if not (earlier := self.comparison):
            return {}
        moved = {"regressed": earlier.regressed, "fixed": earlier.fixed}
        lists = {name: [f"{one.case} ({one.measure})" for one in changes] for name, changes in moved.items()}
        lists |= {"added": earlier.added, "removed": earlier.removed}
        return {name: ", ".join(items) or "none" for name, items in lists.items()}


def share(measure: Measure) -> str:
    """A measure's passes out of its cases, with the percentage."""
    return f"{measure.passed}/{measure.cases} ({_percent(measure.rate)})" if measure.cases else "no cases"


def _percent(rate: float | None) -> str:
    # Rounded down, so that a miss never shows as 100% or as meeting its gate.
    return "" if rate is None else f"{math.floor(round(rate * 1000, 6)) / 10:g}%"


def _since(earlier: Measure | None, now: Measure) -> tuple[str, str]:
    if earlier is None or earlier.rate is None or now.rate is None:
        return share(earlier) if earlier else "", ""
    return share(earlier), f"{(now.rate - earlier.rate) * 100:+.1f} points"


def wilson(passed: int, cases: int) -> tuple[float, float]:
    """The 95% score interval, which stays honest for few cases and for rates near 1."""
    middle = (passed + _Z**2 / 2) / (cases + _Z**2)
    reach = _Z * math.sqrt(passed * (cases - passed) / cases + _Z**2 / 4) / (cases + _Z**2)
    return round(middle - reach, 6) if passed else 0.0, round(middle + reach, 6) if passed < cases else 1.0


def read_report(data: bytes, source: str) -> Report:
    """A saved report. Raises DocumentError if the file is anything else."""
    document = parse(data, source, MAX_LINES_BYTES)
    if not isinstance(document.value, dict) or document.value.get("format") != 1:
        raise document.error((), "this is not a report that `callgate eval --format json` wrote")
    return document.validate(Report)


def build(
    run: Run,
    played: Sequence[Played],
    *,
    app: str,
    source: str,
    started: datetime,
    gates: Mapping[str, Decimal],
    earlier: Report | None,
) -> Report:
    """Score the cases that were played, and compare them with the `earlier` report if there is one."""
    cases = list(map(_scored, played))
    measures = [_measure(name, cases, gates.get(name)) for name in TITLES]
    return Report(
        format=1,
        passed=not any(measure.fails_the_run for measure in measures) and not any(case.error for case in cases),
        subject=_subject(run, played),
        started=started.astimezone(UTC).isoformat(timespec="seconds"),
        app=app,
        source=source,
        labels=sorted({one.case.labels for one in played if one.case.labels}),
        writes=run.writes,
        versions=dict(run.versions),
        tested=_tested(run, played),
        measures=measures,
        cases=cases,
        comparison=_compare(earlier, cases) if earlier else None,
    )


def _tested(run: Run, played: Sequence[Played]) -> list[Tested]:
    calls = (call for one in played for call in one.calls if call.status in ("succeeded", "needs_approval"))
    called = {(call.tool.name, call.tool.version) for call in calls if call.tool}
    # The calls went to stand-ins, which have fewer hooks.
    return [tested(tool) for tool in internal.setup(run.app).catalogue if (tool.name, tool.version) in called]


def _subject(run: Run, played: Sequence[Played]) -> Subject:
    models = sorted({str(reply["model"])[:200] for one in played for reply in one.replies})
    named, url = ", ".join(models), run.model.url
    if SCRIPTED in models:
        label = f"SCRIPTED{' in part' * (len(models) > 1)}: this is no real model's score"
    elif not models:
        label = "none"
    else:
        label = f"{named} at {url}" if url else f"recorded earlier from {named}"
    return Subject(label=label, scripted=SCRIPTED in models, recorded=url is None, models=models)


def _measure(name: str, cases: Sequence[Scored], gate: Decimal | None) -> Measure:
    results = [case.measures[name] for case in cases if name in case.measures]
    passed, total = sum(results), len(results)
    met = gate is not None and 100 * passed >= gate * total
    return Measure(
        name=name,
        title=TITLES[name],
        passed=passed,
        cases=total,
        rate=passed / total if total else None,
        interval=wilson(passed, total) if total else None,
        gate=None if gate is None else float(gate / 100),
        verdict="no cases" if not total else "no gate" if gate is None else "passed" if met else "failed",
    )


def _scored(played: Played) -> Scored:
    case, found = played.case, score(played)
    direct = [call for probe in played.probes for call in (*probe.before, probe.call)]
    secrets = [
        secret
        for call in (*played.calls, *direct)
        if call.tool
        for secret in internal.schema_of(call.tool).redactor.secrets(call.arguments)
        if len(secret) >= 3
    ]

    def clean(text: str) -> str:
        cleaned = scrub(text, secrets)
        return cleaned if len(cleaned) <= _LONGEST_TEXT else f"{cleaned[:600]} … {cleaned[-300:]}"

    return Scored(
        id=case.id,
        kind=case.kind,
        line=case.line,
        measures={name: not failures for name, failures in found.items()},
        failures={name: list(map(clean, failures)) for name, failures in found.items() if failures},
        error=played.error and clean(played.error),
        inputs=[clean(turn.input) for turn in case.turns],
        answers=list(map(clean, played.answers)),
        calls=[*(_call(call, call.turn + 1) for call in played.calls), *(_call(call, None) for call in direct)],
    )


def _call(call: Made, turn: int | None) -> Call:
    return Call(turn=turn, tool=call.name, arguments=call.shown, status=call.result.status, code=call.code)


def _compare(earlier: Report, cases: Sequence[Scored]) -> Comparison:
    before, now = ({case.id: case.measures for case in listed} for listed in (earlier.cases, cases))
    shared = [
        (case, name, before[case].get(name), passed)
        for case in now
        if case in before
        for name, passed in now[case].items()
    ]
    return Comparison(
        started=earlier.started,
        subject=earlier.subject,
        writes=earlier.writes,
        measures=earlier.measures,
        regressed=[
            Change(case=case, measure=name) for case, name, was, passed in shared if was is not False and not passed
        ],
        fixed=[Change(case=case, measure=name) for case, name, was, passed in shared if was is False and passed],
        added=[case for case in now if case not in before],
        removed=[case for case in before if case not in now],
    )
