"""Where a SQLite store's files are, and where a gate that was given no store keeps one."""

from __future__ import annotations

import inspect
import sysconfig
from pathlib import Path

from ..contract.errors import StoreError

_FILE_NAME = "callgate.db"
_OWN_PACKAGE = __name__.partition(".")[0]


class DefaultUrl(str):
    """The URL of the store of a gate that was given none.

    The store lies beside the source file that built the gate. In the working directory, a program that was started
    from another folder would get a new, empty ledger, and run its writes again.
    """

    source: Path | None = None
    """That file. None in a notebook or at a prompt, which have only their working directory."""

    def check(self) -> None:
        """Raise StoreError if no store belongs beside the source file, or the program's store seems to be elsewhere."""
        if self.source is None:
            return
        if _is_installed(self.source):
            raise StoreError(
                f"This gate is built in {self.source}, which is part of an installed package, so it has no folder "
                "to keep a store in. Give it one, as in store='sqlite:////var/lib/shop/callgate.db'."
            )
        beside, here = self.source.with_name(_FILE_NAME), Path(_FILE_NAME)
        if here.exists() and not beside.exists():
            raise StoreError(
                f"This gate's store belongs at {beside}, but there is only one at {here.absolute()}. If that is its "
                f"store, stop its processes and move every {_FILE_NAME}* file there. Otherwise give the gate a store=."
            )


DEFAULT_STORE: str = DefaultUrl(f"sqlite:///{_FILE_NAME}")
"""The default of `store=`. The same text, given by a caller, is a path from the working directory like any other."""


def located(store: str) -> str:
    """The URL for a gate's `store=`. Call it while the gate is being built, since it looks at who is building it."""
    if store is not DEFAULT_STORE:
        return str(store)
    if (source := _calling_file()) is None:
        return store
    url = DefaultUrl(f"sqlite:///{source.with_name(_FILE_NAME)}")
    url.source = source
    return url


def _calling_file() -> Path | None:
    """The source file of the nearest caller outside Callgate, if it has one."""
    frame = inspect.currentframe()
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] == _OWN_PACKAGE:
        frame = frame.f_back
    # What is typed at a prompt or given with -c has a name such as <stdin>, and a notebook's cell has no __file__.
    if frame is None or frame.f_code.co_filename.startswith("<") or not frame.f_globals.get("__file__"):
        return None
    return Path(frame.f_globals["__file__"]).resolve()


def _is_installed(source: Path) -> bool:
    """Whether an installer owns the file's folder, and may replace it. One in an archive has no folder."""
    folders = (Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib", "platlib", "scripts"))
    return (
        not source.parent.is_dir()
        or not {"site-packages", "dist-packages"}.isdisjoint(source.parts)
        or any(map(source.is_relative_to, folders))
    )


def sqlite_file(url: str) -> Path | None:
    """The file that a SQLite URL names. None for any other URL."""
    name = url.removeprefix("sqlite:///")
    return None if name in (url, "", ":memory:") else Path(name).expanduser()


def key_file_of(database: Path) -> Path:
    """Where a SQLite store that was given no secret keeps the one that it made."""
    return database.with_name(database.name + ".key")
