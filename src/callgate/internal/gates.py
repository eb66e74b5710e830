"""What a gate was built with, copies of it, and what servers and commands ask of an open one."""

from __future__ import annotations

import contextlib
import copy
import dataclasses
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..blocking import BlockingGate
from ..contract.options import Limits
from ..contract.principal import Principal
from ..contract.tool import AnyTool
from ..gate import Gate
from ..pipeline.actions import decisions, undo_tool
from ..pipeline.runtime.fairness import Fairness
from ..pipeline.runtime.identity import identify
from ..pipeline.runtime.timeouts import finish
from ..plans import plan_tool
from ..registry.catalogue import Catalogue
from ..store.opening import open_store
from ..store.store import Store
from ..store.tables import executions, outcomes
from ..store.tables.approval_requests import ApprovalRequest
from ..store.tables.controls import Controls

if TYPE_CHECKING:
    from ..registry.stats import Stats


@dataclass(frozen=True)
class Setup:
    """What a gate was built with. It can be read whether or not the gate is open."""

    catalogue: Catalogue
    limits: Limits
    roles: Mapping[str, frozenset[str]]
    """The permissions that each role gives."""
    deps: Any
    store_url: str
    runner: str | None
    """Temporal's address, or None if the gate runs its plans itself."""


def setup(gate: Gate) -> Setup:
    """The gate's tools, limits and roles, and where it keeps its work."""
    settings = gate._settings
    return Setup(settings.catalogue, settings.limits, settings.roles, settings.deps, gate._store, gate._runner)


def with_roles(gate: Gate, principal: Principal) -> Principal:
    """The principal, with the permissions that its roles give in this gate."""
    return gate._settings.with_roles(principal)


def add_tool(gate: Gate, tool: AnyTool) -> None:
    """Give the gate a tool that was found after it was built, as a policy file's gate does when a server comes up."""
    catalogue = gate._settings.catalogue
    catalogue.add(tool)
    catalogue._router = None


def is_open(gate: Gate) -> bool:
    """Whether the gate has been entered, on any event loop."""
    return gate._entered


# Copies and wrappers.


def async_gate(gate: Gate | BlockingGate) -> Gate:
    """The gate itself, or the one that a blocking gate runs on its thread."""
    if not isinstance(gate, Gate | BlockingGate):
        raise TypeError(f"Pass a Gate or a BlockingGate, not a {type(gate).__name__}.")
    return gate._inner if isinstance(gate, BlockingGate) else gate


def blocking_gate(gate: Gate) -> BlockingGate:
    """A blocking gate that will run this one, which isn't open yet, on a thread of its own."""
    blocking = BlockingGate(())
    blocking._inner = gate
    return blocking


def unopened_copy(gate: Gate | BlockingGate) -> Gate:
    """The same gate on the same store, ready to be opened on another event loop."""
    return async_gate(gate)._twin()


def _silent_twin(gate: Gate) -> Gate:
    twin = gate._twin()
    twin._notifying = dataclasses.replace(twin._notifying, sends=False)
    return twin


def without_new_store(gate: Gate) -> Gate:
    """An unopened copy that raises StoreError on opening if its store isn't there, instead of making one.

    It is for commands that only look or decide, and so sends no notices.
    """
    twin = _silent_twin(gate)
    twin._may_create_store = False
    return twin


def throwaway(gate: Gate, folder: Path, *, tools: Iterable[AnyTool] | None = None, identity: bool = True) -> Gate:
    """An unopened copy with a new store in `folder`, cut off from the listener, the receivers and plan workers.

    With `tools`, it has those and no others. With `identity=False`, it takes every principal at its word.
    """
    twin = _silent_twin(gate)
    twin._store, twin._secret, twin._runner = f"sqlite:///{folder / 'gate.db'}", secrets.token_hex(), None
    twin._settings = dataclasses.replace(twin._settings, on_event=None)
    if tools is not None:
        twin._settings = dataclasses.replace(twin._settings, catalogue=Catalogue(tools))
        twin._plan_tool = twin._undo_tool = False
    if not identity:
        twin._settings = dataclasses.replace(twin._settings, identity=None)
    return twin


def with_tools(gate: Gate, tools: Iterable[AnyTool]) -> Gate:
    """An unopened gate with this one's settings, in which `tools` stand in for its tools of the same names.

    It is a plain `Gate` even if `gate` is a policy file's, so it connects to no server and gains no tools while open.
    """
    original = gate._settings.catalogue
    catalogue = copy.copy(original)
    catalogue._names = dict(original._names)
    catalogue._versions = {tool.name: {tool.version: tool} for tool in tools}
    plain = Gate([])
    plain._settings = dataclasses.replace(gate._settings, catalogue=catalogue)
    plain._plan_tool, plain._undo_tool = gate._plan_tool, gate._undo_tool
    return plain


def share_index(made: Gate, original: Gate) -> None:
    """Keep the search index that a gate `made` by `with_tools` has built, so that the next one needn't build it."""
    catalogue = original._settings.catalogue
    catalogue._router = catalogue._router or made._settings.catalogue._router


@contextlib.asynccontextmanager
async def connected_store(gate: Gate) -> AsyncIterator[Store]:
    """The store of a gate that stays closed, so that no recovery or other background work starts."""
    opened = await open_store(gate._store, gate._secret, create=gate._may_create_store)
    try:
        yield opened
    finally:
        await opened.close()


# An open gate.


def fairness(gate: Gate) -> Fairness:
    """The turns that the open gate's tenants take at large work, which a request's body or answer may be."""
    return gate._engine.fairness


def store(gate: Gate) -> Store:
    """The open gate's store, for what the server keeps there itself: API keys and console sessions."""
    return gate._engine.store


def controls(gate: Gate) -> Controls:
    """The kill switches and rollouts as this process last read them. A closed gate has none."""
    return gate._controls


def is_plan_tool(gate: Gate, name: str | None) -> bool:
    """Whether this names the gate's own `run_plan`, whose requests for approval are those of its steps."""
    return gate._plan_tool and name == plan_tool.NAME


def is_undo_tool(gate: Gate, name: str | None) -> bool:
    """Whether this names the gate's own `undo_write`, whose requests for approval are those of a compensation."""
    return gate._undo_tool and name == undo_tool.NAME


async def flush_audit(gate: Gate) -> None:
    """Store and count the audit events that this process still holds, so that a query sees them."""
    await gate._engine.keeper.flush()


async def chain_audit(gate: Gate) -> None:
    """Store, chain and tally audit events now, as the gate does several times a second. Benchmarks count this work."""
    keeper = gate._engine.keeper
    await keeper._do(keeper._record())


async def stats(gate: Gate, tenant: str | None = None, since: float | None = None) -> Stats:
    """Each tool's figures, for one tenant or all, and from a time or from the beginning."""
    return await gate._stats(tenant, since)


async def stop_recovery(gate: Gate) -> None:
    """Keep this open gate from running or sending anything unasked. It is for commands that only look or decide."""
    await gate._opened.notifier.close(at_once=True)
    await gate._opened.stop_background_work()


async def stored_compensation(gate: Gate, execution_id: str) -> str | None:
    """The name of the tool that is stored to undo this execution, if one is."""
    engine = gate._engine
    found = await executions.load(engine.store, execution_id)
    undo = (await outcomes.opened(engine.vault, found[0])).undo if found else None
    return undo.name if undo else None


async def run_hook(gate: Gate, function: Callable[[], Any], *, is_async: bool) -> tuple[Any, BaseException | None]:
    """Run the application's function as hooks are run, within `hook_timeout`. Gives its value and what it raised."""
    return await finish(gate._engine.threads, function, gate._settings.limits.hook_timeout, is_async=is_async)


async def rights_now(gate: Gate, claimed: Principal) -> tuple[Principal | None, BaseException | None]:
    """A credential's principal with its roles' permissions, less what the gate's `identity` has taken away.

    The principal is None if the user is gone. If `identity` couldn't answer, the second value says why.
    """
    settings = gate._settings
    granted = settings.with_roles(claimed)
    if settings.identity is None:
        return granted, None
    now, error = await identify(settings, gate._engine.threads, claimed)
    if error or now is None:
        return None, error
    # It only narrows. Otherwise an agent's key would gain all that its user may do, confirming included.
    permissions = frozenset(granted.permissions).intersection(settings.with_roles(now).permissions)
    roles = frozenset(granted.roles).intersection(now.roles)
    return dataclasses.replace(now, permissions=permissions, roles=roles), None


def may_decide(who: Principal, request: ApprovalRequest) -> bool:
    """Whether `gate.approve` and `gate.reject` would take this principal's decision on the request."""
    return bool(decisions.places_of(who, request))


@contextlib.asynccontextmanager
async def plan_worker(gate: Gate) -> AsyncIterator[str]:
    """Run the plans of a gate with a Temporal runner while the block lasts. Gives the queue's whereabouts in words."""
    # Imported here, since Temporal is an extra.
    from ..plans.runners.temporal.address import address as address_of
    from ..plans.runners.temporal.worker import new_worker

    assert gate._runner, "only a gate with runner= has workers"
    address = address_of(gate._runner, gate._engine.vault)
    async with await new_worker(gate._engine, address):
        yield f"queue {address.queue} in namespace {address.namespace} at {address.host}"
