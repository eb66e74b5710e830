"""Finds sensitive values in free text: by their shape, or because they are known."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from urllib.parse import quote, quote_plus

from ..pacing import pausable
from .names import CHINESE_CREDENTIALS, CHINESE_DOCUMENTS, names_a_reference, secrecy_of

MASK = "[redacted]"
TELLING = 6
"""A shorter secret is too often a part of a word or an id by chance, so it is masked only where it stands alone."""

Span = tuple[int, int]


class Shapes(IntEnum):
    """Which shapes to look for in a text."""

    NONE = 0
    """The field is `Plain`."""
    CLEAR = 1
    """The field holds an order number or another id. One in ten of those passes a card's check digit."""
    ALL = 2


# One character for one, so that positions hold. A full-width comma or semicolon still ends a value.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；"} | {
    0x3000: " ",
    0x00A0: " ",
    0x2011: "-",
    0x2013: "-",
    0x201C: '"',
    0x201D: '"',
}
_WIDE = re.compile(f"[{''.join(map(chr, _NARROW))}]")

# Each pattern is linear: it is bounded, or starts only where a run starts, or consumes what it scans.
# The first is a test that every shape passes, and that most ids and prose don't. It starts with one class of characters
# and then looks back at which it was, since the engine skips quickly over all that aren't in such a class.
_SUSPECT = re.compile(
    r"[-:=_ 0-9BbAJ](?:(?<=[:=])|(?<=-)[\w-]{8}|(?<=_)\w{8}|(?<= )[Ii][Ss] |(?<=[Bb])[Ee][Aa][Rr]|(?<=A)[KSI]|(?<=eyJ)"
    r"|(?<=[0-9])(?:(?:[ -]{0,2}[0-9]){12}|-[0-9]{2}-[0-9]{4}|(?<=ya29)|(?<=[A-Za-z]{2}[0-9])[0-9][ A-Za-z0-9]{11}))"
)
_SHORTEST_SHAPE = 11
# It has no room for a label and a value.
_BARE_WORD = re.compile(r"[\w.-]*", re.ASCII)
_KEY = re.compile(
    r"(?<![A-Za-z0-9])(?:sk-[\w-]{16,}|[sr]k_(?:live|test)_\w{8,}|whsec_\w{16,}|(?:AKIA|ASIA)[A-Z0-9]{16,}"
    r"|gh[pousr]_\w{16,}|github_pat_\w{16,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{8,}|xapp-[\w-]{16,}"
    r"|AIza[\w-]{30,}|ya29\.[\w-]{20,}|LTAI\w{12,}|AKID\w{16,}|(?:hf|npm)_[A-Za-z0-9]{30,}"
    r"|eyJ[\w-]{8,}(?:\.[\w-]*){0,4})"
    r"|-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?s:.*?)(?:-----END [A-Z0-9 ]{0,50}-----|\Z)",
    re.ASCII,
)
# A product's code may start with `sk-` too, but it is short words all through.
_PRODUCT_CODE = re.compile(r"sk(?:-[a-z]{1,11}){2}(?:-[a-z]{1,11}|-[a-z0-9]{1,4}){0,6}")
_BEARER = re.compile(r"(?i:bearer)[ \t]{1,8}([\w.~+/=-]{6,})", re.ASCII)
_COOKIES = re.compile(r"(?i:cookie): ?([\w.-]{1,64}=[^\r\n]*)")
_URL_PASSWORD = re.compile(r"://[^\s:/]{0,256}:(?![0-9]{1,5}[/?])((?:[^\s:]|:(?!//)){1,512})@")
_LABEL = re.compile(
    r"""(?<![\w-])((?:(?i:api|access|secret|private|card|id|security) )?[\w-]++)\\*+["']?\]?"""
    r"""[ \t]{0,8}(?:=>|[:=]+)\s{0,8}""",
    re.ASCII,
)
_SPOKEN_LABEL = re.compile(
    rf"""(?:{CHINESE_CREDENTIALS})(?:号码|号|號)?\\?["']? ?(?:(?:[改设]置?[为成]|[是为])? ?[:=]\s{{0,8}}"""
    r"|(?:[改设]置?[为成]|[是为]) ?(?=[!-~]{4})| ?(?=[!-~]{4})(?=[!-~]{0,64}[0-9]))"
    # What follows the word for a card is as often an amount as the card's number.
    rf"""|(?:{CHINESE_DOCUMENTS})(?:号码|号|號|码)?\\?["']? ?(?:[改设]置?[为成]|[是为])? ?[:=]?\s{{0,8}}"""
    r"""(?=\\?["']?[A-Za-z]{0,3}[0-9][0-9 -]{5}[0-9])(?![0-9]{1,9}(?:\.[0-9]| ?[元块万]))"""
    r"|(?<![A-Za-z])(?i:password|passcode|pin) is:? (?=[!-~]{0,64}[0-9])"
)
_VALUE = re.compile(
    r"""\\"(?P<escaped>(?:[^\\]|\\(?!"))*)|b?"(?P<double>(?:[^"\\]|\\.)*)|b?'(?P<single>(?:[^'\\]|\\.)*)"""
    r"|\[[^\]]*\]?|\{[^}]*\}?"
    r"|[0-9]{3,6}(?:[ -][0-9]{2,8}){1,4}(?![!-~])"
    r"|(?i:(?:basic|bearer|digest|token) +)?(?:(?![&;,][\w-]{1,32}=|[,;](?:[\s\"']|$))[!-~])+"
    r"|[^\s，。；、]+",
    re.DOTALL,
)
_NUMBER = re.compile(
    r"(?<![0-9])(?=([1-9][0-9]{12,17}[0-9Xx]?"
    r"|[1-8][0-9]{5}[ -][0-9]{8}[ -][0-9]{3}[0-9Xx]"
    r"|[2-69][0-9]{3}[ -]{1,2}(?:[0-9]{6}[ -][0-9]{4,5}|(?:[0-9]{4}[ -]{1,2}){2}[0-9]{4}(?:[ -][0-9]{3})?)"
    r"|(?<![0-9]-)(?!000|666|9)[0-9]{3}-(?!00)[0-9]{2}-(?!0000)[0-9]{4}(?!-[0-9]))(?![0-9]))"
)
_COMMON_CARD = re.compile(r"(?:4\d{3}|5[1-8]\d\d|35\d\d|6[0245]\d\d)\d{12}|3[47]\d{13}|62\d{15,17}")
# Many order numbers look like these: they start with a date, or have 13 or 19 digits.
_RARER_CARD = re.compile(
    r"(?:222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}|3[068]\d{12}|4\d{12}|[4-69]\d{15,18}|35\d{15,17}"
)
_IBAN = re.compile(
    r"(?<![A-Z0-9])(?=([A-Z]{2}[0-9]{2}(?:[A-Z0-9]{11,30}|(?: [A-Z0-9]{4}){2,7}(?: [A-Z0-9]{1,3})?))(?![A-Z0-9]))",
    re.ASCII | re.IGNORECASE,
)
# The check digit is not asked for: a number with one slip still names its holder.
_RESIDENT = re.compile(
    r"(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])\d{4}"
    r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])\d{3}[\dXx]"
)
_NUMBER_WORD = re.compile(r"(?i:card|visa|amex|number|no|pan|id|ssn)\Z|\\[nrt]\Z|\\u[0-9a-f]{4}\Z|%20\Z")
# A short secret may follow these directly: an escape, or its label.
_LEADS_IN = re.compile(r"(?:\\[nrt]|\\u[0-9a-f]{4}|%[0-9A-F]{2}|(?i:cvv|cvc|pin|otp|code)[-_.]?)\Z")
_ALNUM = frozenset("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
_PREFIX = 4
_WINDOW = 4000
_REACH = 200
"""Whether a pattern matches is decided within so many characters, unless it is a label, which may be of any length."""
_REST_OF_LABEL = re.compile(r"""[\w\\-]*""", re.ASCII)


def _matches(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The same as `finditer`."""
    return pattern.finditer(text) if len(text) <= _WINDOW else _in_windows(pattern, text)


def _in_windows(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """One search through a long text would keep the interpreter from every other call until it ended."""
    position = 0
    while position < len(text):
        end, reach = _window(pattern, text, position)
        while (found := pattern.search(text, position, reach)) and found.start() < end:
            position = found.start() + 1
            # The window's edge may have cut it short, or looked like the text's end.
            if whole := pattern.match(text, found.start()):
                position = max(position, whole.end())
                yield whole
        position = max(position, end)


def _window(pattern: re.Pattern[str], text: str, start: int) -> tuple[int, int]:
    """Before where the matches of one search have to begin, and how far it must read to find them."""
    end = start + _WINDOW
    if pattern is _LABEL and (rest := _REST_OF_LABEL.match(text, end)):
        # Its name may be two words, so the window ends where one does, and reaches past the next.
        end = rest.end()
        following = _REST_OF_LABEL.match(text, end + 1) or rest
        return end, following.end() + _REACH
    return end, end + _REACH


def _is_card(digits: str, *, rarer: bool) -> bool:
    if not (_COMMON_CARD.fullmatch(digits) or (rarer and _RARER_CARD.fullmatch(digits))):
        return False
    # Imported here, since it is slow to load and most programs never meet a card.
    from stdnum import luhn

    return luhn.is_valid(digits)


@lru_cache(maxsize=1024)
def _iban_length(country: str) -> int:
    """How many characters this country's IBANs have, or 0 if it has none."""
    from stdnum import numdb

    [(_, facts)] = numdb.get("iban").info(country)
    # Its layout is written as in `8!n10!n`, for 8 digits and then 10 more.
    return 4 + sum(map(int, re.findall("[0-9]+", facts["bban"]))) if facts else 0


def _ibans(text: str) -> Iterator[Span]:
    position = 0
    for match in _matches(_IBAN, text):
        from stdnum import iban

        if (start := match.start()) >= position and (length := _iban_length(match[1][:2].upper())):
            # Short words after it look like more of its groups, so it ends where its country's do.
            end = start + length + ((length - 1) // 4 if " " in match[1] else 0)
            if text[end : end + 1] not in _ALNUM and iban.is_valid(text[start:end], check_country=False):
                position = end
                yield start, end


def _numbers(text: str, shapes: Shapes) -> Iterator[Span]:
    for match in _matches(_NUMBER, text):
        start, end = match.span(1)
        before, written = text[max(0, start - 6) : start], match[1]
        digits = written.replace(" ", "").replace("-", "")
        if _RESIDENT.fullmatch(digits):
            yield start, end
            continue
        if before[-1:].isascii() and before[-1:].isalpha() and not _NUMBER_WORD.search(before):
            continue  # part of a hash or an order number
        if re.match(r"[0-9a-f]{4}", text[end : end + 4]) or (before[-2:] == "0." and digits == written):
            continue  # the start of a hash, or a fraction
        is_id = digits == written and (shapes is Shapes.CLEAR or names_a_reference(text[max(0, start - 16) : start]))
        if len(digits) == 9 or _is_card(digits.rstrip("Xx"), rarer=not is_id):
            yield start, end
        elif len(digits) == 19 and digits != written and _is_card(digits[:16], rarer=True):
            yield start, end  # a card and then its security code


def _labelled(text: str, labels: Iterable[int]) -> Iterator[Span]:
    reached = 0
    for position in labels:
        if position >= reached and (value := _VALUE.match(text, position)):
            reached = value.end()
            yield value.span(value.lastgroup or 0)


def _shapes(text: str, shapes: Shapes = Shapes.ALL) -> Iterator[Span]:
    if len(text) >= _SHORTEST_SHAPE:
        yield from (match.span() for match in _matches(_KEY, text) if not _PRODUCT_CODE.fullmatch(match[0]))
        yield from _numbers(text, shapes)
        yield from _ibans(text)
    if _BARE_WORD.fullmatch(text):
        return
    for match in _matches(_BEARER, text):
        word = match[1].rstrip(".")
        if len(word) >= 16 or not (word.isalpha() and word[1:].islower()):  # "bearer shares" is prose
            yield match.span(1)
    if "://" in text:
        yield from (match.span(1) for match in _URL_PASSWORD.finditer(text))
    if ":" in text or "=" in text:
        yield from (match.span(1) for match in _matches(_COOKIES, text))
        yield from _labelled(text, (m.end() for m in _matches(_LABEL, text) if secrecy_of(m[1])))
    yield from _labelled(text, (match.end() for match in _matches(_SPOKEN_LABEL, text)))


def _narrow(text: str) -> str:
    if text.isascii() or not _WIDE.search(text):
        return text
    return "".join(text[start : start + _WINDOW].translate(_NARROW) for start in range(0, len(text), _WINDOW))


def shaped(text: str, shapes: Shapes = Shapes.ALL) -> list[Span]:
    """Where a text holds what looks like a token, a key, a password, or a card, bank account or ID number."""
    if not shapes:
        return []
    suspect: object
    if len(text) > _WINDOW:
        text = _narrow(text)
        suspect = next(_matches(_SUSPECT, text), None) or (not text.isascii() and any(_matches(_SPOKEN_LABEL, text)))
    elif text.isascii():
        # No shape fits a short word or id, and most arguments are one.
        suspect = not (len(text) < 13 and text.isalnum()) and _SUSPECT.search(text)
    else:
        text = _narrow(text)
        suspect = _SUSPECT.search(text) or _SPOKEN_LABEL.search(text)
    return list(_shapes(text, shapes)) if suspect else []


def masked(text: str, spans: Iterable[Span]) -> str:
    """The text with one mask for each run of spans that touch or overlap."""
    parts: list[str] = []
    reached = 0
    for start, end in sorted(spans):
        if start < end and (start > reached or not parts):
            parts += (text[reached:start], MASK)
        if start < end:
            reached = max(reached, end)
    return "".join(parts) + text[reached:]


def _spellings(secret: str) -> Iterator[str]:
    """A secret as it is, as code commonly tidies it, and as a `repr`, JSON, HTML or a URL would hold it."""
    yield (narrow := _narrow(secret))
    compact = narrow.replace(" ", "").replace("-", "")
    if len(compact) >= TELLING:
        yield from (compact, compact.upper(), narrow.upper(), narrow.lower())
    if not (secret.isascii() and secret.isalnum()):
        yield _narrow(repr(secret)[1:-1])
        yield repr(secret.encode(errors="replace"))[2:-1]
        yield json.dumps(secret)[1:-1]
        yield _narrow(json.dumps(secret, ensure_ascii=False)[1:-1])
        yield _narrow(html.escape(secret))
        yield quote(secret, safe="", errors="replace")
        yield quote_plus(secret, errors="replace")


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Whether a short secret that was found here is a word of its own, and no part of a word, an id or a number."""
    before, after = text[max(0, start - 6) : start], text[end : end + 2]
    if _LEADS_IN.search(before):
        before = ""
    return not (_continues(before[::-1], end - start) or _continues(after, end - start))


def _continues(beyond: str, length: int) -> bool:
    """Whether a word goes on into `beyond`, the characters on one side of it, the nearest first."""
    near, far = beyond[:1], beyond[1:2]
    if near in _ALNUM or (near == "." and far.isdigit()):
        return True
    # One or two characters are a part of most dates, times and ids.
    return length < 3 and ((near in ("-", "_", ".") and far in _ALNUM) or (near in (":", "/", ",") and far.isdigit()))


class Scrubber:
    """Finds known values in texts. Build one for many texts, since it works out each value's spellings."""

    def __init__(self, secrets: Iterable[str]) -> None:
        self._secrets = {form for text in set(secrets) if text.strip() for form in _spellings(text)}
        self._lengths: dict[str, set[int]] = {}
        for prefix, length in ((secret[:_PREFIX], len(secret)) for secret in self._secrets):
            self._lengths.setdefault(prefix, set()).add(length)

    def __call__(self, text: str) -> str:
        """The text with the known values masked, and nothing else."""
        return masked(text, self.spans(text))

    def spans(self, text: str) -> list[Span]:
        """Where the text holds a known value."""
        text = _narrow(text)
        found = self._among_many(text) if len(self._secrets) > 64 else self._among_few(text)
        return [(start, end) for start, end in found if end - start >= TELLING or _stands_alone(text, start, end)]

    def _among_few(self, text: str) -> Iterator[Span]:
        for secret in self._secrets:
            end = 0
            while (start := text.find(secret, end)) >= 0:
                end = start + len(secret)
                yield start, end

    def _among_many(self, text: str) -> Iterator[Span]:
        prefixes = range(1, _PREFIX + 1)
        budget = 8 * len(text) + 64
        for start in pausable(range(len(text))):
            for size in prefixes[: len(text) - start]:
                for length in self._lengths.get(text[start : start + size], ()):
                    budget -= 1 + length // 256
                    if budget < 0:  # a text built to make the search slow is hidden whole
                        yield 0, len(text)
                        return
                    if start + length <= len(text) and text[start : start + length] in self._secrets:
                        yield start, start + length


def scrub(text: str, secrets: Iterable[str] = ()) -> str:
    """A text for the audit trail or a log: without `secrets`, and without whatever is `shaped` like one."""
    spans = shaped(text)
    if secrets:
        spans += Scrubber(secrets).spans(text)
    return masked(text, spans) if spans else text
