"""Telling people of requests for approval, and of whatever else needs a person.

    gate = Gate(tools, notify=[Feishu(url, secret=secret)], console_url="https://gate.example")

Each notice is delivered at least once, by one process at a time, and never delays a call.

- A receiver is told of all that any process stores after the first gate with it has opened. Only open gates that have
  it send; commands that list, decide, check or evaluate don't. A closing gate sends for up to five seconds.
- A receiver is known by its URL and `tenant`, so give it the same `kinds` in every process. The URL is a secret: only a
  keyed hash of it is stored. `HTTPS_PROXY` and `NO_PROXY` are obeyed.
- A refusal, a redirect or 15 seconds of silence is tried again after 1 second, then 2, 4 and so on up to 30. A receiver
  that asks twice for a pause gets it, up to an hour. After three refusals, later notices may pass that one.
- A notice that has failed for three days is given up, with a `notices_dropped` audit event. A purge forgets a receiver
  that no gate has had for a week, nor within `older_than`.
- Slack gets at most a message a second, Feishu 100 a minute, and DingTalk and WeCom 20. A burst is sent as one message.
- An unknown write is told of at once if nothing can settle it. Otherwise Callgate first waits for its `settle` and one
  lease, for ten minutes at most.
- A notice is redacted like the audit trail. In a chat, what a model or a user wrote pings nobody and makes no link.

The senders are tested against local servers that behave as the vendors document, not against the live services.
"""

from .chats import DingTalk, Feishu, Slack, WeCom
from .kinds import DEFAULT_KINDS
from .receiver import Receiver
from .status import ReceiverStatus
from .webhook import Webhook

__all__ = ["DEFAULT_KINDS", "DingTalk", "Feishu", "Receiver", "ReceiverStatus", "Slack", "WeCom", "Webhook"]
