"""A gate's tools, from what the policy says and what a server defines. The server's hints are never read."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ... import internal
from ...contract.declaration import nearest
from ...contract.errors import DeclarationError, Declined
from ...contract.options import Approval, Breaker, Keyed, Quota, Retry
from ...contract.principal import Context
from ...contract.sources.paths import NOT_TOOLS
from ...contract.tool import AnyTool, Options, Tool
from .hooks import WriteHooks
from .listing import Listing
from .reader import Policy
from .route import Route
from .scope import Evaluate
from .sections import ApprovalSection, KeyedSection, Rule, Section
from .server import Definition, Definitions, Server

_CLASSES = {"retry": Retry, "idempotent": Keyed, "breaker": Breaker, "quota": Quota}


def declare(policy: Policy, server: Server, definitions: Definitions) -> list[tuple[AnyTool, Definition]]:
    """The listed tools of one server, less those whose definition isn't the accepted one."""
    listing = Listing(policy, server, definitions)
    return [(_Declaration(listing, name).tool(), definitions[name]) for name in listing.accepted]


class _Declaration:
    def __init__(self, listing: Listing, name: str) -> None:
        self._listing, self._name, self._section = listing, name, listing.sections[name]
        self._policy, self._server = listing.policy, listing.server
        self._path = ("servers", self._server.name, "tools", name)
        self._route = Route(self._policy, self._server, listing.known[name], self._section)
        self._scope = self._route.scope

    def tool(self) -> AnyTool:
        section, route = self._section, self._route
        with self._policy.at(*self._path):
            self._check_key()
            self._check_sources()
            description = section.description or self._listing.known[self._name].description
            tool = Tool.from_schema(section.name or self._name, description, route.schema, route.run, **self._options())
            if section.authorize is not None:
                tool.authorize(self._question(section.authorize, "authorize"))
            for index, rule in enumerate(section.rules):
                tool.rule(self._rule(rule, index))
            tool.rule(route.check)
            WriteHooks(self._listing, route).attach(tool)
        internal.reserve_hook_names(tool)
        return tool

    def _check_key(self) -> None:
        section = self._section
        for key in ("key_argument", "key_header"):
            if getattr(section, key) and section.effect == "read":
                raise DeclarationError(f"{key}= is for writes: remove it")
        if isinstance(section.idempotent, KeyedSection) and not self._route.sends_key:
            raise DeclarationError(
                "idempotent= with a ttl needs key_argument= or key_header=, or the server never sees the key"
            )

    def _check_sources(self) -> None:
        """By the file, since the server that has a source may not have been reached yet."""
        servers, sourced = self._policy.file.servers.values(), self._section.sourced
        tools = {one.name or name: one for server in servers for name, one in server.tools.items()}
        trusted = [*NOT_TOOLS, *(name for name, one in tools.items() if one.untrusted is not True)]
        for only in sourced.values() if isinstance(sourced, dict) else ():
            for name in only or ():
                if name not in trusted:
                    raise DeclarationError(f"sourced: names {name!r}, which is no trusted tool{nearest(name, trusted)}")

    def _options(self) -> dict[str, Any]:
        options = {key: value for key, value in self._section.given().items() if key in Options.__annotations__}
        for key, value in options.items():
            with self._policy.at(*self._path, key):
                if isinstance(value, ApprovalSection):
                    options[key] = self._approval(value, key)
                elif key == "approval" and value:
                    options[key] = [self._approval(one, key, index) for index, one in enumerate(value)]
                elif isinstance(value, Section):
                    options[key] = _CLASSES[key](**value.given())
        if isinstance(options.get("intent"), list):
            options["intent"] = self._route.chosen_by_model(options["intent"])
        if isinstance(paths := options.get("untrusted"), list) and paths:
            # An MCP result's blocks may repeat any of its fields.
            options["untrusted"] = [*paths, "callgate/content"]
        # Rules see only the arguments, so no other write can change their answer.
        return {"system": self._server.name, "resource": None, **options, "errors": self._errors()}

    def _errors(self) -> dict[str, str] | None:
        """The codes that the file lists, with those of its `rules` and `declined`, which needn't be listed again."""
        section = self._route.section
        raised = {one.code: one.message or "" for one in section.declined or ()}
        raised |= {rule.code: rule.message or "" for rule in section.rules}
        return raised | section.errors if isinstance(section.errors, dict) else raised or None

    def _approval(self, section: ApprovalSection, *key: str | int) -> Approval:
        given = section.given()
        if section.when is not None:
            given["when"] = self._question(section.when, *key, "when")
        if section.allowance:
            given["allowance"] = Quota(**section.allowance.given())
        return Approval(**given)

    def _question(self, source: str, *key: str | int) -> Evaluate:
        holds = self._scope.question(source, *key)
        return lambda ctx, arguments: holds(ctx, arguments)

    def _rule(self, rule: Rule, index: int) -> Evaluate:
        holds = self._question(rule.require, "rules", index, "require")

        def require(ctx: Context, arguments: Mapping[str, Any]) -> None:
            if not holds(ctx, arguments):
                raise Declined(rule.code, rule.message or f"A rule requires: {rule.require}", rule.suggested_action)

        return require
