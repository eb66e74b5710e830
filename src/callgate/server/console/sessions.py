"""A browser's session. It is sealed with the store's data key, so any worker can read it, and it holds no API key."""

from __future__ import annotations

import base64
import secrets
import time
from dataclasses import astuple, dataclass, field
from typing import Self

from ...contract.errors import StoreError
from ...store.vault import Vault

LIFETIME = 12 * 3600
COOKIE, LINK = "console cookie", "console link"


@dataclass(frozen=True)
class Session:
    """Before signing in it has no key, and serves only to protect the sign-in form."""

    key_id: str | None = None
    mark: str = ""
    ends_at: float = field(default_factory=lambda: time.time() + LIFETIME)
    csrf: str = field(default_factory=lambda: secrets.token_hex(16))

    def seal(self, vault: Vault, use: str) -> str:
        """The session as text that only this store can read, and only for this `use`."""
        sealed = vault.seal(astuple(self), use)
        return base64.urlsafe_b64encode(sealed).decode().rstrip("=")

    @classmethod
    def unseal(cls, vault: Vault, text: str, use: str) -> Self | None:
        """None if it is altered, from another store, made for another use, or too old."""
        try:
            session = cls(*vault.unseal(base64.urlsafe_b64decode(text + "=="), use))
        except (ValueError, StoreError):
            return None
        return session if session.ends_at > time.time() else None
