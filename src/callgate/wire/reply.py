"""What a reply comes to, whatever its format."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from .values import Json, plain

Format = Literal["openai", "openai-responses", "anthropic", "gemini"]
FORMATS: tuple[Format, ...] = get_args(Format)


@dataclass(frozen=True, slots=True)
class Proposed:
    """One call, as the model sent it.

    `id` is None if the provider gave none, and may repeat within a reply. The id that pairs the call with its
    answer in `Reply.messages` is made up where need be, and means nothing outside them.
    """

    id: str | None
    name: str
    arguments: object
    cut_off: bool = False


@dataclass(frozen=True, slots=True)
class Answer:
    """What the model is told about one call, as JSON text."""

    text: str
    is_error: bool


@dataclass(frozen=True, kw_only=True)
class Reply(ABC):
    """A model's turn.

    `id` is the provider's id of the response, message or stream, if what was passed holds one.
    With `resend`, a call was malformed or written as text, and `messages` ends by asking for it again.
    With `paused`, the provider wants the turn sent back so that it can go on.
    """

    format: Format
    id: str | None
    calls: Sequence[Proposed]
    text: str
    resend: bool = False
    paused: bool = False

    def messages(self, answers: Sequence[Answer]) -> list[dict[str, Any]]:
        """The turn and then one answer a call, as new, plain JSON to append to the history."""
        if len(answers) != len(self.calls):
            raise ValueError(f"The reply has {len(self.calls)} calls, but {len(answers)} answers were given.")
        return [plain(message) for message in self._messages(answers)]

    @abstractmethod
    def _messages(self, answers: Sequence[Answer]) -> list[Json]:
        """The same, but free to share parts with the reply that was read."""


def only(alternatives: list[Json], what: str) -> Json:
    """The one choice or candidate of a response; empty if the provider withheld it."""
    if len(alternatives) > 1:
        raise several(what)
    return alternatives[0] if alternatives else {}


def several(what: str) -> ValueError:
    return ValueError(
        f"The reply has several {what}. They are alternatives, so their calls must not all run: "
        "ask for one, or pass the one that you choose."
    )
