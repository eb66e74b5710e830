"""What a write would do, in words. An approver may read more of it than the model or the audit trail may."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...contract.secrets.redaction import hide
from ...contract.values import canonical, dumps, printable
from ...store.vault import Vault
from . import hooks
from .audit_record import LONGEST_TEXT
from .call import Call


class Preview(NamedTuple):
    arguments: dict[str, Any]
    """The values that will run, as an approver sees them."""
    for_approver: str
    for_model: str
    for_trail: str
    digest: str
    """A hash of the `preview` hook's own words, by which a change is seen."""


def mask_tags(vault: Vault) -> Callable[[str], str]:
    """What makes the short hash by which an approver tells one masked value from another."""
    return lambda text: vault.hash("mask", text)[:8]


async def preview(call: Call) -> Preview:
    vault = call.engine.vault
    tag = mask_tags(vault)
    running = await call.compute(call.tool._schema.for_approver, call.arguments, tag)
    arguments = await call.compute(_without, running, call.proposal.secrets, tag)
    if hook := call.tool._hooks.preview:
        return await call.compute(_worded_preview, call, arguments, await hooks.demand(call, hook, str))
    return await call.compute(_plain_preview, call, arguments)


def _worded_preview(call: Call, arguments: dict[str, Any], text: str) -> Preview:
    shown, digest = printable(hide(text, call.secrets)), call.engine.vault.hash("preview", text)
    return Preview(arguments, shown, shown, _shortened(printable(call.audit.clean(text) or "")), digest)


def _plain_preview(call: Call, arguments: dict[str, Any]) -> Preview:
    return Preview(
        arguments,
        _as_call(call, arguments),
        _as_call(call, hide(arguments, call.secrets)),
        # Its event has the arguments whole already.
        _shortened(_as_call(call, call.shown)),
        "",
    )


def _shortened(text: str) -> str:
    """A notice shows it, and its reader must be able to tell that there is more."""
    return text if len(text) < LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…"


def _as_call(call: Call, arguments: dict[str, Any]) -> str:
    listed = ", ".join(f"{name}={dumps(value)}" for name, value in arguments.items())
    purpose = call.tool.description.strip().partition("\n")[0]
    return printable(f"{call.tool.name}({listed})" + (f"\n{purpose}" if purpose else ""))


def _without(value: Any, secrets: Sequence[str], tag: Callable[[str], str]) -> Any:
    """Masks the secrets that an earlier result has brought, so that two different values still look different."""
    if not secrets:
        return value
    if isinstance(value, dict):
        return {name: _without(item, secrets, tag) for name, item in value.items()}
    if isinstance(value, list):
        return [_without(item, secrets, tag) for item in value]
    hidden = hide(value, secrets)
    return value if hidden == value else f"{hidden} #{tag(canonical(value))}"
