"""Gemini's generateContent, in camelCase (REST, and SDK objects) or snake_case (the SDK's dumps)."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...contract.values import mend
from ..arguments import Bounds
from ..codec import Codec, with_tools
from ..endings import Ending, ending_of
from ..ids import Ids, own_id
from ..leaks import follow_up
from ..names import echoed
from ..reply import Answer, Proposed, Reply, only, several
from ..values import Json, drop, drop_nulls, fields, objects, position, present, string

_RESPONSE_KEYS = ("candidates", "promptFeedback", "prompt_feedback", "usageMetadata", "usage_metadata")
_PART_KEYS = ("text", "functionCall", "function_call", "thoughtSignature", "thought_signature")
# Other libraries' messages have `parts` too, but label each with its kind.
_FOREIGN_KEYS = ("type", "kind", "part_kind")
_ANSWER_KEYS = {"functionCall": "functionResponse", "function_call": "function_response"}
_PARTIAL = ("willContinue", "will_continue", "partialArgs", "partial_args")
# One step of a path such as `$.items[0]['unit price']`.
_STEP = re.compile(r"""\.([^.\[]+)|\[([0-9]{1,9})\]|\['([^'\\]*)'\]|\["([^"\\]*)"\]""")


@dataclass(frozen=True, kw_only=True)
class GeminiReply(Reply):
    parts: Sequence[Json]

    @property
    def answer_ids(self) -> list[str | None]:
        return [part[key].get("id") for part, key in _calls(self.parts)]

    def _messages(self, answers: Sequence[Answer | None]) -> list[Json]:
        results = [
            {_ANSWER_KEYS[key]: _address(part[key]) | {"response": _response(answer)}}
            for (part, key), answer in zip(_calls(self.parts), answers, strict=True)
            if answer
        ]
        # A turn of answers may hold nothing else.
        turns = [
            ("model", self.parts),
            ("user", results),
            ("user", [{"text": self.follow_up}] if self.follow_up else []),
        ]
        return [{"role": role, "parts": parts} for role, parts in turns if parts]


def _define(name: str, description: str, schema: Json, strict: bool) -> Json:
    # `parameters` takes only an OpenAPI subset, without `$ref`, `const` or `additionalProperties`.
    return {"name": name, "description": description, "parametersJsonSchema": schema}


def _read_object(body: Json, bounds: Bounds) -> Reply | None:
    # LangChain's messages have a `usage_metadata` too, and a `type`.
    if any(key in body for key in _RESPONSE_KEYS) and "type" not in body:
        candidate = only(objects(body.get("candidates")), "candidates")
        feedback = fields(_field(body, "promptFeedback", "prompt_feedback"))
        ending = (
            Ending.REFUSED if _field(feedback, "blockReason", "block_reason") and not candidate else _ending(candidate)
        )
        return _read(_parts(candidate), bounds, ending or Ending.FINISHED, _reply_id(body))
    if "parts" in body or (body.get("role") == "model" and body.keys() == {"role"}):
        return _read(objects(body.get("parts")), bounds, Ending.FINISHED)
    if "parts" in fields(body.get("content")) or _is_empty_candidate(body):
        return _read(_parts(body), bounds, _ending(body) or Ending.FINISHED)
    return None


def _is_empty_candidate(body: Json) -> bool:
    return "finishReason" in body and not any(body.get(key) for key in ("message", "text", "toolCalls"))


def _read_list(items: list[Json], bounds: Bounds) -> Reply | None:
    if any(key in items[0] for key in _RESPONSE_KEYS) and "type" not in items[0]:
        return _read_stream(items, bounds)
    if any(key in item and "role" not in item for item in items for key in _PART_KEYS):
        return _read(items, bounds, Ending.FINISHED)
    return None


def _read_stream(chunks: list[Json], bounds: Bounds) -> Reply | None:
    candidates = [only(objects(chunk.get("candidates")), "candidates") for chunk in chunks]
    if len({position(one) or 0 for one in candidates if one}) > 1:
        raise several("candidates")
    endings = [ending for ending in map(_ending, candidates) if ending is not None]
    # A prompt that was blocked has no candidate to give a reason.
    blocked = any(chunk.get("promptFeedback") or chunk.get("prompt_feedback") for chunk in chunks)
    ending = max(endings, default=Ending.REFUSED if blocked and not any(candidates) else Ending.BROKEN)
    parts = _with_whole_calls([part for one in candidates for part in _parts(one)], bounds)
    return _read(parts, bounds, ending, _reply_id(chunks[0]))


def _with_whole_calls(parts: list[Json], bounds: Bounds) -> list[Json]:
    """One part for each call, though Vertex AI may stream a call in many, and a gateway may send one twice."""
    runs: list[list[Json]] = []
    unended: list[Json] | None = None
    for part in map(present, parts):
        piece = _call_in(part)
        if unended and piece is not None and not piece.get("name"):
            run = unended
            run.append(part)
        else:
            runs.append(run := [part])
        if piece is not None:
            unended = run if _goes_on(piece) else None
    kept: list[Json] = []
    by_id: dict[tuple[str, str], Json] = {}
    for part in map(_joined, runs):
        call = _call_in(part) or {}
        key = string(call.get("id")), string(call.get("name"))
        if not (all(key) and key in by_id and bounds.are_same(by_id[key].get("args", {}), call.get("args", {}))):
            kept.append(part)
            by_id[key] = call
    return kept


def _call_in(part: Json) -> Json | None:
    return next((present(fields(part[key])) for key in _ANSWER_KEYS if key in part), None)


def _goes_on(piece: Json) -> bool:
    return bool(_field(piece, "willContinue", "will_continue"))


def _joined(run: list[Json]) -> Json:
    """The part that a run of parts spells. A call that didn't come whole keeps its `willContinue`."""
    pieces = [piece for piece in map(_call_in, run) if piece is not None]
    if not any(piece.get(key) for piece in pieces for key in _PARTIAL):
        return run[0]
    streamed: Json = {}
    unended = _goes_on(pieces[-1])
    try:
        for piece in pieces:
            for value in objects(_field(piece, "partialArgs", "partial_args")):
                _put(streamed, value)
    except (LookupError, TypeError, AttributeError):
        unended = True
    arguments = {name: value for piece in pieces for name, value in fields(piece.get("args")).items()} | streamed
    drop(pieces[0], *_PARTIAL)
    call = pieces[0] | {"args": arguments, "willContinue": unended}
    return {key: call if key in _ANSWER_KEYS else value for part in run for key, value in part.items()}


def _put(arguments: Json, value: Json) -> None:
    """Add one streamed value to a call's arguments. Raises if its path makes no sense."""
    path = string(_field(value, "jsonPath", "json_path")).removeprefix("$")
    steps: list[Any] = [int(m[2]) if m[2] else m[m.lastindex or 0] for m in _STEP.finditer(path)]
    if not steps or _STEP.sub("", path):
        raise LookupError(path)
    holder: Any = arguments
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        empty: Any = None if following is None else [] if isinstance(following, int) else {}
        if isinstance(step, str):
            holder.setdefault(step, empty)
        elif step == len(holder):
            holder.append(empty)
        if following is not None:
            holder = holder[step]
    text, number = _field(value, "stringValue", "string_value"), _field(value, "numberValue", "number_value")
    if text is not None:
        holder[steps[-1]] = (holder[steps[-1]] or "") + text
    else:
        holder[steps[-1]] = _field(value, "boolValue", "bool_value") if number is None else number


def _read(parts: list[Json], bounds: Bounds, ending: Ending, reply_id: object = None) -> Reply | None:
    if any(part.get(key) for part in parts for key in _FOREIGN_KEYS):
        return None
    for part in parts:
        drop_nulls(part, *part)
    # The API refuses an empty part, unless it carries a signature.
    parts = [part for part in parts if part and part != {"text": ""}]
    sent = _calls(parts)
    for part, key in sent:
        part[key] = fields(part[key])
    ids = Ids((part[key].get("id") for part, key in sent), reply_id)
    calls = []
    for part, key in sent:
        call = part[key]
        name, arguments = string(call.get("name")), call.get("args")
        cut_off = ending.cuts_off(last=part is sent[-1][0]) or any(map(call.get, _PARTIAL))
        drop(call, *_PARTIAL)
        drop_nulls(call, *call)
        call["name"] = echoed(name)
        if arguments is not None:
            call["args"] = bounds.as_object(arguments)
        calls.append(Proposed(own_id(call.get("id")), name, arguments, cut_off))
        if call.get("id"):
            call["id"] = ids.give(call["id"], call["name"], call.get("args"))
        else:
            drop(call, "id")
    text = "".join(string(part.get("text")) for part in parts if not part.get("thought"))
    return GeminiReply(
        format="gemini",
        id=own_id(reply_id),
        calls=calls,
        text=mend(text),
        ending=ending,
        follow_up=follow_up(ending, text, parts, has_calls=bool(calls)),
        parts=parts,
    )


def _field(item: Json, camel: str, snake: str) -> Any:
    return item.get(snake) if item.get(camel) is None else item[camel]


def _reply_id(response: Json) -> object:
    return _field(response, "responseId", "response_id")


def _parts(candidate: Json) -> list[Json]:
    return objects(fields(candidate.get("content")).get("parts"))


def _ending(candidate: Json) -> Ending | None:
    return ending_of(_field(candidate, "finishReason", "finish_reason"), unknown=Ending.LIMITED)


def _calls(parts: Sequence[Json]) -> list[tuple[Json, str]]:
    return [(part, key) for part in parts for key in _ANSWER_KEYS if key in part]


def _address(call: Json) -> Json:
    return {key: call[key] for key in ("id", "name") if key in call}


def _response(answer: Answer) -> Json:
    """An answer as the object that Gemini wants."""
    value: Any = answer.text
    # Gemini reads a `$ref` key in a response as the name of an attachment, and refuses the request.
    if '"$ref"' not in answer.text:
        try:
            value = json.loads(answer.text)
        except (ValueError, RecursionError):
            value = answer.text
    return value if isinstance(value, dict) else {"error" if answer.is_error else "output": value}


def _answers_in(content: Json) -> list[Answer]:
    given = [fields(_field(part, *_ANSWER_KEYS.values())) for part in objects(content.get("parts"))]
    return [Answer(json.dumps(one.get("response")), False) for one in given] if all(given) else []


def _request(model: str, history: list[Any], tools: list[Json], options: Mapping[str, Any]) -> Json:
    config = with_tools(dict(options.get("config") or {}), tools)
    return {**options, "model": model, "contents": history, "config": config}


CODEC = Codec(
    name="gemini",
    define=_define,
    most_tools=512,
    pack=lambda tools: [{"functionDeclarations": tools}] if tools else [],
    read_object=_read_object,
    read_list=_read_list,
    user_turn=lambda text: {"role": "user", "parts": [{"text": text}]},
    answers_in=_answers_in,
    method="models.generate_content",
    request=_request,
)
