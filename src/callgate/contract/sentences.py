"""Callgate's explanations to operators, in a form that can be put into another language."""

from __future__ import annotations

from typing import Any, Self


class Sentence(str):
    """English text that remembers the pattern and the values from which it was made.

    It is an ordinary string to everything but the console, which looks the pattern up in its translations.
    """

    pattern: str
    values: dict[str, Any]

    def __new__(cls, pattern: str, /, **values: Any) -> Self:
        sentence = super().__new__(cls, pattern.format(**values) if values else pattern)
        sentence.pattern, sentence.values = pattern, values
        return sentence
