"""One SELECT with `:name` parameters, rewritten to give a bounded page."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...contract.errors import DeclarationError

_COMMON = r"""
    (?P<comment>--[^\n]*|/\*.*?\*/)
  | '[^']*' | "[^"]*" | :: | \w[\w$]*
  | :(?P<name>[^\W\d]\w*)(?P<tested>(?=\s+IS\s+(?:NOT\s+)?NULL\b))?
  | (?P<unclosed>['"]|/\*)
  | \S
"""
_FLAGS = re.VERBOSE | re.DOTALL | re.IGNORECASE
_SQLITE = re.compile(r"`[^`]*` | \[[^\]]*\] | (?P<foreign>\?\d*|[@$]\w+|:\d+) |" + _COMMON, _FLAGS)
_POSTGRES = re.compile(
    r"E'(?:[^'\\]|\\.|'')*' | (?P<tag>\$(?:[^\W\d]\w*)?\$).*?(?P=tag) | (?P<foreign>\$\d+|%s\b|%\(\w+\)s) |" + _COMMON,
    _FLAGS,
)


@dataclass(frozen=True)
class Statement:
    """A SELECT whose named parameters have become its database's numbered placeholders."""

    text: str
    slots: tuple[tuple[str, bool], ...]
    """Each placeholder's name, and whether it is only tested for NULL."""

    @property
    def names(self) -> set[str]:
        """The parameters that it uses."""
        return {name for name, _ in self.slots}

    def page(self, limit: int, offset: int) -> str:
        """The SQL for at most `limit` of its rows, after the first `offset`."""
        return f"SELECT * FROM (\n{self.text}\n) AS page LIMIT {limit:d} OFFSET {offset:d}"

    def bind(self, values: Mapping[str, Any]) -> list[Any]:
        """The values in the order of the placeholders."""
        return [True if tested and values[name] is not None else values[name] for name, tested in self.slots]


def read_statement(sql: str, *, postgres: bool) -> Statement:
    """Check that the text is one SELECT, and number its `:name` parameters."""
    sql = sql.removeprefix("\ufeff")
    tokens = [token for token in (_POSTGRES if postgres else _SQLITE).finditer(sql) if not token["comment"]]
    while tokens and tokens[-1][0] == ";":
        tokens.pop()
    _require_one_select(tokens)
    slots: dict[tuple[str, bool], int] = {}
    pieces, end = [], tokens[0].start()
    for token in tokens:
        if name := token["name"]:
            # PostgreSQL can't infer a type from `$1 IS NULL`, so that test gets a typed placeholder of its own.
            tested = postgres and token["tested"] is not None
            number = slots.setdefault((name, tested), len(slots) + 1)
            pieces += [sql[end : token.start()], f"{'$' if postgres else '?'}{number}{'::boolean' * tested}"]
            end = token.end()
    return Statement("".join([*pieces, sql[end : tokens[-1].end()]]), tuple(slots))


def _require_one_select(tokens: list[re.Match[str]]) -> None:
    first = next((token[0] for token in tokens if token[0] != "("), "")
    if first.upper() not in ("SELECT", "WITH", "VALUES"):
        raise DeclarationError("its statement must be a SELECT: declare a write with @tool")
    depth = 0
    for token in tokens:
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == ";":
            raise DeclarationError("it has more than one statement: make a tool for each")
        if token["foreign"]:
            raise DeclarationError(f"write the parameter {token[0]} as :name")
        if token["unclosed"]:
            raise DeclarationError(f"a {token[0]} in its statement is never closed")
        if depth < 0:
            break
    if depth:
        raise DeclarationError("the brackets in its statement don't match")
