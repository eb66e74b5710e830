"""What makes two writes the same. Stored keys depend on every byte hashed here, so none of it may change."""

from __future__ import annotations

import string
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from ...contract.arguments.schema import Arguments
from ...contract.options import Limits
from ...contract.tool import AnyTool
from ...contract.values import canonical, loads
from ...store.tables.requests import Origin
from ...store.vault import Vault
from .proposal import Proposal

_TEMPLATE = string.Formatter()


class Keys(NamedTuple):
    """A write's hashes. `ExecutionRow` says what each is of."""

    key: str
    intent: str
    terms: str
    resource: str
    intent_fixes_resource: bool
    """Whether all calls with this intent have this resource."""


def of(vault: Vault, tool: AnyTool, proposal: Proposal, arguments: Arguments) -> Keys:
    origin, values = proposal.origin, arguments.values
    tenant = origin.principal.tenant
    terms = terms_of(vault, tool, arguments.steady)
    key = intent = intent_of(vault, origin, tool, terms)
    if proposal.undoes:
        key = vault.hash("undo", proposal.undoes)
    elif proposal.key is not None:
        key = vault.hash("key", tenant, tool.name, proposal.key)
    if not tool.resource:
        return Keys(key, intent, terms, scope_of(vault, origin, tool.name), True)
    named = [path.partition(".")[0] for _, path, _, _ in _TEMPLATE.parse(tool.resource) if path]
    fixed = tool.intent == "all" or all(name in tool.intent for name in named)
    return Keys(key, intent, terms, vault.hash("resource", tenant, resource_name(tool.resource, values)), fixed)


def terms_of(vault: Vault, tool: AnyTool, values: Mapping[str, Any]) -> str:
    if tool.intent != "all":
        values = {name: values[name] for name in tool.intent if name in values}
    return vault.hash("terms", tool.name, canonical(values))


def intent_of(vault: Vault, origin: Origin, tool: AnyTool, terms: str) -> str:
    return vault.hash("intent", origin.principal.tenant, origin.principal.user, origin.task, tool.name, terms)


def intent_under(vault: Vault, limits: Limits, origin: Origin, tool: AnyTool, given: Mapping[str, Any]) -> str | None:
    """The intent that a call of `tool` with these arguments would have; None if they don't fit it."""
    try:
        values = tool._schema.check(dict(given), limits, []).steady
    except Exception:
        return None
    return intent_of(vault, origin, tool, terms_of(vault, tool, values))


def scope_of(vault: Vault, origin: Origin, name: str) -> str:
    """A tool in a task, which is also the default resource."""
    return vault.hash("scope", origin.principal.tenant, origin.principal.user, origin.task, name)


def fingerprint(vault: Vault, tool: AnyTool, keys: Keys, arguments: Arguments) -> str:
    """All that an approval is bound to."""
    return vault.hash("approval", keys.key, keys.intent, str(tool.version), canonical(arguments.steady))


def resource_name(template: str, values: Mapping[str, Any]) -> str:
    parts = []
    for text, path, _, _ in _TEMPLATE.parse(template):
        parts.append(text)
        if path:
            value: Any = values
            for step in path.split("."):
                value = value.get(step) if isinstance(value, Mapping) else getattr(value, step, None)
            parts.append(_spelt(value))
    return "".join(parts)


def _spelt(value: Any) -> str:
    # So that 1024, 1024.0 and "1024" are one order, whichever tool names it.
    text = canonical(value)
    if text[0] == '"':
        return str(loads(text))
    return f"{Decimal(text):f}" if text[-1].isdigit() else text
