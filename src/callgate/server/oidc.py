"""The OpenID Connect provider that people sign in to the console with: the code flow, with PKCE."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

from ..contract.errors import DeclarationError
from ..contract.principal import Principal, names
from .addresses import LOOPBACK
from .claims import ClaimNames

_SECONDS = 10
_LEEWAY = 30


class Provider:
    """One issuer and Callgate's client there. Its endpoints and keys are discovered at the first sign-in."""

    def __init__(
        self, issuer: str, client_id: str, client_secret: str | None, scopes: Collection[str], claim_names: ClaimNames
    ) -> None:
        # Imported here, since a server without this sign-in needn't spend the time.
        from authlib.integrations.starlette_client import OAuth

        address = urlsplit(issuer)
        if address.scheme != "https" and not (address.scheme == "http" and address.hostname in LOOPBACK):
            raise DeclarationError("To sign in with OpenID Connect, issuer must be an https:// address")
        self._client_id, self._claim_names = client_id, claim_names
        self._client = OAuth().register(
            "provider",
            issuer=issuer,
            client_id=client_id,
            client_secret=client_secret,
            server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={
                "scope": " ".join(["openid", *sorted(names(scopes) - {"openid"})]),
                "code_challenge_method": "S256",
                "timeout": _SECONDS,
            },
        )

    async def sign_in_url(self, callback: str, state: str, nonce: str, verifier: str) -> str:
        """Where to send the browser. Raises whatever keeps the provider from being discovered."""
        made = await self._client.create_authorization_url(callback, state=state, nonce=nonce, code_verifier=verifier)
        return str(made["url"])

    async def principal_of(self, callback: str, code: str, nonce: str, verifier: str) -> Principal:
        """Redeem the code that the browser brought back. Raises unless that gives a valid ID token for this sign-in."""
        token = await self._client.fetch_access_token(callback, code=code, code_verifier=verifier)
        audience: dict[str, Any] = {"aud": {"essential": True, "value": self._client_id}}
        claims = await self._client.parse_id_token(token, nonce, audience, leeway=_LEEWAY)
        if claims is None:
            raise ValueError("the provider gave no ID token")
        return self._claim_names.principal(claims)
