"""Telling people of requests for approval, and of whatever else needs a person.

    gate = Gate(tools, notify=[Feishu(url, secret=secret)], console_url="https://gate.example")

Each notice is delivered at least once, by one process at a time, and never delays a call.
"""

from .chats import DingTalk, Feishu, Slack, WeCom
from .kinds import DEFAULT_KINDS
from .receiver import Receiver
from .status import ReceiverStatus
from .webhook import Webhook

__all__ = ["DEFAULT_KINDS", "DingTalk", "Feishu", "Receiver", "ReceiverStatus", "Slack", "WeCom", "Webhook"]
