"""Replies that look like a final answer but aren't one: a call was written as text, or the reply broke off."""

import re

from .endings import Ending
from .values import fields

RESEND = (
    "A tool call in your last message was malformed, cut off or written as text, so it was not run. "
    "If you still need it and have no result for it, send it again as a proper tool call."
)
GO_ON = "Your last message broke off before its end. Send it again, with any tool call that it was to make."

# Tokenizers and gateways spell the bar of a control token in many ways, and may double it or put spaces round it.
_BARS = r"[|｜‖│¦∣ ]{1,8}"
_MARKERS = (
    r"</?(?:\w{1,20}[:_])?tool_calls?>",  # Qwen, GLM, Hermes, MiniMax, Seed, LongCat
    r"<(?:start_)?function_calls?>",
    r"<function=",  # Qwen Coder, Llama
    r"<invoke name=",
    rf"</?{_BARS}DSML{_BARS}",  # DeepSeek
    rf"<{_BARS}tool[▁_ ]call",  # DeepSeek, Kimi, Granite, Gemma
    r"<\|(?:python_tag|action_start|START_ACTION)\|>",  # Llama, InternLM, Cohere
    r"\[TOOL_CALLS?\]",  # Mistral
    r"(?:commentary|analysis|assistant) to=functions\.",  # gpt-oss
    r"```tool_code",  # Gemini
    r"print\(default_api\.",
)
_MARKER = re.compile("|".join(_MARKERS))
# Llama's own form, and Qwen's without its tags. A schema in that place makes it a definition, not a call.
_BARE_CALL = re.compile(
    r'(?:\A|\n)[ \[]{0,8}\s{0,8}\{\s{0,20}(?:"type": ?"function",\s{0,20})?"name": ?"[\w.-]{1,64}",\s{0,20}'
    r'"(?:arguments|parameters)": ?\{(?!\s{0,20}"(?:type": ?"object"|properties"))'
)
_TEXT_KEYS = ("text", "thinking", "summary", "content")


def follow_up(ending: Ending, text: str, reasoning: object, *, has_calls: bool) -> str | None:
    """What the model has to be asked, beyond the answers to its calls. A call that was written as text never runs."""
    # A paused turn must go back as the last message, and a refused one would only be refused again.
    if ending in (Ending.PAUSED, Ending.REFUSED):
        return None
    # Beside real calls, one in the reasoning is only their draft.
    if ending is Ending.MALFORMED or _marked(text) or (not has_calls and _marked(reasoning)):
        return RESEND
    if not has_calls and _ends_in_bare_call(text):
        return RESEND
    return GO_ON if ending is Ending.BROKEN and not has_calls else None


def _ends_in_bare_call(text: str) -> bool:
    """One that more words follow is an example within an answer."""
    return text.rstrip(" \n`];").endswith("}") and _BARE_CALL.search(text) is not None


def _marked(value: object, room: int = 6) -> bool:
    if isinstance(value, str):
        return _MARKER.search(value) is not None
    if value is None or not room:
        return False
    inner = value if isinstance(value, list | tuple) else map(fields(value).get, _TEXT_KEYS)
    return any(_marked(item, room - 1) for item in inner)
