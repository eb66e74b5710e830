"""What the providers refuse in a request, stated without any of Callgate's code."""

import json
import re

NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
SDK_ONLY = {"parsed", "parsed_arguments", "parsed_output", "async_", "created_by", "channel"}


def as_json(value):
    return json.loads(json.dumps(value, ensure_ascii=False, allow_nan=False).encode())


def parse(text):
    return as_json(json.loads(text))


def check_turn(format, messages):
    """Checks a model's turn and what follows it. Returns its calls, each with its answer."""
    assert as_json(messages) == messages
    calls, answers = CHECKS[format](messages)
    assert [id for id, _ in answers] == [id for id, _, _ in calls], "one answer a call, in order"
    ids = [id for id, _, _ in calls if id is not None or format != "gemini"]
    assert all(isinstance(id, str) and id for id in ids)
    assert len(set(ids)) == len(ids), "repeated id"
    for _, name, arguments in calls:
        assert NAME.fullmatch(name), name
        assert isinstance(arguments, dict)
    return [
        {"id": id, "name": name, "arguments": arguments, "answer": answer}
        for (id, name, arguments), (_, answer) in zip(calls, answers, strict=True)
    ]


def chat(messages):
    calls, answers = [], []
    for message in messages:
        assert not SDK_ONLY & message.keys()
        if message["role"] == "assistant":
            assert message.get("tool_calls", True), "tool_calls may not be empty or null"
            assert message.get("tool_calls") or message.get("content") is not None
            assert message.get("function_call", {"name": "x"})["name"]
            for call in message.get("tool_calls", ()):
                assert call["type"] == "function" and "index" not in call
                assert call["function"].keys() == {"name", "arguments"}
                calls.append((call["id"], call["function"]["name"], parse(call["function"]["arguments"])))
        elif message["role"] == "tool":
            assert message.keys() == {"role", "tool_call_id", "content"}
            answers.append((message["tool_call_id"], parse(message["content"])))
        else:
            assert message["role"] == "user" and len(answers) == len(calls)
    return calls, answers


def responses(items):
    for item in items:
        assert not SDK_ONLY & item.keys()
        assert item.get("status", "") is not None
        if item.get("type") == "message":
            assert not any(SDK_ONLY & part.keys() for part in item["content"])
    calls = [i for i in items if i.get("type") == "function_call"]
    outputs = [i for i in items if i.get("type") == "function_call_output"]
    item_ids = [call["id"] for call in calls if "id" in call]
    assert all(item_ids) and len(set(item_ids)) == len(item_ids)
    return (
        [(call["call_id"], call["name"], parse(call["arguments"])) for call in calls],
        [(output["call_id"], parse(output["output"])) for output in outputs],
    )


def anthropic(messages):
    calls, answers = [], []
    assert [m["role"] for m in messages] in ([], ["assistant"], ["user"], ["assistant", "user"])
    for message in messages:
        assert message.keys() == {"role", "content"} and message["content"]
        for block in message["content"]:
            assert not SDK_ONLY & block.keys()
            if block["type"] == "text":
                assert block["text"].strip()
                assert message["role"] == "assistant" or len(answers) == len(calls), "results come first"
            elif block["type"] == "tool_use":
                assert block.get("caller", {}) is not None
                calls.append((block["id"], block["name"], block["input"]))
            elif block["type"] == "tool_result":
                answers.append((block["tool_use_id"], parse(block["content"])))
    return calls, answers


def gemini(contents):
    calls, answers = [], []
    for content in contents:
        assert content.keys() == {"role", "parts"} and content["parts"]
        for part in content["parts"]:
            assert part and None not in part.values() and part != {"text": ""}
            if call := part.get("functionCall") or part.get("function_call"):
                assert content["role"] == "model"
                calls.append((call.get("id"), call["name"], call.get("args", {})))
            elif answer := part.get("functionResponse") or part.get("function_response"):
                assert content["role"] == "user" and len(content["parts"]) == len(calls)
                assert answer["name"] == calls[len(answers)][1] and isinstance(answer["response"], dict)
                answers.append((answer.get("id"), answer["response"]))
    return calls, answers


def interactions(steps):
    assert all(None not in step.values() for step in steps)
    calls = [step for step in steps if step["type"] == "function_call"]
    results = [step for step in steps if step["type"] == "function_result"]
    assert [result["name"] for result in results] == [call["name"] for call in calls]
    return (
        [(call["id"], call["name"], call["arguments"]) for call in calls],
        [(result["call_id"], parse(result["result"])) for result in results],
    )


def bedrock(messages):
    calls, answers = [], []
    assert [m["role"] for m in messages] in ([], ["assistant"], ["user"], ["assistant", "user"])
    for message in messages:
        assert message.keys() == {"role", "content"} and message["content"]
        for block in message["content"]:
            assert len(block) == 1 and block.get("text", "x").strip()
            if use := block.get("toolUse"):
                calls.append((use["toolUseId"], use["name"], use["input"]))
            elif result := block.get("toolResult"):
                answers.append((result["toolUseId"], parse(result["content"][0]["text"])))
    return calls, answers


CHECKS = {
    "openai": chat,
    "openai-responses": responses,
    "anthropic": anthropic,
    "gemini": gemini,
    "gemini-interactions": interactions,
    "bedrock": bedrock,
}


def definitions(format, tools):
    """Checks a request's tools. Returns (name, schema, strict) for each."""
    assert as_json(tools) == tools
    if format == "gemini":
        declared = [one for tool in tools for one in tool["functionDeclarations"]]
        # The SDK sends this field in snake_case, which the API also takes.
        found = [(d["name"], d.get("parametersJsonSchema") or d["parameters_json_schema"], False) for d in declared]
    elif format == "anthropic":
        found = [(tool["name"], tool["input_schema"], tool.get("strict", False)) for tool in tools]
    elif format == "bedrock":
        specs = [tool["toolSpec"] for tool in tools]
        assert all(spec.get("description", "x") for spec in specs)
        found = [(spec["name"], spec["inputSchema"]["json"], spec.get("strict", False)) for spec in specs]
    elif format == "gemini-interactions":
        found = [(tool["name"], tool["parameters"], False) for tool in tools if tool["type"] == "function"]
    elif format == "openai":
        functions = [tool["function"] for tool in tools]
        found = [(f["name"], f["parameters"], f.get("strict", False)) for f in functions]
    else:
        found = [(tool["name"], tool["parameters"], tool["strict"]) for tool in tools]
    for name, schema, strict in found:
        assert NAME.fullmatch(name) and schema["type"] == "object"
        assert format.startswith("gemini") or not {"anyOf", "oneOf", "allOf"} & schema.keys()
        if format in ("anthropic", "bedrock"):
            assert all(re.fullmatch(r"[A-Za-z0-9_.-]{1,64}", key) for key in schema.get("properties", ()))
        if strict:
            check_strict(schema, openai=format.startswith("openai"))
    return found


def check_strict(schema, openai):
    allowed = {"type", "title", "description", "enum", "const", "format", "anyOf", "$ref", "$defs"}
    allowed |= {"properties", "required", "additionalProperties", "items", "minItems"}
    if openai:
        allowed |= {
            "pattern",
            "maxItems",
            "multipleOf",
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
        }
        assert "$ref" not in schema or len(schema) == 1
        assert "(?!" not in schema.get("pattern", "")
    assert schema.keys() <= allowed
    assert {"type", "anyOf", "$ref"} & schema.keys()
    if "object" in schema.get("type", ""):
        assert schema["additionalProperties"] is False
        assert not openai or schema["required"] == list(schema["properties"])
    inner = [
        *schema.get("properties", {}).values(),
        *schema.get("$defs", {}).values(),
        *schema.get("anyOf", ()),
    ]
    for node in inner + ([schema["items"]] if "array" in schema.get("type", "") else []):
        check_strict(node, openai)
