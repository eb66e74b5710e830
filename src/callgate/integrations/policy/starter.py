"""The policy that `callgate init` writes."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML

from ...contract.declaration import is_tool_name
from ...contract.errors import DeclarationError
from ...wire import alias
from .environment import expand
from .proxy import server_for, survey
from .sections import ServerSection
from .server import Definition, Definitions, Server, Unreachable, log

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
    (found,) = survey([server := server_for(name, section, folder, environment)])
    if isinstance(found, Unreachable):
        raise DeclarationError(f"The server can't be reached ({found}).")
    tools = {
        tool.name: {
            "effect": "irreversible",
            "permission": name,
            "intent": "all",
            "fingerprint": tool.fingerprint(),
        }
        for tool in _listable(server, found)
    }
    writer, text = YAML(), io.StringIO()
    writer.width = 10_000
    writer.indent(sequence=4, offset=2)
    writer.dump({"store": "sqlite:///gate.db", "servers": {name: {**address, "tools": tools}}}, text)
    return _HEAD + text.getvalue(), len(tools)


def _listable(server: Server, found: Definitions) -> list[Definition]:
    """The tools with which a policy will load. Each of the others is named in a warning."""
    listable: dict[str, Definition] = {}
    left_out = dict(server.unusable)
    for name, tool in found.items():
        if "${" in name or not is_tool_name(name):
            left_out[name] = "a policy can't hold its name"
        elif alias(name) in listable:
            left_out[name] = f"models would know it by the same name as {listable[alias(name)].name!r}"
        elif why := tool.why_unusable():
            left_out[name] = why
        else:
            listable[alias(name)] = tool
    for name, why in left_out.items():
        log.warning("%r of %s is left out: %s.", name, server.name, why)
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
