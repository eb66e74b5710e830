"""One tool's calls on their way to its server and back, with what the policy adds to them and reads from them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from ...contract.declaration import nearest
from ...contract.errors import DeclarationError, Declined, Inconclusive
from ...contract.principal import Context
from ...contract.result import Outcome
from ...contract.subschemas import Walker, named
from . import fields, pages
from .errors import Unreadable
from .large import on_answer
from .reader import Policy
from .reasons import reason_in, secrets_in
from .scope import Scope
from .sections import HEADER_NAME, Declining, ToolSection
from .server import Cursor, Definition, Server, log

# A space at either end would be dropped on the way, and " admin" would arrive as "admin".
_HEADER_VALUE = re.compile(r"(?!\s)[^\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+(?<!\s)")


class Route:
    """A definition with its section: the arguments that are left to the model, and the sending of a call."""

    def __init__(self, policy: Policy, server: Server, definition: Definition, section: ToolSection) -> None:
        common = policy.file.servers[server.name]
        self.name, self.server, self.section = definition.name, server, common.sending(section)
        with policy.at("servers", server.name):
            self._sender = server.sender(definition, self.section)
        self.schema = definition.schema()
        """The arguments that are offered."""
        for name in self._sender.fills():
            fields.withdraw(self.schema, [name])
        path = ("servers", server.name, "tools", definition.name)
        whole = Scope(policy, path, Walker(self.schema).field_names())
        self._sources = {name: source for name, source in common.set.items() if _is_in(name, whole.names)} | section.set
        self._reads = {name: whole.reads(source, "set", name) for name, source in self._sources.items()}
        with policy.at(*path):
            self._withdraw_filled(whole.names, section.set)
            self._mark_sensitive()

        self.scope = scope = Scope(policy, path, Walker(self.schema).field_names())
        self._defaults = {
            name: field["default"]
            for name, field in named(self.schema).items()
            if isinstance(field, dict) and "default" in field
        }
        self._set = [
            (name, fields.steps(name, whole.names), scope.value(source, "set", name))
            for name, source in self._sources.items()
        ]
        self._headers = {
            name: scope.value(source, "user_headers", name) for name, source in self.section.user_headers.items()
        }
        self._declined = declining(scope, self.section.declined or (), "declined")
        returns = self.section.returns
        self._returns = scope.value(returns, "returns", more=["result"]) if returns else None

    def _withdraw_filled(self, names: Sequence[str], own: Collection[str]) -> None:
        """What a model gives for a field that the policy overwrites would be approved, and then not sent."""
        key_argument = self.section.key_argument
        if key_argument and key_argument not in names:
            raise _no_argument("key_argument", key_argument, names)
        filled = [[key_argument]] if key_argument else []
        read = {argument for arguments in self._reads.values() for argument in arguments}
        for name in self._sources:
            if not _is_in(name, names):
                raise _no_argument("set", name, names)
            path = fields.steps(name, names)
            # After a slip in its last step, the field that was meant would still be the model's to choose.
            if name in own and (choices := fields.choices_missed(self.schema, path)) is not None:
                raise DeclarationError(f"set= names `{name}`, which isn't a field{nearest(path[-1], choices)}")
            if path[0] not in read or (path[1:] and path[-1] not in self._sources[name]):
                filled.append(path)
        for path in filled:
            fields.withdraw(self.schema, path)
        if filled:
            fields.drop_unused_definitions(self.schema)

    def _mark_sensitive(self) -> None:
        offered = self.schema.get("properties", {})
        for name in self.section.sensitive:
            if name not in offered:
                raise _no_argument("sensitive", name, list(offered))
            offered[name] = (offered[name] if isinstance(offered[name], dict) else {}) | {"x-sensitive": True}

    @property
    def sends_key(self) -> bool:
        """Whether the server is told `ctx.idempotency_key` in any way."""
        sources = (*self._sources.values(), *self.section.user_headers.values())
        return bool(
            self.section.key_argument or self.section.key_header or any("idempotency_key" in s for s in sources)
        )

    def sets(self, name: str) -> bool:
        """Whether `set` gives this argument its value."""
        return name in self._sources

    def chosen_by_model(self, names: Sequence[str]) -> list[str]:
        """These arguments, with each that only `set` fills replaced by those that its value depends on."""
        chosen = ([name] if name in self.scope.names else self._reads.get(name, [name]) for name in names)
        return list(dict.fromkeys(name for some in chosen for name in some))

    # The call.

    def filled(self, ctx: Context, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments as they are sent. Raises `Declined`, since nothing has been sent yet."""
        sent, seen = dict(arguments), self._defaults | dict(arguments)
        for name, path, evaluate in self._set:
            try:
                sent = fields.with_value(sent, path, evaluate(ctx, seen))
            except ValueError as fault:
                if absent := [argument for argument in self._reads[name] if seen.get(argument) is None]:
                    raise Declined("INVALID_ARGUMENTS", f"This tool also needs {', '.join(absent)}.") from None
                log.warning("%s of %s can't set %s: %s", self.name, self.server.name, name, fault)
                raise Declined("INTERNAL_ERROR", "The request couldn't be put together.") from None
        if self.section.key_argument:
            sent[self.section.key_argument] = ctx.idempotency_key
        return sent

    def user_headers(self, ctx: Context, arguments: Mapping[str, Any]) -> dict[str, str]:
        """The headers that name the user. One with no value refuses the call, which would run as the gate itself."""
        headers = {}
        for name, evaluate in self._headers.items():
            try:
                value = evaluate(ctx, self._defaults | dict(arguments))
            except ValueError:
                value = None
            # Before the claim there is no key yet.
            if value != "" or ctx.idempotency_key or "idempotency_key" not in self.section.user_headers[name]:
                headers[name.lower()] = self._header(name, value)
        return headers

    def _header(self, name: str, value: Any) -> str:
        text = str(value) if type(value) is int else value
        if not (isinstance(text, str) and _HEADER_VALUE.fullmatch(text) and HEADER_NAME.fullmatch(name)):
            log.warning("%s of %s is refused: the header %r needs one line of text.", self.name, self.server.name, name)
            raise Declined("NO_CREDENTIALS", "This user can't be named to the service.", "Tell the user.")
        return text

    def _credentials(self, ctx: Context) -> dict[str, str]:
        given = ctx.credentials
        if given is not None and not isinstance(given, Mapping):
            log.warning("The credentials for %s must be a mapping of headers.", self.server.name)
            raise Declined("NO_CREDENTIALS", "This user can't be named to the service.", "Tell the user.")
        return {str(name).lower(): self._header(str(name), value) for name, value in (given or {}).items()}

    async def check(self, ctx: Context, arguments: Mapping[str, Any]) -> None:
        """A rule of every tool, so that nobody is asked to approve a call that couldn't be sent."""
        self.user_headers(ctx, arguments)
        await self._sender.check(ctx, self.filled(ctx, arguments))

    async def send(
        self,
        ctx: Context,
        arguments: Mapping[str, Any],
        headers: Mapping[str, str] | None = None,
        cursor: Cursor | None = None,
    ) -> Any:
        """The server's answer, unless that is a refusal. `headers` are those of the write that a hook asks about."""
        credentials, writes = self._credentials(ctx), self.section.effect != "read"
        sent = {**(headers or {}), **self.user_headers(ctx, arguments), **credentials}
        if writes and self.section.key_header:
            sent[self.section.key_header.lower()] = ctx.idempotency_key
        data = await self._sender.send_for_page(ctx, self.filled(ctx, arguments), sent, cursor or Cursor())
        if data is None or not self.section.declined:
            return data
        try:
            secrets = [*self.server.secrets(), *secrets_in([sent.get("authorization", "")])]
            await on_answer(ctx, data, lambda: self._declined(ctx, arguments, self.server.decoded(data), secrets))
        except (ValueError, TypeError) as fault:
            log.warning("The answer to %s of %s can't be judged: %s", self.name, self.server.name, fault)
            raise Inconclusive from fault
        return data

    async def run(self, ctx: Context, arguments: dict[str, Any]) -> Any:
        """The tool's body."""
        try:
            data = await self.send(ctx, arguments, cursor=(cursor := Cursor()))
            shaped = await on_answer(ctx, data, self.shaped, ctx, arguments, data) if self._returns else data
            # The model sees no headers, and would take the page for all that there is.
            if self.section.effect == "read" and pages.is_one_of_several(data, cursor):
                total = f", of {cursor.total} in all" if cursor.total else ""
                return Outcome(shaped, message=f"This is one page of a longer list{total}.")
            return shaped
        except _Misshapen:
            why = "it doesn't have the expected shape"
        except Unreadable as fault:
            if self.section.effect != "read" and self.section.declined:
                raise Inconclusive from fault  # It may have been a refusal.
            why = str(fault)
        if self.section.effect == "read":
            raise Declined("UPSTREAM_ERROR", f"The answer can't be shown: {why}.")
        return Outcome(None, message=f"It was done, but the answer can't be shown: {why}.")

    def shaped(self, ctx: Context, arguments: Mapping[str, Any], data: Any) -> Any:
        """An answer as `returns` shapes it. Raises ValueError if that has no value."""
        if self._returns is None:
            return data
        try:
            return self._returns(ctx, self._defaults | dict(arguments), result=self.server.decoded(data))
        except ValueError as fault:
            if data is None:
                return None
            log.warning("The answer to %s of %s can't be shaped: %s", self.name, self.server.name, fault)
            raise _Misshapen from None


class _Misshapen(ValueError):
    """`returns` has no value for an answer."""


def declining(scope: Scope, sections: Sequence[Declining], *key: str) -> Callable[..., None]:
    """A function of a context, arguments, an answer and secrets, which raises `Declined` for the first that holds."""
    tests = [(one, scope.question(one.when, *key, "when", more=["result"])) for one in sections]

    def judge(ctx: Context, arguments: Mapping[str, Any], result: Any, secrets: Sequence[str]) -> None:
        for one, holds in tests:
            if holds(ctx, arguments, result=result):
                raise Declined(one.code, one.message or reason_in(result, secrets) or "The server declined it.")

    return judge


def _is_in(name: str, arguments: Sequence[str]) -> bool:
    return fields.steps(name, arguments)[0] in arguments


def _no_argument(key: str, name: str, arguments: Sequence[str]) -> DeclarationError:
    return DeclarationError(f"{key}= names `{name}`, which isn't an argument{nearest(name, arguments)}")
