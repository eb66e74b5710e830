"""What a gate was declared with. It needs no open store."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...contract.options import Keyed, Limits
from ...contract.principal import Principal
from ...contract.tool import AnyTool
from ...protocol.policy import Policy
from ...registry.catalogue import Catalogue
from ...store.audit.events import AuditEvent
from .clock import Clock, Tuning


@dataclass(frozen=True)
class Settings:
    catalogue: Catalogue
    limits: Limits
    roles: Mapping[str, frozenset[str]]
    deps: Any
    identity: Callable[[Principal], Any] | None
    on_event: Callable[[AuditEvent], object] | None
    credentials: Callable[[Principal, str | None], Any] | None = None
    clock: Clock = field(default_factory=Clock)
    tuning: Tuning = field(default_factory=Tuning)

    def with_roles(self, principal: Principal) -> Principal:
        """The principal with the permissions that its roles give."""
        if not isinstance(principal, Principal):
            raise TypeError(f"Expected a Principal, not {type(principal).__name__}.")
        if not principal.roles:
            return principal
        return dataclasses.replace(principal, permissions=self.granted(principal).union(principal.permissions))

    def granted(self, principal: Principal) -> frozenset[str]:
        return frozenset().union(*(self.roles.get(role, ()) for role in principal.roles))

    def policy(self, tool: AnyTool) -> Policy:
        """A tool as the protocol sees it."""
        return Policy(
            has_lookup=tool._hooks.lookup is not None,
            miss_proves=tool.settle != "never",
            sets_state=tool.idempotent is True,
            dedupes_for=tool.idempotent.ttl if isinstance(tool.idempotent, Keyed) else None,
            timeout=tool.timeout,
            verify_within=self.limits.verify_within,
            repeat_window=self.limits.repeat_window,
        )
