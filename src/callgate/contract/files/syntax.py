"""Turns YAML or JSON text into JSON values that remember their lines."""

import copy
import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

__all__ = ["Fault", "Node", "advice_on", "read_json", "read_yaml"]

MAX_DEPTH = 64
MAX_ALIASED = 2_000_000
MAX_DIGITS = 1000

_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\n{}\[\]]|[^\s{}\[\],:"]+')
# Narrower than YAML's: 0123, +8613800138000, 0x1F and 1_000 are codes and phone numbers, so they stay text.
_NUMBER = re.compile(r"-?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(?:inf|nan)", re.IGNORECASE)
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"
_ODD_SPACES = "\u3000\u00a0"
_MENDS = {
    "`": "remove the Markdown fence or backquotes",
    "\t": "indent with spaces, not tabs",
    **dict.fromkeys(_ODD_SPACES, "replace the full-width or no-break space with plain spaces"),
    "：": "write ': ' in place of the full-width colon",
    "，": "write ',' in place of a full-width comma between values",
    "“": "use straight quotes, not curly ones",
}


class Fault(Exception):
    """What is wrong with a file's syntax, and on which line."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause


@dataclass(slots=True)
class Node:
    """A value being read. The line of a field is that of its key."""

    value: Any
    line: int
    children: dict[str | int, "Node"] = field(default_factory=dict)
    size: int = 1
    height: int = 0


class _Builder:
    def __init__(self, lenient: bool) -> None:
        self.lenient = lenient
        self.roots: list[Node] = []
        self._open: list[tuple[Node, Node | None]] = []
        self._key: Node | None = None
        self._aliased = 0

    @property
    def wants_key(self) -> bool:
        return self._key is None and bool(self._open) and isinstance(self._open[-1][0].value, dict)

    def start(self, node: Node) -> None:
        if self.wants_key:
            raise Fault(node.line, "a key must be text; put a value such as {{name}} in quotes")
        if len(self._open) >= MAX_DEPTH:
            raise Fault(node.line, _TOO_DEEP)
        self._open.append((node, self._key))
        self._key = None

    def end(self) -> Node:
        node, self._key = self._open.pop()
        self.add(node)
        return node

    def repeat(self, node: Node, line: int) -> None:
        self._aliased += node.size
        if self._aliased > MAX_ALIASED:
            raise Fault(line, f"aliases repeat more than {MAX_ALIASED:,} values and characters")
        if len(self._open) + node.height > MAX_DEPTH:
            raise Fault(line, _TOO_DEEP)
        self.add(Node(copy.deepcopy(node.value), line, node.children, node.size, node.height))

    def add(self, node: Node) -> None:
        if not self._open:
            self.roots.append(node)
            return
        parent = self._open[-1][0]
        parent.size += node.size
        parent.height = max(parent.height, node.height + 1)
        if isinstance(parent.value, list):
            parent.children[len(parent.value)] = node
            parent.value.append(node.value)
        elif self._key is not None:
            node.line = self._key.line
            parent.children[self._key.value], parent.value[self._key.value] = node, node.value
            self._key = None
        elif not isinstance(node.value, str):
            raise Fault(node.line, "a key must be text")
        elif not self.lenient and (first := parent.children.get(node.value)):
            raise Fault(node.line, f"duplicate key {node.value[:80]!r}, first given on line {first.line}")
        else:
            self._key = node

    def plain(self, text: str, line: int) -> Any:
        try:
            return _plain(text, line)
        except Fault:
            if self.lenient:
                return text
            raise

    def text(self, text: str, line: int) -> str:
        if text.isascii():
            return text
        try:  # YAML leaves the two escapes of an emoji apart
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace" if self.lenient else "strict")
        except UnicodeError:
            raise Fault(line, "a \\u escape is half of a surrogate pair") from None


def _plain(text: str, line: int) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if _NOT_FINITE.fullmatch(text):
        raise Fault(line, f"{text} is not a finite number")
    if not _NUMBER.fullmatch(text):
        return text
    if len(text) > MAX_DIGITS:
        raise Fault(line, f"a number has more than {MAX_DIGITS} digits; if it is text, put it in quotes")
    if text.lstrip("-").isdigit():
        return int(text)
    near = float(text)
    if math.isinf(near) or len(text.lower().partition("e")[2]) > 4:
        raise Fault(line, f"{text[:40]} is out of range for a number; if it is text, put it in quotes")
    return near if Decimal(repr(near)) == Decimal(text) else Decimal(text)


def read_json(text: str, first_line: int = 1, *, lenient: bool = False) -> Node:
    """Raises `json.JSONDecodeError` if the text isn't JSON at all, and `Fault` for the rest."""
    try:
        json.loads(text, parse_int=str, parse_float=str)
    except RecursionError:
        _build_json(text, first_line, lenient)  # to learn the line
        raise Fault(first_line, _TOO_DEEP) from None
    return _build_json(text, first_line, lenient)


def _build_json(text: str, line: int, lenient: bool) -> Node:
    builder = _Builder(lenient)
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token in ("{", "["):
            builder.start(Node({} if token == "{" else [], line))
        elif token in ("}", "]"):
            builder.end()
        elif token[0] == '"':
            builder.add(Node(builder.text(json.loads(token), line) if "\\" in token else token[1:-1], line))
        elif isinstance(value := builder.plain(token, line), str) and not lenient:
            raise Fault(line, f"{token} is not a finite number")
        else:
            builder.add(Node(value, line))
    return builder.roots[0]


def read_yaml(text: str, *, in_c: bool = False, lenient: bool = False) -> list[Node]:
    """Each document that holds anything. `in_c` uses libyaml, which is much quicker but refuses some of YAML 1.2."""
    from ruamel.yaml import events

    builder = _Builder(lenient)
    text = _CONTROLS.sub("\ufffd", text) if lenient else text
    anchors: dict[str, Node] = {}
    opened: list[str | None] = []
    merging: set[int] = set()
    for event in _events(text, in_c):
        line = event.start_mark.line + 1
        tag = getattr(event, "tag", None)
        if tag is not None and tag not in _TAGS and not lenient:
            raise Fault(line, f"tags such as {tag} aren't read; put text that starts with '!' in quotes")
        if isinstance(event, events.AliasEvent):
            if event.anchor not in anchors:
                raise Fault(line, "an alias names no finished anchor; put text that starts with '*' in quotes")
            builder.repeat(anchors[event.anchor], line)
        elif isinstance(event, events.ScalarEvent):
            node = _scalar(event, builder, line)
            if builder.wants_key and event.value == "<<" and not event.style:
                merging.add(len(opened))
            if event.anchor:
                anchors[event.anchor] = node
            if opened or event.value:
                builder.add(node)
        elif isinstance(event, events.CollectionStartEvent):
            builder.start(Node({} if isinstance(event, events.MappingStartEvent) else [], line))
            opened.append(event.anchor)
        elif isinstance(event, events.CollectionEndEvent):
            node = builder.end()
            if len(opened) in merging:
                merging.remove(len(opened))
                _merge(node)
            if anchor := opened.pop():
                anchors[anchor] = node
    return builder.roots


def _scalar(event: Any, builder: _Builder, line: int) -> Node:
    text, is_key = builder.text(event.value, line), builder.wants_key
    if is_key and not event.style and text != text.strip(_ODD_SPACES):
        # To YAML these are letters, so the key would land at the wrong level without a word.
        raise Fault(line, _MENDS[_ODD_SPACES[0]])
    is_text = event.tag.endswith(":str") if event.tag else bool(event.style)
    return Node(text if is_key or is_text else builder.plain(text, line), line, size=1 + len(text))


def _merge(node: Node) -> None:
    merged, line = node.value.pop("<<"), node.children["<<"].line
    held = node.children.pop("<<")
    for value, source in (
        zip(merged, held.children.values(), strict=True) if isinstance(merged, list) else [(merged, held)]
    ):
        if not isinstance(value, dict):
            raise Fault(line, "'<<' merges a mapping, or a list of mappings")
        for key, item in value.items():
            node.value.setdefault(key, item)
            node.children.setdefault(key, source.children[key])


def _events(text: str, in_c: bool) -> Iterator[Any]:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import MarkedYAMLError
    from ruamel.yaml.reader import ReaderError

    try:
        yield from YAML(typ="safe", pure=not in_c).parse(text)
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise Fault(line, f"the control character U+{error.character:04X} isn't allowed") from None
    except MarkedYAMLError as error:
        line = start = error.problem_mark.line + 1
        cause = str(error.problem)
        if error.context_mark is not None and error.context_mark.line + 1 != line:
            start = error.context_mark.line + 1
            if "simple key" in error.context or "quoted" in error.context:
                line = start
            else:
                cause += f", {error.context} that starts on line {start}"
        if "mapping values" in cause:
            cause += "; check the indentation, and put text that holds ': ' in quotes"
        if "escape" in cause:
            cause += "; put text with backslashes in single quotes"
        raise Fault(line, f"not valid YAML: {cause}{advice_on(text, line)}") from None
    except (AssertionError, ValueError, OverflowError):  # an unknown %YAML version, or an impossible escape
        raise Fault(1, "not valid YAML: a %YAML directive or a \\U escape can't be read") from None


def advice_on(text: str, line: int) -> str:
    """Advice on a character that is easily typed, and hard to see, on a faulty line or the one before."""
    for written in reversed(text.split("\n")[max(0, line - 2) : line]):
        for character, advice in _MENDS.items():
            if character in written:
                return f" (perhaps {advice})"
    return ""
