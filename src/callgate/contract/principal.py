"""Who a call is for, and what a tool is told about it."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

ADMIN = "callgate:admin"
AUDIT = "callgate:audit"
CONFIRM = "callgate:confirm"
METRICS = "callgate:metrics"
RESOLVE = "callgate:resolve"
SWITCH = "callgate:switch"

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_LONGEST_NAME = 512


def require_name(what: str, value: object) -> str:
    """Identities are compared as they are, so one that a store would have to alter is refused."""
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a string, not {type(value).__name__}")
    if not value or len(value) > _LONGEST_NAME or _UNSTORABLE.search(value):
        raise ValueError(f"{what} must be 1 to {_LONGEST_NAME} characters, without NUL or half a surrogate pair")
    return value


def names(value: Collection[str]) -> frozenset[str]:
    # A lone string is one name, not a collection of letters.
    return frozenset((value,) if isinstance(value, str) else value)


@dataclass(frozen=True)
class Principal:
    """The user whom a call is for. It comes from the application, never from the model.

    `user` and `tenant` are 1 to 512 characters. `attributes` are stored as JSON, for work that runs later.
    """

    user: str
    tenant: str = "default"
    permissions: Collection[str] = ()
    roles: Collection[str] = ()
    attributes: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        require_name("A principal's user", self.user)
        require_name("A principal's tenant", self.tenant)
        object.__setattr__(self, "permissions", names(self.permissions))
        object.__setattr__(self, "roles", names(self.roles))
        object.__setattr__(self, "attributes", dict(self.attributes))


@dataclass(frozen=True, kw_only=True)
class Context:
    """What a tool or hook knows of the call. It never holds the conversation.

    `idempotency_key` is empty, and `attempt` 0, in the hooks that run before the claim.
    `first_sent_at` is when the write was first sent, and None before that; a lookup can search from there.
    `deadline` is when the attempt or hook times out. Both are on the clock of `time.time()`.
    `credentials` is what the gate's `credentials` function gave for this user and system. `authorize` runs before that.

    The key is 32 hex digits. It changes after a compensation, `allow_repeat`, `Declined`, or a success that isn't
    replayed. Under a call's own `key`, a store that was restored or purged gives the same one again.
    """

    principal: Principal
    task_id: str | None = None
    idempotency_key: str = ""
    attempt: int = 0
    first_sent_at: float | None = None
    trace_id: str = ""
    deadline: float = 0.0
    deps: Any = field(default=None, repr=False)
    credentials: Any = field(default=None, repr=False)
    _call: Any = field(default=None, repr=False, compare=False)
    _notes: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)

    def note(self, *, downstream_request_id: str | None = None, **facts: Any) -> None:
        """Add facts to this call's audit events. They are redacted like arguments."""
        if downstream_request_id is not None:
            facts["downstream_request_id"] = str(downstream_request_id)
        self._notes.update(facts)
