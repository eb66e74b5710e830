"""The policy that `callgate init` writes. It always loads: what wouldn't is left out, and named in a warning."""

from __future__ import annotations

import io
import json
import os
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationError
from ruamel.yaml import YAML

from ...contract.declaration import is_tool_name
from ...contract.errors import DeclarationError
from ...contract.values import printable
from ...wire import alias
from .environment import expand
from .errors import Unreachable
from .proxy import server_for, survey
from .sections import ServerSection
from .server import Definition, Definitions, Server, log

_HEAD = """\
# Whatever may be a write starts as irreversible, so each such call waits for the user's confirmation.
# Check what each tool really does, set its effect (read, write or irreversible), and delete those you don't need.
"""


@dataclass
class Starter:
    """A starting policy, as it is put together. `only` holds patterns for the names of the tools to list."""

    folder: Path
    only: Sequence[str] = ()
    servers: list[str] = field(default_factory=list)
    tools: int = 0
    _sections: list[str] = field(default_factory=list)
    _aliases: set[str] = field(default_factory=set)

    def text(self) -> str:
        """The policy file."""
        return f"{_HEAD}store: sqlite:///gate.db\nservers:\n{''.join(self._sections)}"

    def add(self, name: str, address: Mapping[str, Any]) -> None:
        """Ask a server for its tools, and list them. Variables in `address` stay as they are written.

        An HTTP service with no name is called after its document. Raises DeclarationError or DocumentError.
        """
        server, found = self._surveyed(name, address)
        chosen = self._listable(server, found)
        if not chosen and (self.only or server.section.is_http):
            raise DeclarationError("No tool matches --only." if self.only and found else "It has no usable operation.")
        if server.section.is_http:
            name, address, tools = _service(server, address, chosen, found)
            advice = _advice(server, chosen)
        else:
            keys = {"effect": "irreversible", "permission": name, "intent": "all"}
            tools = [(definition, dict(keys), []) for definition in chosen]
            advice = []
        lines = []
        for definition, own, comments in tools:
            offered = self._unused(own.get("name", definition.name), name)
            own |= {"name": offered} if offered != definition.name else {}
            lines.append(_yaml({definition.name: own | {"fingerprint": definition.fingerprint()}}, 6))
            lines += [f"        # {_one_line(comment)}\n" for comment in comments]
        left_out = [f"    # Left out: {_one_line(f'{tool}, since {why}')}\n" for tool, why in server.unusable.items()]
        listed = ["    tools:\n", *lines] if lines else ["    tools: {}\n"]
        self._sections += [_yaml({name: dict(address)}, 2), *(f"    # {_one_line(line)}\n" for line in advice)]
        self._sections += [*left_out, *listed]
        self.servers.append(name)
        self.tools += len(tools)

    def _surveyed(self, name: str, address: Mapping[str, Any]) -> tuple[Server, Definitions]:
        try:
            section = ServerSection.model_validate({**_expanded(address), "tools": {}})
        except ValidationError as fault:
            first = fault.errors()[0]
            where = f"{'.'.join(map(str, first['loc']))}: " if first["loc"] else ""
            raise DeclarationError(where + first["msg"].removeprefix("Value error, ")) from None
        except ValueError as fault:
            raise DeclarationError(str(fault)) from None
        environment = {key: value for key, value in os.environ.items() if not key.startswith("CALLGATE_")}
        (found,) = survey([server := server_for(name, section, self.folder, environment)])
        if isinstance(found, Unreachable):
            raise DeclarationError(f"The server can't be reached ({found}).")
        if isinstance(found, DeclarationError):
            raise DeclarationError(str(found).replace("openapi=", "--openapi"))
        return server, found

    def _listable(self, server: Server, found: Definitions) -> list[Definition]:
        """The tools with which a policy will load. The others are left in `server.unusable`."""
        listable: dict[str, Definition] = {}
        left_out = {name: why for name, why in server.unusable.items() if self._is_wanted([name])}
        for name, tool in found.items():
            if tool.is_alias or not self._is_wanted(tool.spellings()):
                continue
            if "${" in name or not is_tool_name(name):
                left_out[name] = "a policy can't hold its name"
            elif alias(name) in listable:
                left_out[name] = f"models would know it by the same name as {listable[alias(name)].name!r}"
            elif why := tool.why_unusable():
                left_out[name] = why
            else:
                listable[alias(name)] = tool
        for name, why in left_out.items():
            log.warning("%r%s is left out: %s.", name, server.name and f" of {server.name}", why)
        server.unusable = left_out
        return list(listable.values())

    def _is_wanted(self, spellings: Sequence[str]) -> bool:
        return not self.only or any(fnmatchcase(name, pattern) for name in spellings for pattern in self.only)

    def _unused(self, name: str, server: str) -> str:
        """The name itself, unless an earlier tool has it."""
        if alias(name) in self._aliases:
            name = f"{server}_{name}"[:240]
        if alias(name) in self._aliases:
            name = f"{name}_{len(self._aliases)}"
        self._aliases.add(alias(name))
        return name


_Listed = list[tuple[Definition, dict[str, Any], list[str]]]


def _service(
    service: Server, address: Mapping[str, Any], chosen: list[Definition], found: Definitions
) -> tuple[str, Mapping[str, Any], _Listed]:
    """An HTTP service's name and address, and each tool with its keys and its comments."""
    from ..http.operation import Operation
    from ..http.service import Service
    from ..http.suggestions import is_read, starting_keys, suggestions

    assert isinstance(service, Service)
    name = (
        service.name or "_".join(re.findall(r"[^\W_]+", re.sub(r"(?i)\bapi\b", "", service.title).lower())[:3]) or "api"
    )
    operations = {key: one for key, one in found.items() if isinstance(one, Operation)}
    tools: _Listed = []
    for operation in (operations[one.name] for one in chosen):
        keys = {"effect": "read" if is_read(operation) else "irreversible", "permission": name}
        tools.append((operation, keys | starting_keys(operation), list(suggestions(operation, operations))))
    try:
        urls = {service.base_url(operations[one.name]) for one in chosen}
    except DeclarationError:
        raise DeclarationError("The document doesn't say where the service is: give --url.") from None
    # Written out, so that a later version of the document can't send the gate's credentials elsewhere.
    if "url" not in address and len(urls) == 1:
        address = {"openapi": address["openapi"], "url": urls.pop(), **address}
    return name, address, tools


def _advice(service: Server, chosen: list[Definition]) -> list[str]:
    """Lines for an HTTP service's own section, on how it is told who is calling. Likely slips get a warning."""
    from ..http.operation import Operation
    from ..http.service import Service
    from ..http.suggestions import caller_headers, credential_header

    assert isinstance(service, Service)
    if (url := service.section.url) and service.documents_path and not urlsplit(url).path.strip("/"):
        log.warning("The document's paths are under %s. Perhaps --url should end in that.", service.documents_path)
    given = {name.lower() for name in service.section.headers}
    lines = [line] if not given and (line := credential_header(service.schemes)) else []
    found = caller_headers(one for one in chosen if isinstance(one, Operation))
    if headers := {name: source for name, source in found.items() if name.lower() not in given}:
        log.warning("The model can choose %s, and so act as anyone: see user_headers in the file.", ", ".join(headers))
        lines.append(f"user_headers: {json.dumps(headers)}  # until the policy fills them, the model chooses")
    return lines


def _yaml(value: Mapping[str, Any], depth: int) -> str:
    writer, text = YAML(), io.StringIO()
    writer.width = 10_000
    writer.indent(sequence=4, offset=2)
    writer.dump(value, text)
    return textwrap.indent(text.getvalue(), " " * depth)


def _one_line(text: str) -> str:
    """A document's own words, which mustn't end the comment that they are in."""
    return printable(text).replace("\n", " ").translate({0xFFFE: None, 0xFFFF: None})


def _expanded(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _expanded(item) for key, item in value.items()}
    return list(map(_expanded, value)) if isinstance(value, list) else expand(value)


def server_name(words: Sequence[str]) -> str:
    """`notes` for `python notes.py`, and `filesystem` for `npx -y @scope/server-filesystem /data`."""
    launchers = r"python[\d.]*|node|npx|uvx?|pipx|deno|bunx?|docker|run|index|main|dist|build|src|mcp|server|"
    for word in words:
        stem = re.sub(r"(?<=.)@.*|\.\w+$", "", word.rstrip("/").rpartition("/")[2])
        if not word.startswith(("-", "$")) and not re.fullmatch(launchers, stem):
            return re.sub(r"^(mcp[-_])?(server[-_])?", "", stem) or stem
    return "server"
