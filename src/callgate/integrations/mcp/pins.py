"""Fingerprints in a policy file: writing the first ones, and accepting definitions that have changed."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mcp import types
from pydantic import ValidationError
from ruamel.yaml import YAML

from ...contract.declaration import is_tool_name
from ...contract.errors import DeclarationError
from ...wire import alias
from .environment import expand
from .policy import Policy, ServerSection
from .proxy import survey, unreachable, upstreams_of
from .schemas import why_unusable
from .upstream import Definitions, Unreachable, Upstream, fingerprint, log

_HEAD = """\
# Every tool starts as irreversible, so each call waits for the user's confirmation.
# Check what each really does, set its effect (read, write or irreversible), and delete those you don't need.
"""


def starting_policy(name: str, address: Mapping[str, Any], folder: Path) -> tuple[str, int]:
    """A policy's text for one server, and how many tools it lists. Variables in `address` stay as they are written."""
    try:
        section = ServerSection.model_validate({**_expanded(address), "tools": {}})
    except ValidationError as fault:
        raise DeclarationError(fault.errors()[0]["msg"].removeprefix("Value error, ")) from None
    environment = {key: value for key, value in os.environ.items() if not key.startswith("CALLGATE_")}
    (found,) = survey([upstream := Upstream(name, section, folder, environment)])
    if isinstance(found, Unreachable):
        raise DeclarationError(f"The server can't be reached ({found}).")
    tools = {
        tool.name: {
            "effect": "irreversible",
            "permission": name,
            "intent": "all",
            "fingerprint": fingerprint(tool),
        }
        for tool in _listable(upstream, found)
    }
    writer, text = YAML(), io.StringIO()
    writer.width = 10_000
    writer.indent(sequence=4, offset=2)
    writer.dump({"store": "sqlite:///gate.db", "servers": {name: {**address, "tools": tools}}}, text)
    return _HEAD + text.getvalue(), len(tools)


def _listable(upstream: Upstream, found: Definitions) -> list[types.Tool]:
    """The tools with which a policy will load. Each of the others is named in a warning."""
    listable: dict[str, types.Tool] = {}
    left_out = dict(upstream.unusable)
    for name, tool in found.items():
        if "${" in name or not is_tool_name(name):
            left_out[name] = "a policy can't hold its name"
        elif alias(name) in listable:
            left_out[name] = f"models would know it by the same name as {listable[alias(name)].name!r}"
        elif why := why_unusable(tool):
            left_out[name] = why
        else:
            listable[alias(name)] = tool
    for name, why in left_out.items():
        log.warning("%r of %s is left out: %s.", name, upstream.name, why)
    return list(listable.values())


def _expanded(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _expanded(item) for key, item in value.items()}
    return list(map(expand, value)) if isinstance(value, list) else expand(value)


def server_name(words: Sequence[str]) -> str:
    """`notes` for `python notes.py`, and `filesystem` for `npx -y @scope/server-filesystem /data`."""
    launchers = r"python[\d.]*|node|npx|uvx?|pipx|deno|bunx?|docker|run|index|main|dist|build|src|mcp|server|"
    for word in words:
        stem = re.sub(r"(?<=.)@.*|\.\w+$", "", word.rstrip("/").rpartition("/")[2])
        if not word.startswith(("-", "$")) and not re.fullmatch(launchers, stem):
            return re.sub(r"^(mcp[-_])?(server[-_])?", "", stem) or stem
    return "server"


@dataclass(frozen=True)
class Change:
    """A tool whose definition on its server is no longer the one that the policy accepted."""

    server: str
    name: str
    accepted: str | None
    now: types.Tool | None
    """None if the server no longer has it."""


def changes(policy: Policy) -> list[Change]:
    """The listed tools whose fingerprint isn't that of their definition, or which have none."""
    upstreams, changed = upstreams_of(policy), []
    for upstream, found in zip(upstreams, survey(upstreams), strict=True):
        if isinstance(found, Unreachable):
            raise unreachable(policy, upstream, found)
        for name, section in policy.file.servers[upstream.name].tools.items():
            if name not in found or section.fingerprint != fingerprint(found[name]):
                changed.append(Change(upstream.name, name, section.fingerprint, found.get(name)))
    return changed


def accept(policy: Policy, path: Path, accepted: Iterable[Change]) -> None:
    """Replaces those fingerprints, and leaves every other byte of the file as it is."""
    lines = path.read_bytes().splitlines(keepends=True)
    for change in accepted:
        assert change.accepted and change.now
        key = ("servers", change.server, "tools", change.name, "fingerprint")
        old, new = change.accepted.encode(), fingerprint(change.now).encode()
        at = next((n for n in range(policy.document.line(key) - 1, len(lines)) if old in lines[n]), None)
        if at is None:
            raise policy.error(key, f"the fingerprint isn't written out here, so set it yourself: {new.decode()}")
        lines[at] = lines[at].replace(old, new, 1)
    path.write_bytes(b"".join(lines))
