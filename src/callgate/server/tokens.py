"""JWTs, checked against an issuer's published keys."""

from __future__ import annotations

import asyncio
import json
import math
import os
import time
import urllib.request
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from joserfc import jws, jwt
from joserfc.errors import InvalidKeyIdError, JoseError
from joserfc.jwk import KeySet

from ..contract.errors import DeclarationError
from ..contract.principal import Principal
from ..contract.secrets.redaction import describe
from ..internal import log
from .claims import ClaimNames
from .responses import unavailable

Jwks = str | os.PathLike[str] | Mapping[str, Any]

# No HMAC: with a published key set, anyone could sign.
_ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA", "Ed25519")
_LEEWAY = 30
_REREAD = 300
_SOONEST_REREAD = 5
_LONGEST_STALE = 3600


class Tokens:
    """Checks the JWTs of one issuer and audience, and rereads the issuer's keys when they may have changed."""

    def __init__(self, jwks: Jwks, issuer: str, audience: str, claim_names: ClaimNames) -> None:
        self.issuer, self._source, self._claim_names = issuer, jwks, claim_names
        # Issuers add header fields of their own, and some put a whole certificate chain there.
        self._registry = jws.JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
        self._registry.max_header_length = 16_384
        self._claims = jwt.JWTClaimsRegistry(
            leeway=_LEEWAY,
            iss={"essential": True, "value": issuer},
            aud={"essential": True, "value": audience},
            sub={"essential": True},
            exp={"essential": True},
        )
        self._keys: KeySet | None = None
        self._read_at = self._tried_at = -math.inf
        self._reading = asyncio.Lock()
        if not _is_url(jwks):
            try:
                self._keys = _read(jwks)
            except Exception as fault:
                raise DeclarationError(f"The JWKS can't be read: {describe(fault)}") from None

    async def principal_of(self, token: str) -> Principal | None:
        """Whom a JWT stands for, or None if it isn't valid."""
        if token.count(".") != 2:
            return None
        try:
            try:
                claims = jwt.decode(token, await self._key_set(_REREAD), registry=self._registry).claims
            except InvalidKeyIdError:
                # The issuer may have a new key.
                claims = jwt.decode(token, await self._key_set(_SOONEST_REREAD), registry=self._registry).claims
            self._claims.validate(claims)
            return self._claim_names.principal(claims)
        except (JoseError, ValueError, TypeError, KeyError, RecursionError) as fault:
            log.info("A JWT was refused: %s", describe(fault))
            return None

    async def _key_set(self, within: float) -> KeySet:
        """Read again if that was last done more than `within` seconds ago."""
        if time.monotonic() - self._read_at > within:
            async with self._reading:
                if time.monotonic() - self._tried_at > _SOONEST_REREAD:
                    try:
                        self._keys = await asyncio.to_thread(_read, self._source)
                        self._read_at = time.monotonic()
                    except Exception as fault:
                        log.warning("The JWKS can't be read: %s", describe(fault))
                    self._tried_at = time.monotonic()
        if self._keys is None or time.monotonic() - self._read_at > _LONGEST_STALE:
            raise unavailable("The issuer's keys can't be read, so the token can't be checked.", _SOONEST_REREAD)
        return self._keys


def _is_url(source: Jwks) -> bool:
    return isinstance(source, str) and source.startswith(("https://", "http://"))


def _read(source: Jwks) -> KeySet:
    document: Any = source
    if _is_url(source):
        with urllib.request.urlopen(str(source), timeout=5) as response:
            document = json.loads(response.read(1_000_000))
    elif not isinstance(source, Mapping):
        document = json.loads(Path(source).read_bytes())
    if not isinstance(document, Mapping) or "keys" not in document:
        raise ValueError('it is not an object with a list of "keys"')
    return KeySet.import_key_set({"keys": document["keys"]})
