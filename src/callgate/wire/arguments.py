"""Arguments as they are echoed. What runs is decided elsewhere, from the arguments as they came."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import jiter

from ..contract.sizes import holds_more_than
from .values import LONGEST_INTEGER_BITS, plain

_FENCE_OPENING = re.compile(r"```[A-Za-z]*")
# Leaves room for the envelope within what `plain` copies.
_DEEPEST = 180


@dataclass(frozen=True, slots=True)
class Bounds:
    """How large and how deep echoed arguments may be."""

    size: int
    values: int
    depth: int

    def as_text(self, arguments: object) -> str:
        """JSON text of an object: byte for byte as sent, if a provider can parse that."""
        if isinstance(arguments, str) and self._holds(self._parse(arguments)):
            return arguments
        return json.dumps(plain(self.as_object(arguments)), ensure_ascii=False)

    def as_object(self, arguments: object) -> Any:
        """The object that was meant, or `{}` if there is none within bounds."""
        # Twice, for the object that was encoded twice.
        for _ in range(2):
            if isinstance(arguments, str):
                arguments = self._parse_leniently(arguments)
        return arguments if self._holds(arguments) else {}

    def is_whole(self, text: str) -> bool:
        """Whether the text is one complete JSON object."""
        return isinstance(self._parse(text), dict)

    def are_same(self, one: object, other: object) -> bool:
        """Whether two calls have the same object as their arguments, however it is spaced."""
        if isinstance(one, str) and isinstance(other, str):
            return one == other or (one.replace(" ", "") == other.replace(" ", "") and self._parse_same(one, other))
        return self._holds(one) and self._holds(other) and repr(one) == repr(other)

    def _parse_same(self, one: str, other: str) -> bool:
        return self.is_whole(one) and self._parse(one) == self._parse(other)

    def _too_large(self, text: str) -> bool:
        too_long = len(text) > self.size or len(text.encode(errors="surrogatepass")) > self.size
        return too_long or holds_more_than(self.values, text)

    def _parse(self, text: str) -> object:
        if self._too_large(text):
            return None
        try:
            return jiter.from_json(text.encode(), allow_inf_nan=False)
        except ValueError:
            return None

    def _parse_leniently(self, text: str) -> object:
        if self._too_large(text):
            return None
        text = text.strip()
        if opening := _FENCE_OPENING.match(text):
            text = text[opening.end() :].removesuffix("```")
        try:
            return json.loads(text, strict=False)
        except (ValueError, RecursionError):
            return None

    def _holds(self, arguments: object) -> bool:
        """Whether this is an object of finite numbers within bounds. Stops as soon as it is not."""
        if not isinstance(arguments, dict | Mapping):
            return False
        room, values = self.size, self.values
        level: list[Any] = [arguments]
        for _ in range(min(self.depth, _DEEPEST)):
            deeper = []
            for container in level:
                # A lower bound on the JSON text: a character and a separator for each member.
                room -= 2 * len(container)
                values -= len(container)
                if room < 0 or values < 0:
                    return False
                members = container
                if not isinstance(container, list | tuple):
                    room -= sum(len(key) for key in container if isinstance(key, str))
                    members = container.values()
                for member in members:
                    if isinstance(member, str):
                        room -= len(member)
                    elif isinstance(member, int):
                        if member.bit_length() > LONGEST_INTEGER_BITS:
                            return False
                    elif isinstance(member, float):
                        if not math.isfinite(member):
                            return False
                    elif member is not None and isinstance(member, (dict, list, tuple, Mapping)):
                        deeper.append(member)
            # Two brackets, of which one is counted already.
            room -= len(deeper)
            if not deeper:
                return room >= 0
            level = deeper
        return False
