"""Text that a chat shows as it is: it pings nobody, and makes no link and no markup.

Feishu and WeCom read tags even in a plain-text message, and every chat makes a link of whatever looks like an
address. None has an escape for all of that, so the characters are replaced with ones that read alike.
"""

from __future__ import annotations

import re

from ..contract.values import mend, printable

_LOOKALIKES = str.maketrans({"<": "‹", ">": "›", "@": "＠", "*": "∗", "`": "ˋ", "~": "∼"})
_REPLACEMENTS = (
    # A line of its own could pass for one of the notice's.
    (re.compile(r"\s*\n\s*"), " ↵ "),
    (re.compile(r"&(?=#?\w+;)"), "＆"),
    (re.compile(r"\]\("), "] ("),
    (re.compile(r":(?=//)|(?<=mailto):|(?<=\btel):|(?<=\bsms):", re.IGNORECASE), "[:]"),
    # A dot before letters may be a host's. An amount's comes before digits.
    (re.compile(r"(?<=\S)\.(?=[^\W\d_]{2})|(?<=[A-Za-z0-9])[。．｡](?=[A-Za-z]{2})"), "[.]"),
    (re.compile(r"(\d\.\d{1,3}\.\d{1,3})\.(?=\d)"), r"\1[.]"),
)


def inert(text: str, most: int) -> str:
    """The text on one line, cut to `most` characters."""
    safe = printable(mend(text[: most + 1]).replace("\r\n", "\n").strip()).translate(_LOOKALIKES)
    for pattern, replacement in _REPLACEMENTS:
        safe = pattern.sub(replacement, safe)
    return safe[:most] + "…" if max(len(text), len(safe)) > most else safe
