"""Recognises secrets without a schema: by a field's name, and by their shape in free text."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import quote, quote_plus

__all__ = ["MASK", "Scrubber", "fold", "is_secret_name", "scrub"]

MASK = "[redacted]"

_Span = tuple[int, int]
_SHORTEST = 4
_NAME_CHARS = 128

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\x00-\x7f]+")
_CHINESE = (
    "密码|密碼|口令|密钥|密鑰|秘钥|私钥|令牌|身份证|身份證|银行卡|銀行卡|信用卡|卡号|卡號|证件号|护照号"
    "|验证码|驗證碼|安全码"
)
# Searched for in a name with its separators removed, so that every case style is one name.
_LONG_NAME = re.compile(
    r"passw(?:or)?d(?!less)|passphrase|passcode|secret(?!ar)|credential|authori[sz]ation|cookie"
    r"|(?:api|access|private|signing|encryption|app|auth|session|master)key(?!word)"
    r"|(?:access|refresh|auth|api|session|bearer)tokens|card(?:number|num$|no$)|(?:credit|debit|bank)card"
    r"|^idcard|nationalid|residentid|socialsecurity|passport(?:number|no$)"
    r"|(?:security|verification|recovery)code|" + _CHINESE
)
_SHORT_NAME = re.compile(r" (?:pwd|ssn|cvv|cvc|otp|totp|jwt|iban|id card|id number) | (?:pin|auth|bearer) $")
_TOKEN = re.compile(r"token(?:value|string|str|hash|key)?$")
_HARMLESS_TOKEN = re.compile(
    r"(?:page|paging|pagination|next|prev|previous|continuation|cursor|sync|max|min|per|stop|idempotency)token"
)
# These say something about a secret without holding it.
_ABOUT = re.compile(
    r"(?: (?:count|type|length|policy|status|name|at|ttl|expiry|expires|enabled|required|url|brand|error)"
    r"|类型|长度|状态|名称|次数|时间) $"
)


def fold(name: str) -> str:
    """One spelling for `apiKey`, `API_KEY` and `api-key`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name[-_NAME_CHARS:]).casefold()))


def is_secret_name(name: str) -> bool:
    return _is_secret_name(name[-_NAME_CHARS:])


@lru_cache(maxsize=4096)
def _is_secret_name(name: str) -> bool:
    words = [word.lower() for word in _WORD.findall(unicodedata.normalize("NFKC", name))]
    spaced, joined = f" {' '.join(words)} ", "".join(words)
    if _LONG_NAME.search(joined) or _SHORT_NAME.search(spaced):
        return not _ABOUT.search(spaced)
    return bool(_TOKEN.search(joined)) and not _HARMLESS_TOKEN.search(joined)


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
# The first is a quick test that every shape passes, and that most ids and prose don't.
_SUSPECT = re.compile(
    r":|=|-[\w-]{8}|_\w{8}|[0-9](?:(?:[ -]{0,2}[0-9]){12}|-[0-9]{2}-[0-9]{4})"
    r"|B[Ee][Aa][Rr]|b[Ee][Aa][Rr]|A[KSI]|eyJ|ya29| [Ii][Ss] "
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
_BEARER = re.compile(r"(?i:bearer)[ \t]{1,8}([\w.~+/=-]{6,})", re.ASCII)
_COOKIES = re.compile(r"(?i:cookie): ?([\w.-]{1,64}=[^\r\n]*)")
_URL_PASSWORD = re.compile(r"://[^\s:/]{0,256}:(?![0-9]{1,5}[/?])((?:[^\s:]|:(?!//)){1,512})@")
_LABEL = re.compile(
    r"""(?<![\w-])((?:(?i:api|access|secret|private|card|id|security) )?[\w-]++)\\*+["']?\]?"""
    r"""[ \t]{0,8}(?:=>|[:=]+)\s{0,8}""",
    re.ASCII,
)
_SPOKEN_LABEL = re.compile(
    rf"""(?:{_CHINESE})(?:号码|号|號)?\\?["']? ?(?:(?:[改设]置?[为成]|[是为])? ?[:=]\s{{0,8}}"""
    r"|(?:[改设]置?[为成]|[是为]) ?(?=[!-~]{4})| ?(?=[!-~]{4})(?=[!-~]{0,64}[0-9]))"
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
    r"|[2-6][0-9]{3}[ -]{1,2}(?:[0-9]{6}[ -][0-9]{4,5}|(?:[0-9]{4}[ -]{1,2}){2}[0-9]{4}(?:[ -][0-9]{3})?)"
    r"|(?<![0-9]-)(?!000|666|9)[0-9]{3}-(?!00)[0-9]{2}-(?!0000)[0-9]{4}(?!-[0-9]))(?![0-9]))"
)
_CARD = re.compile(
    r"(?:4\d{3}|5[1-8]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720|35\d\d|6[0245]\d\d)\d{12}"
    r"|3[47]\d{13}|3[068]\d{12}|4\d{12}|62\d{15,17}"
)
# The check digit is not asked for: a number with one slip still names its holder.
_RESIDENT = re.compile(
    r"(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])\d{4}"
    r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])\d{3}[\dXx]"
)
_NUMBER_WORD = re.compile(r"(?i:card|visa|amex|number|no|pan|id|ssn)\Z|\\[nrt]\Z|\\u[0-9a-f]{4}\Z|%20\Z")
_DOUBLED = str.maketrans("0123456789", "0246813579")


def _is_card(digits: str) -> bool:
    if not _CARD.fullmatch(digits):
        return False
    return sum(map(int, digits[-1::-2] + digits[-2::-2].translate(_DOUBLED))) % 10 == 0


def _numbers(text: str) -> Iterator[_Span]:
    for match in _NUMBER.finditer(text):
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
        if len(digits) == 9 or _is_card(digits.rstrip("Xx")):
            yield start, end
        elif len(digits) == 19 and digits != written and _is_card(digits[:16]):
            yield start, end  # a card and then its security code


def _labelled(text: str, labels: Iterable[int]) -> Iterator[_Span]:
    reached = 0
    for position in labels:
        if position >= reached and (value := _VALUE.match(text, position)):
            reached = value.end()
            yield value.span(value.lastgroup or 0)


def _shapes(text: str) -> Iterator[_Span]:
    if len(text) >= _SHORTEST_SHAPE:
        yield from map(re.Match.span, _KEY.finditer(text))
        yield from _numbers(text)
    if _BARE_WORD.fullmatch(text):
        return
    for match in _BEARER.finditer(text):
        word = match[1].rstrip(".")
        if len(word) >= 16 or not (word.isalpha() and word[1:].islower()):  # "bearer shares" is prose
            yield match.span(1)
    if "://" in text:
        yield from (match.span(1) for match in _URL_PASSWORD.finditer(text))
    if ":" in text or "=" in text:
        yield from (match.span(1) for match in _COOKIES.finditer(text))
        yield from _labelled(text, (m.end() for m in _LABEL.finditer(text) if is_secret_name(m[1])))
    yield from _labelled(text, (match.end() for match in _SPOKEN_LABEL.finditer(text)))


def _spellings(secret: str) -> Iterator[str]:
    """A secret as it is, and as a `repr`, JSON text or a URL would hold it."""
    yield secret.translate(_NARROW)
    if not (secret.isascii() and secret.isalnum()):
        yield repr(secret)[1:-1].translate(_NARROW)
        yield json.dumps(secret)[1:-1]
        yield quote(secret, safe="", errors="replace")
        yield quote_plus(secret, errors="replace")


class Scrubber:
    """`scrub` for many texts that share their known secrets."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._secrets = {form for text in set(secrets) if len(text) >= _SHORTEST for form in _spellings(text)}
        self._lengths: dict[str, set[int]] = {}
        if len(self._secrets) > 32:
            for secret in self._secrets:
                self._lengths.setdefault(secret[:_SHORTEST], set()).add(len(secret))

    def __call__(self, text: str) -> str:
        if text.isascii():
            plain = text
            # No shape fits a short word or id, and most arguments are one.
            suspect = not (len(text) < 13 and text.isalnum()) and _SUSPECT.search(text) is not None
        else:
            plain = text.translate(_NARROW) if _WIDE.search(text) else text
            suspect = bool(_SUSPECT.search(plain) or _SPOKEN_LABEL.search(plain))
        spans = list(_shapes(plain)) if suspect else []
        if self._secrets:
            spans += self._many(plain) if self._lengths else self._few(plain)
        if not spans:
            return text
        parts: list[str] = []
        reached = 0
        for start, end in sorted(spans):
            if start < end and (start > reached or not parts):
                parts += (text[reached:start], MASK)
            if start < end:
                reached = max(reached, end)
        return "".join(parts) + text[reached:]

    def _few(self, text: str) -> Iterator[_Span]:
        for secret in self._secrets:
            end = 0
            while (start := text.find(secret, end)) >= 0:
                end = start + len(secret)
                yield start, end

    def _many(self, text: str) -> Iterator[_Span]:
        budget = 4 * len(text) + 64
        for start in range(len(text) - _SHORTEST + 1):
            for length in self._lengths.get(text[start : start + _SHORTEST], ()):
                budget -= 1 + length // 256
                if budget < 0:  # a text built to make the search slow is hidden whole
                    yield 0, len(text)
                    return
                if text[start : start + length] in self._secrets:
                    yield start, start + length


_BY_SHAPE = Scrubber()


def scrub(text: str, secrets: Iterable[str] = ()) -> str:
    """`text` without tokens, keys, passwords, card and ID numbers, or `secrets` of 4 characters or more."""
    return (Scrubber(secrets) if secrets else _BY_SHAPE)(text)
