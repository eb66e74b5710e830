"""Are the arguments whole, and do they fit the schema that the model was shown?"""

from __future__ import annotations

from ...contract.arguments.aliases import with_real_names
from ...contract.arguments.markup import require_none_swallowed
from ...contract.arguments.parser import parse
from ...contract.refusals import Refusal, error
from ...contract.secrets.redaction import hide
from ..call import keys
from ..call.adoption import adopt
from ..call.call import Call

CUT_OFF = error("MALFORMED_ARGUMENTS", "Your reply was cut off or withdrawn, so this call was not run.")
# A list of a thousand lines would otherwise be hashed into each of the write's events.
_MOST_SEARCHABLE = 64


def unchecked(call: Call) -> bool:
    """Unlike a principal's rights, a call's tool and arguments don't change while it waits."""
    return not call.validated


async def check(call: Call) -> None:
    if call.proposal.cut_off:
        raise Refusal(CUT_OFF)
    await call.compute(_check, call)


def _check(call: Call) -> None:
    schema, limits, repairs = call.tool._schema, call.engine.limits, call.audit.repairs
    call.parsed = with_real_names(parse(call.proposal.arguments, limits, repairs), call.tool._names)
    require_none_swallowed(call.parsed, call.tool._names)
    call.arguments = arguments = schema.check(call.parsed, limits, repairs)
    call.show(schema.shown(arguments), schema.secrets(arguments), schema.guessed(arguments))
    call.conceal(call.proposal.secrets)
    if call.proposal.approved:
        adopt(call, call.proposal.approved)
    if call.tool.effect != "read" and call.tool.name not in call.engine.own_tools:
        call.audit.searchable = _searchable(call)
    call.validated = True
    call.prepare_identity()


def _searchable(call: Call) -> list[str]:
    """A write's resource and intent arguments, which is what people look for it by. Never a secret."""
    tool, arguments = call.tool, call.arguments
    names = arguments.given if tool.intent == "all" else (*tool.intent, *keys.resource_arguments(tool.resource))
    found = tool._schema.searchable(arguments, names)[:_MOST_SEARCHABLE]
    if tool.resource:
        found.append(keys.resource_name(tool.resource, arguments.values))
    return [text for text in found if hide(text, call.secrets) == text] if call.secrets else found
