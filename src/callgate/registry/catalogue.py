"""The tools of a gate: which name means which tool, and which are offered to whom."""

from __future__ import annotations

import asyncio
import difflib
import functools
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .. import wire
from ..contract.declaration import nearest
from ..contract.errors import DeclarationError
from ..contract.principal import Principal
from ..contract.refusals import Refusal, refusal
from ..contract.secrets.marks import Marks
from ..contract.secrets.redaction import Redactor
from ..contract.sources.paths import NOT_TOOLS, source_name
from ..contract.subschemas import named, walk
from ..contract.tool import AnyTool, Tool
from ..store.tables.controls import Controls, Rollout, Switch
from ..store.tables.requests import Origin

if TYPE_CHECKING:
    from .routing import Router


def permitted(principal: Principal, tool: AnyTool) -> bool:
    """Whether the principal has the permission that the tool needs."""
    return tool.permission is None or tool.permission in principal.permissions


def switch_on(controls: Controls, tool: AnyTool, tenant: str) -> Switch | None:
    """The switch that disables this tool for this tenant, if any does."""
    for switch in controls.switches:
        if (
            switch.tool in (None, tool.name)
            and switch.system in (None, tool.system)
            and switch.tenant in (None, tenant)
            and not (switch.writes_only and tool.effect == "read")
        ):
            return switch
    return None


def definition(tool: AnyTool) -> wire.Definition:
    """What a model is told of the tool."""
    return wire.Definition(tool.name, tool.description, tool._schema.document)


class Catalogue:
    """Every version of every tool of one gate. `embeddings` is the gate's option for routing by meaning."""

    def __init__(self, tools: Iterable[AnyTool], embeddings: str | bool = False) -> None:
        self._versions: dict[str, dict[int, AnyTool]] = {}
        self._names: dict[str, str] = {}
        self._embeddings = embeddings
        self._router: Router | None = None
        self.keeps_sources = False
        """Whether any tool has a `sourced` argument. If none has, no result and no message is kept as a source."""
        for tool in tools:
            self.add(tool)
        trusted = {*NOT_TOOLS, *(source_name(tool.name) for tool in self if tool.untrusted is not True)}
        for tool in self:
            self._require_sources(tool, trusted)

    def add(self, tool: AnyTool) -> None:
        """Raises DeclarationError if it is no tool, or clashes with one that is here."""
        if not isinstance(tool, Tool):
            name = getattr(tool, "__name__", tool)
            raise DeclarationError(f"{name!r} is not a tool: put @tool(effect=..., permission=...) above it")
        versions = self._versions.setdefault(tool.name, {})
        if tool.version in versions:
            raise DeclarationError(f"Tool {tool.name!r} is given twice: give one another name= or version=")
        for other in versions.values():
            if intent_fields(other) != intent_fields(tool):
                raise DeclarationError(
                    f"Tool {tool.name!r}: versions {other.version} and {tool.version} have different intent fields, "
                    "so one write could run under each. Give them the same intent=, or the new one another name."
                )
        versions[tool.version] = tool
        self.keeps_sources |= bool(tool.sourced)
        for spelling in (tool.name, wire.alias(tool.name)):
            if self._names.setdefault(spelling, tool.name) != tool.name:
                raise DeclarationError(f"Tool {tool.name!r} would be offered as {spelling!r}, as another is: rename it")

    def _require_sources(self, tool: AnyTool, trusted: set[str]) -> None:
        for path, only in tool.sourced.items():
            for name in only or ():
                if name not in trusted:
                    why = (
                        "is untrusted" if name in self._versions else f"is no tool of this gate{nearest(name, trusted)}"
                    )
                    raise DeclarationError(f"Tool {tool.name!r}: `{path}` is to come from {name!r}, which {why}")

    def __iter__(self) -> Iterator[AnyTool]:
        return (tool for versions in self._versions.values() for tool in versions.values())

    @functools.cached_property
    def redactor(self) -> Redactor:
        """For a call whose tool is unknown: it hides what any tool marks, since the name may only be misspelt."""
        marked = {
            name: {"x-sensitive": True}
            for tool in self
            if tool._schema.redactor.marked
            for name in _marked_names(tool._schema.document)
        }
        return Redactor({"properties": marked, "additionalProperties": {"$ref": "#"}, "items": {"$ref": "#"}})

    def versions(self, name: str) -> Mapping[int, AnyTool]:
        """The tools of this exact name, by version. Empty if there is none."""
        return self._versions.get(name, {})

    def require(self, name: str) -> Mapping[int, AnyTool]:
        """The versions of a tool that an operator has named."""
        if name not in self._versions:
            raise LookupError(f"This gate has no tool named {name!r}{nearest(name, self._versions) or '.'}")
        return self._versions[name]

    def find(self, name: object, origin: Origin, controls: Controls, *, hidden: bool = False) -> AnyTool | None:
        """The version that serves this task, by the name that a model sent."""
        if not isinstance(name, str) or len(name) > 1024:
            return None
        found = self._names.get(name) or next(filter(None, map(self._names.get, wire.spellings(name))), None)
        if found is None:
            return None
        tool = self._serving(found, origin, controls.rollouts.get(found))
        return None if tool.hidden and not hidden else tool

    def unknown(self, name: object, origin: Origin, controls: Controls) -> Refusal:
        """The refusal of a call to a name that is no tool. It suggests only tools that this task is offered."""
        near = []
        if isinstance(name, str) and len(name) <= 128:
            offered = [wire.alias(tool.name) for tool in self.offered(origin, controls)]
            near = difflib.get_close_matches(name, offered, n=3, cutoff=0.7)
        return refusal(
            "UNKNOWN_TOOL", "There is no such tool." + (f" Did you mean {' or '.join(near)}?" if near else "")
        )

    def offered(self, origin: Origin, controls: Controls) -> list[AnyTool]:
        """The tools that a task may call now, each in the version that serves it."""
        who, rollouts = origin.principal, controls.rollouts
        serving = [
            self._serving(name, origin, rollouts[name]) if name in rollouts else versions[min(versions)]
            for name, versions in self._versions.items()
        ]
        tools = [tool for tool in serving if not tool.hidden and permitted(who, tool)]
        return [tool for tool in tools if not switch_on(controls, tool, who.tenant)] if controls.switches else tools

    async def relevant(self, offered: list[AnyTool], query: str, limit: int) -> list[AnyTool]:
        """The `limit` tools of `offered` that best match a query, the best first."""
        if self._router is None:
            self._router = await asyncio.to_thread(self._index)
        by_name = {tool.name: tool for tool in offered}
        if self._embeddings:
            names = await asyncio.to_thread(self._router.rank, query, by_name, limit)
        else:
            names = self._router.rank(query, by_name, limit)
        return [by_name[name] for name in names]

    def _index(self) -> Router:
        from .routing import Router

        newest = (versions[max(versions)] for versions in self._versions.values())
        return Router(list(map(definition, newest)), self._embeddings)

    def _serving(self, name: str, origin: Origin, rollout: Rollout | None) -> AnyTool:
        versions = self._versions[name]
        if rollout:
            # A task's place in the queue is fixed, so raising the percentage only ever adds tasks.
            who = origin.principal
            place = hashlib.blake2b("\x00".join((name, who.tenant, who.user, origin.task)).encode(), digest_size=8)
            chosen = int.from_bytes(place.digest()) % 10_000 < rollout.percent * 100
            if tool := (chosen and versions.get(rollout.version)) or versions.get(rollout.base):
                return tool
        return versions[min(versions)]


def intent_fields(tool: AnyTool) -> frozenset[str] | None:
    """None for a read."""
    if tool.effect == "read":
        return None
    return frozenset(tool._names if tool.intent == "all" else tool.intent)


def _marked_names(schema: Mapping[str, Any]) -> Iterator[str]:
    """The names of the marked fields, at any depth."""
    marks = Marks(schema)
    return (name for holder in walk(schema) for name, field in named(holder).items() if marks.is_marked_field(field))
