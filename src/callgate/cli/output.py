"""Tables for people and JSON for programs. Whatever a user or model wrote is shown as text, and does nothing."""

from __future__ import annotations

import dataclasses
import json
import logging
import os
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
# Text folded any narrower than this is hard to read.
_NARROWEST = 24
_STYLES = {
    word: style
    for style, words in {
        "green": "succeeded approved spent ok",
        "red": "refused failed failed_final failed_retryable rejected unknown needs_attention error",
        "yellow": "pending accepted duplicate needs_approval waiting running warning",
        "cyan": "previewed compensated replayed",
    }.items()
    for word in words.split()
}


def console(*, stderr: bool = False) -> Console:
    """One that reads no markup, and folds lines only at a terminal."""
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    # Left to itself it would exit with 1, which tells a script that nothing happened.
    made.on_broken_pipe = _closed  # type: ignore[method-assign]
    if not made.file.isatty():
        made.width = _UNLIMITED
    return made


def _closed() -> None:
    raise BrokenPipeError


def discard() -> None:
    """Drop what standard output couldn't take, or Python would try it again on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class LogFormat(logging.Formatter):
    """For the log of an application that has set up none: an exception's text may hold what a model wrote."""

    def format(self, record: logging.LogRecord) -> str:
        """The record with its level in words, and nothing that a terminal would act on."""
        return f"{record.levelname.capitalize()}: {printable(super().format(record))}"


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


def user(name: str, tenant: str) -> Text:
    """A user's name, with the tenant unless that is the default one."""
    return text(name if tenant == "default" else f"{name}, of tenant {tenant}")


def count(number: int, noun: str) -> str:
    """A number with its noun, as in "1 tool" and "2 tools"."""
    return f"{number} {noun}{'s' * (number != 1)}"


def say(*parts: object, style: str = "") -> None:
    """One line, from parts joined by spaces."""
    console().print(*map(text, parts), style=style, soft_wrap=True)


def warn(message: str) -> None:
    """Lines on standard error, which leave --json and pipes alone."""
    print(printable(message), file=sys.stderr)


def joined(*parts: object, gap: str = " ") -> Text:
    """The parts that are set, as one text."""
    return text(gap).join(text(part) for part in parts if part)


def hanging(head: Text, body: Text, out: Console | None = None) -> None:
    """`head`, then `body` folded beside it, so that nothing in `body` can pose as the start of another line."""
    out = out or console()
    room = max(out.width - head.cell_len, _NARROWEST)
    for part in [body] if body.cell_len <= room else body.wrap(out, room, overflow="fold"):
        line = text("").append(head).append(part)
        line.rstrip()
        out.print(line, soft_wrap=True)
        head = text(" " * head.cell_len)


def table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str = "Nothing found.", indent: int = 0
) -> None:
    """In a pipe each row is one line. At a terminal nothing is cut: columns that don't fit go under their row."""
    cells = [[text(value) for value in row] for row in rows]
    if not cells:
        say(empty)
        return
    out, heading = console(), [text(name.upper(), "bold") for name in columns]
    used = [index for index in range(len(columns)) if any(row[index] for row in cells)] or [0]
    widths = {index: max(line[index].cell_len for line in (heading, *cells)) for index in used}
    # The last column may be long, and is folded.
    widths[used[-1]] = min(widths[used[-1]], _NARROWEST)
    beside = list(used)
    while beside[1:] and indent + sum(widths[index] + 2 for index in beside) - 2 > out.width:
        beside.pop()
    labels = [text("" if name == "detail" else f"{name}:", "dim") for name in columns]
    for line in (heading, *cells):
        head = text(" " * indent)
        for index in beside[:-1]:
            head.append(line[index]).append(" " * (widths[index] + 2 - line[index].cell_len))
        hanging(head, line[beside[-1]], out)
        below = [joined(labels[index], line[index]) for index in used[len(beside) :] if line[index]]
        if below and line is not heading:
            hanging(text(" " * (indent + 4)), joined(*below, gap="  "), out)


def fields(facts: Mapping[str, object], *, indent: int = 0) -> None:
    """Names and values, a line each. Unset ones are left out."""
    shown = {name: value for name, value in facts.items() if text(value)}
    width = max(map(len, shown), default=0)
    out = console()
    for name, value in shown.items():
        # Further lines are marked, so that a value can't pose as another field.
        first, *more = value.split("\n") if isinstance(value, str) else [value]
        hanging(text(f"{'':{indent}}{name:{width}}  ", "dim"), text(first), out)
        for line in more:
            hanging(text(f"{'':{indent + width}}| ", "dim"), text(line), out)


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
