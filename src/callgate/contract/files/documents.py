"""The one reader for the YAML, JSON and JSON Lines that users write.

Text is UTF-8. A document holds at most 2 MB and 64 levels, and a JSON Lines file 32 MB.
"""

import difflib
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, PydanticUserError, ValidationError
from pydantic_core import ErrorDetails

from ..secrets.marks import Marks
from ..secrets.names import fold
from .syntax import Fault, Node, advice_on, read_json, read_yaml

__all__ = ["Document", "DocumentError", "parse", "parse_lines"]

MAX_BYTES = 2_000_000
MAX_LINES_BYTES = 32_000_000
_FAULTS_SHOWN = 10

_Model = TypeVar("_Model", bound=BaseModel)
_Path = Sequence[str | int]


class DocumentError(ValueError):
    """A fault in a user's file. Its text is `file:line: cause`, a line for each fault."""


def _error(source: str, line: int, cause: str) -> DocumentError:
    return DocumentError(f"{source}:{line}: {cause}")


@dataclass(frozen=True)
class Document:
    """Plain JSON values, with a `Decimal` where a float would lose digits, and the lines they came from."""

    value: Any
    source: str
    _root: Node = field(repr=False, compare=False)

    def line(self, path: _Path = ()) -> int:
        """The line of the value at `path` or, if there is none, of the nearest that would hold it."""
        node = self._root
        for part in path:
            if part not in node.children:
                break
            node = node.children[part]
        return node.line

    def error(self, path: _Path, cause: str) -> DocumentError:
        """An error to raise for the value at `path`, with its file and line."""
        return _error(self.source, self.line(path), cause)

    def validate(self, model: type[_Model]) -> _Model:
        """The value as `model`. No message repeats a value, which may be a secret."""
        try:
            return model.model_validate(self.value)
        except ValidationError as error:
            faults = error.errors(include_url=False)
        faults = self._deepest(faults)
        # An unknown key comes first: a misspelt one is also why another is missing.
        faults.sort(key=lambda fault: fault["type"] != "extra_forbidden")
        explained: set[tuple[str | int, ...]] = set()
        lines: dict[str, None] = {}
        for fault in faults[:_FAULTS_SHOWN]:
            path = self._locate(fault)
            if fault["type"] == "extra_forbidden":
                keys = _keys(model, path[:-1])
                nearest = _nearest(str(path[-1]), keys)
                cause = f"unknown key {path[-1]!r}"
                if nearest:
                    cause += f"; did you mean {nearest!r}?"
                    explained.add((*path[:-1], nearest))
                elif keys:
                    cause += f"; the keys here are {', '.join(keys)}"
                lines[str(self.error(path, _at(path[:-1]) + cause))] = None
            elif fault["type"] != "missing" or path not in explained:
                lines[str(self.error(path, _at(path) + _cause(fault)))] = None
        if len(faults) > _FAULTS_SHOWN:
            lines[f"and {len(faults) - _FAULTS_SHOWN} more"] = None
        raise DocumentError("\n".join(lines))

    def _deepest(self, faults: list[ErrorDetails]) -> list[ErrorDetails]:
        """Where one member of a union got inside a value, the others' refusals of the whole are noise."""
        paths = [self._locate(fault) for fault in faults]
        entered = {path[:length] for path in paths for length in range(len(path))}
        return [fault for fault, path in zip(faults, paths, strict=True) if path not in entered]

    def _locate(self, fault: ErrorDetails) -> tuple[str | int, ...]:
        """A fault's path, without the names that pydantic adds for the members of a union."""
        names_key = fault["type"] in ("missing", "extra_forbidden")
        node, path = self._root, []
        for part in fault["loc"][:-1] if names_key else fault["loc"]:
            if part in node.children and not (names_key and node.value is fault["input"]):
                node = node.children[part]
                path.append(part)
        return (*path, *fault["loc"][-1:]) if names_key else tuple(path)


def _at(path: _Path) -> str:
    written = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return f"{written.removeprefix('.')}: " if path else ""


def _cause(fault: ErrorDetails) -> str:
    kind, given = fault["type"], fault["input"]
    if kind == "missing":
        return "is required"
    if given is None and kind.endswith("_type"):
        return "has no value"
    if kind == "string_type" and not isinstance(given, dict | list):
        return "must be text; put it in quotes"
    if kind in ("model_type", "dict_type", "model_attributes_type", "dataclass_type"):
        typed = isinstance(given, str) and (":" in given or "：" in given)
        return "must be a mapping of keys to values" + ("; write a plain ': ' after each key" if typed else "")
    if kind in ("list_type", "tuple_type", "set_type", "frozen_set_type"):
        return "must be a list"
    return fault["msg"].removeprefix("Value error, ")


def _keys(model: type[BaseModel], path: _Path) -> list[str]:
    try:
        place = Marks(model.model_json_schema()).root
    except PydanticUserError:  # a field of a type that has no schema
        return [] if path else sorted(model.model_fields)
    for part in path:
        place = place.item(part) if isinstance(part, int) else place.field(part).place
    return sorted(place.declared)


def _nearest(key: str, keys: list[str]) -> str | None:
    folded = {fold(one): one for one in keys if one != key}
    close = difflib.get_close_matches(fold(key), folded, n=1, cutoff=0.5)
    return folded[close[0]] if close else None


def parse(data: bytes, source: str, limit: int = MAX_BYTES, *, in_c: bool = False, lenient: bool = False) -> Document:
    """One YAML 1.2 or JSON document. `source` names it in errors; a `.json` one must be JSON. See `read_yaml`.

    `lenient` is for a file that the user didn't write and can't mend. A value that JSON can't hold is then kept as
    text, and of two equal keys the later counts, as in other readers.
    """
    text = _decode(data, source, limit)
    try:
        roots = _read(text, source.lower().endswith(".json"), in_c, lenient)
    except Fault as fault:
        raise _error(source, fault.line, fault.cause) from None
    if not roots:
        raise _error(source, 1, "the file is empty")
    if len(roots) > 1:
        raise _error(source, roots[1].line, "a second document starts here; a file holds one")
    return Document(roots[0].value, source, roots[0])


def parse_lines(data: bytes, source: str) -> list[Document]:
    """A JSON document a line. Blank lines are skipped."""
    documents = []
    # Not splitlines(): it also breaks at characters that a JSON string may hold.
    for number, line in enumerate(_decode(data, source, MAX_LINES_BYTES).split("\n"), 1):
        # Joining files leaves their byte-order marks at the starts of lines.
        if text := line.lstrip("\ufeff").strip():
            try:
                root = read_json(text, number)
            except json.JSONDecodeError as error:
                cause = f"{_not_json(error)}; each line must hold one whole JSON value"
                raise _error(source, number, cause) from None
            except Fault as fault:
                raise _error(source, number, fault.cause) from None
            documents.append(Document(root.value, source, root))
    if not documents:
        raise _error(source, 1, "the file is empty")
    return documents


def _decode(data: bytes, source: str, limit: int) -> str:
    if len(data) > limit:
        line = data.count(b"\n", 0, limit) + 1
        raise _error(source, line, f"the file passes its limit of {limit // 1_000_000} MB here; split it")
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _error(source, line, "the file is not UTF-8 text; save it as UTF-8") from None


def _read(text: str, must_be_json: bool, in_c: bool, lenient: bool) -> list[Node]:
    if not text.strip():
        return []
    # JSON goes to a JSON parser whatever its name: YAML's stumbles on its tabs, and is slower.
    try:
        return [read_json(text, lenient=lenient)]
    except json.JSONDecodeError as error:
        if must_be_json:
            raise Fault(error.lineno, _not_json(error)) from None
    return read_yaml(text, in_c=in_c, lenient=lenient)


def _not_json(error: json.JSONDecodeError) -> str:
    here = error.doc[error.pos : error.pos + 1]
    if error.msg == "Extra data" and here in ("{", "["):
        return "a second document starts here"
    if here in ("}", "]") and error.doc[: error.pos].rstrip().endswith(","):
        return f"not valid JSON: remove the comma before {here!r}"
    if error.doc.strip() == "[":
        return "a list is opened and not closed"
    if here in ("/", "#"):
        return "not valid JSON, which has no comments"
    advice = advice_on(here.strip("\t"), 1)
    return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}{advice}"
