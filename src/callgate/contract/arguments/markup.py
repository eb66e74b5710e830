"""An argument that was swallowed by the one before it.

Many models write their calls in a markup, which their server turns into JSON. When the model fumbles a tag, the
next argument ends up inside the last string, and the call would run on that argument's default.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import Any

from ..refusals import refusal
from ..result import FieldProblem

_NAME = r""" ?["']?([^"'<>]{1,256}?)["']? ?"""
_OPENINGS = re.compile(
    rf'<[^<>]{{0,24}}parameter name ?={_NAME}(?: string="(?:true|false)")?>'  # Claude, MiniMax, DeepSeek
    rf"|<parameter={_NAME}>"  # Qwen
    rf"|<arg_key>{_NAME}</arg_key>"  # GLM
)
_NEXT_TAG = re.compile(r"</([^<>]{1,256})>\s*<([^<>]{1,256})>")


def require_none_swallowed(given: dict[str, Any], names: Collection[str]) -> None:
    """Raise a Refusal if a string holds the markup of an argument that is missing. Any other markup is just text."""
    for holder, value in given.items():
        if isinstance(value, str) and "<" in value:
            lost = [name for name in _opened(value, holder) if name in names and given.get(name) is None]
            if lost:
                problem = f"was written as markup inside {holder}: send it as an argument of its own"
                raise refusal(
                    "MALFORMED_ARGUMENTS",
                    "An argument was swallowed by another, so the call was not run.",
                    fields=[FieldProblem(name, problem) for name in dict.fromkeys(lost)],
                )


def _opened(text: str, holder: str) -> Iterator[str]:
    """The names of the arguments that the text of the argument `holder` begins."""
    for found in _OPENINGS.finditer(text):
        yield found[found.lastindex or 0]
    # As in `late</note><amount>50`. In a real document, the tag that is closed would have been opened.
    if f"<{holder}>" not in text and f"<{holder} " not in text:
        yield from (opened for closed, opened in _NEXT_TAG.findall(text) if closed in (holder, "parameter"))
