"""Reading back what `Reply.messages` added to a history, in whichever format that is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from .formats import CODECS
from .leaks import GO_ON, RESEND
from .reading import read
from .reply import Answer, Reply
from .values import fields, string

# Responses and Interactions have an item for each call, where the other formats have one message for them all.
_CALL_ITEMS = ("function_call", "custom_tool_call")


def answers_in(message: object) -> list[Answer]:
    """The answers that a message holds. With the user's words beside them, the conversation has moved on: none."""
    if not isinstance(message, Mapping):
        return []
    return next(filter(None, (codec.answers_in(dict(message)) for codec in CODECS.values())), [])


def last_turn(history: Sequence[object], calls: int) -> Reply:
    """The model's turn at the end of a history, which made this many calls."""
    items = [item for item in history if isinstance(item, Mapping) and item.get("type") in _CALL_ITEMS]
    return read(items[-calls:] if items else history[-1] if history else [])


def is_users(message: Mapping[str, object]) -> bool:
    """Whether a message is on the user's side of the conversation."""
    return message.get("role") == "user" or message.get("type") == "user_input"


def users_words(history: Iterable[object]) -> Iterator[str]:
    """The text of each of the user's messages. Tools' results, files and Callgate's own requests are left out."""
    for message in filter(is_users, map(fields, history)):
        text = text_of(message.get("content") or message.get("parts"))
        if text and text not in (RESEND, GO_ON):
            yield text


def text_of(content: object) -> str:
    """A message's own text, from a string or from the text blocks of any format."""
    blocks = content if isinstance(content, list | tuple) else [content]
    parts = [{"text": block} if isinstance(block, str) else fields(block) for block in blocks]
    texts = (string(part.get("text")) for part in parts if part.get("type") in (None, "text", "input_text"))
    return "\n".join(filter(None, texts))
