"""Putting together what a stream sent in pieces. Servers that imitate Chat Completions cut it up in many ways."""

from dataclasses import dataclass, field
from typing import Any

from ..contract.pacing import pausable
from .arguments import Bounds
from .values import Json, drop, fields, objects, position, present, string

_TEXTS = frozenset({"content", "refusal", "reasoning", "reasoning_content", "thinking"})
# Each look parses all that came before, so a stream can't be allowed to ask for one with every fragment.
_MOST_LOOKS = 32


def join(pieces: list[str], limit: int | None = None) -> str:
    """The pieces as one text; only its start, though still too long, if it passes the limit."""
    if limit is not None:
        size = 0
        for count, piece in enumerate(pieces):
            size += len(piece)
            if size > limit:
                return "".join(pieces[:count]) + piece[: limit + 1]
    text = "".join(pieces)
    if text.isascii():
        return text
    # An emoji may have been split between two chunks.
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


@dataclass(slots=True)
class _Call:
    index: int | None
    id: str = ""
    name: str = ""
    pieces: list[Any] = field(default_factory=list)
    rest: Json = field(default_factory=dict)
    function_rest: Json = field(default_factory=dict)
    named_again: bool = False
    id_changed: bool = False
    looks: int = 0

    def arguments(self, bounds: Bounds) -> object:
        if all(isinstance(piece, str) for piece in self.pieces):
            return _argument_text(self.pieces, bounds)
        # Pieces that aren't text can't be joined; as a list they are refused as malformed.
        first, *others = self.pieces
        return first if all(bounds.are_same(first, other) for other in others) else self.pieces

    def as_sent(self, bounds: Bounds) -> Json:
        function = {"name": self.name, "arguments": self.arguments(bounds), **self.function_rest}
        return {"id": self.id, **self.rest, "function": function}

    def is_whole(self, bounds: Bounds) -> bool:
        self.looks += 1
        if self.looks > _MOST_LOOKS:
            return False
        arguments = self.arguments(bounds)
        return bounds.is_whole(arguments) if isinstance(arguments, str) else True


def _argument_text(pieces: list[str], bounds: Bounds) -> str:
    """The pieces joined, unless only a stream that restates its arguments explains them."""
    joined = join(pieces, bounds.size)
    if len(pieces) < 2 or bounds.is_whole(joined):
        return joined
    # Some servers send `{}` before or after the real arguments.
    pieces = [piece for piece in pieces if piece.strip() != "{}"] or ["{}"]
    text = ""
    for piece in pausable(pieces):
        # Some send all that they have so far, every time or once more at the end.
        restates = piece.startswith(text) or (piece is pieces[-1] and bounds.are_same(text, piece))
        text = piece if restates else text + piece
        if len(text) > bounds.size:
            return joined
    text = join([text])
    return text if bounds.is_whole(text) else joined


def _restates(later: _Call, earlier: _Call, bounds: Bounds) -> bool:
    """Whether the later call says all that the earlier one does, so that they are one."""
    new, old = later.arguments(bounds), earlier.arguments(bounds)
    if bounds.are_same(new, old):
        return True
    if not (isinstance(new, str) and isinstance(old, str)):
        return False
    return new.startswith(old) or (old == "{}" and later.index == earlier.index)


def _opens(piece: object) -> bool:
    return not isinstance(piece, str) or piece.lstrip().startswith("{")


class Calls:
    """Sorts fragments into calls, without trusting either indexes or ids alone."""

    def __init__(self, fragments: list[Json], bounds: Bounds) -> None:
        self._named = {position(one) for one in fragments if fields(one.get("function")).get("name")}
        self.all: list[_Call] = []
        self._bounds = bounds
        self._by_index: dict[int | None, _Call] = {}
        self._by_id: dict[str, _Call] = {}

    def add(self, fragment: Json) -> bool:
        """Take in a fragment. Returns whether it said anything."""
        function = fields(fragment.pop("function", None))
        index = position(fragment)
        drop(fragment, "index")
        id, name = string(fragment.pop("id", None)), string(function.pop("name", None))
        piece = function.pop("arguments", None)
        piece = "" if piece is None else piece
        call = self._owner(index, id, name, piece)
        if call is None or self._starts_another(call, id, name, piece, typed=bool(fragment.get("type"))):
            heading = call if call and call.named_again and not name else _Call(index)
            call = _Call(index, heading.id, heading.name)
            self.all.append(call)
        call.named_again = bool(name and call.name and piece == "")
        call.id_changed |= bool(id and call.id and id != call.id)
        call.id = call.id or id
        if name != call.name:
            call.name += name
        if piece != "":
            call.pieces.append(piece)
        call.rest |= present(fragment)
        call.function_rest |= present(function)
        self._by_index[index] = self._by_index[None] = call
        if id:
            self._by_id[id] = call
        return piece != "" or bool(name and not call.named_again)

    def in_order(self) -> list[_Call]:
        """By index where indexes tell the calls apart, else as they came."""
        calls = self._without_copies([call for call in self.all if call.id or call.name or call.pieces])
        if len({call.index for call in calls} - {None}) == len(calls):
            calls.sort(key=lambda call: call.index or 0)
        return calls

    def _without_copies(self, calls: list[_Call]) -> list[_Call]:
        """A call that is sent again, under its id or else at its index, is still one call."""
        kept: list[_Call] = []
        latest: dict[tuple[str, str | int | None], _Call] = {}
        for call in calls:
            by_index = None if call.index is None else latest.get((call.name, call.index))
            earlier = latest.get((call.name, call.id)) if call.id and not call.id_changed else by_index
            if earlier and _restates(call, earlier, self._bounds):
                earlier.pieces = call.pieces
                call = earlier
            elif earlier and _restates(earlier, call, self._bounds):
                call = earlier
            else:
                kept.append(call)
            latest[call.name, call.id] = latest[call.name, call.index] = call
        return kept

    def _owner(self, index: int | None, id: str, name: str, piece: object) -> _Call | None:
        current, known = self._by_index.get(index), self._by_id.get(id)
        if current is None:
            if known and name == known.name and self._continues(known, piece):
                return known
            # A new index is a new call, unless it never gets a name and an earlier call is still open.
            if index in self._named or piece == "":
                return None
            known = known if id else self._by_index.get(None)
            return known if known and not known.is_whole(self._bounds) else None
        if not id or id == current.id:
            return current
        if known and (index is None or known.index == index):
            return known
        if name == current.name and self._continues(current, piece):
            return current
        return None if name and current.name and current.id else current

    def _continues(self, call: _Call, piece: object) -> bool:
        """Whether a piece can't begin a call, and this one is waiting for more."""
        return piece != "" and not _opens(piece) and bool(call.pieces) and not call.is_whole(self._bounds)

    def _starts_another(self, call: _Call, id: str, name: str, piece: object, *, typed: bool) -> bool:
        """Whether a fragment that neither index nor id sets apart begins a call all the same."""
        if not call.name:
            return False
        if name and name != call.name:
            # Before any arguments, a bare name is the rest of the name.
            return bool(call.pieces or id or typed or piece != "")
        return bool(name or call.named_again) and _opens(piece) and bool(call.pieces) and call.is_whole(self._bounds)


def merge_field(key: str, values: list[Any]) -> object:
    """One field of the message, from its value in each delta."""
    if all(isinstance(value, str) for value in values):
        # An unknown field that never changes is a label, not a text in pieces.
        return values[0] if key not in _TEXTS and len(set(values)) == 1 else join(values)
    if key == "content":
        parts = [{"type": "text", "text": value} if isinstance(value, str) else value for value in values]
        return _merge_blocks([part for value in parts for part in objects(value) if part.get("text") != ""])
    if all(isinstance(value, list) for value in values):
        items = [item for value in values for item in value]
        return _merge_blocks(objects(items)) if key == "reasoning_details" else items
    if key == "function_call":
        parts = objects(values)
        return {name: _merge_text(name, parts) for name in ("name", "arguments")}
    if merged := {name: item for part in objects(values) for name, item in present(part).items()}:
        return merged
    return values[-1]


def _merge_text(key: str, parts: list[Json]) -> str:
    return join([string(part.get(key)) for part in parts])


def _merge_blocks(blocks: list[Json]) -> list[Json]:
    """Join the pieces of each text block: a signature holds only for its whole text."""
    runs: list[list[Json]] = []
    for block in blocks:
        last = runs[-1][-1] if runs else {}
        if (
            string(block.get("type")) in ("text", "reasoning.text", "reasoning.summary")
            and block["type"] == last.get("type")
            and position(block) == position(last)
            and not last.get("signature")
        ):
            runs[-1].append(block)
        else:
            runs.append([block])
    return [
        run[0]
        | {key: value for block in run[1:] for key, value in block.items() if value}
        | {key: text for key in ("text", "summary") if (text := _merge_text(key, run))}
        for run in runs
    ]
