"""Turns tool definitions and queries into the terms that routing compares."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from ..contract.normal_form import nfkc
from ..contract.subschemas import walk

__all__ = ["schema_text", "split_name", "words"]

_CASE_CHANGE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
_RUN = re.compile(rf"([{_UNSPACED}]+)|([^\W\d_{_UNSPACED}]{{2,}})")
# Links, addresses and generated ids say what a call is about, not which tool it needs.
_PASTED = re.compile(
    r"(?P<url>https?://[!-~]+)|(?<![\w.+-])(?:(?P<email>[\w.+-]+@[\w-]+\.[\w.]+)"
    r"|(?=[a-zA-Z-]*\d+[a-zA-Z-]+\d)[a-zA-Z\d-]{12,})",
    re.ASCII,
)
_STOP_WORDS = """
    a about above after again all also am an and any anything are aren as at be because been before being
    below between both but by can cannot could couldn did didn do does doesn doing don during each else few
    for from further had has hasn have haven having he her here hers him his how however if in into is isn it
    its itself just let ll may maybe me might more most much must my myself no nor not of once only or other
    our ours own re really same shall she should so some something such than that the their theirs them then
    there these they this those through to too until us ve very was wasn we were what when where whether
    which while who whom whose why will with won would you your yours
    dear hello hey hi kindly ok okay please regards sorry thank thanks yes
    give given help know like need tell want wanted wish wonder wondering
"""
_STOP = frozenset(_STOP_WORDS.split())
_CHINESE_STOP = re.compile(
    "请问|请你|请您|帮我|帮忙|麻烦你?|谢谢|你好|您好|好的|我想要?|我们|一下|可以|[我你您吗呢吧啊呀的了]"
)


def split_name(name: str) -> str:
    """A name with spaces between its words: `getOrder_v2` is `get Order v2`."""
    return re.sub(r"[_.-]+", " ", _CASE_CHANGE.sub(" ", name))


def words(text: str) -> list[str]:
    """Lower-case words, not yet stemmed, without digits or stop words. Chinese gives characters and pairs."""
    text = _PASTED.sub(lambda match: f" {match.lastgroup or ''} ", nfkc(text))
    found: list[str] = []
    for unspaced, word in _RUN.findall(_CHINESE_STOP.sub(" ", _CASE_CHANGE.sub(" ", text)).casefold()):
        if unspaced:
            found += unspaced
            found += map("".join, pairwise(unspaced))
        elif word not in _STOP:
            found.append(word)
    return found


def schema_text(schema: Mapping[str, Any]) -> Iterator[str]:
    """The field names, descriptions and allowed values at every depth."""
    for node in walk(schema):
        for keyword, held in node.items():
            if keyword == "properties":
                yield from held
            elif keyword in ("description", "const", "enum"):
                yield from (one for one in (held if isinstance(held, list) else [held]) if isinstance(one, str))
