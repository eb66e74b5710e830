"""A gate's tools, from what the policy says and what a server defines. The server's annotations are never read."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any

from ... import internal
from ...contract.declaration import nearest
from ...contract.errors import DeclarationError, Declined
from ...contract.options import Approval, Breaker, Keyed, Quota, Retry
from ...contract.principal import Context
from ...contract.result import Outcome, ToolCall
from ...contract.tool import AnyTool, Options, Tool
from .reader import Policy
from .sections import ApprovalSection, Compensation, KeyedSection, Lookup, Rule, Section, ToolSection
from .server import Definition, Definitions, Server, log

_CLASSES = {"retry": Retry, "idempotent": Keyed, "breaker": Breaker, "quota": Quota}

Evaluate = Callable[..., Any]


def declare(policy: Policy, server: Server, definitions: Definitions) -> list[tuple[AnyTool, Definition]]:
    """The listed tools of one server, less those whose definition isn't the accepted one."""
    sections = dict(policy.file.servers[server.name].tools)
    for section in list(sections.values()):
        if section.compensate and section.compensate.tool in (*definitions, *server.unusable):
            undo = ToolSection(effect="write", permission=section.permission, intent="all", hidden=True)
            sections.setdefault(section.compensate.tool, undo)
    accepted = {}
    for name, section in sections.items():
        if why := definitions[name].why_unusable() if name in definitions else server.unusable.get(name):
            log.warning("%s of %s is withheld: %s.", name, server.name, why)
            continue
        if name not in definitions and not section.fingerprint:
            raise policy.error(("servers", server.name, "tools", name), _no_such(server, name, definitions))
        if name in definitions and section.fingerprint in (None, definitions[name].fingerprint()):
            accepted[name] = definitions[name]
        else:
            log.warning(
                "%s of %s is withheld: its definition has changed. Run `callgate accept %s` to see it.",
                *(name, server.name, policy.document.source),
            )
    known = accepted | {name: tool for name, tool in definitions.items() if name not in sections}
    return [_Declaration(policy, server, sections, known, name).tool() for name in accepted]


def _no_such(server: Server, name: str, names: Collection[str]) -> str:
    hint = nearest(name, names) or f"; it has {', '.join(list(names)[:30]) or 'none'}"
    return f"{server.name} has no tool {name!r}{hint}"


class _Declaration:
    def __init__(
        self, policy: Policy, server: Server, sections: Mapping[str, ToolSection], known: Definitions, name: str
    ) -> None:
        self._policy, self._server, self._sections, self._known = policy, server, sections, known
        self._section, self._definition = sections[name], known[name]
        self._path = ("servers", server.name, "tools", name)
        self._names: tuple[str, ...] = ()

    def tool(self) -> tuple[AnyTool, Definition]:
        section, definition = self._section, self._definition
        sender = self._server.sender(definition, section)

        async def send(ctx: Context, arguments: dict[str, Any]) -> Any:
            key = {section.key_argument: ctx.idempotency_key} if section.key_argument else {}
            return await sender.send(ctx, arguments | key, {})

        with self._policy.at(*self._path):
            name, schema = section.name or definition.name, self._schema()
            description = section.description or definition.description or ""
            bare = Tool.from_schema(name, "", schema, send, effect="read", permission=None)
            self._names = internal.argument_names(bare)
            tool = Tool.from_schema(name, description, schema, send, **self._options())
            if section.authorize is not None:
                tool.authorize(self._question(section.authorize, "authorize"))
            for index, rule in enumerate(section.rules):
                tool.rule(self._rule(rule, index))
            tool.rule(sender.check)
            if section.lookup:
                tool.lookup(self._lookup(section.lookup))
            if section.compensate:
                compensate, undone_by = self._compensation(section.compensate)
                tool.compensate(compensate, tool=undone_by)
        internal.reserve_hook_names(tool)
        return tool, definition

    def _schema(self) -> dict[str, Any]:
        section, schema = self._section, self._definition.schema()
        fields = schema.get("properties", {})
        for key, names in (("sensitive", section.sensitive), ("key_argument", filter(None, [section.key_argument]))):
            for name in names:
                if name not in fields:
                    raise DeclarationError(f"{key}= names `{name}`, which isn't an argument{nearest(name, fields)}")
        for name in section.sensitive:
            fields[name] = (fields[name] if isinstance(fields[name], dict) else {}) | {"x-sensitive": True}
        if section.key_argument:
            if section.effect == "read":
                raise DeclarationError("key_argument= is for writes: remove it")
            del fields[section.key_argument]
            schema["required"] = [name for name in schema.get("required", ()) if name != section.key_argument]
        elif isinstance(section.idempotent, KeyedSection):
            raise DeclarationError("idempotent= with a ttl needs key_argument=, or the server never sees the key")
        return schema

    def _options(self) -> dict[str, Any]:
        options = {key: value for key, value in self._section.given().items() if key in Options.__annotations__}
        for key, value in options.items():
            with self._policy.at(*self._path, key):
                if isinstance(value, ApprovalSection):
                    options[key] = self._approval(value)
                elif isinstance(value, Section):
                    options[key] = _CLASSES[key](**value.given())
        # Rules see only the arguments, so no other write can change their answer.
        return {"system": self._server.name, "resource": None, **options}

    def _approval(self, section: ApprovalSection) -> Approval:
        given = section.given()
        if section.when is not None:
            given["when"] = self._question(section.when, "approval", "when")
        if section.allowance:
            given["allowance"] = Quota(**section.allowance.given())
        return Approval(**given)

    def _expression(self, source: str, *key: str | int, result: bool = False) -> Evaluate:
        # Imported here, since it is slow to load and many policies have no expression.
        from .expressions import Expression

        try:
            expression = Expression(source, [*self._names, *["result"] * result])
        except DeclarationError as fault:
            raise self._policy.error((*self._path, *key), str(fault)) from None

        def evaluate(ctx: Context, arguments: Mapping[str, Any], result: Any = None) -> Any:
            values = {name: arguments.get(name) for name in self._names}
            return expression.value(ctx, values, arguments=arguments, result=self._server.decoded(result))

        return evaluate

    def _question(self, source: str, *key: str | int, result: bool = False) -> Evaluate:
        evaluate = self._expression(source, *key, result=result)

        def answer(ctx: Context, arguments: Mapping[str, Any], given: Any = None) -> bool:
            if not isinstance(value := evaluate(ctx, arguments, given), bool):
                raise TypeError(f"`{source}` must be true or false")
            return value

        return answer if result else lambda ctx, arguments: answer(ctx, arguments)

    def _rule(self, rule: Rule, index: int) -> Evaluate:
        holds = self._question(rule.require, "rules", index, "require")

        def require(ctx: Context, arguments: Mapping[str, Any]) -> None:
            if not holds(ctx, arguments):
                raise Declined(rule.code, rule.message or f"A rule requires: {rule.require}", rule.suggested_action)

        return require

    def _lookup(self, lookup: Lookup) -> Evaluate:
        other = self._other(lookup, "lookup")
        arguments_for = self._arguments(lookup, "lookup", other)
        found = self._question(lookup.found or "", "lookup", "found", result=True)
        pick = self._expression(lookup.result, "lookup", "result", result=True) if lookup.result else None
        forward = self._server.sender(other, ToolSection(effect="read", permission=None)) if other else None

        async def look_up(ctx: Context, arguments: Mapping[str, Any]) -> Outcome[Any] | None:
            if forward is None:
                raise LookupError(f"{lookup.tool} is withheld")
            data = await forward.send(ctx, arguments_for(ctx, arguments), {})
            if not found(ctx, arguments, data):
                return None
            return Outcome(pick(ctx, arguments, data) if pick else self._server.decoded(data))

        return look_up

    def _compensation(self, undo: Compensation) -> tuple[Evaluate, str]:
        """The `compensate` hook, and the name of the tool that it calls."""
        arguments_for = self._arguments(undo, "compensate", self._other(undo, "compensate"))
        name = self._sections[undo.tool].name or undo.tool

        def compensate(ctx: Context, arguments: Mapping[str, Any], result: Any) -> ToolCall:
            return ToolCall(name, arguments_for(ctx, arguments, result))

        return compensate, name

    def _other(self, named: Compensation, key: str) -> Definition | None:
        """The definition of the tool that a hook names; None while that is withheld."""
        path, listed = (*self._path, key, "tool"), self._sections.get(named.tool)
        if not listed and named.tool not in (*self._known, *self._server.unusable):
            raise self._policy.error(path, _no_such(self._server, named.tool, self._known))
        if listed and (listed.effect == "read") != (key == "lookup"):
            kind = "a read" if key == "lookup" else "a write"
            raise self._policy.error(path, f"{key} must name {kind}, and {named.tool} is listed as {listed.effect}")
        return self._known.get(named.tool)

    def _arguments(self, named: Compensation, key: str, other: Definition | None) -> Callable[..., dict[str, Any]]:
        """What the other tool is sent: the expressions given, or else this call's arguments of the same names."""
        path, schema = (*self._path, key, "arguments"), other.schema() if other else {}
        fields = schema.get("properties", {})
        key_argument = self._section.key_argument if key == "lookup" else None
        sources = named.arguments
        if sources is None:
            sources = {key_argument: "ctx.idempotency_key"} if key_argument and key_argument in fields else {}
        shared = [name for name in self._names if name in fields or not other] if named.arguments is None else []
        for name in sources:
            if fields and name not in fields:
                raise self._policy.error((*path, name), f"{named.tool} has no argument {name!r}{nearest(name, fields)}")
        filled = self._sections[named.tool].key_argument if named.tool in self._sections else None
        for name in schema.get("required", ()):
            if name not in (*sources, *shared, filled):
                raise self._policy.error(path, f"{named.tool} needs {name!r}: give it an expression under arguments:")
        made = {
            name: self._expression(source, key, "arguments", name, result=key == "compensate")
            for name, source in sources.items()
        }

        def arguments_for(ctx: Context, arguments: Mapping[str, Any], result: Any = None) -> dict[str, Any]:
            same = {name: arguments[name] for name in shared if name in arguments}
            return same | {name: evaluate(ctx, arguments, result) for name, evaluate in made.items()}

        return arguments_for
