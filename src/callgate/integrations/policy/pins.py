"""Fingerprints in a policy file: finding the definitions that have changed, and accepting them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ...contract.errors import DeclarationError
from .errors import Unreachable
from .proxy import servers_of, survey, unreachable
from .reader import Policy
from .server import Definition


@dataclass(frozen=True)
class Change:
    """A tool whose definition on its server is no longer the one that the policy accepted."""

    server: str
    name: str
    accepted: str | None
    now: Definition | None
    """None if the server no longer has it."""


def changes(policy: Policy) -> list[Change]:
    """The listed tools whose fingerprint isn't that of their definition, or which have none."""
    servers, changed = servers_of(policy), []
    for server, found in zip(servers, survey(servers), strict=True):
        if isinstance(found, DeclarationError):
            with policy.at("servers", server.name):
                raise found
        if isinstance(found, Unreachable):
            raise unreachable(policy, server, found)
        for name, section in policy.file.servers[server.name].tools.items():
            if name not in found or section.fingerprint != found[name].fingerprint():
                changed.append(Change(server.name, name, section.fingerprint, found.get(name)))
    return changed


def accept(policy: Policy, path: Path, accepted: Iterable[Change]) -> None:
    """Replaces those fingerprints, and leaves every other byte of the file as it is."""
    lines = path.read_bytes().splitlines(keepends=True)
    for change in accepted:
        assert change.accepted and change.now
        key = ("servers", change.server, "tools", change.name, "fingerprint")
        old, new = change.accepted.encode(), change.now.fingerprint().encode()
        at = next((n for n in range(policy.document.line(key) - 1, len(lines)) if old in lines[n]), None)
        if at is None:
            raise policy.error(key, f"the fingerprint isn't written out here, so set it yourself: {new.decode()}")
        lines[at] = lines[at].replace(old, new, 1)
    path.write_bytes(b"".join(lines))
