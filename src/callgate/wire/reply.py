"""What a reply comes to, whatever its format."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, get_args

from .endings import Ending
from .values import Json, fields, plain, string

Format = Literal["openai", "openai-responses", "anthropic", "gemini", "gemini-interactions", "bedrock"]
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
    takes_text: bool = False
    """It is to one of OpenAI's custom tools, whose input is free text."""


@dataclass(frozen=True, slots=True)
class Answer:
    """What the model is told about one call, as JSON text."""

    text: str
    is_error: bool


@dataclass(frozen=True, kw_only=True)
class Reply(ABC):
    """A model's turn."""

    format: Format
    id: str | None
    """The provider's id of the response, message or stream, if what was passed holds one."""
    calls: Sequence[Proposed]
    text: str
    ending: Ending
    follow_up: str | None
    """What `messages` ends by asking the model, if a call of its was lost or its reply broke off."""

    _keeps_bytes: ClassVar[bool] = False

    @property
    def resend(self) -> bool:
        """Whether the model is asked to send something again, so that this is no final answer."""
        return self.follow_up is not None

    @property
    def paused(self) -> bool:
        """Whether the provider wants the turn sent back so that it can go on."""
        return self.ending is Ending.PAUSED

    @property
    def refused(self) -> bool:
        """Whether the provider withdrew the turn. None of its calls runs, and asking again would be of no use."""
        return self.ending is Ending.REFUSED

    @property
    @abstractmethod
    def answer_ids(self) -> list[str | None]:
        """For each call, the id that its answer must carry. None where the format pairs them by their order."""

    def messages(self, answers: Sequence[Answer | None]) -> list[dict[str, Any]]:
        """The turn and then one answer a call, as new, plain JSON to append to the history.

        A call whose answer is None is left for the application to answer.
        """
        if len(answers) != len(self.calls):
            raise ValueError(f"The reply has {len(self.calls)} calls, but {len(answers)} answers were given.")
        # No provider takes an answer that comes after the user's words.
        reply = self if all(answers) else replace(self, follow_up=None)
        return [plain(message, keep_bytes=self._keeps_bytes) for message in reply._messages(answers)]

    @abstractmethod
    def _messages(self, answers: Sequence[Answer | None]) -> list[Json]:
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


def require_one_stream(starts: int) -> None:
    if starts > 1:
        raise ValueError("These are the events of several streams. Pass each stream's by themselves.")


def require_ended(status: object) -> None:
    """Refuse a response that the provider is still working on in the background."""
    if status in ("queued", "in_progress", "requires_continuation"):
        raise ValueError(f"The response's status is still {status}. Wait until it has finished, and pass that.")


def require_no_error(body: Json) -> None:
    if error := body.get("error") or ("error" in (body.get("object"), body.get("type")) and body):
        detail = string(error) or string(fields(error).get("message"))
        raise ValueError(f"The provider sent an error, not a reply: {detail[:500]!r}")
