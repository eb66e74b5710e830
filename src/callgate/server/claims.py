"""From the claims of a token to a principal."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from ..contract.principal import Principal, names


@dataclass(frozen=True)
class ClaimNames:
    """Which claims say who a user is and what they may do. Each is a claim's name, or a path with dots."""

    user: str
    tenant: str | None
    """If it is named, a token must have it. Otherwise it is the claim `tenant`, or else the default tenant."""
    permissions: Collection[str]
    roles: Collection[str]

    def principal(self, claims: Mapping[str, Any]) -> Principal:
        """Whom checked claims stand for. Raises ValueError or TypeError if they name no usable user or tenant."""
        return Principal(
            _required(claims, self.user),
            _required({"tenant": "default", **claims} if self.tenant is None else claims, self.tenant or "tenant"),
            _listed(claims, self.permissions),
            _listed(claims, self.roles),
            claims.get("attributes") or {},
        )


def _required(claims: Mapping[str, Any], path: str) -> str:
    value = _at(claims, path)
    if type(value) not in (str, int):
        raise ValueError(f"the claim {path} is missing, or is not a name")
    return str(value)


def _listed(claims: Mapping[str, Any], paths: Collection[str]) -> list[str]:
    """The names in these claims, each of which is a list or is separated by spaces."""
    found: list[str] = []
    for path in names(paths):
        value = _at(claims, path)
        if isinstance(value, str):
            found += value.split()
        elif isinstance(value, list):
            found += [name for name in value if isinstance(name, str)]
    return found


def _at(claims: Mapping[str, Any], path: str) -> Any:
    """The value at a path, or None. A name may itself hold dots, as `https://shop.example/roles` does."""
    if path in claims:
        return claims[path]
    for name, inner in claims.items():
        leads_on = isinstance(inner, Mapping) and path.startswith(f"{name}.")
        if leads_on and (value := _at(inner, path.removeprefix(f"{name}."))) is not None:
            return value
    return None
