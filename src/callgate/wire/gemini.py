"""Gemini, in camelCase (REST, and SDK objects) or snake_case (the SDK's dumps)."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..contract.values import mend
from .arguments import Bounds
from .ids import Ids, own_id
from .leaks import RESEND, leaked
from .names import echoed
from .reply import Answer, Proposed, Reply, only, several
from .values import Json, drop, drop_nulls, fields, objects, string

_ANSWER_KEYS = {"functionCall": "functionResponse", "function_call": "function_response"}
_PARTIAL = ("willContinue", "will_continue", "partialArgs", "partial_args")
# Every other reason is a limit, a filter or a fault.
_FINISHED = ("STOP", "", "FINISH_REASON_UNSPECIFIED")
_MALFORMED = ("MALFORMED_FUNCTION_CALL", "MALFORMED_RESPONSE")


@dataclass(frozen=True, kw_only=True)
class GeminiReply(Reply):
    parts: Sequence[Json]

    def _messages(self, answers: Sequence[Answer]) -> list[Json]:
        results = [
            {_ANSWER_KEYS[key]: _address(part[key]) | {"response": _response(answer)}}
            for (part, key), answer in zip(_calls(self.parts), answers, strict=True)
        ]
        # A turn of answers may hold nothing else.
        turns = [
            ("model", self.parts),
            ("user", results),
            ("user", [{"text": RESEND}] if self.resend else []),
        ]
        return [{"role": role, "parts": parts} for role, parts in turns if parts]


def define(name: str, description: str, schema: Json, strict: bool) -> Json:
    # `parameters` takes only an OpenAPI subset, without `$ref`, `const` or `additionalProperties`.
    return {"name": name, "description": description, "parametersJsonSchema": schema}


def read_response(response: Json, bounds: Bounds) -> Reply:
    candidate = only(objects(response.get("candidates")), "candidates")
    return read_candidate(candidate, bounds, _reply_id(response))


def read_candidate(candidate: Json, bounds: Bounds, reply_id: object = None) -> Reply:
    return read_parts(_parts(candidate), bounds, _reason(candidate), reply_id)


def read_stream(chunks: list[Json], bounds: Bounds) -> Reply:
    candidates = [only(objects(chunk.get("candidates")), "candidates") for chunk in chunks]
    if len({one["index"] if isinstance(one.get("index"), int) else 0 for one in candidates if one}) > 1:
        raise several("candidates")
    reason = next(filter(None, map(_reason, reversed(candidates))), "DROPPED")
    return read_parts([part for one in candidates for part in _parts(one)], bounds, reason, _reply_id(chunks[0]))


def read_parts(parts: list[Json], bounds: Bounds, reason: str = "", reply_id: object = None) -> Reply:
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
        cut_off = reason in _MALFORMED or (reason not in _FINISHED and part is sent[-1][0])
        cut_off = cut_off or any(map(call.get, _PARTIAL))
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
        resend=reason in _MALFORMED or leaked(text, parts, has_calls=bool(calls)),
        parts=parts,
    )


def _reply_id(response: Json) -> object:
    return response.get("responseId") or response.get("response_id")


def _parts(candidate: Json) -> list[Json]:
    return objects(fields(candidate.get("content")).get("parts"))


def _reason(candidate: Json) -> str:
    return string(candidate.get("finishReason") or candidate.get("finish_reason")).upper()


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
