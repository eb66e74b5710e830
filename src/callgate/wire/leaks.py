"""Calls that a model wrote as text, because its server failed to parse them. They never run."""

from .values import fields

RESEND = (
    "A tool call in your last message was malformed or written as text, so it was not run. "
    "If you still need it and have no result for it, send it again as a proper tool call."
)

_MARKERS = (
    "<tool_call>",  # Qwen, GLM, Hermes
    "</tool_call>",
    "<tool_calls>",
    ":tool_call>",  # MiniMax, Seed
    "<function=",  # Qwen Coder, Llama
    "<|python_tag|>",
    "<|tool_call",  # Kimi, Granite
    "<｜tool▁call",  # DeepSeek
    "<｜DSML｜",
    "[TOOL_CALLS]",  # Mistral
    "<function_calls>",
    "<invoke name=",
    "commentary to=functions.",  # gpt-oss
    "```tool_code",  # Gemini
    "print(default_api.",
)
_TEXT_KEYS = ("text", "thinking", "summary", "content")


def leaked(text: str, reasoning: object, *, has_calls: bool) -> bool:
    """Whether to ask for a call again. Beside real calls, one in the reasoning is only their draft."""
    return _marked(text) or (not has_calls and _marked(reasoning))


def _marked(value: object, room: int = 6) -> bool:
    if isinstance(value, str):
        return bool(value) and any(marker in value for marker in _MARKERS)
    if value is None or not room:
        return False
    inner = value if isinstance(value, list | tuple) else map(fields(value).get, _TEXT_KEYS)
    return any(_marked(item, room - 1) for item in inner)
