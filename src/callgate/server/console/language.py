"""English and Chinese. The English text is the key to its translation in zh.json."""

from __future__ import annotations

import json
import re
from importlib import resources

LANGUAGES = {"en": "en", "zh": "zh-Hans"}
CHINESE: dict[str, str] = json.loads((resources.files(__package__) / "zh.json").read_bytes())


def translate(language: str, text: str, /, **values: object) -> str:
    """Text without a translation, such as the gate's own messages, stays as it is."""
    text = CHINESE.get(text, text) if language == "zh" else text
    return text.format(**values) if values else text


def preferred(accept_language: str) -> str:
    """Browsers list their languages best first."""
    found = re.search(r"(?:^|,)\s*(en|zh)\b", accept_language.lower())
    return found[1] if found else "en"
