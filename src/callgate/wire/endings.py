"""Was this call finished? The one rule, for every format and every framework.

That a call's arguments parse proves nothing: SDKs complete the JSON of a call that was stopped midway, so that
`"amount": 1250` becomes `"amount": 12`. Only the reason why the reply ended can tell.
"""

import re
from enum import IntEnum

from .values import string


class Ending(IntEnum):
    """How a reply ended, from best to worst."""

    FINISHED = 0
    PAUSED = 1
    """The provider wants the turn sent back, so that it can go on."""
    LIMITED = 2
    """It ran into a limit, such as the number of tokens."""
    BROKEN = 3
    """The connection or the provider failed before the model was done."""
    MALFORMED = 4
    """The provider couldn't make sense of a call."""
    REFUSED = 5
    """The provider or its filter withdrew the reply, which may come after a whole call."""

    def cuts_off(self, *, last: bool) -> bool:
        """Whether a call of such a reply must not run. `last` is whether no call came after it."""
        return self >= Ending.MALFORMED or (last and self >= Ending.LIMITED)


# Every provider's words, in one table, since routers and frameworks pass on one provider's word in another's format.
_REASONS = {
    Ending.FINISHED: """
        stop stop_sequence end_turn eos eos_token complete completed idle requires_action
        tool_call tool_calls tool_use function_call finish_reason_unspecified
    """,
    Ending.PAUSED: "pause_turn compaction",
    Ending.LIMITED: """
        length model_length max_tokens max_output_tokens max_messages model_context_window_exceeded
        incomplete cancelled budget_exceeded continuation requires_continuation too_many_tool_calls
        recitation image_recitation language other image_other no_image repetition
    """,
    Ending.BROKEN: """
        error failed abort network_error timeout server_timeout insufficient_system_resource
        in_progress queued interrupted
    """,
    Ending.MALFORMED: """
        malformed_function_call malformed_response malformed_tool_use malformed_model_output
        unexpected_tool_call schema_enforcement_failed
    """,
    Ending.REFUSED: """
        refusal content_filter content_filtered guardrail_intervened sensitive error_toxic
        safety image_safety blocklist prohibited_content image_prohibited_content spii model_armor
    """,
}
_ENDINGS = {reason: ending for ending, reasons in _REASONS.items() for reason in reasons.split()}
_ANY_REASON = re.compile("|".join(sorted(_ENDINGS, key=len, reverse=True)))


def ending_of(*reasons: object, unknown: Ending = Ending.FINISHED) -> Ending | None:
    """The worst of the accounts that a reply gives of why it ended, or None if it gives none.

    `unknown` is what a word means that isn't in the table. Servers that imitate Chat Completions have many words
    for a normal end, whereas an API with a closed list adds to it only new ways of stopping short.
    """
    # A filter may add its category, as in `content_filter: PROHIBITED_CONTENT`.
    words = {string(reason)[:200].partition(":")[0].strip().lower() for reason in reasons} - {"", "null", "none"}
    return max((_ENDINGS.get(reason, unknown) for word in words for reason in _apart(word)), default=None)


def _apart(word: str) -> list[str]:
    """The reasons in `lengthlength` or `lengthstop`: LangChain joins those of a stream that gives several."""
    reasons = _ANY_REASON.findall(word)
    return reasons if "".join(reasons) == word else [word]
