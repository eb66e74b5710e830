"""Gemini's Interactions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...contract.values import mend
from ..arguments import Bounds
from ..codec import Codec, with_tools
from ..endings import Ending, ending_of
from ..fragments import join
from ..ids import Ids, own_id
from ..leaks import follow_up
from ..names import echoed
from ..reply import Answer, Proposed, Reply, require_ended, require_no_error, require_one_stream
from ..values import Json, drop_nulls, fields, objects, position, present, string

_INPUTS = ("user_input", "system_input", "function_result")
_OWN_STEPS = ("model_output", "thought", "google_search_call", "code_execution_call", "mcp_server_tool_call")


@dataclass(frozen=True, kw_only=True)
class InteractionsReply(Reply):
    steps: Sequence[Json]

    @property
    def answer_ids(self) -> list[str | None]:
        return [call["id"] for call in _calls(self.steps)]

    def _messages(self, answers: Sequence[Answer | None]) -> list[Json]:
        results = [
            {"type": "function_result", "call_id": call["id"], "name": call["name"], "result": answer.text}
            | ({"is_error": True} if answer.is_error else {})
            for call, answer in zip(_calls(self.steps), answers, strict=True)
            if answer
        ]
        return [*self.steps, *results, *([_user_turn(self.follow_up)] if self.follow_up else [])]


def _user_turn(text: str) -> Json:
    return {"type": "user_input", "content": [{"type": "text", "text": text}]}


def _define(name: str, description: str, schema: Json, strict: bool) -> Json:
    return {"type": "function", "name": name, "description": description, "parameters": schema}


def _read_object(body: Json, bounds: Bounds) -> Reply | None:
    if _is_own_step(body):
        return _read([body], bounds, Ending.FINISHED)
    if "status" not in body or not ("steps" in body or body.get("object") == "interaction"):
        return None
    require_ended(body["status"])
    if body["status"] == "failed":
        require_no_error({"error": next(iter(objects(body.get("errors"))), None)})
    # An older version of the API had `outputs`, which are no steps.
    if body.get("steps") is None and body.get("outputs"):
        return None
    ending = ending_of(body["status"], unknown=Ending.LIMITED) or Ending.FINISHED
    return _read(objects(body.get("steps")), bounds, ending, body.get("id"))


def _read_list(items: list[Json], bounds: Bounds) -> Reply | None:
    if string(items[0].get("event_type")).startswith(("interaction.", "step.")):
        return _read_stream(items, bounds)
    if not any(item.get("type") in _INPUTS or _is_own_step(item) for item in items):
        return None
    if any(item.get("type") in _INPUTS for item in items):
        raise ValueError("This is a history, not a model's reply: its old calls must not run again.")
    return _read(items, bounds, Ending.FINISHED)


def _is_own_step(item: Json) -> bool:
    if item.get("type") == "function_call":
        # That of Responses has a `call_id`, and its arguments are text.
        return "call_id" not in item and not isinstance(item.get("arguments"), str)
    return item.get("type") in _OWN_STEPS


def _read(steps: list[Json], bounds: Bounds, ending: Ending, reply_id: object = None) -> Reply:
    # A stored interaction begins with its input, in which earlier calls stand with their results.
    inputs_end = max((at for at, step in enumerate(steps, 1) if step.get("type") in _INPUTS), default=0)
    steps = list(map(_as_sent, steps[inputs_end:]))
    sent = _calls(steps)
    ids = Ids((step.get("id") for step in steps), reply_id)
    calls = []
    for call in sent:
        name, arguments = string(call.get("name")), call.get("arguments")
        calls.append(Proposed(own_id(call.get("id")), name, arguments, ending.cuts_off(last=call is sent[-1])))
        call["name"], call["arguments"] = echoed(name), bounds.as_object(arguments)
        call["id"] = ids.give(call.get("id"), call["name"], call["arguments"])
    outputs = [step for step in steps if step.get("type") == "model_output"]
    text = "".join(string(part.get("text")) for step in outputs for part in objects(step.get("content")))
    thoughts = [step for step in steps if step.get("type") == "thought"]
    return InteractionsReply(
        format="gemini-interactions",
        id=own_id(reply_id),
        calls=calls,
        text=mend(text),
        ending=ending,
        follow_up=follow_up(ending, text, thoughts, has_calls=bool(calls)),
        steps=steps,
    )


def _as_sent(step: Json) -> Json:
    """A step without the SDK's wrapper round a kind that it doesn't know, and without the nulls of a dump."""
    step = fields(step.get("raw")) if step.get("is_unknown") else step
    drop_nulls(step, *step)
    return step


def _calls(steps: Sequence[Json]) -> list[Json]:
    return [step for step in steps if step.get("type") == "function_call"]


def _read_stream(events: list[Json], bounds: Bounds) -> Reply:
    require_one_stream(sum(event.get("event_type") == "interaction.created" for event in events))
    interaction: Json = {}
    streamed: dict[int | None, tuple[Json, list[Json]]] = {}
    for event in events:
        kind, index = event.get("event_type"), position(event)
        interaction |= present(fields(event.get("interaction")))
        if kind == "interaction.status_update":
            interaction["status"] = event.get("status")
        elif kind == "step.start":
            streamed[index] = _as_sent(fields(event.get("step"))), []
        elif kind == "step.delta" and index in streamed:
            streamed[index][1].append(_as_sent(fields(event.get("delta"))))
    steps = [_streamed_step(step, deltas, bounds) for step, deltas in streamed.values()]
    ending = ending_of(interaction.get("status") or "in_progress", unknown=Ending.LIMITED) or Ending.FINISHED
    return _read(steps or objects(interaction.get("steps")), bounds, ending, interaction.get("id"))


def _streamed_step(step: Json, deltas: list[Json], bounds: Bounds) -> Json:
    texts, arguments, content, summary = [], [], objects(step.get("content")), objects(step.get("summary"))
    for delta in deltas:
        kind = delta.get("type")
        if kind == "text":
            texts.append(string(delta.get("text")))
        elif kind == "arguments_delta":
            arguments.append(string(delta.get("arguments")))
        elif kind == "thought_summary":
            summary += objects(delta.get("content"))
        elif kind in ("image", "audio", "video", "document"):
            content.append(delta)
        elif kind == "thought_signature" or kind == step.get("type"):
            step |= {key: value for key, value in delta.items() if key != "type"}
    if texts:
        content.append({"type": "text", "text": join(texts)})
    added = {"content": content, "summary": summary, "arguments": join(arguments, bounds.size)}
    return step | {key: value for key, value in added.items() if value}


def _answers_in(step: Json) -> list[Answer]:
    is_answer = step.get("type") == "function_result"
    return [Answer(step.get("result", ""), bool(step.get("is_error")))] if is_answer else []


def _request(model: str, history: list[Any], tools: list[Json], options: Mapping[str, Any]) -> Json:
    return with_tools(options, tools) | {"model": model, "input": history}


CODEC = Codec(
    name="gemini-interactions",
    define=_define,
    read_object=_read_object,
    read_list=_read_list,
    user_turn=_user_turn,
    answers_in=_answers_in,
    method="interactions.create",
    request=_request,
)
