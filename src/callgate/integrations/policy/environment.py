"""`${NAME}` in a policy file. A variable's value is only ever text: it can't add keys or lines."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import Any

from ...contract.files.documents import Document, DocumentError, parse

_REFERENCE = re.compile(r"\$?\$\{([A-Za-z_][A-Za-z0-9_]*)(?::-([^}\r\n]*))?\}|\$\$\{")
_IN_BYTES = re.compile(_REFERENCE.pattern.encode())
_STAND_IN = re.compile("\ue000([0-9a-f]+)\ue001")

Path = tuple[str | int, ...]


def expand(text: str) -> str:
    """Raises ValueError for a variable that is unset or empty, and has no default."""

    def value(found: re.Match[str]) -> str:
        if found[0].startswith("$$"):
            return found[0][1:]
        name, default = found.groups()
        given: str | None = os.environ.get(name) or default
        if given is None:
            raise ValueError(f"the environment variable {name} isn't set; set it, or write ${{{name}:-default}}")
        return given

    if "${" in _REFERENCE.sub("", text):
        raise ValueError("write a variable as ${NAME} or ${NAME:-default}, and a plain ${ as $${")
    return _REFERENCE.sub(value, text)


def read(data: bytes, source: str) -> tuple[Document, dict[Path, set[str]]]:
    """The document with its variables filled in, and which were used where."""
    # Inside [...] or {...}, YAML would take a variable's braces for its own.
    masked = _IN_BYTES.sub(lambda found: f"\ue000{found[0].hex()}\ue001".encode(), data)
    try:
        document = parse(masked, source)
    except DocumentError as fault:
        raise DocumentError(_unmasked(str(fault))) from None
    used: dict[Path, set[str]] = {}
    # Listed first, so that what an alias repeats isn't filled in twice.
    for path, holder, text in list(_texts(document, document.value, ())):
        written = _unmasked(text)
        used[path] = {found[1] for found in _REFERENCE.finditer(written) if not found[0].startswith("$$")}
        try:
            holder[path[-1]] = expand(written)
        except ValueError as fault:
            raise document.error(path, str(fault)) from None
    return document, used


def _unmasked(text: str) -> str:
    return _STAND_IN.sub(lambda found: bytes.fromhex(found[1]).decode(errors="replace"), text)


def _texts(document: Document, value: Any, path: Path) -> Iterator[tuple[Path, Any, str]]:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        if isinstance(key, str) and _STAND_IN.search(key):
            raise document.error((*path, key), f"{_unmasked(key)} is a key, and variables are filled in only in values")
        if isinstance(item, str):
            yield (*path, key), value, item
        else:
            yield from _texts(document, item, (*path, key))
