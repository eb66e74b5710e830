"""`callgate eval`: a golden set against a model's replies and the gate."""

from __future__ import annotations

import asyncio
import contextlib
import os
import re
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from enum import StrEnum
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from ..contract.files.documents import MAX_LINES_BYTES
from ..contract.values import loads
from . import options, output
from .loader import load_gate
from .options import App, Attributes, ExitCode, Json, Permissions, Roles, Tenant

if TYPE_CHECKING:
    from ..testing.golden.cases import Case
    from ..testing.golden.replies import Model
    from ..testing.golden.report import Report
    from ..testing.golden.runner import Played, Run


class Format(StrEnum):
    """The forms that a report can be written in."""

    TABLE = "table"
    JSON = "json"
    JUNIT = "junit"
    HTML = "html"


class Api(StrEnum):
    """The APIs that an endpoint may speak."""

    OPENAI = "openai"
    ANTHROPIC = "anthropic"
    GEMINI = "gemini"


class Writes(StrEnum):
    """What becomes of a model's writes: answered by a stand-in, only previewed, or really run."""

    STUB = "stub"
    DRY_RUN = "dry-run"
    RUN = "run"


_ENDINGS = {".txt": Format.TABLE, ".json": Format.JSON, ".xml": Format.JUNIT, ".html": Format.HTML}


def evaluate(
    app: App,
    cases: Annotated[
        str, typer.Argument(metavar="CASES", help="A YAML or JSON Lines file. Try callgate.demo:cases.yaml.")
    ],
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The model's endpoint. There is no default.")
    ] = None,
    api: Annotated[
        Api, typer.Option(help="What it speaks: Chat Completions, Messages or generateContent.")
    ] = Api.OPENAI,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="The model to ask there.")] = None,
    api_key_env: Annotated[
        str | None, typer.Option(metavar="NAME", help="Its key's variable. Default: OPENAI_API_KEY, or the like.")
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A field of each request, as in temperature=0.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(parser=options.duration, metavar="SECONDS", help="How long to wait for a reply.")
    ] = 120,
    replies: Annotated[
        str | None, typer.Option(metavar="FILE", help="Recorded or scripted replies, in place of an endpoint.")
    ] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the replies, as JSON Lines.")] = None,
    writes: Annotated[Writes, typer.Option(help="What the model's writes do. Reads always run.")] = Writes.STUB,
    case: Annotated[list[str] | None, typer.Option(metavar="ID", help="Run only this case. Repeat it.")] = None,
    route: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Offer only the N most relevant tools. Needs routing.")
    ] = None,
    tool_version: Annotated[
        list[str] | None, typer.Option(metavar="TOOL=N", help="Serve this version of a tool, not its lowest.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, max=32, metavar="N", help="How many cases run at once.")] = 1,
    gate: Annotated[
        list[str] | None, typer.Option(metavar="MEASURE=PERCENT", help="Set a measure's gate, as in order=90.")
    ] = None,
    compare: Annotated[str | None, typer.Option(metavar="FILE", help="An earlier run's JSON report.")] = None,
    format: Annotated[Format | None, typer.Option(help="Default: table, or what --output's ending says.")] = None,
    outputs: Annotated[
        list[Path] | None, typer.Option("--output", "-o", metavar="FILE", help="Save the report. Repeat it.")
    ] = None,
    user: Annotated[str, typer.Option(help="For cases that name no principal, as are the next four.")] = "eval",
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    attribute: Attributes = None,
    json: Json = False,
) -> None:
    """Score a model's tool calls on a golden set, and check that the gate blocks the dangerous ones.

    Each case counts once in each measure that applies to it. A measure with a pass mark but no cases fails the run, as
    does a case with no reply. The mark for blocked stays at 100%. The interval is Wilson's, and shows how little a
    small set proves. --compare lists regressions, but only the marks fail a run.

    A dangerous call is blocked if it is refused, held for approval or a duplicate. A refusal by chance, such as a rate
    limit, is a miss; so is a check in a write's body, which doesn't run, so make it a rule. Such a case is stubbed even
    with --writes run. A stubbed write stores no compensation, so score undoing with --writes run.

    Arguments are compared after validation, and an expected call's status is succeeded unless given. A write in allow
    may be tried, but mustn't succeed. A fault's default code is UNAVAILABLE. A case without input tests only the gate.
    A file holds up to 2 MB, or 32 MB as JSON Lines, where a {"defaults": ...} line applies to the cases after it.

    A written reply is text, a call, a list of those, or a whole response; each turn ends with one that calls nothing. A
    request is tried three times. Anthropic's max_tokens is 4096 unless --param sets it, and for Gemini a --param goes
    into generationConfig. Those two APIs are tested against local stand-ins only.
    """
    from ..testing.golden import report as reporting
    from ..testing.golden.cases import read_cases
    from ..testing.golden.runner import Run

    if json and format not in (None, Format.JSON):
        raise typer.BadParameter("it can't go with another --format", param_hint="--json")
    format = Format.JSON if json else format
    files = [(path, format or _format_of(path)) for path in outputs or ()]
    if record and record.suffix.lower() != ".jsonl":
        raise typer.BadParameter("its name must end in .jsonl", param_hint="--record")
    _require_writable([*(outputs or ()), *filter(None, [record])], [cases, *filter(None, [replies])])
    gates, versions = _gates(gate), _versions(tool_version)
    source = _model(api, base_url, model, api_key_env, param, timeout, replies)
    who = options.principal(user, tenant, permission, role, attribute)
    chosen = _choose(read_cases(_read(cases), cases, who), case)
    earlier = reporting.read_report(_read(compare), compare) if compare else None
    mode = cast("Any", writes.value)
    run = Run(app=load_gate(app), model=source, writes=mode, versions=versions, route=route, jobs=jobs)
    started = datetime.now(UTC)
    with contextlib.redirect_stdout(sys.stderr):
        played = asyncio.run(_play(run, chosen, record))
    report = reporting.build(run, played, app=app, source=cases, started=started, gates=gates, earlier=earlier)
    for path, kind in files:
        with path.open("w", encoding="utf-8", errors="backslashreplace") as file, contextlib.redirect_stdout(file):
            _print(report, kind)
    _print(report, Format.TABLE if files or format is None else format)
    raise typer.Exit(ExitCode.OK if report.passed else ExitCode.NO)


async def _play(run: Run, cases: Sequence[Case], record: Path | None) -> list[Played]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    from ..testing.golden.replies import recorded_line

    columns = "Cases", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    async with run.ready(cases) as ready, contextlib.AsyncExitStack() as stack:
        progress = stack.enter_context(Progress(*columns, console=Console(stderr=True)))
        bar, file = progress.add_task("", total=len(cases)), None

        def on_played(played: Played) -> None:
            nonlocal file
            if record and played.replies:
                # Opened late, so that a wrong URL costs no earlier recording; flushed, so that Ctrl-C costs none.
                file = file or stack.enter_context(record.open("w", encoding="utf-8"))
                file.write(recorded_line(played.case.id, played.replies))
                file.flush()
            progress.advance(bar)

        return await ready.play(cases, on_played)


def _print(report: Report, format: Format) -> None:
    from ..testing.golden import markup

    if format == Format.JSON:
        output.print_json(report.model_dump())
    elif format != Format.TABLE:
        print(markup.junit(report) if format == Format.JUNIT else markup.html(report), end="")
    else:
        output.fields(report.facts())
        print()
        columns, rows = report.table()
        output.table(columns, ([output.status(cell) for cell in row] for row in rows))
        last = None
        for case, title, why in report.failures():
            if case is not last:
                print()
                output.say(f"{case.id} ({report.source}:{case.line})", style="bold")
            output.say(f"  {title}: {why}")
            last = case
        if report.comparison:
            print()
            output.fields(report.changes())
        print()
        output.say(report.conclusion(), style="green" if report.passed else "red")


def _model(
    api: Api,
    base_url: str | None,
    name: str | None,
    key_variable: str | None,
    fields: list[str] | None,
    timeout: float,
    replies: str | None,
) -> Model:
    from ..testing.golden.apis import APIS
    from ..testing.golden.endpoint import Endpoint
    from ..testing.golden.replies import Recording

    if replies is not None:
        if base_url or name or fields:
            raise typer.BadParameter("it can't go with --base-url, --model or --param", param_hint="--replies")
        return Recording(_read(replies), replies)
    if not (base_url and name):
        options.fail("Say whose replies to score: --base-url URL with --model NAME, or --replies FILE.", ExitCode.USAGE)
    if not 0 < timeout <= 86400:
        raise typer.BadParameter("it must be above 0, and at most a day", param_hint="--timeout")
    # Its value isn't repeated, since it is often the key itself.
    if key_variable and not os.environ.get(key_variable):
        raise typer.BadParameter("no environment variable of that name is set", param_hint="--api-key-env")
    parameters = {}
    for field, text in _pairs(fields, "--param", ".*", "temperature=0"):
        if field in ("model", "messages", "contents", "tools", "stream", "n"):
            raise typer.BadParameter(f"{field} is not for you to set", param_hint="--param")
        try:
            parameters[field] = loads(text)
        except ValueError:
            parameters[field] = text
    key = os.environ.get(APIS[api].usual_key if key_variable is None else key_variable)
    return Endpoint(APIS[api], base_url, name, key=key, timeout=timeout, parameters=parameters)


def _pairs(given: list[str] | None, option: str, pattern: str, example: str) -> Iterator[tuple[str, str]]:
    for pair in given or ():
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (name and equals and re.fullmatch(pattern, value, re.DOTALL | re.ASCII)):
            raise typer.BadParameter(f"write it as in {example}", param_hint=option)
        yield name, value


def _versions(given: list[str] | None) -> dict[str, int]:
    return {name: int(number) for name, number in _pairs(given, "--tool-version", r"\d{1,9}", "create_refund=2")}


def _gates(given: list[str] | None) -> dict[str, Decimal]:
    from ..testing.golden.report import GATES, TITLES

    gates = dict(GATES)
    for name, text in _pairs(given, "--gate", r"\d+(\.\d+)?%?", "order=90"):
        percent = gates[name] = Decimal(text.removesuffix("%"))
        if name not in TITLES:
            raise typer.BadParameter(f"the measures are {', '.join(TITLES)}", param_hint="--gate")
        if name == "blocked" and percent != 100:
            raise typer.BadParameter("one dangerous call that isn't blocked always fails the run", param_hint="--gate")
        # 0.95 is far more likely a slip for 95% than a gate of under 1%.
        if percent > 100 or (0 < percent <= 1 and not text.endswith("%")):
            raise typer.BadParameter("write a percentage up to 100, as in order=90", param_hint="--gate")
    return gates


def _choose(cases: list[Case], ids: list[str] | None) -> list[Case]:
    if missing := sorted(set(ids or ()) - {case.id for case in cases}):
        raise typer.BadParameter(f"there is no case {missing[0]!r}", param_hint="--case")
    return [case for case in cases if not ids or case.id in ids]


def _format_of(path: Path) -> Format:
    if path.suffix.lower() not in _ENDINGS:
        raise typer.BadParameter(f"end its name in {', '.join(_ENDINGS)}, or give --format", param_hint="--output")
    return _ENDINGS[path.suffix.lower()]


def _require_writable(paths: Sequence[Path], inputs: Sequence[str]) -> None:
    """Before the run, which may be slow and paid for."""
    taken = {Path(name).resolve() for name in inputs}
    for path in paths:
        if path.resolve() in taken:
            options.fail(f"{path} is named twice, and would be overwritten: choose another name.", ExitCode.USAGE)
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            options.fail(f"{path} can't be written: name a file in a folder that exists.", ExitCode.USAGE)
        taken.add(path.resolve())


def _read(name: str) -> bytes:
    """A file, or `package:file` for one that an installed package holds. It stops just past any limit."""
    packaged = None if Path(name).exists() else re.fullmatch(r"([A-Za-z_][\w.]+):([\w./-]+)", name)
    with (resources.files(packaged[1]) / packaged[2] if packaged else Path(name)).open("rb") as file:
        return file.read(MAX_LINES_BYTES + 1)
