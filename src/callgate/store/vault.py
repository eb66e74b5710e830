"""The data key: encryption of what recovery needs, and keyed hashes of what could be guessed."""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import os
import secrets
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from ..contract.errors import StoreError
from ..contract.values import dumps, loads
from .schema import FORMAT

_SALT, _NONCE = 16, 12


class Vault:
    """A store's data key. It is made once, at random, and stays the same when the secret that wraps it changes."""

    def __init__(self, data_key: bytes) -> None:
        self._data_key = data_key
        self._hasher = hashlib.blake2b(key=data_key, person=b"callgate hash", digest_size=16)
        self._keyer = hashlib.blake2b(key=data_key, person=b"callgate seal", digest_size=32)
        # Each gate seals with a key of its own, made from the data key and a salt, and numbers its records.
        self._salt, self._numbers = os.urandom(_SALT), itertools.count()
        self._sealer = self._cipher(self._salt)

    @classmethod
    def new(cls) -> Vault:
        """The vault of a new data key."""
        return cls(os.urandom(32))

    @classmethod
    def unwrap(cls, wrapped: str, secret: str) -> tuple[Vault, int]:
        """The vault of a stored data key, and the store format that the key was wrapped for."""
        with contextlib.suppress(ValueError):
            raw = bytes.fromhex(wrapped)
            cipher = _stretch(secret, raw[:_SALT])
            for number in range(FORMAT, 0, -1):
                with contextlib.suppress(InvalidTag):
                    return cls(cipher.decrypt(bytes(_NONCE), raw[_SALT:], _label(number))), number
        raise StoreError(
            "Wrong secret. This store was made with another: check the gate's, CALLGATE_SECRET or the key file."
        )

    def wrap(self, secret: str) -> str:
        """The data key, encrypted with the secret and bound to today's format."""
        salt = _wrapping_salt()
        # The salt makes this key new, so a fixed nonce is safe.
        return (salt + _stretch(secret, salt).encrypt(bytes(_NONCE), self._data_key, _label(FORMAT))).hex()

    def hash(self, *parts: str) -> str:
        """A keyed hash, as 32 hex digits. The first part says what is hashed, and only the last may hold a NUL."""
        hasher = self._hasher.copy()
        hasher.update("\x00".join(parts).encode("utf-8", "surrogatepass"))
        return hasher.hexdigest()

    def marks(self, scope: str, texts: Iterable[str]) -> list[bytes]:
        """A keyed hash of each text, eight bytes long, which is another in each `scope`."""
        scoped = hashlib.blake2b(key=self._data_key, person=b"callgate mark", digest_size=8)
        scoped.update(f"{scope}\x00".encode("utf-8", "surrogatepass"))
        marks = []
        for text in texts:
            hasher = scoped.copy()
            hasher.update(text.encode("utf-8", "surrogatepass"))
            marks.append(hasher.digest())
        return marks

    def seal(self, value: Any, owner: str, encode: Callable[[Any], str] = dumps) -> bytes:
        """Encrypted JSON that opens only for the record `owner`, so it can't be moved to another."""
        # With the time, it differs even in a process that was forked from an open gate.
        nonce = (time.time_ns() << 32 | next(self._numbers) % 2**32).to_bytes(_NONCE)
        return self._salt + nonce + self._sealer.encrypt(nonce, encode(value).encode(), owner.encode())

    def unseal(self, sealed: bytes, owner: str, decode: Callable[[str], Any] = loads) -> Any:
        """What `seal` was given. Raises StoreError if the bytes were altered, or belong to another record."""
        try:
            salt, nonce, text = sealed[:_SALT], sealed[_SALT : _SALT + _NONCE], sealed[_SALT + _NONCE :]
            return decode(self._cipher(salt).decrypt(nonce, text, owner.encode()).decode())
        except (InvalidTag, TypeError, ValueError):
            raise StoreError(f"The stored record {owner} has been altered or damaged.") from None

    def _cipher(self, salt: bytes) -> AESGCM:
        keyer = self._keyer.copy()
        keyer.update(salt)
        return AESGCM(keyer.digest())


def _label(format_number: int) -> bytes | None:
    """The associated data of a wrapped key. Format 1 had none."""
    return None if format_number == 1 else b"callgate format %d" % format_number


def _wrapping_salt() -> bytes:
    """A function of its own, so that tests can fix the salt and stretch their secret only once."""
    return os.urandom(_SALT)


def _stretch(secret: str, salt: bytes) -> AESGCM:
    return AESGCM(Scrypt(salt, length=32, n=2**14, r=8, p=1).derive(secret.encode()))


def key_file_secret(path: Path, *, create: bool) -> str:
    """The secret in a key file. With `create`, a file that isn't there is made, readable by its owner alone."""
    try:
        if create and not path.exists():
            # Linked into place whole, so that processes that start together all read the same one.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_hex(32) + "\n")
                draft.flush()
                os.fsync(draft.fileno())
                with contextlib.suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text(encoding="utf-8-sig").strip()
    except FileNotFoundError:
        raise StoreError(
            f"This store needs its secret. Give it to the gate, set CALLGATE_SECRET, or restore the key file {path}."
        ) from None
    except (OSError, UnicodeError) as fault:
        raise StoreError(f"The key file {path} can't be used: {fault}") from None
