"""The receivers of notices that a policy file names."""

from __future__ import annotations

import inspect

from ...notify import DingTalk, Feishu, Receiver, Slack, Webhook, WeCom
from .reader import Policy

_TYPES = {"webhook": Webhook, "slack": Slack, "feishu": Feishu, "dingtalk": DingTalk, "wecom": WeCom}


def receivers_of(policy: Policy) -> list[Receiver]:
    """Raises DocumentError with the line of a mistake."""
    made: list[Receiver] = []
    for index, section in enumerate(policy.file.notify):
        vendor = _TYPES[section.type]
        options = section.model_dump(exclude={"type"}, exclude_unset=True)
        if unknown := sorted(options.keys() - inspect.signature(vendor).parameters.keys()):
            raise policy.error(("notify", index, unknown[0]), f"a {section.type} receiver takes no {unknown[0]}")
        with policy.at("notify", index):
            made.append(vendor(**options))
    return made
