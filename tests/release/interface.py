"""The public interface as a flat list of facts. As a program, it saves them, unless that would hide a break."""

import dataclasses
import dis
import importlib
import inspect
import json
import re
import runpy
import sys
import tempfile
import typing
from pathlib import Path

import typer
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families
from typer.testing import CliRunner

import callgate
from callgate import cli
from callgate.cli.options import ExitCode
from callgate.contract.refusals import CODES
from callgate.integrations.policy.sections import PolicyFile
from callgate.plans.stored.listing import StepRun
from callgate.protocol.execution import State
from callgate.server import create_app
from callgate.store.audit.chain import AuditCheck
from callgate.store.pages import Page
from callgate.store.purge import Kept, Purged
from callgate.store.tables import approvals, plans
from callgate.store.tables.controls import Rollout, Switch
from callgate.testing.golden.cases import _File as CaseFile

SAVED = Path(__file__).with_suffix(".json")
MODULES = (
    "callgate",
    "callgate.integrations",
    "callgate.integrations.langchain",
    "callgate.integrations.mcp",
    "callgate.integrations.openai_agents",
    "callgate.integrations.policy",
    "callgate.integrations.pydantic_ai",
    "callgate.integrations.sqlalchemy",
    "callgate.notify",
    "callgate.server",
    "callgate.testing",
)
# Returned by public methods, though not exported.
RETURNED = (AuditCheck, Kept, Page, Purged, Rollout, StepRun, Switch)
# Users read these, and only Callgate makes them.
MADE = {"AgentRun", "ApprovalRequest", "AuditEvent", "BlockingTask", "CheckReport", "CheckResult", "Error", "Execution"}
MADE |= {"FieldProblem", "PlanResult", "PlanRun", "ReceiverStatus", "Result", "Task", "Tool", "Turn"}
MADE |= {kind.__name__ for kind in RETURNED}
PROTOCOLS = {"__aenter__", "__call__", "__enter__"}
REQUIRED = "required"
THERE = "there"

APP = """\
from callgate import Gate, tool

@tool(effect="write", permission=None, intent="all", sla=1, examples=[{{"order": "A1"}}])
def pay(order: str) -> None:
    "Pay for an order."

gate = Gate([pay], store={store!r})
"""
# Run in order, each with APP and --json, to see the fields that scripts can read.
REPORTS = (
    ["call", "pay", '{"order": "A1"}', "--task", "t"],
    ["tools"],
    ["audit"],
    ["audit", "--verify"],
    ["trace", "t"],
    ["executions"],
    ["recover"],
    ["lint"],
    ["check"],
    ["disable", "--reason", "r", "--permission", "callgate:admin"],
    ["switches"],
    ["enable", "--permission", "callgate:admin"],
    ["purge", "--older-than", "1d", "--permission", "callgate:admin"],
)


def _choices(path, hint):
    """The values of each `Literal` in a type."""
    for part in typing.get_args(hint):
        yield from (
            [(f"{path} may be {part}", THERE)] if typing.get_origin(hint) is typing.Literal else _choices(path, part)
        )


def _hint(annotation, owner):
    try:
        return eval(annotation, vars(sys.modules[owner.__module__])) if isinstance(annotation, str) else annotation
    except NameError:  # Imported only for type checkers.
        return None


def _parameters(path, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(parameters):
        hint = _hint(parameter.annotation, function)
        if typing.get_origin(hint) is typing.Unpack:
            for name, option in typing.get_type_hints(typing.get_args(hint)[0], include_extras=True).items():
                need = REQUIRED if typing.get_origin(option) is typing.Required else "optional"
                yield f"{path}({name})", f"keyword, {need}"
                yield from _choices(f"{path}({name})", option)
        elif parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
            yield f"{path}({parameter.kind.description})", THERE
        elif parameter.name[0] != "_":
            where = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"position {place}"
            where = f"only {where}" if parameter.kind is parameter.POSITIONAL_ONLY else where
            default = parameter.default
            shown = default.__qualname__ if callable(default) else repr(default)
            yield f"{path}({parameter.name})", f"{where}, {REQUIRED if default is parameter.empty else shown}"
            yield from _choices(f"{path}({parameter.name})", hint)


def _package(kind):
    return kind.__module__.partition(".")[0]


def _members(path, thing):
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        yield path, "async" if inspect.iscoroutinefunction(thing) else "function"
        yield from _parameters(path, thing)
        return
    yield path, THERE
    if not inspect.isclass(thing):
        return
    own = [base for base in thing.__mro__ if _package(base) == _package(thing)]
    foreign = [base for base in thing.__mro__ if base not in own]
    if issubclass(thing, Exception | list):
        yield from ((f"{path} is a {base.__name__}", THERE) for base in foreign if base not in (object, BaseException))
    attributes = set()
    if any("__init__" in vars(base) for base in own):
        attributes = {step.argval for step in dis.get_instructions(thing.__init__) if step.opname == "STORE_ATTR"}
        if thing.__name__ not in MADE:
            yield from _parameters(path, thing.__init__)
    for field in dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ():
        attributes.add(field.name)
        yield from _choices(f"{path}.{field.name}", _hint(field.type, thing))
    for name in attributes.union(*map(vars, own)):
        if name in PROTOCOLS:
            yield f"{path}.{name}", THERE
        # What overrides a framework's method is that framework's interface, and must be free to follow it.
        elif name[0] != "_" and not any(hasattr(base, name) for base in foreign):
            yield from _members(f"{path}.{name}", None if name in attributes else getattr(thing, name))


def _python():
    for name in MODULES:
        module = importlib.import_module(name)
        for export in module.__all__:
            yield from _members(f"{name}.{export}", getattr(module, export))
    for kind in RETURNED:
        yield from _members(kind.__name__, kind)
    # These defaults aren't in a signature.
    plain = callgate.tool(effect="write", permission=None, intent="all", name="plain")(lambda: None)
    for name in ("approval", "breaker", "hidden", "idempotent", "settle", "timeout", "version", "retry"):
        value = getattr(plain, name)
        yield f"a tool's default {name}", type(value).__name__ if dataclasses.is_dataclass(value) else repr(value)


def _words():
    """The names that programs compare with, grant or set."""
    for code, (kind, retryable, _) in CODES.items():
        yield f"error code {code}", f"{kind}, retryable" if retryable else kind
    for holder, states in {"execution": State, "approval": approvals.STATES, "plan": plans.STATES}.items():
        yield from ((f"{holder} state {state}", THERE) for state in states)
    yield from ((f"exit code {code.value}", code.name) for code in ExitCode)
    source = "".join(file.read_text(encoding="utf-8") for file in Path(callgate.__file__).parent.rglob("*.py"))
    yield from ((f"permission {name}", THERE) for name in re.findall(r'= "(callgate:[a-z]+)"', source))
    yield from ((f"variable {name}", THERE) for name in re.findall(r'"(CALLGATE_[A-Z_]+)"', source))


def _commands(path, command):
    yield path, THERE
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    for parameter in command.params:
        need = REQUIRED if parameter.required else f"default {getattr(parameter.default, 'value', parameter.default)}"
        flags = [*parameter.opts, *parameter.secondary_opts]
        names = [f"argument {arguments.index(parameter)}"] if parameter in arguments else flags
        yield from ((f"{path}({name})", need) for name in names)
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{path} {name}", inner)


def _branches(schema, definitions):
    """A schema's alternatives, with references followed."""
    schema = definitions.get(schema.get("$ref", "").rpartition("/")[2], schema)
    return (
        [found for part in schema["anyOf"] for found in _branches(part, definitions)] if "anyOf" in schema else [schema]
    )


def _fields(schema, definitions):
    """Each field of an object, or of the objects in a list or a map: its name, schema and whether it is required."""
    for branch in _branches(schema, definitions):
        for inner in (branch.get("items"), branch.get("additionalProperties")):
            if isinstance(inner, dict):
                yield from _fields(inner, definitions)
        for name, field in branch.get("properties", {}).items():
            yield name, field, name in branch.get("required", ())


def _takes(path, name, schema, required, definitions):
    """One fact for each kind of value, so that taking more breaks nothing."""
    default = schema.get("default")
    need = f"default {default}" if isinstance(default, str | int | float) else "optional"
    yield f"{path}({name})", REQUIRED if required else need
    for branch in _branches(schema, definitions):
        for value in branch.get("enum") or [branch.get("const", branch.get("type", "anything"))]:
            yield f"{path}({name}) may be {value}", THERE
    for field in _fields(schema, definitions):
        yield from _takes(f"{path}({name})", *field, definitions)


def _gives(path, schema, definitions):
    for name, field, _ in _fields(schema, definitions):
        yield path + name, " or ".join(sorted({part.get("type", "anything") for part in _branches(field, definitions)}))
        yield from _gives(f"{path}{name}.", field, definitions)


def _routes(app):
    for route in iter_route_contexts(app.routes):
        # The console's pages are for people; only the way in is kept.
        if not route.path.startswith("/console/"):
            yield from ((f"{method} {route.path_format}", THERE) for method in route.methods)
    document = app.openapi()
    definitions = document["components"]["schemas"]

    def schema_of(holder):
        return next(iter(holder.get("content", {}).values()), {}).get("schema", {})

    yield from _gives("an HTTP error gives ", definitions["Problem"], definitions)
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            for p in operation.get("parameters", ()):
                if p["in"] != "path":
                    yield from _takes(route, f"{p['in']} {p['name']}", p["schema"], p.get("required"), definitions)
            for name, *field in _fields(schema_of(operation.get("requestBody", {})), definitions):
                yield from _takes(route, f"body {name}", *field, definitions)
            for status, response in operation["responses"].items():
                if status.startswith("2"):
                    yield f"{route} answers {status}", THERE
                    yield from _gives(f"{route} gives ", schema_of(response), definitions)


def _files():
    for path, model in {"a policy file": PolicyFile, "a file of cases": CaseFile}.items():
        schema = model.model_json_schema()
        yield path, THERE
        for field in _fields(schema, schema["$defs"]):
            yield from _takes(path, *field, schema["$defs"])


def _keys(path, value):
    """The keys of an answer, and of the records in its lists. Maps in it hold data, except for `total`."""
    for record in value if isinstance(value, list) else [value]:
        for name, inner in record.items() if isinstance(record, dict) else ():
            yield path + name, THERE
            if isinstance(inner, list) or name == "total":
                yield from _keys(f"{path}{name}.", inner)


def _running(folder):
    """What no schema describes is read from a small gate at work."""
    file = folder / "interface_app.py"
    file.write_text(APP.format(store=f"sqlite:///{folder / 'gate.db'}"), encoding="utf-8")

    def run(command, *words):
        return CliRunner().invoke(cli.app, [*command.split(), str(file), *words], catch_exceptions=False).stdout

    for command, *words in REPORTS:
        shown = f"{command} --verify" if "--verify" in words else command
        yield from _keys(f"$ callgate {shown} --json gives ", json.loads(run(command, *words, "--json")))
    key = run("keys create", "--user", "root", "--permission", "callgate:admin").strip()
    app = create_app(runpy.run_path(str(file))["gate"])
    yield from _routes(app)
    with TestClient(app, headers={"Authorization": f"Bearer {key}"}) as client:
        # The routes' models only describe what is sent.
        answer = client.post("/v1/tasks/t/calls", json={"name": "pay", "arguments": {"order": "A2"}})
        yield from _keys("POST /v1/tasks/{task}/calls really gives ", answer.json())
        for metric in text_string_to_metric_families(client.get("/metrics").text):
            yield f"metric {metric.name}", metric.type
            yield from ((f"metric {metric.name} has {label}", THERE) for s in metric.samples for label in s.labels)


def current():
    with tempfile.TemporaryDirectory() as folder:
        running = list(_running(Path(folder)))
    commands = _commands("$ callgate", typer.main.get_command(cli.app))
    return dict(sorted([*_python(), *_words(), *commands, *_files(), *running]))


def saved():
    return json.loads(SAVED.read_text(encoding="utf-8"))


def breaks(before, after):
    """What a program written against `before` could trip on."""
    for name, was in before.items():
        now = after.get(name, "gone")
        relaxed = was.endswith(REQUIRED) and now != "gone" and now.startswith(was.removesuffix(REQUIRED))
        if now != was and not relaxed:
            yield f"{name} was {was}, and is {now}"
    for name, now in after.items():
        if name not in before and now.endswith(REQUIRED) and name.rpartition("(")[0] in before:
            yield f"{name} is new, and required"


if __name__ == "__main__":
    facts = current()
    if broken := list(breaks(saved() if SAVED.exists() else {}, facts)):
        sys.exit("\n".join(["Not saved, since this would break programs:", *broken]))
    SAVED.write_text(json.dumps(facts, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")
