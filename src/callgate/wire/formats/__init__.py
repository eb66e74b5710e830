"""The formats: a file for each, which ends in its `Codec`."""

from ..codec import Codec
from ..reply import Format
from . import anthropic, bedrock, chat, gemini, interactions, responses

# A reply is offered to each in this order. Interactions' calls look like those of Responses but for their ids, and
# Chat comes last because it takes any assistant message that holds only text.
CODECS: dict[Format, Codec] = {
    module.CODEC.name: module.CODEC for module in (interactions, responses, bedrock, gemini, anthropic, chat)
}


def codec_of(format: str) -> Codec:
    for name, codec in CODECS.items():
        if name == format:
            return codec
    raise ValueError(f"Unknown format {format!r}. Use one of: {', '.join(sorted(CODECS))}.")
