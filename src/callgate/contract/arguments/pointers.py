"""Following a `$ref` within its own schema."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote


def pointed(document: Any, pointer: str) -> Any:
    """What the JSON pointer after a reference's `#` names, or None."""
    if pointer[:1] not in ("", "/"):
        return None
    for step in unquote(pointer).split("/")[1:]:
        if isinstance(document, list):
            document = {str(index): item for index, item in enumerate(document)}
        document = document.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(document, Mapping) else None
    return document


def referred(schema: Any, reference: str) -> Any:
    """What a reference names by a pointer from the root of `schema`, or None."""
    return pointed(schema, reference[1:]) if reference.startswith("#") else None
