"""The store's format, and the SQL that brings a database up to it.

Each item of `migrations/` makes one format, in the order of their names. An item is a file, or a folder whose files
are run in the order of their names. A file named `*.sqlite.sql` or `*.postgres.sql` is for that database alone.
A released migration is never edited. What SQL can't do, because it needs the data key, is in `upgrade.py`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Literal, get_args

Database = Literal["sqlite", "postgres"]


def _by_name(folder: Traversable) -> list[Traversable]:
    return sorted((item for item in folder.iterdir() if item.name[0].isalnum()), key=lambda item: item.name)


_MIGRATIONS = _by_name(resources.files(__package__) / "migrations")
FORMAT = len(_MIGRATIONS)
"""The format that this Callgate writes."""


def migration(found: int, database: Database, marks: Mapping[str, object]) -> str:
    """One script that takes a store from the format `found`, which is 0 for a new one, to `FORMAT`.

    `marks` is how the database spells each `{mark}` in the files.
    """
    other_databases = tuple(f".{name}.sql" for name in get_args(Database) if name != database)
    parts = []
    for number, item in enumerate(_MIGRATIONS[found:], found + 1):
        for file in _by_name(item) if item.is_dir() else [item]:
            if file.name.endswith(".sql") and not file.name.endswith(other_databases):
                parts.append(file.read_text(encoding="utf-8"))
        parts.append(f"INSERT INTO callgate_migrations VALUES ({number});")
    script = "\n".join(parts).format_map(marks)
    if found == 0:
        # Format 1 has a table `audit_events`, which format 2 renames. The application may have one of its own, so a
        # new store passes through format 1 under another name.
        script = re.sub(r"\baudit_events", "callgate_new_events", script)
    return script
