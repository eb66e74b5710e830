"""`callgate mcp`, and the commands that write and keep up a policy file."""

import asyncio
import json
import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlsplit

import typer

from .. import internal
from ..contract.declaration import nearest
from ..contract.errors import DeclarationError
from ..contract.values import printable
from .loader import load_gate
from .options import App, Attributes, ExitCode, Permissions, Roles, Tenant, User, fail, principal
from .output import count, say, warn

if TYPE_CHECKING:
    from ..integrations.policy.starter import Starter


def mcp(
    app: App,
    user: User = None,
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    attribute: Attributes = None,
) -> None:
    """Serve the gate's tools over MCP, on standard input and output."""
    from ..integrations.mcp.stdio import serve
    from ..integrations.policy.proxy import Proxy

    who = principal(user, tenant, permission, role, attribute)
    gate = load_gate(app)
    if isinstance(gate, Proxy) and gate.reaches_no_server:
        fail("No server in the policy can be reached.", ExitCode.USAGE)
    catalogue = internal.setup(gate).catalogue
    if not internal.offered(gate.task(None, who)):
        needed = sorted({tool.permission for tool in catalogue if tool.permission and not tool.hidden})
        warn(f"Note: {who.user} is offered no tools." + (f" Give --permission {','.join(needed)}." if needed else ""))
    asyncio.run(serve(gate, who))


def init(
    more: Annotated[
        list[str] | None, typer.Argument(metavar="[-- ARGUMENT...]", help="More of the command, or more patterns.")
    ] = None,
    command: Annotated[
        str | None,
        typer.Option("--mcp", metavar="COMMAND", help="An MCP server's command line or URL, or a host's JSON file."),
    ] = None,
    openapi: Annotated[
        str | None, typer.Option(metavar="FILE_OR_URL", help="An HTTP service's OpenAPI or Swagger document.")
    ] = None,
    url: Annotated[str | None, typer.Option(metavar="BASE", help="Where that service is.")] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Only these tools, as in 'issue*' or 'GET /orders*'.")
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")] = Path("gate.yaml"),
    name: Annotated[str | None, typer.Option(help="The server's name, and its tools' permission.")] = None,
    env: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A variable for the command.")] = None,
    header: Annotated[list[str] | None, typer.Option(metavar="NAME:VALUE", help="A header for the URL.")] = None,
) -> None:
    """Write a starting policy for MCP servers or an HTTP service, with a fingerprint of each tool's definition.

    A ${VARIABLE} in single quotes is written as it is, so no secret need be in the file.

    From a host's file it takes every server under mcpServers or servers, or only the one that --name names. A server
    that is disabled or can't be reached, and an operation that can't be a tool, are left out with the reason.
    """
    from ..integrations.policy.starter import Starter

    if (command is None) == (openapi is None):
        fail("Give either --mcp or --openapi.", ExitCode.USAGE)
    if (url and not openapi) or (openapi and more and not only):
        fail("--url goes with --openapi." if command else "Patterns go after --only.", ExitCode.USAGE)
    if output.exists():
        fail(f"{output} exists already: remove it, or name another file with --output.", ExitCode.USAGE)
    folder = output.resolve().parent
    pairs = {"env": _pairs(env, "=", "--env"), "headers": _pairs(header, ":", "--header")}
    extra = {key: value for key, value in pairs.items() if value}
    folder.mkdir(parents=True, exist_ok=True)
    starter = Starter(folder, [*(only or ()), *((more or ()) if openapi else ())])
    if openapi:
        location = openapi if _is_url(openapi) or "${" in openapi else _seen_from(folder, Path(openapi).expanduser())
        starter.add(name or "", {"openapi": location, **({"url": url} if url else {}), **extra})
    elif command and command.lower().endswith(".json") and not more and _names_a_file(command):
        if extra:
            fail("--env and --header are for one server, not for a host's file.", ExitCode.USAGE)
        _add_hosts_servers(starter, Path(command).expanduser(), name)
    else:
        named, address = _mcp_address(command or "", more or [])
        starter.add(name or named, _started_here(address, folder) | extra)
    with output.open("x", encoding="utf-8") as file:
        file.write(starter.text())
    say(f"Wrote {output}, with {count(starter.tools, 'tool')}. Set the effect of each, then serve them with:")
    say(f"  {shlex.join(['callgate', 'mcp', str(output), '--permission', ','.join(starter.servers)])}")


def _is_url(text: str) -> bool:
    return text.startswith(("http://", "https://"))


def _names_a_file(text: str) -> bool:
    """Rather than a command line whose last word is one."""
    return not _is_url(text) and (os.path.isfile(os.path.expanduser(text)) or " " not in text)


def _seen_from(folder: Path, path: Path) -> str:
    """A path as a policy in that folder must write it."""
    return str(path) if path.is_absolute() else os.path.relpath(path.resolve(), folder)


def _mcp_address(command: str, more: list[str]) -> tuple[str, dict[str, Any]]:
    """A name for the server, and its section's `url` or `command`."""
    from ..integrations.policy.starter import server_name

    if _is_url(command) and not more:
        host = urlsplit(command).hostname or ""
        return server_name([word for word in host.split(".")[:-1] if not word.isdigit()]), {"url": command}
    try:
        words = [*([command] if os.path.isfile(command) else shlex.split(command)), *more]
    except ValueError as fault:
        raise typer.BadParameter(str(fault), param_hint="--mcp") from None
    if not words:
        raise typer.BadParameter("give the server's command or URL", param_hint="--mcp")
    return server_name(words), {"command": words}


def _started_here(address: dict[str, Any], folder: Path) -> dict[str, Any]:
    """The address, with a command's folder as the policy must write it."""
    if "command" not in address or "${" in (cwd := address.get("cwd", ".")) or cwd.startswith("~"):
        return address
    seen = _seen_from(folder, Path(cwd))
    return {key: value for key, value in address.items() if key != "cwd"} | ({"cwd": seen} if seen != "." else {})


def _add_hosts_servers(starter: "Starter", file: Path, only_server: str | None) -> None:
    """One server that is down costs no other."""
    from ..integrations.policy.hosts import servers_in

    servers = servers_in(file)
    if only_server and only_server not in servers:
        fail(f"{file} has no server {only_server!r}. It has: {', '.join(servers)}.", ExitCode.USAGE)
    for name in [only_server] if only_server else servers:
        try:
            starter.add(name, _started_here(servers[name], starter.folder))
        except DeclarationError as fault:
            warn(f"{name} is left out. {fault}")
    if not starter.servers:
        fail(f"No server of {file} can be used.", ExitCode.USAGE)


def _pairs(given: list[str] | None, between: str, option: str) -> dict[str, str]:
    parts = [pair.partition(between) for pair in given or ()]
    if not all(name and found for name, found, _ in parts):
        raise typer.BadParameter(f"write NAME{between}VALUE", param_hint=option)
    return {name.strip(): value.strip() for name, _, value in parts}


def accept(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The policy file.")],
    tools: Annotated[list[str] | None, typer.Argument(metavar="[TOOL]...", help="TOOL, or SERVER/TOOL.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Accept every changed definition.")] = False,
) -> None:
    """Show the tools whose definitions have changed, or accept those named.

    It exits with 1 while any tool is still withheld.
    """
    from ..integrations.policy import pins
    from ..integrations.policy.reader import read_policy

    policy = read_policy(file)
    listed = {f"{server}/{tool}": tool for server, section in policy.file.servers.items() for tool in section.tools}
    for name in tools or ():
        if name not in listed and name not in listed.values():
            fail(f"{file} lists no tool {name!r}{nearest(name, listed.values())}", ExitCode.USAGE)
    changes = pins.changes(policy)
    named = [c for c in changes if everything or {c.name, f"{c.server}/{c.name}"} & set(tools or ())]
    chosen = [change for change in named if change.accepted and change.now]
    if chosen:
        pins.accept(policy, file, chosen)
    for change in changes:
        title = f"{change.server}/{change.name}"
        if change.now is None:
            say(f"{title} is gone from the server: remove it from the file.")
        elif change.accepted is None:
            say(f"{title} isn't pinned. To pin it, add `fingerprint: {change.now.fingerprint()}`.")
        else:
            say(f"{title} is accepted as:" if change in chosen else f"{title} is withheld. Its definition is now:")
            print(printable(json.dumps(change.now.content(), indent=2, ensure_ascii=False)))
    if chosen:
        say("Restart whatever serves this policy.")
    if withheld := [change for change in changes if change not in chosen and (change.accepted or not change.now)]:
        if any(change.now for change in withheld):
            say(f"To accept a definition: callgate accept {shlex.quote(str(file))} TOOL")
        raise typer.Exit(ExitCode.NO)
    if not changes:
        say("Every definition matches its fingerprint.")
