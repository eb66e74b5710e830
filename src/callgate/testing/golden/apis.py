"""The HTTP APIs that a run can ask: where a request goes, how it is signed, and what it and its answer look like."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...wire import CODECS, Format

Json = dict[str, Any]
_GEMINI_TOP_LEVEL = ("safetySettings", "toolConfig", "cachedContent")


class Prompt(NamedTuple):
    """What a model is asked. The history and the tools are in its API's format."""

    system: str | None
    history: list[Json]
    tools: list[Json]


@dataclass(frozen=True, kw_only=True)
class Api:
    """One provider's API."""

    format: Format
    title: str
    """What its response is called."""
    usual_key: str
    """The environment variable that its key is usually in."""
    version: str
    """The path that its base URL usually ends in."""
    route: str
    """The path below the base URL. It may name the `{model}`."""
    headers: Callable[[str], dict[str, str]]
    """From the key, which may be empty. A header without a value isn't sent."""
    body: Callable[[str, Prompt, Mapping[str, Any]], Json]
    """From the model's name, the prompt and the user's own fields."""
    is_response: Callable[[Json], bool]


def _chat(model: str, prompt: Prompt, fields: Mapping[str, Any]) -> Json:
    system = [{"role": "system", "content": prompt.system}] if prompt.system else []
    return CODECS["openai"].request(model, [*system, *prompt.history], prompt.tools, fields)


def _messages(model: str, prompt: Prompt, fields: Mapping[str, Any]) -> Json:
    system = {"system": prompt.system} if prompt.system else {}
    return CODECS["anthropic"].request(model, prompt.history, prompt.tools, {**fields, **system})


def _generate_content(model: str, prompt: Prompt, fields: Mapping[str, Any]) -> Json:
    """Gemini keeps fields such as `temperature` in `generationConfig`."""
    config = {name: value for name, value in fields.items() if name not in _GEMINI_TOP_LEVEL}
    whole = config.pop("generationConfig", {})
    body = {name: fields.get(name) for name in _GEMINI_TOP_LEVEL} | {
        "contents": prompt.history,
        "tools": prompt.tools,
        "systemInstruction": prompt.system and {"parts": [{"text": prompt.system}]},
        "generationConfig": whole | config if isinstance(whole, dict) else whole,
    }
    return {name: value for name, value in body.items() if value}


APIS = {
    "openai": Api(
        format="openai",
        title="a Chat completion",
        usual_key="OPENAI_API_KEY",
        version="/v1",
        route="/chat/completions",
        headers=lambda key: {"Authorization": key and f"Bearer {key}"},
        body=_chat,
        is_response=lambda response: isinstance(response.get("choices"), list),
    ),
    "anthropic": Api(
        format="anthropic",
        title="a Messages response",
        usual_key="ANTHROPIC_API_KEY",
        version="/v1",
        route="/messages",
        headers=lambda key: {"x-api-key": key, "anthropic-version": "2023-06-01"},
        body=_messages,
        is_response=lambda response: response.get("type") == "message" and "content" in response,
    ),
    "gemini": Api(
        format="gemini",
        title="a generateContent response",
        usual_key="GEMINI_API_KEY",
        version="/v1beta",
        route="/models/{model}:generateContent",
        headers=lambda key: {"x-goog-api-key": key},
        body=_generate_content,
        # A prompt that is blocked has no candidate.
        is_response=lambda response: "candidates" in response or "promptFeedback" in response,
    ),
}
