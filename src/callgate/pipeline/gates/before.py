"""Asks the tool's `before` hook how things stand, so that its lookup can later tell what this write has changed."""

from __future__ import annotations

from collections.abc import Sequence

from ...contract.secrets.redaction import hide
from ...contract.sizes import dumps_in_pieces
from ...contract.values import plain
from ..call import hooks
from ..call.call import Call


def declared(call: Call) -> bool:
    return call.tool._hooks.before is not None and not call.proposal.dry_run


async def check(call: Call) -> None:
    if hook := call.tool._hooks.before:
        noted = await hooks.demand(call, hook, object)
        try:
            call.before = await call.compute_from(noted, _as_text, noted, call.credential_texts)
        except Exception:
            raise hooks.broken(call, hook, noted, None) from None


def _as_text(noted: object, credentials: Sequence[str]) -> str:
    return dumps_in_pieces(hide(plain(noted), credentials))
