"""Kill switches and rollouts: small, rarely changed, and read by every process several times a second."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...contract.values import dumps, loads
from ..sql import Statement, insert
from ..store import Store


@dataclass(frozen=True, kw_only=True)
class Switch:
    """Disables every call that matches all of its set fields. Only an admin can lift an admin's."""

    tool: str | None
    system: str | None
    tenant: str | None
    writes_only: bool
    admin: bool
    by: str = field(default="", compare=False)
    reason: str = field(default="", compare=False)
    at: float = field(default=0.0, compare=False)


@dataclass(frozen=True, kw_only=True)
class Rollout:
    """`percent` of tasks get `version`, and the rest `base`."""

    tool: str
    version: int
    percent: float
    base: int
    by: str
    at: float


@dataclass(frozen=True)
class Controls:
    switches: tuple[Switch, ...] = ()
    rollouts: Mapping[str, Rollout] = field(default_factory=dict)


async def load(store: Store) -> Controls:
    rows = await store.read("SELECT kind, body FROM callgate_controls")
    switches = (Switch(**loads(body)) for kind, body in rows if kind == "switch")
    rollouts = (Rollout(**loads(body)) for kind, body in rows if kind == "rollout")
    return Controls(tuple(sorted(switches, key=lambda s: s.at)), {rollout.tool: rollout for rollout in rollouts})


def _identity(control: Switch | Rollout) -> str:
    if isinstance(control, Rollout):
        return dumps([control.tool])
    return dumps([control.tool, control.system, control.tenant, control.writes_only, control.admin])


def put(control: Switch | Rollout) -> Statement:
    row = {"id": _identity(control), "kind": type(control).__name__.lower(), "body": dumps(vars(control))}
    return insert("callgate_controls", row, tail="ON CONFLICT (id) DO UPDATE SET body = excluded.body")


def remove(switch: Switch) -> Statement:
    return Statement("DELETE FROM callgate_controls WHERE id = :id AND {won}", {"id": _identity(switch)})
