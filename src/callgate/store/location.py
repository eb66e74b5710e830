"""Where a SQLite store's files are."""

from __future__ import annotations

from pathlib import Path


def sqlite_file(url: str) -> Path | None:
    """The file that a SQLite URL names. None for any other URL."""
    name = url.removeprefix("sqlite:///")
    return None if name in (url, "", ":memory:") else Path(name).expanduser()


def key_file_of(database: Path) -> Path:
    """Where a SQLite store that was given no secret keeps the one that it made."""
    return database.with_name(database.name + ".key")
