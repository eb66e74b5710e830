"""Chat stream chunks, merged into the message that they spell."""

from dataclasses import dataclass, field
from typing import Any

from . import chat
from .arguments import Bounds
from .reply import Reply, several
from .values import Json, drop, fields, objects, string

_TEXTS = frozenset({"content", "refusal", "reasoning", "reasoning_content", "thinking"})
# Each look parses all that came before, so a stream can't be allowed to ask for one with every fragment.
_MOST_LOOKS = 32


@dataclass(slots=True)
class _Call:
    index: int | None
    id: str = ""
    name: str = ""
    pieces: list[Any] = field(default_factory=list)
    rest: Json = field(default_factory=dict)
    function_rest: Json = field(default_factory=dict)
    named_again: bool = False
    looks: int = 0

    def arguments(self, bounds: Bounds) -> object:
        if all(isinstance(piece, str) for piece in self.pieces):
            return _join(self.pieces, bounds.size)
        # Pieces that aren't text can't be joined; as a list they are refused as malformed.
        return self.pieces[0] if len(self.pieces) == 1 else self.pieces

    def as_sent(self, bounds: Bounds) -> Json:
        function = {"name": self.name, "arguments": self.arguments(bounds), **self.function_rest}
        return {"id": self.id, **self.rest, "function": function}

    def is_whole(self, bounds: Bounds) -> bool:
        self.looks += 1
        if self.looks > _MOST_LOOKS:
            return False
        arguments = self.arguments(bounds)
        return bounds.is_whole(arguments) if isinstance(arguments, str) else True


class _Calls:
    """Sorts fragments into calls, without trusting either indexes or ids alone."""

    def __init__(self, fragments: list[Json], bounds: Bounds) -> None:
        self._named = {_position(one) for one in fragments if fields(one.get("function")).get("name")}
        self.all: list[_Call] = []
        self._bounds = bounds
        self._by_index: dict[int | None, _Call] = {}
        self._by_id: dict[str, _Call] = {}

    def add(self, fragment: Json) -> bool:
        """Take in a fragment. Returns whether it said anything."""
        function = fields(fragment.pop("function", None))
        index = _position(fragment)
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
        call.id = call.id or id
        if name != call.name:
            call.name += name
        if piece != "":
            call.pieces.append(piece)
        call.rest |= _present(fragment)
        call.function_rest |= _present(function)
        self._by_index[index] = self._by_index[None] = call
        if id:
            self._by_id[id] = call
        return piece != "" or bool(name and not call.named_again)

    def in_order(self) -> list[_Call]:
        """By index where indexes tell the calls apart, else as they came."""
        calls = [call for call in self.all if call.id or call.name or call.pieces]
        if len({call.index for call in calls} - {None}) == len(calls):
            calls.sort(key=lambda call: call.index or 0)
        return calls

    def _owner(self, index: int | None, id: str, name: str, piece: object) -> _Call | None:
        current, known = self._by_index.get(index), self._by_id.get(id)
        if current is None:
            # A new index is a new call, unless it never gets a name and an earlier call is still open.
            if index in self._named or piece == "":
                return None
            known = known if id else self._by_index.get(None)
            return known if known and not known.is_whole(self._bounds) else None
        if not id or id == current.id:
            return current
        if known and (index is None or known.index == index):
            return known
        return None if name and current.name and current.id else current

    def _starts_another(self, call: _Call, id: str, name: str, piece: object, *, typed: bool) -> bool:
        """Whether a fragment that neither index nor id sets apart begins a call all the same."""
        if not call.name:
            return False
        if name and name != call.name:
            # Before any arguments, a bare name is the rest of the name.
            return bool(call.pieces or id or typed or piece != "")
        opens = not isinstance(piece, str) or piece.lstrip().startswith("{")
        return bool(name or call.named_again) and opens and bool(call.pieces) and call.is_whole(self._bounds)


def read(chunks: list[Json], bounds: Bounds) -> Reply:
    fragments: list[Json] = []
    pieces: dict[str, list[Any]] = {}
    reasons: set[str] = set()
    finished_after = -1
    native = "done" in chunks[0]
    choice_indexes = set()
    for chunk in chunks:
        if chunk.get("error"):
            reasons.add("error")
        for choice in [chunk] if native else objects(chunk.get("choices")):
            choice_indexes.add(choice["index"] if isinstance(choice.get("index"), int) else 0)
            delta = fields(choice.get("message" if native else "delta"))
            for fragment in objects(delta.pop("tool_calls", None)):
                # Ollama sends each call whole.
                fragments.append(fragment | {"index": len(fragments)} if native else fragment)
            # `channel` labels a delta, not the message.
            drop(delta, "role", "channel")
            for key, value in _present(delta).items():
                pieces.setdefault(key, []).append(value)
            if (said := chat.finish_reasons(choice)) or choice.get("done"):
                reasons |= said
                finished_after = len(fragments)
    if len(choice_indexes) > 1:
        raise several("choices")

    message: Json = {"role": "assistant", "content": None}
    message |= {key: _merge(key, values) for key, values in pieces.items()}
    calls = _Calls(fragments, bounds)
    said_after = max((count for count, one in enumerate(fragments, 1) if calls.add(one)), default=0)
    merged = calls.in_order()
    message["tool_calls"] = [call.as_sent(bounds) for call in merged]
    cut_off = set()
    if finished_after < said_after or chat.stopped_short(reasons):
        # Calls may be interleaved, so any that has no arguments yet may have lost them.
        cut_off = {-1} | {n for n, call in enumerate(merged) if call is calls.all[-1] or not call.pieces}
    reply_id = next((chunk["id"] for chunk in chunks if chunk.get("id")), chunks[0].get("created_at"))
    malformed = "malformed_function_call" in reasons
    return chat.read_message(message, bounds, reply_id, cut_off=cut_off, malformed=malformed, native=native)


def _present(item: Json) -> Json:
    return {key: value for key, value in item.items() if value is not None}


def _join(pieces: list[str], limit: int | None = None) -> str:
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


def _merge(key: str, values: list[Any]) -> object:
    """One field of the message, from its value in each delta."""
    if all(isinstance(value, str) for value in values):
        # An unknown field that never changes is a label, not a text in pieces.
        return values[0] if key not in _TEXTS and len(set(values)) == 1 else _join(values)
    if key == "content":
        parts = [{"type": "text", "text": value} if isinstance(value, str) else value for value in values]
        return _merge_blocks([part for value in parts for part in objects(value) if part.get("text") != ""])
    if all(isinstance(value, list) for value in values):
        items = [item for value in values for item in value]
        return _merge_blocks(objects(items)) if key == "reasoning_details" else items
    if key == "function_call":
        parts = objects(values)
        return {name: _merge_text(name, parts) for name in ("name", "arguments")}
    if merged := {name: item for part in objects(values) for name, item in _present(part).items()}:
        return merged
    return values[-1]


def _merge_text(key: str, parts: list[Json]) -> str:
    return _join([string(part.get(key)) for part in parts])


def _merge_blocks(blocks: list[Json]) -> list[Json]:
    """Join the pieces of each text block: a signature holds only for its whole text."""
    runs: list[list[Json]] = []
    for block in blocks:
        last = runs[-1][-1] if runs else {}
        if (
            string(block.get("type")) in ("text", "reasoning.text", "reasoning.summary")
            and block["type"] == last.get("type")
            and _position(block) == _position(last)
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


def _position(block: Json) -> int | None:
    return block["index"] if isinstance(block.get("index"), int) else None
