"""Kill switches and rollouts: small, rarely changed, and read by every process several times a second."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...contract.values import dumps, loads
from ..sql import Statement, insert
from ..store import Store


@dataclass(frozen=True, kw_only=True)
class Switch:
    """A kill switch. It disables every call that matches all of its `tool`, `system` and `tenant` that are set."""

    tool: str | None
    """The tool that it covers, or None for all."""
    system: str | None
    """The downstream system that it covers, or None for all."""
    tenant: str | None
    """The tenant that it covers, or None for all."""
    writes_only: bool
    """Whether reads go on."""
    admin: bool
    """Whether an admin set it, in which case only an admin can lift it."""
    by: str = field(default="", compare=False)
    """The user who set it."""
    reason: str = field(default="", compare=False)
    """The reason that they gave."""
    at: float = field(default=0.0, compare=False)
    """When it was set, as a Unix time."""


@dataclass(frozen=True, kw_only=True)
class Rollout:
    """A tool's tasks, shared between two of its versions."""

    tool: str
    """The tool's name."""
    version: int
    """The version that is being rolled out."""
    percent: float
    """The share of tasks that get `version`, from 0 to 100."""
    base: int
    """The version that the other tasks get."""
    by: str
    """The user who set it."""
    at: float
    """When it was set, as a Unix time."""


@dataclass(frozen=True)
class Controls:
    """All that operators have set, as it was read at one moment."""

    switches: tuple[Switch, ...] = ()
    """The kill switches that are on, oldest first."""
    rollouts: Mapping[str, Rollout] = field(default_factory=dict)
    """By the tool's name."""


async def load(store: Store) -> Controls:
    """Every switch and rollout."""
    rows = await store.read("SELECT kind, body FROM callgate_controls")
    switches = (Switch(**loads(body)) for kind, body in rows if kind == "switch")
    rollouts = (Rollout(**loads(body)) for kind, body in rows if kind == "rollout")
    return Controls(tuple(sorted(switches, key=lambda s: s.at)), {rollout.tool: rollout for rollout in rollouts})


def _identity(control: Switch | Rollout) -> str:
    if isinstance(control, Rollout):
        return dumps([control.tool])
    return dumps([control.tool, control.system, control.tenant, control.writes_only, control.admin])


def put(control: Switch | Rollout) -> Statement:
    """Set a switch or a rollout, in place of any with the same scope."""
    row = {"id": _identity(control), "kind": type(control).__name__.lower(), "body": dumps(vars(control))}
    return insert("callgate_controls", row, tail="ON CONFLICT (id) DO UPDATE SET body = excluded.body")


def remove(switch: Switch) -> Statement:
    """Lift the switch with this scope, if one is on."""
    return Statement("DELETE FROM callgate_controls WHERE id = :id AND {won}", {"id": _identity(switch)})
