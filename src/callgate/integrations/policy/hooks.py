"""A write's `before`, `lookup`, `verify` and `compensate`. Each is a call to another tool of its server."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import Any

from ...contract.declaration import nearest
from ...contract.errors import Declined, Inconclusive, RequestDeclined
from ...contract.principal import Context
from ...contract.result import Outcome, ToolCall
from ...contract.subschemas import named, types
from ...contract.tool import AnyTool
from . import pages
from .errors import Unreadable
from .large import on_answer
from .listing import Listing
from .reasons import is_page
from .route import Route, declining
from .scope import Evaluate
from .sections import Before, Lookup, OtherTool, ToolSection, Verify
from .server import Cursor

_UNLISTED_READ = ToolSection(effect="read", permission=None)


class WriteHooks:
    """Makes the hooks that one tool's section asks for."""

    def __init__(self, listing: Listing, route: Route) -> None:
        self._listing, self._route, self._scope = listing, route, route.scope
        self._decoded = route.server.decoded

    def attach(self, tool: AnyTool) -> None:
        """Give the tool its hooks."""
        section = self._route.section
        if section.before:
            tool.before(self._before(section.before))
        if section.lookup:
            tool.lookup(self._lookup(section.lookup))
        if section.verify:
            tool.verify(self._verify(section.verify))
        if section.compensate:
            compensate, undone_by = self._compensation(section.compensate)
            tool.compensate(compensate, tool=undone_by)

    def _before(self, before: Before) -> Evaluate:
        ask = self._read(before, "before", missing=before.missing)
        pick = self._scope.value(before.result or "result", "before", "result", more=["result"])

        async def note(ctx: Context, arguments: Mapping[str, Any]) -> Any:
            data = await pages.read_ahead(functools.partial(ask, ctx, arguments))
            return await on_answer(ctx, data, lambda: pick(ctx, arguments, result=data))

        return note

    def _lookup(self, lookup: Lookup) -> Evaluate:
        section = self._route.section
        noted = ["before"] if section.before else []
        ask = self._read(lookup, "lookup", more=noted, missing=lookup.missing)
        found = self._scope.question(lookup.found or "", "lookup", "found", more=["result", *noted])
        pick = self._picker(lookup, ["result", *noted])

        async def look_up(ctx: Context, arguments: Mapping[str, Any], before: Any) -> Outcome[Any] | None:
            def is_found(data: Any) -> bool:
                return bool(found(ctx, arguments, result=data, before=before))

            def outcome_in(data: Any) -> Outcome[Any] | None:
                if not is_found(data):
                    return None
                picked = pick(ctx, arguments, result=data, before=before)
                try:
                    return Outcome(self._route.shaped(ctx, arguments, picked))
                except ValueError:
                    # What the policy itself picked is fit to show. A whole answer may hold what `returns` leaves out.
                    return Outcome(picked if lookup.result else None)

            data = await pages.read_for(ctx, is_found, functools.partial(ask, ctx, arguments, before=before))
            return await on_answer(ctx, [data, before], outcome_in, data)

        return look_up

    def _picker(self, lookup: Lookup, more: list[str]) -> Evaluate:
        """What picks the write's own data out of a lookup's answer."""
        from .expressions import CANDIDATE, search_in

        scope, section = self._scope, self._route.section
        if lookup.result:
            return scope.value(lookup.result, "lookup", "result", more=more)
        # A whole list has neither the shape that `returns` expects nor a business id.
        search = search_in(lookup.found or "") if section.returns or section.business_id else None
        if search is None:
            return lambda ctx, arguments, result, before: result
        items = scope.value(search[0], "lookup", "found", more=more)
        is_match = scope.question(search[1], "lookup", "found", more=[*more, CANDIDATE])

        def first_match(ctx: Context, arguments: Mapping[str, Any], **given: Any) -> Any:
            for item in items(ctx, arguments, **given):
                with contextlib.suppress(ValueError):
                    if is_match(ctx, arguments, **given, **{CANDIDATE: item}):
                        return item
            return None

        return first_match

    def _verify(self, verify: Verify) -> Evaluate:
        ask = self._read(verify, "verify", more=["result"])
        done = self._scope.question(verify.done, "verify", "done", more=["result"])
        declined = declining(self._scope, verify.declined, "verify", "declined")

        async def is_done(ctx: Context, arguments: Mapping[str, Any], result: Any) -> Any:
            accepted = await on_answer(ctx, result, self._decoded, result)
            ask_page = functools.partial(ask, ctx, arguments, result=accepted)
            try:
                data = await pages.read_for(ctx, lambda data: done(ctx, arguments, result=data), ask_page)
            except Declined as refusal:
                # It was the question that was refused, which says nothing of the write.
                raise RequestDeclined(refusal.code, refusal.message) from None
            await on_answer(ctx, data, declined, ctx, arguments, data, self._route.server.secrets())
            return await on_answer(ctx, data, lambda: done(ctx, arguments, result=data))

        return is_done

    def _compensation(self, undo: OtherTool) -> tuple[Evaluate, str]:
        """The `compensate` hook, and the name of the tool that it calls."""
        arguments_for = self._arguments(undo, "compensate", self._other(undo, "compensate"), ["result"])
        name = self._listing.sections[undo.tool].name or undo.tool

        def compensate(ctx: Context, arguments: Mapping[str, Any], result: Any) -> ToolCall:
            return ToolCall(name, arguments_for(ctx, arguments, result=self._decoded(result)))

        return compensate, name

    def _read(
        self, section: OtherTool, key: str, *, more: Collection[str] = (), missing: Collection[int] = ()
    ) -> Callable[..., Awaitable[Any]]:
        """A function that asks the other tool for a page, as the same user, and gives it as a `result`."""
        other = self._other(section, key)
        arguments_for = self._arguments(section, key, other, more)

        async def ask(ctx: Context, arguments: Mapping[str, Any], cursor: Cursor, **given: Any) -> Any:
            if other is None:
                raise LookupError(f"{section.tool} is withheld")
            headers = self._route.user_headers(ctx, arguments)
            try:
                data = await other.send(ctx, arguments_for(ctx, arguments, **given), headers, cursor)
            except RequestDeclined as refusal:
                is_first_page = cursor.query is None
                if is_first_page and refusal.code in (f"HTTP_{status}" for status in missing):
                    return None
                raise
            except Unreadable as fault:
                raise Inconclusive from fault
            # A sign-in page has a size too, and doesn't contain the key either.
            if is_page(data):
                raise Inconclusive from ValueError(f"{section.tool} answered with a web page")
            return await on_answer(ctx, data, self._decoded, data)

        return ask

    def _other(self, section: OtherTool, key: str) -> Route | None:
        """The tool that a hook names; None while that is withheld."""
        listing, name = self._listing, section.tool
        place, listed = self._scope.place(key, "tool"), listing.sections.get(name)
        if not listed and name not in (*listing.known, *listing.server.unusable):
            raise listing.policy.error(place, listing.no_such(name))
        if listed and (listed.effect == "read") == (key == "compensate"):
            kind = "a write" if key == "compensate" else "a read"
            raise listing.policy.error(place, f"{key} must name {kind}, and {name} is listed as {listed.effect}")
        if name not in listing.known:
            return None
        return Route(listing.policy, listing.server, listing.known[name], listed or _UNLISTED_READ)

    def _arguments(self, section: OtherTool, key: str, other: Route | None, more: Collection[str]) -> Evaluate:
        """What the other tool is sent: the expressions given, and this call's arguments of the same names."""
        error, place = self._listing.policy.error, self._scope.place(key, "arguments")
        sources, takes = section.arguments or {}, named(other.schema) if other else {}
        for name in sources:
            if takes and name not in takes:
                raise error((*place, name), f"{section.tool} has no argument {name!r}{nearest(name, takes)}")
        shared = self._shared(section, key, other)
        for name in other.schema.get("required", ()) if other else ():
            if name not in (*sources, *shared):
                raise error(place, f"{section.tool} needs {name!r}: give it an expression under arguments:")
        made = {name: self._scope.value(source, key, "arguments", name, more=more) for name, source in sources.items()}

        def arguments_for(ctx: Context, arguments: Mapping[str, Any], **given: Any) -> dict[str, Any]:
            sent = self._route.filled(ctx, arguments)
            # What the other tool sets for itself mustn't be set twice over.
            sent |= {name: value for name, value in arguments.items() if other and other.sets(name)}
            same = {name: sent[name] for name in shared if name in sent}
            return same | {name: evaluate(ctx, arguments, **given) for name, evaluate in made.items()}

        return arguments_for

    def _shared(self, section: OtherTool, key: str, other: Route | None) -> list[str]:
        """This call's arguments that are passed on under their own names."""
        route = self._route
        if other is None:
            return list(route.scope.names) if section.arguments is None else []
        required, ours = other.schema.get("required", ()), named(route.schema)
        shared = []
        for name, field in named(other.schema).items():
            is_filled = route.sets(name) or name == route.section.key_argument
            if name in route.scope.names:
                # A list of label ids isn't the filter by label names, and a wrong filter would hide the write.
                is_wanted = section.arguments is None and _may_agree(ours.get(name), field)
            else:
                # The write's own key finds it, but would make its undoing look like a repeat.
                is_wanted = section.arguments is None and key in ("lookup", "verify")
            if (name in route.scope.names or is_filled) and (is_wanted or name in required):
                shared.append(name)
        return shared


def _may_agree(one: Any, other: Any) -> bool:
    """Whether two fields' types leave it possible that they mean the same: both hold one value, or both several."""
    kinds = [
        {kind if kind in ("array", "object") else "scalar" for kind in types(field) if kind != "null"}
        for field in (one, other)
        if isinstance(field, Mapping)
    ]
    return len(kinds) < 2 or not all(kinds) or bool(kinds[0] & kinds[1])
