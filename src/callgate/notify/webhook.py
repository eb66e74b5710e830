"""Notices for a program, as Standard Webhooks describes them."""

from __future__ import annotations

import base64
import hmac
from collections.abc import Collection, Sequence
from datetime import UTC, datetime

from ..contract.errors import DeclarationError
from ..contract.values import dumps
from .notice import Notice
from .receiver import Fault, Receiver, Request, Response, Trouble, checked_secret, http_fault

_MOST_BYTES = 20_000
"""The size that the standard recommends staying under."""
_LONG_FIELDS = ("arguments", "repairs", "gates", "detail", "message", "note", "purpose")


class Webhook(Receiver):
    """Posts each notice as JSON, with the headers of Standard Webhooks. `webhook-id` is the same on every retry.

    `secret` is `whsec_` and a key in base64; without one, requests aren't signed. `kinds` replaces `DEFAULT_KINDS`,
    `tenant` keeps to one tenant's events, and `language`, "en" or "zh", is that of the payload's `text`.

    An approved call's end has `data.approval_id`, and a write that needs a person `data.detail.attention`.
    `data.left_out` names the fields that were set to null to keep the body under 20 kB. After a 410, nothing more is
    sent until a gate that has this receiver is opened again.
    """

    def __init__(
        self,
        url: str,
        *,
        secret: str | None = None,
        kinds: Collection[str] | None = None,
        tenant: str | None = None,
        language: str = "en",
    ) -> None:
        super().__init__(url, kinds=kinds, tenant=tenant, language=language)
        secret = checked_secret("Webhook", secret)
        self._key = None if secret is None else _key(secret)

    def _request(self, notices: Sequence[Notice], now: float) -> Request:
        (notice,) = notices
        body, timestamp = self._payload(notice), str(int(now))
        headers = {"webhook-id": notice.event.id, "webhook-timestamp": timestamp}
        if self._key:
            signature = hmac.digest(self._key, f"{notice.event.id}.{timestamp}.".encode() + body, "sha256")
            headers["webhook-signature"] = f"v1,{base64.b64encode(signature).decode()}"
        return Request(self._url, body, headers)

    def _payload(self, notice: Notice) -> bytes:
        event = notice.event
        data = {**vars(event), "url": notice.url, "text": notice.text(self.language, 300), "left_out": []}
        payload = {"type": event.kind, "timestamp": datetime.fromtimestamp(event.at, UTC).isoformat(), "data": data}
        for name in sorted(_LONG_FIELDS, key=lambda name: len(dumps(data[name])), reverse=True):
            if len(dumps(payload).encode()) <= _MOST_BYTES:
                break
            data[name] = None
            data["left_out"].append(name)
        return dumps(payload).encode()

    def _judge(self, response: Response) -> Fault | None:
        if response.status == 410:
            return Fault(Trouble.GONE, "HTTP 410")
        return None if 200 <= response.status < 300 else http_fault(response)


def _key(secret: str) -> bytes:
    encoded = secret.removeprefix("whsec_").rstrip("=")
    try:
        key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except ValueError:
        key = b""
    if not key:
        raise DeclarationError(
            "Webhook's secret is whsec_ and then a key in base64, such as `openssl rand -base64 32` makes"
        )
    return key
