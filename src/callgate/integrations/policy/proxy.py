"""A gate in front of the servers that a policy file names."""

from __future__ import annotations

import asyncio
import contextlib
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

from ... import internal
from ...contract.errors import DeclarationError
from ...contract.files.documents import DocumentError
from ...contract.options import Limits
from ...gate import Gate
from .credentials import credentials_of
from .declaration import declare
from .errors import Unreachable
from .reader import Policy, read_policy
from .receivers import receivers_of
from .sections import ServerSection
from .server import Definitions, Server, log

_LIST_WAIT = 2.0
_LONGEST_PAUSE = 30.0

Found = Definitions | Unreachable | DeclarationError
"""A server's tools, or why they can't be had for now, or the mistake in its section."""


def load_gate(path: str | os.PathLike[str]) -> Gate:
    """The gate that a policy file describes, not yet open. Each server is started once, to read its tools.

    A mistake in the file raises a ValueError that names its line. A server that can't be reached is logged,
    and its tools are added when the open gate reaches it.
    """
    policy = read_policy(Path(path).expanduser())
    servers = servers_of(policy)
    with policy.at("limits"):
        limits = Limits(**policy.file.limits.given())
    with policy.at():
        gate = Proxy(policy, limits, servers)
    for server, found in zip(servers, survey(servers), strict=True):
        if isinstance(found, DeclarationError):
            with policy.at("servers", server.name):
                raise found
        if isinstance(found, Unreachable):
            log.warning("%s; its tools aren't offered until it can be", unreachable(policy, server, found))
        else:
            gate.adopt(server, found)
    return gate


def servers_of(policy: Policy) -> list[Server]:
    """A connection, not yet open, for each of the policy's servers."""
    servers = policy.file.servers
    return [server_for(name, section, policy.folder, policy.inherited(name)) for name, section in servers.items()]


def server_for(name: str, section: ServerSection, folder: Path, environment: Mapping[str, str]) -> Server:
    """The server that a section describes. Each kind is imported only if it is used, since each has its own extra."""
    try:
        if section.is_http:
            from ..http.service import Service

            return Service(name, section, folder)
        from ..mcp.forwarder import McpServer

        return McpServer(name, section, folder, environment)
    except ModuleNotFoundError as missing:
        extra = "http" if section.is_http else "mcp"
        raise ImportError(f"This needs the {extra} extra: pip install 'callgate[{extra}]'") from missing


def unreachable(policy: Policy, server: Server, why: Unreachable) -> DocumentError:
    """An error that names the server's line in the policy, and why it can't be reached."""
    return policy.error(("servers", server.name), f"{server.name} can't be reached ({why})")


def survey(servers: Iterable[Server]) -> list[Found]:
    """Every server's tools. Nothing is left open, so the gate can still be opened on any loop, or after a fork."""

    async def one(server: Server) -> Found:
        try:
            return await server.definitions()
        except (Unreachable, DeclarationError) as fault:
            return fault
        finally:
            await server.close()

    async def every() -> list[Found]:
        return await asyncio.gather(*map(one, servers))

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, every()).result()
    return asyncio.run(every())


class Proxy(Gate):
    """A gate whose tools are those of other servers. While open, it keeps trying the servers that were down."""

    def __init__(self, policy: Policy, limits: Limits, servers: list[Server]) -> None:
        file = policy.file
        super().__init__(
            [],
            policy.store,
            secret=file.secret,
            roles=file.roles,
            limits=limits,
            runner=file.runner,
            plan_tool=file.plan_tool,
            undo_tool=file.undo_tool,
            credentials=credentials_of(policy),
            notify=receivers_of(policy),
            console_url=file.console_url,
        )
        self._policy, self._servers = policy, servers
        self._absent = list(servers)
        self._seekers: list[asyncio.Task[None]] = []

    @property
    def reaches_no_server(self) -> bool:
        """Whether none of the servers has answered yet."""
        return self._absent == self._servers

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        self._seekers = [asyncio.create_task(self._seek(server)) for server in self._absent]
        return self

    async def __aexit__(self, *error: object) -> None:
        try:
            await super().__aexit__(*error)
        finally:
            await asyncio.shield(self._disconnect())

    async def _disconnect(self) -> None:
        for seeker in self._seekers:
            seeker.cancel()
        await asyncio.gather(*self._seekers, return_exceptions=True)
        await asyncio.gather(*(server.close() for server in self._servers))

    async def refresh(self) -> None:
        """Before tools are listed, so that one that has changed is left out. No server is started for this."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_LIST_WAIT):
                asked = (server.definitions() for server in self._servers if server.connected)
                await asyncio.gather(*asked, return_exceptions=True)

    def adopt(self, server: Server, definitions: Definitions) -> None:
        """Give the gate a server's tools as the policy declares them, and withhold any that later changes."""
        catalogue = internal.setup(self).catalogue
        declared = declare(self._policy, server, definitions)
        offered = [(tool, its.name, its.fingerprint()) for tool, its in declared if not tool.hidden]

        def withhold_changed(now: Definitions) -> None:
            for tool, name, accepted in offered:
                was_hidden, tool.hidden = tool.hidden, name not in now or now[name].fingerprint() != accepted
                if tool.hidden and not was_hidden:
                    log.warning("%s of %s is withheld: its definition has changed.", name, server.name)

        for tool, definition in declared:
            with self._policy.at("servers", server.name, "tools", definition.name):
                if tool.version in catalogue.versions(tool.name):
                    raise DeclarationError(f"another tool is offered as {tool.name!r}: give one a name= of its own")
                internal.add_tool(self, tool)
        server.on_listed = withhold_changed
        self._absent.remove(server)

    async def _seek(self, server: Server) -> None:
        pause = 0.5
        while True:
            await asyncio.sleep(pause)
            try:
                return self.adopt(server, await server.definitions())
            except Unreachable:
                pause = min(pause * 2, _LONGEST_PAUSE)
            except (DocumentError, DeclarationError) as fault:
                return log.error("%s", fault)
