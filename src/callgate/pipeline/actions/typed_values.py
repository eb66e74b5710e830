"""What an approver meant by the values in an edit. No I/O.

They start from what they were shown, in which secrets are masked, invisible characters are spelt out and validators
have had their say. None of that may reach the tool as if the approver had chosen it.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from ...contract.errors import ApprovalError
from ...contract.secrets.redaction import MASK, Redactor, leaves
from ...contract.values import canonical, printable
from ...store.tables.requests import Request


def meant(name: str, typed: Any, request: Request, redactor: Redactor, tag: Callable[[str], str]) -> Any:
    """An argument's new value, with whatever is still as it was shown put back as it really is."""
    before = (request.pinned or request.arguments).get(name)
    behind: dict[str, Any] = {}
    redactor.replace_secrets(
        {name: before}, lambda secret: behind.setdefault(f"{MASK} #{tag(canonical(secret))}", secret)
    )

    def unmasked(value: Any) -> Any:
        return behind.get(value, value) if isinstance(value, str) else value

    # Only in a field that is masked too, or moving a mask to another field would show its secret.
    value = redactor.replace_secrets({name: _unspelt(typed, _texts(before))}, unmasked)[name]
    if any(MASK in text for text in _texts(value)) and not any(MASK in text for text in _texts(before)):
        raise ApprovalError(f"`{name[:64]}` still holds a mask, {MASK}. Type the value itself.", "invalid")
    return value


def _texts(value: Any) -> list[str]:
    return [leaf for leaf in leaves([value]) if isinstance(leaf, str)]


def _unspelt(typed: Any, texts: list[str]) -> Any:
    """`typed` with the invisible characters that `texts` had, in place of their spellings."""
    whole = {printable(text): text for text in texts}
    spellings = {printable(character): character for character in set().union(*texts)}
    # Where the old text had a real backslash and a "t" as well as a tab, nobody can tell which is meant.
    spellings = {
        spelling: character
        for spelling, character in spellings.items()
        if spelling != character and not any(spelling in text for text in texts)
    }

    def restored(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: restored(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(restored, value))
        if not isinstance(value, str):
            return value
        if value in whole:
            return whole[value]
        for spelling, character in spellings.items():
            value = value.replace(spelling, character)
        return value

    return restored(typed)


def runs_as_typed(request: Request, names: Sequence[str]) -> bool:
    """Whether each number in these arguments is one that will run.

    If a validator turns dollars into cents, the approver has read cents, and may well have typed cents.
    """
    running = request.for_approver or {}
    return all(_numbers(request.shown, name) <= _numbers(running, name) for name in names)


def _numbers(arguments: Mapping[str, Any], name: str) -> set[Decimal]:
    found = set()
    for leaf in leaves([arguments.get(name)]):
        with contextlib.suppress(ArithmeticError):
            if (number := Decimal(str(leaf))).is_finite():
                found.add(number)
    return found
