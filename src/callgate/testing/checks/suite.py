"""Running every kind of check on every tool, on a gate with a throwaway store."""

from __future__ import annotations

import asyncio
import tempfile
import time
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path

from ... import internal
from ...blocking import BlockingGate
from ...contract.declaration import nearest
from ...contract.errors import DeclarationError
from ...contract.hooks import Hook
from ...contract.options import Retry, require_number
from ...contract.principal import ADMIN, Principal, names
from ...contract.tool import AnyTool
from ...gate import Gate
from ...registry.facts import is_built_in, ordered
from ..faults import Faults
from . import access, boundary, effects, story
from .options import CheckOptions
from .report import CheckReport, CheckResult, Failed, NotChecked, Status
from .trial import Trial

KINDS: dict[str, Callable[[Trial], Awaitable[str]]] = {
    "normal": effects.normal,
    "boundary": boundary.boundary,
    "permission": access.permission,
    "repeat": effects.repeat,
    "timeout": effects.timeout,
    "compensation": effects.compensation,
    "audit": story.audit,
}
# The largest amounts that a schema allows may use up what the other kinds need.
_ROUNDS = ([kind for kind in KINDS if kind != "boundary"], ["boundary"])


@dataclass(frozen=True, kw_only=True)
class Checks(CheckOptions):
    """What the checks need to know beyond the tools themselves. Mappings are by a tool's name.

    `probes`: counts the tool's effects that stand in the real system. It is called like a hook.
    `allowed`: the roles that should be able to call it, or "anyone".
    `outsiders`: principals who, even with its permission, must be refused its examples.
    `principal`: who calls the examples. They are given the tools' permissions.
    `reset`: puts the system back before each case, for examples that can only be done once.
    `patience`: the longest wait, in seconds, for a write to settle or be verified.

    A probe returns a count or a list, and mustn't count a compensated effect. Writes run up to the largest amount that
    the schema allows. A check fails if the tool declines with a code that its `errors` doesn't list. Examples need no
    source.

    The `timeout` check also asks the lookup about a write that it has just found, once with its downstream unreachable
    and once with a 503. It may raise, or still find the write; None fails. The outage reaches httpx, httpx2, requests,
    aiohttp, `http.client`, psycopg, psycopg2, asyncpg, sqlite3, APSW, SQLAlchemy and new sockets, but not a subprocess,
    the lookup's own thread pool, or another client that is written in C or already connected.
    """

    async def run(
        self, gate: Gate | BlockingGate, *, writes: bool = False, tools: Collection[str] = (), strict: bool = False
    ) -> CheckReport:
        """Check these tools, or all. Reads really run; writes do only with `writes=True`."""
        source = internal.async_gate(gate)
        self._validate(source, names(tools))
        faults = Faults()
        with tempfile.TemporaryDirectory(prefix="callgate-check-") as folder:
            async with _throwaway(source, faults, Path(folder)) as opened:
                trials = [
                    Trial(self, opened, faults, tool, self._probe(tool), writes=writes)
                    for tool in ordered(internal.setup(opened).catalogue)
                    if not is_built_in(tool) and (not tools or tool.name in names(tools))
                ]
                found: dict[tuple[Trial, str], CheckResult] = {}
                for kinds in _ROUNDS:
                    for trial in trials:
                        await _serve(opened, trial.tool)
                        found |= {(trial, kind): await _judge(trial, kind) for kind in kinds}
        return CheckReport(results=tuple(found[trial, kind] for trial in trials for kind in KINDS), strict=strict)

    def assert_ok(
        self, gate: Gate | BlockingGate, *, writes: bool = False, tools: Collection[str] = (), strict: bool = False
    ) -> CheckReport:
        """For a sync test: runs the checks, and raises AssertionError unless the report is ok."""
        __tracebackhide__ = True
        report = asyncio.run(self.run(gate, writes=writes, tools=tools, strict=strict))
        report.assert_ok()
        return report

    def _validate(self, gate: Gate, chosen: Collection[str]) -> None:
        """A misspelt name would quietly leave something unchecked."""
        require_number("patience=", self.patience)
        known, roles = [tool.name for tool in internal.setup(gate).catalogue], internal.setup(gate).roles
        for name in (*chosen, *self.probes, *self.allowed, *self.outsiders):
            if name not in known:
                raise DeclarationError(f"This gate has no tool named {name!r}{nearest(str(name), known) or '.'}")
        for role in (role for listed in self.allowed.values() for role in names(listed)):
            if role not in roles and role != access.ANYONE:
                raise DeclarationError(f"allowed= names {role!r}, which is no role of this gate{nearest(role, roles)}")

    def _probe(self, tool: AnyTool) -> Hook | None:
        if tool.name not in self.probes:
            return None
        try:
            return Hook("rule", self.probes[tool.name], internal.argument_names(tool))
        except DeclarationError as fault:
            raise DeclarationError(f"Tool {tool.name!r}: {str(fault).replace('rule hook', 'probe')}") from None


def _throwaway(source: Gate, faults: Faults, folder: Path) -> Gate:
    """The same gate, cut off from the application's store, listeners, directory of users and workers."""
    tools = faults.wrap(tool for tool in internal.setup(source).catalogue if not is_built_in(tool))
    for tool in tools:
        # These would refuse the checks' own repeats, or answer in the tool's place.
        tool.rate = tool.quota = tool.breaker = tool.cache = None
        tool.retry = Retry(within=0)
        # A call that ran by itself could meet a fault, or be counted, in another case than its own.
        tool.approvals = tuple(replace(approval, run="on_commit") for approval in tool.approvals)
        # An example's values are its author's, and belong to no conversation.
        tool.sourced = {}
    return internal.throwaway(source, folder, tools=tools, identity=False)


async def _serve(gate: Gate, tool: AnyTool) -> None:
    if len(internal.setup(gate).catalogue.versions(tool.name)) > 1:
        await gate.rollout(tool.name, version=tool.version, percent=100, by=Principal("check", permissions=[ADMIN]))


async def _judge(trial: Trial, kind: str) -> CheckResult:
    status: Status
    applies, began = True, time.time()
    # A hidden tool is tried like any other, except where being hidden is what is checked.
    trial.tool.hidden = trial.hidden and kind == "permission"
    try:
        status, detail = "passed", await KINDS[kind](trial)
    except Failed as fault:
        status, detail = "failed", str(fault)
    except NotChecked as gap:
        status, detail, applies = "not checked", str(gap), gap.applies
    finally:
        await trial.tidy()
    if status != "failed" and (codes := await trial.undeclared_codes(since=began)):
        said = f"It declined with {', '.join(codes)}, which errors= doesn't declare."
        # A tool without errors= has promised nothing about its codes.
        status, detail = (status, f"{detail} {said}") if trial.tool.errors is None else ("failed", said)
    return CheckResult(
        tool=trial.tool.name, version=trial.tool.version, kind=kind, status=status, detail=detail, applies=applies
    )
