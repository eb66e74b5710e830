"""Builds the same reply in each format, and takes the echo apart again."""

import json

from callgate.wire import Answer, read
from tests.wire.rules import check_turn

ABSENT = object()


def call(name="refund", arguments=ABSENT, id="call_1"):
    return {"id": id, "name": name, "arguments": {"amount": 5} if arguments is ABSENT else arguments}


def text_of(arguments):
    return json.dumps(arguments, ensure_ascii=False) if type(arguments) is dict else arguments


def build(format, *calls, text=None, reasoning=None, finish=None, encode=text_of):
    if format == "openai":
        message = {"role": "assistant", "content": text}
        message["tool_calls"] = [
            {
                "id": c["id"],
                "type": "function",
                "function": {"name": c["name"], "arguments": encode(c["arguments"])},
            }
            for c in calls
        ]
        message |= {"reasoning_content": reasoning} if reasoning else {}
        return {"id": "r1", "choices": [{"index": 0, "message": message, "finish_reason": finish or "stop"}]}
    if format == "openai-responses":
        output = []
        if reasoning:
            output.append({"type": "reasoning", "id": "rs_1", "summary": [{"type": "summary_text", "text": reasoning}]})
        if text is not None:
            content = [{"type": "output_text", "text": text, "annotations": []}]
            output.append(
                {
                    "type": "message",
                    "id": "msg_1",
                    "role": "assistant",
                    "status": "completed",
                    "content": content,
                }
            )
        output += [
            {
                "type": "function_call",
                "call_id": c["id"],
                "name": c["name"],
                "arguments": encode(c["arguments"]),
            }
            for c in calls
        ]
        return {
            "id": "r1",
            "object": "response",
            "status": finish or "completed",
            "error": None,
            "output": output,
        }
    if format == "anthropic":
        content = [{"type": "thinking", "thinking": reasoning, "signature": "c2ln"}] if reasoning else []
        content += [] if text is None else [{"type": "text", "text": text}]
        content += [{"type": "tool_use", "id": c["id"], "name": c["name"], "input": c["arguments"]} for c in calls]
        return {
            "id": "r1",
            "type": "message",
            "role": "assistant",
            "content": content,
            "stop_reason": finish or "end_turn",
        }
    if format == "bedrock":
        thought = {"reasoningContent": {"reasoningText": {"text": reasoning, "signature": "c2ln"}}}
        content = ([thought] if reasoning else []) + ([] if text is None else [{"text": text}])
        content += [{"toolUse": {"toolUseId": c["id"], "name": c["name"], "input": c["arguments"]}} for c in calls]
        return {
            "ResponseMetadata": {"RequestId": "r1"},
            "output": {"message": {"role": "assistant", "content": content}},
            "stopReason": finish or "end_turn",
        }
    if format == "gemini-interactions":
        thought = {"type": "thought", "signature": "c2ln", "summary": [{"type": "text", "text": reasoning}]}
        steps = [thought] if reasoning else []
        steps += [] if text is None else [{"type": "model_output", "content": [{"type": "text", "text": text}]}]
        steps += [{"type": "function_call"} | c for c in calls]
        return {"id": "r1", "status": finish or ("requires_action" if calls else "completed"), "steps": steps}
    parts = [{"text": reasoning, "thought": True, "thoughtSignature": "+/+/c2ln"}] if reasoning else []
    parts += [] if text is None else [{"text": text}]
    parts += [{"functionCall": {"id": c["id"], "name": c["name"], "args": c["arguments"]}} for c in calls]
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": finish or "STOP"}
    return {"responseId": "r1", "candidates": [candidate]}


def chunk(*fragments, finish=None, **delta):
    delta |= {"tool_calls": list(fragments)} if fragments else {}
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    return {"id": "r1", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice]}


def fragment(index=None, id=None, name=None, arguments=None):
    function = {k: v for k, v in {"name": name, "arguments": arguments}.items() if v is not None}
    return {k: v for k, v in {"index": index, "id": id, "function": function}.items() if v is not None}


def answer(reply):
    return reply.messages([Answer(json.dumps({"n": n}), False) for n in range(len(reply.calls))])


def echo(sent, **limits):
    """What was read, the messages and the echoed calls, once the provider's rules have accepted them."""
    reply = read(sent, **limits)
    messages = answer(reply)
    calls = check_turn(reply.format, messages)
    assert len(calls) == len(reply.calls)
    assert [c["answer"] for c in calls] == [{"n": n} for n in range(len(calls))]
    return reply, messages, calls


def as_sdk_object(format, reply):
    """The reply as its SDK hands it over: OpenAI's and Anthropic's don't validate, and Google's does."""
    from anthropic.types import Message
    from google.genai.interactions import Interaction
    from google.genai.types import GenerateContentResponse
    from openai.types.chat import ChatCompletion, ChatCompletionChunk
    from openai.types.responses import Response

    if isinstance(reply, list):
        return [ChatCompletionChunk.construct(**item) for item in reply]
    if format == "bedrock":
        return reply
    if format == "gemini-interactions":
        return Interaction.model_validate(reply)
    if format == "gemini":
        return GenerateContentResponse._from_response(response=json.loads(json.dumps(reply)), kwargs={})
    return {"openai": ChatCompletion, "openai-responses": Response, "anthropic": Message}[format].construct(**reply)


def reasoning_in(value):
    """Every piece of reasoning and every signature in a reply or its echo."""
    if isinstance(value, list):
        return [found for item in value for found in reasoning_in(item)]
    if not isinstance(value, dict):
        return []
    keys = (
        "reasoning",
        "reasoning_content",
        "encrypted_content",
        "thinking",
        "signature",
        "thoughtSignature",
    )
    own = [value[key] for key in keys if value.get(key) and isinstance(value[key], str)]
    return own + reasoning_in(list(value.values()))
