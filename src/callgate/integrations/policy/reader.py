"""Reading a policy file, and naming the line of whatever is wrong with it."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...contract.errors import DeclarationError
from ...contract.files.documents import MAX_BYTES, Document, DocumentError
from ...store.location import sqlite_file
from . import environment
from .sections import PolicyFile

_GUARDS = {"permission", "approval", "authorize", "fingerprint", "quota", "rate", "resource", "declined", "returns"}


@dataclass(frozen=True)
class Policy:
    """A policy file that has been read, and knows the line that each part came from."""

    file: PolicyFile
    document: Document
    folder: Path
    """Relative paths start here, since an MCP host starts its servers in any folder it likes."""
    variables: dict[environment.Path, set[str]]

    @property
    def store(self) -> str:
        """The store's URL, with a relative SQLite path taken from the file's folder."""
        path = sqlite_file(self.file.store)
        return f"sqlite:///{self.folder / path}" if path else self.file.store

    def inherited(self, server: str) -> dict[str, str]:
        """This process's environment, less the gate's own secrets and what the file gives only to others."""
        own = {name for path, names in self.variables.items() if path[:2] == ("servers", server) for name in names}
        others = set().union(*self.variables.values()) - own
        return {name: value for name, value in os.environ.items() if name not in others and name[:9] != "CALLGATE_"}

    @contextlib.contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Gives a mistake in a declaration the line of the key that it is about."""
        try:
            yield
        except DeclarationError as fault:
            # `@tool` speaks of `intent=`, which is `intent:` here.
            named = re.search(r"(\w+)=", str(fault))
            cause = re.sub(r"(\w)=(?=[\"\w])", r"\1: ", str(fault))
            cause = re.sub(r"(\w)=(?=[\s:,]|$):?", r"\1:", cause)
            raise self.error((*path, named[1]) if named else path, cause) from None

    def error(self, path: environment.Path, cause: str) -> DocumentError:
        """An error that names the line of this part of the file."""
        return self.document.error(path, cause)


def read_policy(path: Path) -> Policy:
    """Read and check a policy file. Raises DocumentError with the line of a mistake."""
    with path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    document, variables = environment.read(data, str(path))
    file = document.validate(PolicyFile)
    _refuse_blanks(document, data.splitlines())
    return Policy(file, document, path.absolute().parent, variables)


def _refuse_blanks(document: Document, lines: list[bytes]) -> None:
    """YAML reads a forgotten value as null, which would let anyone through, or leave the write's key unsent."""
    for path in _telling_nulls(document.value["servers"]):
        key = str(path[-1])
        if not re.search(rf"{re.escape(key)}['\"]?\s*:\s*(null|~)".encode(), lines[document.line(path) - 1], re.I):
            raise document.error(path, f"{key} has no value: give it one, or write `{key}: null` for none")


def _telling_nulls(servers: Mapping[str, Any]) -> Iterator[environment.Path]:
    for name, server in servers.items():
        tools: dict[environment.Path, Any] = {
            ("servers", name, "tools", tool): section for tool, section in server["tools"].items()
        }
        for path, section in tools.items():
            yield from ((*path, key) for key in sorted(_GUARDS & section.keys()) if section[key] is None)
        for path, section in [(("servers", name), server), *tools.items()]:
            yield from ((*path, "set", key) for key, value in section.get("set", {}).items() if value is None)
