"""What makes two writes the same. Stored keys depend on every byte hashed here, so none of it may change."""

from __future__ import annotations

import functools
import os
import string
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from ...contract.arguments.schema import Arguments
from ...contract.options import Limits
from ...contract.tool import AnyTool
from ...contract.values import canonical, loads, loose, loosely
from ...store.store import Store
from ...store.tables import old_writes
from ...store.tables.names import Delivery
from ...store.tables.requests import Origin
from ...store.vault import Vault
from .proposal import Proposal

_SHORT = 20
"""Hex digits of a hash that is only ever compared with a few others. They are in every row, and in indexes."""
_TEMPLATE = string.Formatter()


class Keys(NamedTuple):
    """A write's hashes. `ExecutionRow` says what each is of."""

    key: str
    intent: str
    terms: str
    given: str
    likeness: str
    stated: str | None
    """The likeness with nothing left out, if an argument was given with its default value."""
    with_nulls: str | None
    verbatim: str | None
    """What a write of format 1 has for `given`, if the store has such writes."""
    old_likeness: str | None
    """What such a write has for its likeness."""
    resource: str
    spelt_resource: str
    """The resource with nothing ignored, if the store has writes of format 1, which have it so."""
    intent_fixes_resource: bool
    """Whether all calls with this intent have this resource."""


def of(store: Store, tool: AnyTool, proposal: Proposal, arguments: Arguments) -> Keys:
    vault, origin, who = store.vault, proposal.origin, proposal.origin.principal
    terms = terms_of(vault, tool, arguments.steady)
    intent = intent_of(vault, origin, tool, terms)
    if tool.resource:
        name = loose(resource_name(tool.resource, arguments.values, str.strip))
        resource = spelt = vault.hash("resource", who.tenant, name)
        if store.has_old_writes:
            spelt = vault.hash("resource", who.tenant, resource_name(tool.resource, arguments.values))
        fixed = tool.intent == "all" or set(tool.intent).issuperset(resource_arguments(tool.resource))
    else:
        resource = spelt = scope_of(vault, origin, tool.name)
        fixed = True
    verbatim = old_likeness = None
    if store.has_old_writes:
        verbatim = old_writes.verbatim(vault, tool.name, arguments.given)
        old_likeness = old_writes.likeness(vault, who.tenant, who.user, tool.name, arguments.given)
    given, likeness, stated, with_nulls = as_given(vault, tool, origin, arguments)
    key = own_key(vault, tool, proposal) or intent
    return Keys(key, intent, terms, given, likeness, stated, with_nulls, verbatim, old_likeness, resource, spelt, fixed)


def own_key(vault: Vault, tool: AnyTool, proposal: Proposal) -> str | None:
    """The key of a call that has one apart from its intent: the application's, or that of the write it undoes."""
    if proposal.undoes:
        return vault.hash("undo", proposal.undoes)
    if proposal.key is not None:
        return vault.hash("key", proposal.origin.principal.tenant, tool.name, proposal.key)
    return None


def as_given(
    vault: Vault, tool: AnyTool, origin: Origin, arguments: Arguments
) -> tuple[str, str, str | None, str | None]:
    """`given`, `likeness`, `stated` and `with_nulls`. No validator has a part in them: a deploy can change that."""
    who, sent, stated, telling = origin.principal, {}, {}, {}
    for name, value in arguments.given.items():
        if tool.intent == "all" or name in tool.intent or name not in tool._names:
            sent[name] = value
            is_default = tool._schema.is_default(name, value)
            # In strict mode a model sends null for what it leaves out.
            if not (is_default and value is None):
                stated[name] = value
            if not is_default:
                telling[name] = tool._schema.without_defaults(name, value)

    def likeness(values: dict[str, Any]) -> str:
        return vault.hash("likeness", who.tenant, who.user, tool.name, canonical(loosely(values)))[:_SHORT]

    given = vault.hash("given", tool.name, canonical(stated))[:_SHORT]
    with_nulls = None
    if None in sent.values():
        with_nulls = vault.hash("with nulls", who.tenant, who.user, tool.name, canonical(sent))[:_SHORT]
    return given, likeness(telling), likeness(stated) if stated != telling else None, with_nulls


def delivery_of(vault: Vault, tool: AnyTool, proposal: Proposal, arguments: Mapping[str, Any]) -> Delivery:
    """For a call that has a model's id."""
    who, ids = proposal.origin.principal, canonical([proposal.reply_id, proposal.call_id])
    return Delivery(
        vault.hash("delivery", who.tenant, who.user, ids), vault.hash("sent", tool.name, canonical(arguments))
    )


def downstream_key(vault: Vault, proposal: Proposal, keys: Keys, generation: int) -> str:
    """What the tool is given as `ctx.idempotency_key`."""
    if proposal.key is None:
        # Random, so that it is never made again after a purge, when the same call is a new write.
        return os.urandom(16).hex()
    # The application's key names one write for good, so a store that was put back or purged sends the same key again.
    return vault.hash("downstream", keys.key, keys.terms, str(generation))


def terms_of(vault: Vault, tool: AnyTool, values: Mapping[str, Any]) -> str:
    if tool.intent != "all":
        values = {name: values[name] for name in tool.intent if name in values}
    return vault.hash("terms", tool.name, canonical(values))


def intent_of(vault: Vault, origin: Origin, tool: AnyTool, terms: str) -> str:
    return vault.hash("intent", origin.principal.tenant, origin.principal.user, origin.task, tool.name, terms)


def intent_and_likeness(
    vault: Vault, limits: Limits, origin: Origin, tool: AnyTool, given: Mapping[str, Any]
) -> tuple[str, str] | None:
    """Those that a call of `tool` with these arguments would have; None if they don't fit it."""
    try:
        arguments = tool._schema.check(dict(given), limits, [])
    except Exception:
        return None
    _, likeness, *_ = as_given(vault, tool, origin, arguments)
    return intent_of(vault, origin, tool, terms_of(vault, tool, arguments.steady)), likeness


def scope_of(vault: Vault, origin: Origin, name: str) -> str:
    """A tool in a task, which is also the default resource."""
    return vault.hash("scope", origin.principal.tenant, origin.principal.user, origin.task, name)


def fingerprint(vault: Vault, tool: AnyTool, keys: Keys, arguments: Arguments) -> str:
    """All that an approval is bound to."""
    return vault.hash("approval", keys.key, keys.intent, str(tool.version), canonical(arguments.steady))


@functools.lru_cache(maxsize=4096)
def _pieces(template: str) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Each literal text of a template, with the path of the value that follows it."""
    return tuple((text, tuple(path.split(".")) if path else ()) for text, path, _, _ in _TEMPLATE.parse(template))


@functools.lru_cache(maxsize=4096)
def resource_arguments(template: str | None) -> tuple[str, ...]:
    """The names of the arguments that a resource is made from."""
    return tuple(path[0] for _, path in _pieces(template or "") if path)


def resource_name(template: str, values: Mapping[str, Any], tidy: Callable[[str], str] = str) -> str:
    """The template filled in, with `tidy` applied to each value."""
    parts = []
    for text, path in _pieces(template):
        parts.append(text)
        if path:
            value: Any = values
            for step in path:
                value = value.get(step) if isinstance(value, (dict, Mapping)) else getattr(value, step, None)
            parts.append(tidy(_spelt(value)))
    return "".join(parts)


def _spelt(value: Any) -> str:
    if type(value) is str:
        return value
    # So that 1024, 1024.0 and "1024" are one order, whichever tool names it.
    text = canonical(value)
    if text[0] == '"':
        return str(loads(text))
    return f"{Decimal(text):f}" if text[-1].isdigit() else text
