"""Search terms, by which an event is found without holding in the clear what was searched for.

A term is a short keyed hash of a value, or of the name of the person who acted. An event keeps its terms in a column
that is authenticated with the rest of it. When it is chained they are copied to `callgate_audit_terms`, the index, so
a call pays for no index.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from ...contract.values import dumps
from ..sql import Statement
from ..vault import Vault

Posting = tuple[int, str]
"""A row of the index: a term, as a number, and the id of an event that has it."""

# With 48 bits, about one search in 30 million meets a stranger among ten million values.
_DIGITS = 12
_TERM = re.compile(f"[0-9a-f]{{{_DIGITS}}}")
_GIVEN = "SELECT CAST(value ->> 0 AS BIGINT), value ->> 1 FROM {each}"
_ADD = f"INSERT INTO callgate_audit_terms (term, event_id) {_GIVEN} WHERE {{won}} ON CONFLICT DO NOTHING"
_REMOVE = f"DELETE FROM callgate_audit_terms WHERE (term, event_id) IN ({_GIVEN}) AND {{won}}"
MISSING = """SELECT value ->> 1 FROM {each} WHERE (
    SELECT 1 FROM callgate_audit_terms WHERE term = CAST(value ->> 0 AS BIGINT) AND event_id = value ->> 1
) IS NULL LIMIT 1"""
"""Finds the event of one of the postings in `:items` that the index lacks."""


def of_value(vault: Vault, value: str) -> str:
    """The term for the exact text of a resource, an argument or a business id."""
    return vault.hash("search value", value)[:_DIGITS]


def of_person(vault: Vault, user: str) -> str:
    """The term for what this user decided or did."""
    return vault.hash("search person", user)[:_DIGITS]


def column(vault: Vault, values: Iterable[str], by: object) -> str | None:
    """What an event stores as its `terms`."""
    found = {of_value(vault, value) for value in values}
    if isinstance(by, str):
        found.add(of_person(vault, by))
    # Sorted, so that a term's place doesn't say which value it is.
    return " ".join(sorted(found)) or None


def number(term: str) -> int:
    """A term as the index holds it."""
    return int(term, 16)


def postings(event_id: object, terms: object) -> list[Posting]:
    """The rows of the index for an event with this column. A damaged column gives those that can still be read."""
    return [(number(term), str(event_id)) for term in _TERM.findall(str(terms))] if terms else []


def add(rows: Sequence[Posting]) -> list[Statement]:
    """Put these in the index. It is harmless to repeat."""
    return [Statement(_ADD, {"items": dumps(rows)})] if rows else []


def remove(rows: Sequence[Posting]) -> list[Statement]:
    """Take these out of the index."""
    return [Statement(_REMOVE, {"items": dumps(rows)})] if rows else []
