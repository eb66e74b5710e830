"""Unicode's form NFKC and its case folding, for a text of any length.

One call of `unicodedata` can't be paused. It takes a second for a megabyte of ligatures, and quadratic time for a run
of accents.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator
from unicodedata import combining, normalize

_PIECE = 300
_FOLDED_PIECE = 10_000


def nfkc(text: str) -> str:
    """The same as `unicodedata.normalize("NFKC", text)`."""
    if len(text) <= _PIECE or text.isascii():
        return normalize("NFKC", text)
    done, last = [], ""
    for piece in _pieces(text):
        # The first character of a piece may join the one before it, as Korean letters do.
        normal = normalize("NFKC", last + piece)
        done.append(normal[:-1])
        last = normal[-1]
    return "".join([*done, last])


def casefold(text: str) -> str:
    """The same as `text.casefold()`, which looks at one character at a time."""
    if len(text) <= _FOLDED_PIECE:
        return text.casefold()
    return "".join(text[start : start + _FOLDED_PIECE].casefold() for start in range(0, len(text), _FOLDED_PIECE))


def _pieces(text: str) -> Iterator[str]:
    """None but the first begins with an accent, since accents are put in order across a whole run."""
    start = 0
    while start < len(text):
        end = start + _PIECE
        while end < len(text) and _is_accent(text[end]):
            end += 1
        piece, start = text[start:end], end
        yield piece if len(piece) <= 2 * _PIECE else "".join(_with_accents_in_order(piece))


def _is_accent(character: str) -> bool:
    return combining(normalize("NFKD", character)[0]) > 0


def _with_accents_in_order(text: str) -> Iterator[str]:
    apart = (part for character in text for part in normalize("NFKD", character))
    for _, run in itertools.groupby(apart, _is_accent):
        by_class: defaultdict[int, list[str]] = defaultdict(list)
        for part in run:
            by_class[combining(part)].append(part)
        yield from ("".join(by_class[number]) for number in sorted(by_class))
