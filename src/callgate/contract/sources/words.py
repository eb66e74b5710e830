"""Which values are in what a user has said.

Only hashes of what was said are kept, so a text is cut into *pieces*: each word, and each two tokens that stand side by
side. A value is in the text if all of its own pieces are. So `Mia Li` and `owner/repo` can be found, while `A102` is
not in `A1024`, nor `li@a.com` in `li@a.com.cn`.
"""

from __future__ import annotations

import itertools
import re
import unicodedata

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
_LONE_CHARACTER = re.compile(rf"(?<![{_UNSPACED}])[{_UNSPACED}](?![{_UNSPACED}])")


def folded(text: str) -> str:
    """A text with case and width ignored, and one space for each run of white space."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def words_in(text: str) -> list[str]:
    """A text's whole words, folded. The part of an address before its `@` is one too."""
    words = [token["word"] for token in _TOKEN.finditer(folded(text)) if token["word"]]
    return words + [word.partition("@")[0] for word in words if "@" in word]


def pieces_heard(text: str) -> list[str]:
    """All that is kept of what a user has said, each piece once. If not all fit, the first are the ones to keep."""
    said = folded(text)
    return list(dict.fromkeys([*words_in(said), *_LONE_CHARACTER.findall(said), *_pairs(said)]))


def pieces_needed(value: str) -> list[str]:
    """The pieces that one message must all have, for this value to be in it. Empty if no message could hold it."""
    if value != value.strip() or not any(map(str.isalnum, value)):
        return []
    return _pairs(folded(value)) or [folded(value)]


def _pairs(text: str) -> list[str]:
    return [text[one.start() : other.end()] for one, other in itertools.pairwise(_TOKEN.finditer(text))]
