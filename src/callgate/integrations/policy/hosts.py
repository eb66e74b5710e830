"""The file in which an MCP host lists its servers, as the addresses of a policy's servers."""

from __future__ import annotations

import re
from pathlib import Path, PurePath
from typing import Any

from ...contract.files.documents import MAX_BYTES, parse
from ...contract.subschemas import named
from .reasons import is_credential
from .server import log

_URL_KEYS = ("url", "serverUrl", "httpUrl")


def servers_in(path: Path) -> dict[str, dict[str, Any]]:
    """Each server of a file with `mcpServers`, or with `servers` as VS Code has it. Raises DocumentError."""
    with path.open("rb") as stream:
        document = parse(stream.read(MAX_BYTES + 1), str(path))
    root = document.value if isinstance(document.value, dict) else {}
    listed = named(root, "mcpServers") or named(root, "servers") or named(named(root, "mcp"), "servers")
    if not listed:
        hint = "; for an OpenAPI document, use --openapi" if root.keys() & {"openapi", "swagger"} else ""
        raise document.error((), f"this lists no mcpServers{hint}")
    addresses = {}
    for name, given in listed.items():
        if why := _why_left_out(given):
            log.warning("%s is left out: %s.", name, why)
            continue
        addresses[name] = address = _with_variables(_address(given))
        for key, value in {**named(address, "env"), **named(address, "headers")}.items():
            if is_credential(key) and "${" not in str(value):
                log.warning("%s of %s is copied as it is. To keep it out of the policy, write ${NAME}.", key, name)
    return addresses


def _why_left_out(given: Any) -> str | None:
    if not isinstance(given, dict) or not given.keys() & {"command", *_URL_KEYS}:
        return "it has neither a command nor a url"
    if given.get("disabled") is True or given.get("enabled") is False:
        return "it is disabled"
    if PurePath(str(given.get("command"))).stem == "callgate":
        return "it is a gate already"
    return None


def _address(given: dict[str, Any]) -> dict[str, Any]:
    if "command" not in given:
        url = next(given[key] for key in _URL_KEYS if key in given)
        return {"url": url} | ({"headers": given["headers"]} if given.get("headers") else {})
    command, arguments = given["command"], given.get("args") or []
    # Some hosts take a whole command line, where there are no `args`.
    if arguments or (isinstance(command, str) and Path(command).is_file()):
        command = [command, *arguments]
    return {"command": command} | {key: given[key] for key in ("cwd", "env") if given.get(key)}


def _with_variables(value: Any) -> Any:
    """Text throughout, with `${env:NAME}` as a policy writes it."""
    if isinstance(value, dict):
        return {key: _with_variables(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_with_variables, value))
    return re.sub(r"\$\{env:(\w+)\}", r"${\1}", str(value).lower() if isinstance(value, bool) else str(value))
