"""The public interface as a flat list of facts. As a program, it saves them, unless that would hide a break."""

import dataclasses
import importlib
import inspect
import json
import sys
import typing
from pathlib import Path

import typer

from callgate import Gate, cli
from callgate.contract.refusals import CODES
from callgate.server import create_app
from callgate.store.chain import AuditCheck
from callgate.store.controls import Rollout, Switch
from callgate.store.paging import Page
from callgate.store.purge import Purged

SAVED = Path(__file__).with_suffix(".json")
MODULES = (
    "callgate",
    "callgate.integrations",
    "callgate.integrations.langchain",
    "callgate.integrations.mcp",
    "callgate.integrations.openai_agents",
    "callgate.integrations.pydantic_ai",
    "callgate.server",
    "callgate.testing",
)
# Returned by public methods, though not exported.
RETURNED = (AuditCheck, Page, Purged, Rollout, Switch)
# Users read these, and only Callgate makes them.
MADE = {
    "AgentRun",
    "ApprovalRequest",
    "AuditEvent",
    "BlockingTask",
    "CheckReport",
    "CheckResult",
    "Execution",
    "PlanRun",
}
MADE |= {"Task", "Tool", *(kind.__name__ for kind in RETURNED)}
REQUIRED = "required"


def _options(function, annotation):
    """The keys of `**options: Unpack[SomeTypedDict]`."""
    if str(annotation).startswith("Unpack["):
        yield from eval(annotation.removeprefix("Unpack"), inspect.unwrap(function).__globals__)[0].__annotations__


def _parameters(path, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(parameters):
        if parameter.kind is parameter.VAR_KEYWORD:
            yield from ((f"{path}({name})", "keyword") for name in _options(function, parameter.annotation))
        elif parameter.kind is not parameter.VAR_POSITIONAL and parameter.name[0] != "_":
            where = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"position {place}"
            default = parameter.default
            shown = default.__qualname__ if callable(default) else repr(default)
            yield f"{path}({parameter.name})", f"{where}, {REQUIRED if default is parameter.empty else shown}"


def _members(path, thing):
    if not inspect.isclass(thing):
        yield path, "async" if inspect.iscoroutinefunction(thing) else "there"
        if inspect.isfunction(thing):
            yield from _parameters(path, thing)
        return
    yield path, "there"
    own = [base for base in thing.__mro__ if base.__module__.startswith("callgate")]
    if thing.__name__ not in MADE and any("__init__" in vars(base) for base in own):
        yield from _parameters(path, thing.__init__)
    for field in dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ():
        if field.name[0] != "_":
            yield f"{path}.{field.name}", "there"
    for name in {name for base in own for name in vars(base) if name[0] != "_"}:
        member = getattr(thing, name)
        yield from _members(f"{path}.{name}", member if inspect.isfunction(member) else None)


def _python():
    for name in MODULES:
        module = importlib.import_module(name)
        for export in module.__all__:
            yield from _members(f"{name}.{export}", getattr(module, export))
    yield from ((f"Page.{name}", "there") for name in vars(Page()))
    for kind in RETURNED:
        yield from _members(kind.__name__, kind)
    yield from ((f"error code {code}", kind) for code, (kind, *_) in CODES.items())
    statuses = typing.get_args(typing.get_type_hints(importlib.import_module("callgate").Result)["status"])
    yield from ((f"status {status}", "there") for status in statuses)


def _commands(path, command):
    yield path, "there"
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    for parameter in command.params:
        need = REQUIRED if parameter.required else f"default {getattr(parameter.default, 'value', parameter.default)}"
        flags = [*parameter.opts, *parameter.secondary_opts]
        names = [f"argument {arguments.index(parameter)}"] if parameter in arguments else flags
        yield from ((f"{path}({name})", need) for name in names)
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{path} {name}", inner)


def _routes():
    document = create_app(Gate([])).openapi()

    def fields(holder):
        for content in holder.get("content", {}).values():
            yield from inside(content.get("schema", {}), "")

    def inside(schema, prefix):
        schema = document["components"]["schemas"].get(schema.get("$ref", "").rpartition("/")[2], schema)
        for part in filter(None, [*schema.get("anyOf", ()), schema.get("items")]):
            yield from inside(part, prefix)
        for name, field in schema.get("properties", {}).items():
            yield prefix + name, not prefix and name in schema.get("required", ())
            if prefix.count(".") < 1:
                yield from inside(field, f"{prefix}{name}.")

    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield route, "there"
            given = [(f"{p['in']} {p['name']}", p.get("required")) for p in operation.get("parameters", ())]
            given += [(f"body {name}", needed) for name, needed in fields(operation.get("requestBody", {}))]
            yield from ((f"{route}({name})", REQUIRED if needed else "optional") for name, needed in given)
            yield from ((f"{route} gives {name}", "there") for name, _ in fields(operation["responses"].get("200", {})))


def current():
    return dict(sorted([*_python(), *_commands("$ callgate", typer.main.get_command(cli.app)), *_routes()]))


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
        if name not in before and now.endswith(REQUIRED) and name.partition("(")[0] in before:
            yield f"{name} is new, and required"


if __name__ == "__main__":
    facts = current()
    if broken := list(breaks(saved() if SAVED.exists() else {}, facts)):
        sys.exit("\n".join(["Not saved, since this would break programs:", *broken]))
    SAVED.write_text(json.dumps(facts, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")
