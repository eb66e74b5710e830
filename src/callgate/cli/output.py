"""Tables for people and JSON for programs. Whatever a user or model wrote is shown as text, and does nothing."""

from __future__ import annotations

import dataclasses
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from ..contract.values import dumps, plain, printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

# Wide enough that a line in a pipe or file is never folded.
_UNLIMITED = 10_000_000
_STYLES = {
    word: style
    for style, words in {
        "green": "succeeded approved spent ok",
        "red": "refused failed failed_final failed_retryable rejected unknown needs_attention error",
        "yellow": "pending accepted needs_approval waiting running warning",
        "cyan": "previewed compensated replayed",
    }.items()
    for word in words.split()
}


def console(*, stderr: bool = False) -> Console:
    """One that reads no markup, and folds lines only at a terminal."""
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.file.isatty():
        made.width = _UNLIMITED
    return made


def text(value: object, style: str = "") -> Text:
    """Any value on one line, with its control characters spelt out. None is empty; lists and dicts are JSON."""
    from rich.text import Text

    if isinstance(value, Text):
        return value
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, Mapping | list | tuple):
        value = dumps(_values(value))
    return Text(printable("" if value is None else str(value)).replace("\n", "\\n"), style)


def status(word: str | None) -> Text:
    """A status or state, in its colour."""
    return text(word, _STYLES.get(str(word).lower(), ""))


def when(at: float | None) -> str:
    """A Unix time, in local time."""
    return "" if at is None else f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M:%S}"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def say(*parts: object, style: str = "") -> None:
    """One line, from parts joined by spaces."""
    console().print(*map(text, parts), style=style, soft_wrap=True)


def warn(message: str) -> None:
    """Lines on standard error, which leave --json and pipes alone."""
    print(printable(message), file=sys.stderr)


def table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str = "Nothing found.", indent: int = 0
) -> None:
    """In a pipe each row is one line. At a terminal nothing is cut either: rows that can't fit become blocks."""
    from rich.cells import cell_len

    cells = [[text(value) for value in row] for row in rows]
    if not cells:
        say(empty)
        return
    used = [index for index in range(len(columns)) if any(row[index] for row in cells)]
    lines = [[text(name.upper(), "bold") for name in columns], *cells]
    widths = {index: max(cell_len(line[index].plain) for line in lines) for index in used}
    out = console()
    # The last column may be long: the terminal wraps it.
    if indent + sum(widths[index] + 2 for index in used[:-1]) >= out.width:
        for row in cells:
            fields({columns[index]: row[index] for index in used}, indent=indent)
            out.print()
        return
    for line in lines:
        joined = text(" " * indent)
        for index in used:
            joined.append(line[index]).append(" " * (widths[index] + 2 - cell_len(line[index].plain)))
        joined.rstrip()
        out.print(joined, soft_wrap=True)


def fields(facts: Mapping[str, object], *, indent: int = 0) -> None:
    """Names and values, a line each. Unset ones are left out."""
    shown = {name: value for name, value in facts.items() if text(value)}
    width = max(map(len, shown), default=0)
    out = console()
    for name, value in shown.items():
        # Further lines are marked, so that a value can't pose as another field.
        first, *more = value.split("\n") if isinstance(value, str) else [value]
        out.print(text(f"{'':{indent}}{name:{width}} ", "dim"), text(first), soft_wrap=True)
        for line in more:
            out.print(text(f"{'':{indent + width}}  |", "dim"), text(line), soft_wrap=True)


def print_json(value: object) -> None:
    """One line of JSON, from JSON values and dataclasses. Numbers stay exact, and Chinese readable."""
    # The escapes keep the value, and keep a terminal from obeying what is in it.
    line = dumps(_values(value))
    if printable(line) != line:
        line = "".join(char if printable(char) == char else json.dumps(char)[1:-1] for char in line)
    print(line.replace("\x7f", "\\u007f"), flush=True)


def _values(value: Any) -> Any:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        value = {item.name: getattr(value, item.name) for item in dataclasses.fields(value) if item.name[0] != "_"}
    if isinstance(value, Mapping):
        return {str(name): _values(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_values, value))
    return value if isinstance(value, Decimal) else plain(value)
