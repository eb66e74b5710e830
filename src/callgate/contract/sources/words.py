"""Which values are in what a user has said.

Only hashes of what was said are kept, so a text is cut into *pieces*: each word, each two tokens that stand side by
side, and each sign or unspaced character with both its neighbours. A value is in the text if all of its own pieces are.
So `Mia Li` and `owner/repo` can be found, while `A102` is not in `A1024`, nor `li@a.com` in `li@a.com.cn`.
"""

from __future__ import annotations

import itertools
import re

from ..normal_form import nfkc
from ..pacing import pausable

# Scripts that put no space round an id: Thai, Lao, Myanmar, Khmer, kana, Han and Hangul. Nothing shows where their own
# words end, so each character is a token.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
)
# `\w` leaves out combining accents, and the vowel signs of Indic scripts.
_LETTER = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"
_WORD = rf"{_LETTER}++(?:[-.+@]{_LETTER}++)*+"
_ADDRESS = rf"{_LETTER}(?:{_LETTER}|[-.+%'=&]){{0,63}}+@{_WORD}"
_TOKEN = re.compile(rf"(?P<word>{_ADDRESS}|{_WORD})|(?P<character>[{_UNSPACED}])|\S")
_LONGEST_HEARD = 500_000
_LONE_CHARACTER = re.compile(rf"(?<![{_UNSPACED}])[{_UNSPACED}](?![{_UNSPACED}])")
# Unicode's normal form would make letters or digits of these, and so part of the word beside them: ①A1024, №1024.
_ORNAMENT = re.compile("[\u2116\u2122\u2460-\u24b5\u2776-\u2793]")
# A dot joins, as in a host's name, but not in `No.1024`, nor after an item's number, as in `1.A1024`.
_LABELLED = re.compile(r"no\.([a-z]*\d[^.@]*)|\d\d?\.([a-z]+[-_]?\d[^.@]*)")
_THOUSANDS = re.compile(r"(?<![\w.])(?<!\d,)\d{1,3}(?:,\d{3}){1,6}+(?:\.\d+)?+(?!\w|,\d)", re.ASCII)


def folded(text: str) -> str:
    """A text with case and width ignored, and one space for each run of white space."""
    return " ".join(nfkc(_ORNAMENT.sub(r" \g<0> ", text)).lower().split())


def words_in(text: str) -> list[str]:
    """A text's whole words, folded. 1,200 is also the word 1200."""
    text = folded(text)
    words = [token["word"] for token in pausable(_TOKEN.finditer(text)) if token["word"]]
    labelled = [found[1] or found[2] for word in words if "." in word and (found := _LABELLED.fullmatch(word))]
    return [*words, *labelled, *(number.replace(",", "") for number in _THOUSANDS.findall(text))]


def pieces_heard(text: str) -> list[str]:
    """All that is kept of what a user has said, each piece once. If not all fit, the first are the ones to keep."""
    if len(text) > _LONGEST_HEARD:
        # It is cut between words, since a part of one was never said.
        text = text[: max(0, *(text.rfind(gap, 0, _LONGEST_HEARD) for gap in " \n。"))]
    said = folded(text)
    words = words_in(said)
    mailboxes = [word.partition("@")[0] for word in words if "@" in word]
    return list(dict.fromkeys([*words, *mailboxes, *_LONE_CHARACTER.findall(said), *_runs(said)]))


def pieces_needed(value: str) -> list[str]:
    """The pieces that one message must all have, for this value to be in it. Empty if no message could hold it."""
    if value != value.strip() or not any(map(str.isalnum, value)):
        return []
    return _runs(folded(value)) or [folded(value)]


def _runs(text: str) -> list[str]:
    """Pairs alone would find `ann/keys` in `ann/notes and bob/keys`, so what joins two tokens is kept with both."""
    tokens = list(pausable(_TOKEN.finditer(text)))
    pairs = [text[one.start() : other.end()] for one, other in pausable(itertools.pairwise(tokens))]
    triples = pausable(zip(tokens, tokens[1:], tokens[2:], strict=False))
    return pairs + [text[first.start() : last.end()] for first, middle, last in triples if not middle["word"]]
