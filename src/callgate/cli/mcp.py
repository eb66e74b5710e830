"""`callgate mcp`, and the commands that write and keep up a policy file."""

import asyncio
import json
import os
import shlex
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

import typer

from .. import internal
from ..contract.declaration import nearest
from ..contract.values import printable
from .loader import load_gate
from .options import App, Attributes, ExitCode, Permissions, Roles, Tenant, User, fail, principal
from .output import count, say, warn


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
    command: Annotated[
        str, typer.Option("--mcp", metavar="COMMAND", help="The server: its command line in quotes, or its URL.")
    ],
    more: Annotated[list[str] | None, typer.Argument(metavar="[-- ARGUMENT...]", help="More of the command.")] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")] = Path("gate.yaml"),
    name: Annotated[str | None, typer.Option(help="The server's name, and its tools' permission.")] = None,
    env: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A variable for the command.")] = None,
    header: Annotated[list[str] | None, typer.Option(metavar="NAME:VALUE", help="A header for the URL.")] = None,
) -> None:
    """Write a starting policy for an MCP server, with a fingerprint of each tool's definition.

    A ${VARIABLE} in single quotes is written as it is, so no secret need be in the file.
    """
    from ..integrations.policy.starter import server_name, starting_policy

    if output.exists():
        fail(f"{output} exists already: remove it, or name another file with --output.", ExitCode.USAGE)
    address: dict[str, Any]
    if command.startswith(("http://", "https://")) and not more:
        host = urlsplit(command).hostname or ""
        address, words = {"url": command}, [word for word in host.split(".")[:-1] if not word.isdigit()]
    else:
        try:
            words = [*([command] if os.path.isfile(command) else shlex.split(command)), *(more or ())]
        except ValueError as fault:
            raise typer.BadParameter(str(fault), param_hint="--mcp") from None
        if not words:
            raise typer.BadParameter("give the server's command or URL", param_hint="--mcp")
        address = {"command": words}
        if output.resolve().parent != Path.cwd():
            address["cwd"] = os.path.relpath(Path.cwd(), output.resolve().parent)
    for key, pairs in (("env", _pairs(env, "=", "--env")), ("headers", _pairs(header, ":", "--header"))):
        if pairs:
            address[key] = pairs
    name = name or server_name(words)
    output.parent.mkdir(parents=True, exist_ok=True)
    text, tools = starting_policy(name, address, output.resolve().parent)
    with output.open("x", encoding="utf-8") as file:
        file.write(text)
    say(f"Wrote {output}, with {count(tools, 'tool')}. Set the effect of each, then serve them with:")
    say(f"  {shlex.join(['callgate', 'mcp', str(output), '--permission', name])}")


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
    """Show the MCP tools whose definitions have changed, or accept those named.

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
