"""A call as it is kept, encrypted, so that another process can take it up."""

from __future__ import annotations

import contextlib
import operator
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from ...contract.principal import Principal
from ...contract.values import plain
from ..vault import Vault


def trimmed(fields: Sequence[Any], defaults: Sequence[Any]) -> Sequence[Any]:
    """A record's fields without those at the end that are their defaults, which reading it puts back.

    `defaults` are those of its last fields.
    """
    is_default = [*map(operator.is_, reversed(fields), reversed(defaults)), False]
    return fields[: len(fields) - is_default.index(False)]


class Origin(NamedTuple):
    """The task that a call belongs to. `task` is empty for a principal's standing task."""

    principal: Principal
    task: str
    purpose: str | None = None
    agent: str | None = None
    prompt_version: str | None = None
    by_role: Collection[str] = ()
    """Those of the principal's permissions that came from its roles, and so go when they do."""
    key_id: str | None = None
    """The API key that gave the principal its rights. Work that is done later has none once that has lapsed."""
    agent_version: str | None = None

    @property
    def caller(self) -> tuple[str, str]:
        """The tenant and the user."""
        return self.principal.tenant, self.principal.user

    @property
    def attributes(self) -> dict[str, Any]:
        """The principal's attributes, as they are stored."""
        attributes = {}
        for name, value in self.principal.attributes.items():
            # What has no JSON form, such as a connection, can't outlive the process anyway.
            with contextlib.suppress(Exception):
                attributes[str(name)] = plain(value)
        return attributes

    def to_json(self) -> list[Any]:
        who = self.principal
        principal = [who.user, who.tenant, list(who.permissions), list(who.roles), self.attributes]
        return [principal, *trimmed((*self[1:5], tuple(self.by_role), *self[6:]), _ORIGIN_DEFAULTS)]

    @staticmethod
    def from_json(facts: list[Any]) -> Origin:
        return Origin(Principal(*facts[0]), *facts[1:])


class Request(NamedTuple):
    """It is stored as its fields in this order, so those that most calls have come first."""

    origin: Origin
    arguments: dict[str, Any]
    shown: dict[str, Any]
    """The arguments with their secrets masked."""
    resource: str | None
    trace_id: str
    searchable: Sequence[str] = ()
    """The values by which the audit trail finds its events."""
    sent_at: float | None = None
    """When its execution was first sent, on the worker's wall clock."""
    key: str | None = None
    undoes: str | None = None
    preview: str | None = None
    preview_hash: str | None = None
    undoable: bool = False
    secrets: Sequence[str] = ()
    """Sensitive values that an earlier step's result brought into its arguments."""
    before: str | None = None
    """What the tool's `before` hook returned, as JSON text. It may be long, and only a lookup decodes it."""
    for_approver: dict[str, Any] | None = None
    """The values that will run, with only secrets masked."""
    pinned: dict[str, Any] | None = None
    """The arguments with what factories made when approval was asked, which is what will run."""
    editable: dict[str, list[str]] | None = None
    """What each approver may change, by permission."""
    edited: Sequence[str] = ()
    """The arguments that approvers have changed."""
    edited_from: Sequence[str] = ()
    """The intent, likeness and terms of the call as the model made it."""
    sources: dict[str, str] | None = None
    """Where each sourced value came from, by its path."""

    def seal(self, vault: Vault, owner: str) -> bytes:
        shown = None if self.shown == self.arguments else self.shown
        return vault.seal(trimmed((self.origin.to_json(), self.arguments, shown, *self[3:]), _REQUEST_DEFAULTS), owner)

    @staticmethod
    def unseal(vault: Vault, sealed: bytes, owner: str) -> Request:
        origin, arguments, shown, resource, trace_id, *rest = vault.unseal(sealed, owner)
        if rest and not isinstance(rest[0], list):
            # Format 1 had neither `searchable` nor `sent_at`.
            rest = [(), None, *rest]
        shown = plain(arguments) if shown is None else shown
        return Request(Origin.from_json(origin), arguments, shown, resource, trace_id, *rest)


_ORIGIN_DEFAULTS = tuple(Origin._field_defaults.values())
_REQUEST_DEFAULTS = tuple(Request._field_defaults.values())
