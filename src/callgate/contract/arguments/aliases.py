"""Other names for arguments whose own a provider refuses, such as `订单号` or `filter[id]`."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Collection
from typing import Any

# Anthropic's rule for the names of a tool's arguments. It has none for the fields inside them.
_FITS = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_UNFIT = re.compile(r"[^A-Za-z0-9_-]+")


def hashed_name(name: str, kind: str) -> str:
    """A name that every provider takes: what can be kept of this one, and a short hash of it all."""
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:8]
    stem = _UNFIT.sub("_", name[:256]).strip("_")
    if not stem[:1].isalpha():
        stem = f"{kind}_{stem}"
    return f"{stem[:55].rstrip('_')}_{digest}"


def argument_aliases(names: Collection[str]) -> dict[str, str]:
    """The alias of each of a tool's arguments that needs one. It depends on no other argument, so it never shifts."""
    aliases = {name: hashed_name(name, "argument") for name in names if not _FITS.fullmatch(name)}
    return {name: alias for name, alias in aliases.items() if alias not in names}


def with_real_names(given: dict[str, Any], names: Collection[str]) -> dict[str, Any]:
    """The arguments under their own names. One that is given under both keeps its alias, which is no argument."""
    if all(name in names for name in given):
        return given
    real = {alias: name for name, alias in argument_aliases(names).items() if name not in given}
    return {real.get(name, name): value for name, value in given.items()}
