"""The application's gate for one case: on a store of its own, with stubs and faults in place of some tools' bodies."""

from __future__ import annotations

import dataclasses
import itertools
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from ... import internal
from ...contract.errors import DeclarationError, Declined, Unavailable
from ...contract.principal import Context
from ...contract.tool import AnyTool
from ...gate import Gate
from .cases import Case, Fault


@asynccontextmanager
async def throwaway(app: Gate) -> AsyncIterator[Gate]:
    """An open copy of `app`, which leaves its store, listener and plan runner alone."""
    with tempfile.TemporaryDirectory(prefix="callgate-eval-") as folder:
        async with internal.throwaway(app, Path(folder)) as gate:
            yield gate


@asynccontextmanager
async def rehearsal(
    host: Gate, versions: Mapping[str, int], case: Case, *, real_writes: bool = False
) -> AsyncIterator[Gate]:
    """`host` stays open for the whole run: a policy file's gate holds the connections that its tools use."""
    bare = doubled(host, versions, case, real_writes=real_writes)
    async with throwaway(bare) as gate:
        yield gate
    # The index of the tools is slow to build, and the same for every case.
    internal.share_index(bare, host)


def doubled(host: Gate, versions: Mapping[str, int], case: Case | None = None, *, real_writes: bool = False) -> Gate:
    """A gate, not open, with one version of each tool and the case's stubs and faults."""
    original = internal.setup(host).catalogue
    for name, version in versions.items():
        if version not in original.versions(name):
            raise DeclarationError(f"The gate has no version {version} of a tool named {name!r}.")
    names = dict.fromkeys(tool.name for tool in original)
    chosen = (original.versions(name)[versions.get(name, min(original.versions(name)))] for name in names)
    return internal.with_tools(host, (_double(tool, case, real_writes) for tool in chosen))


def _double(tool: AnyTool, case: Case | None, real_writes: bool) -> AnyTool:
    stubs = case.stubs if case else {}
    faults = [fault for fault in case.faults if fault.tool == tool.name] if case else []
    stubbed = tool.name in stubs if tool.effect == "read" else not real_writes
    if not (stubbed or faults):
        return tool
    met: dict[str, Fault | None] = {}
    upcoming, numbers = iter(faults), itertools.count(1)

    def body(ctx: Context, arguments: dict[str, Any]) -> Any:
        # A fault meets every attempt of one call, or the gate's own retry would hide it from the model.
        if ctx.trace_id not in met:
            met[ctx.trace_id] = next(upcoming, None)
        if fault := met[ctx.trace_id]:
            raise Unavailable() if fault.code == "UNAVAILABLE" else Declined(fault.code, fault.message)
        if not stubbed:
            return internal.run_body(tool, ctx, arguments)
        if tool.name in stubs:
            return internal.revived_result(tool, stubs[tool.name])
        made: Any = f"stub-{next(numbers)}" if tool.business_id else None
        for step in reversed(tool.business_id.split(".") if tool.business_id else []):
            made = {step: made}
        return made

    hooks = internal.hooks_of(tool)
    if stubbed and tool.effect != "read":
        # They would ask the real system about a write that it never saw.
        hooks = dataclasses.replace(hooks, before=None, lookup=None, verify=None, compensate=None)
    return internal.with_body(tool, body, hooks)
