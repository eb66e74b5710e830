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
    warning: str | None = field(default=None, compare=False)
    """Only on the switch that `disable` returns: why it may stop nothing."""

    @property
    def covers(self) -> str:
        """Its scope in words, such as "all writes to payments in every tenant"."""
        parts = [
            "all writes" if self.writes_only else "all calls",
            self.tool and f"of {self.tool}",
            self.system and f"to {self.system}",
            "in every tenant" if self.tenant is None else f"in tenant {self.tenant}",
        ]
        return " ".join(filter(None, parts))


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


async def switches_by_id(store: Store) -> dict[str, Switch]:
    """Every switch, by the id of its row."""
    rows = await store.read("SELECT id, body FROM callgate_controls WHERE kind = 'switch'")
    return {name: Switch(**loads(body)) for name, body in rows}


async def known_tenants(store: Store) -> list[str]:
    """The tenants that have ever made a call, or have an API key."""
    tallied = "(SELECT CAST(value AS BIGINT) FROM callgate_meta WHERE name = 'tallied')"
    rows = await store.read(
        "SELECT tenant FROM callgate_audit_inbox WHERE task IS NOT NULL "
        f"UNION SELECT tenant FROM callgate_audit_events WHERE link > {tallied} AND task IS NOT NULL "
        "UNION SELECT tenant FROM callgate_tallies WHERE span = 0 UNION SELECT tenant FROM callgate_api_keys",
        long=True,
    )
    return sorted(tenant for (tenant,) in rows)


def _identity(control: Switch | Rollout) -> str:
    if isinstance(control, Rollout):
        return dumps([control.tool])
    return dumps([control.tool, control.system, control.tenant, control.writes_only, control.admin, control.by])


def put(control: Switch | Rollout) -> Statement:
    """Set a switch or a rollout, in place of any with the same scope. Each person's switch is their own."""
    row = {"id": _identity(control), "kind": type(control).__name__.lower(), "body": dumps(vars(control))}
    return insert("callgate_controls", row, tail="ON CONFLICT (id) DO UPDATE SET body = excluded.body")


def remove(switch_id: str) -> Statement:
    """Lift a switch. A Conflict if it has been lifted already."""
    return Statement("DELETE FROM callgate_controls WHERE id = :id AND {won}", {"id": switch_id}, required=True)
