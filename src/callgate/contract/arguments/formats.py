"""The string formats that are asserted: what each looks like, and other ways to write the same value."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable

import jsonschema_rs
from pydantic_core import Url

LOCAL_DATE_TIME = r"^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?$"

_EXAMPLES = {
    "date": "2026-03-01",
    "date-time": "2026-03-01T09:00:00+08:00",
    "time": "09:00:00+08:00",
    "uuid": "123e4567-e89b-12d3-a456-426614174000",
    "email": "li@example.com",
    "uri": "https://example.com/page",
}
_TIME = r"(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)? ?(?:([Zz])|([+-]\d\d):?(\d\d)?)?"
_MOMENT = re.compile(rf"(?:(\d{{4}}-\d\d-\d\d)[Tt ])?{_TIME}", re.ASCII)


def checks(*, typed: bool) -> dict[str, Callable[[str], bool]]:
    """The checks that replace the validator's own. A format that isn't asserted takes anything."""
    known = jsonschema_rs.known_formats(jsonschema_rs.Draft202012)
    found: dict[str, Callable[[str], bool]] = {name: lambda _: True for name in known if name not in _EXAMPLES}
    if typed:
        # Pydantic gives these formats to types that take more: `time` needs no offset, and `EmailStr` takes Chinese.
        found["time"] = lambda text: _fits("time", text) or _fits("time", f"{text}Z")
        found["email"] = lambda text: _fits("email", text) or _fits("idn-email", text)
    return found


def respelt(format: str, text: str) -> str | None:
    """The same value as the format wants it written, or None if the text doesn't plainly mean one."""
    spelling = None
    if format in ("date-time", "time") and (moment := _MOMENT.fullmatch(text)):
        day, hour, minute, second, utc, offset_hours, offset_minutes = moment.groups()
        offset = "Z" if utc else f"{offset_hours}:{offset_minutes or '00'}" if offset_hours else ""
        spelling = f"{f'{day}T' if day else ''}{hour:0>2}:{minute}{second or ':00'}{offset}"
    elif format == "uri":
        spelling = _as_uri(text)
    return spelling if spelling != text else None


def problem(format: str, text: str) -> str:
    """Why a text isn't in its format. An offset is never guessed, so its absence is the commonest cause."""
    example = _EXAMPLES.get(format)
    if format in ("date-time", "time") and _fits(format, f"{text}Z"):
        return f"must end in its offset from UTC, as in {example}; ask the user if their time zone isn't known"
    return f"must be a valid {format}, as in {example}"


def pattern_problem(pattern: str, text: str) -> str:
    """Why a text doesn't match a pattern."""
    if pattern == LOCAL_DATE_TIME:
        return "must be a local time without an offset, as in 2026-03-01T09:00:00"
    only_ascii = not text.isascii() and ("\\w" in pattern or "\\d" in pattern)
    return f"must match {pattern}" + (", in which \\w and \\d are only ASCII" if only_ascii else "")


def _as_uri(text: str) -> str | None:
    """A URL as a browser sends it, with Chinese and spaces encoded."""
    # A browser would drop control characters and read `\` as `/`, which may change what a rule takes the host for.
    if "://" not in text or "\\" in text or not text.isprintable():
        return None
    try:
        address = str(Url(text))
    except ValueError:
        return None
    # What a browser leaves as it is, though a URI may not hold it. Brackets belong only round an IPv6 host.
    origin, rest = re.split(r"(?=[/?#]|$)", address.partition("://")[2], maxsplit=1)
    rest = re.sub(r"[|^`{}\[\] ]", lambda found: f"%{ord(found[0]):02X}", rest)
    encoded = f"{address.partition('://')[0]}://{origin}{rest}"
    return encoded if _fits("uri", encoded) else None


def _fits(format: str, text: str) -> bool:
    return bool(_validator(format).is_valid(text))


@functools.cache
def _validator(format: str) -> jsonschema_rs.Validator:
    return jsonschema_rs.validator_for({"format": format}, validate_formats=True)
