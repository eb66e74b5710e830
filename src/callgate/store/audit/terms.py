"""Search terms, by which an event is found without holding in the clear what was searched for.

A term is a short keyed hash: of a value, of the name of the person who acted, or of one of the event's own columns. An
event keeps the first two kinds in a column that is authenticated with the rest of it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..vault import Vault

# With 48 bits, about one search in 30 million meets a stranger among ten million values.
_DIGITS = 12
_TERM = re.compile(f"[0-9a-f]{{{_DIGITS}}}")


def of_value(vault: Vault, value: str) -> str:
    """The term for the exact text of a resource, an argument or a business id."""
    return vault.hash("search value", value)[:_DIGITS]


def of_person(vault: Vault, user: str) -> str:
    """The term for what this user decided or did."""
    return vault.hash("search person", user)[:_DIGITS]


def of_column(vault: Vault, name: str, value: str) -> str:
    """The term for the events that have this value in that column."""
    return vault.hash("search column", name, value)[:_DIGITS]


def column(vault: Vault, values: Iterable[str], by: object) -> str | None:
    """What an event stores as its `terms`."""
    found = {of_value(vault, value) for value in values}
    if isinstance(by, str):
        found.add(of_person(vault, by))
    # Sorted, so that a term's place doesn't say which value it is.
    return " ".join(sorted(found)) or None


def within(columns: Iterable[object]) -> list[str]:
    """The terms in these `terms` columns. A damaged one gives those that can still be read."""
    return _TERM.findall(" ".join(map(str, columns)))
