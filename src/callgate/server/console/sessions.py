"""A browser's session. It is sealed with the store's data key, so any worker can read it. It holds no credential."""

from __future__ import annotations

import base64
import secrets
import time
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from ...contract.errors import StoreError
from ...contract.principal import Principal
from ...store.vault import Vault

LIFETIME = 12 * 3600
# The provider doesn't say when it takes a right away, so it is asked again this often.
PROVIDER_LIFETIME = 3600
COOKIE, LINK, STATE = "console cookie", "console link", "console sign-in"


@dataclass(frozen=True, kw_only=True)
class Sealed:
    """Something that a browser holds for a while, and can neither read nor change."""

    ends_at: float = field(default_factory=lambda: time.time() + LIFETIME)

    def seal(self, vault: Vault, use: str) -> str:
        """It as text that only this store can read, and only for this `use`."""
        return base64.urlsafe_b64encode(vault.seal(asdict(self), use)).decode().rstrip("=")

    @classmethod
    def unseal(cls, vault: Vault, text: str, use: str) -> Self | None:
        """None if it is altered, from another store, made for another use, or too old."""
        try:
            found = cls(**vault.unseal(base64.urlsafe_b64decode(text + "=="), use))
        except (ValueError, TypeError, StoreError):
            return None
        return found if found.ends_at > time.time() else None


@dataclass(frozen=True)
class Session(Sealed):
    """It began with an API key or at the provider. Before either, it serves only to protect the sign-in form."""

    key_id: str | None = None
    mark: str = ""
    csrf: str = field(default_factory=lambda: secrets.token_hex(16))
    claimed: list[Any] | None = None
    """The fields of the principal whom the provider signed in."""

    @classmethod
    def from_provider(cls, who: Principal) -> Self:
        """A session, as yet without its mark, for a person whom the provider has just signed in."""
        claimed = [who.user, who.tenant, sorted(who.permissions), sorted(who.roles), who.attributes]
        return cls(claimed=claimed, ends_at=time.time() + PROVIDER_LIFETIME)

    def holder(self, vault: Vault) -> str | None:
        """The key or person whose sessions end together on signing out. None before signing in."""
        return vault.hash("console user", *self.claimed[:2]) if self.claimed else self.key_id


@dataclass(frozen=True)
class Departure(Sealed):
    """A sign-in that has gone to the provider. It comes back as OAuth's `state`, so any worker can finish it."""

    browser: str
    """The cookie of the browser that left. No other may come back with it."""
    next: str | None
    nonce: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    verifier: str = field(default_factory=lambda: secrets.token_urlsafe(32))
