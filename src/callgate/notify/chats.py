"""Notices for people, through the webhook of a group chat. A burst of them is merged into one message."""

from __future__ import annotations

import abc
import base64
import contextlib
import hmac
import re
from collections.abc import Collection, Sequence
from typing import Any
from urllib.parse import urlencode, urlsplit

from ..contract.errors import DeclarationError
from ..contract.values import dumps, loads
from .kinds import Words
from .notice import Notice
from .receiver import Fault, Receiver, Request, Response, Trouble, checked_secret, http_fault

_FACT_LENGTHS = (600, 300, 150, 75, 30, 10)
"""A notice that is too long for a message has each of its facts cut to the next of these. Its link is never cut."""
_LONGEST_PREFIX = 50
_OPEN = Words("Open in the console", "在控制台中打开")


class _Chat(Receiver):
    _most_notices = 20
    _answers_in_body = True

    def __init__(
        self,
        url: str,
        *,
        kinds: Collection[str] | None = None,
        tenant: str | None = None,
        language: str = "en",
        prefix: str = "",
    ) -> None:
        super().__init__(url, kinds=kinds, tenant=tenant, language=language)
        if not isinstance(prefix, str) or len(prefix) > _LONGEST_PREFIX:
            raise DeclarationError(f"{type(self).__name__}'s prefix is a text of at most {_LONGEST_PREFIX} characters")
        self._prefix = f"{prefix} " if prefix else ""

    @abc.abstractmethod
    def _fits(self, notices: Sequence[Notice], most: int) -> bool:
        """Whether the vendor takes a message of these notices, with their facts cut to `most` characters."""

    def _how_many(self, notices: Sequence[Notice]) -> int:
        count = 1
        while count < len(notices) and self._fits(notices[: count + 1], _FACT_LENGTHS[0]):
            count += 1
        return count

    def _fact_length(self, notices: Sequence[Notice]) -> int:
        return next((most for most in _FACT_LENGTHS if self._fits(notices, most)), _FACT_LENGTHS[-1])

    def _text(self, notices: Sequence[Notice], most: int) -> str:
        texts = ("\n".join(filter(None, (notice.text(self.language, most), notice.url))) for notice in notices)
        return self._prefix + "\n\n".join(texts)


class _SignedChat(_Chat):
    def __init__(
        self,
        url: str,
        *,
        secret: str | None = None,
        kinds: Collection[str] | None = None,
        tenant: str | None = None,
        language: str = "en",
        prefix: str = "",
    ) -> None:
        super().__init__(url, kinds=kinds, tenant=tenant, language=language, prefix=prefix)
        self._secret = checked_secret(type(self).__name__, secret)

    def _fits(self, notices: Sequence[Notice], most: int) -> bool:
        # Feishu and DingTalk take requests of 20,000 bytes. This leaves room for what goes round the text.
        return len(dumps(self._text(notices, most)).encode()) <= 19_000


class Slack(_Chat):
    """Posts to a Slack channel's incoming webhook.

    `kinds` replaces `DEFAULT_KINDS`, `tenant` keeps to one tenant's events, `language` is "en" or "zh", and `prefix`
    starts every message.
    """

    _interval = 1.0

    def _fits(self, notices: Sequence[Notice], most: int) -> bool:
        return all(len(self._section(notice, most)) <= 3000 for notice in notices)

    def _section(self, notice: Notice, most: int) -> str:
        return _slack_escaped(self._prefix + notice.text(self.language, most))

    def _request(self, notices: Sequence[Notice], now: float) -> Request:
        most = self._fact_length(notices)
        blocks: list[dict[str, Any]] = []
        for notice in notices:
            text = {"type": "plain_text", "text": self._section(notice, most), "emoji": False}
            blocks.append({"type": "section", "text": text})
            if notice.url:
                link = f"<{_slack_escaped(notice.url)}|{_OPEN.say(self.language)}>"
                blocks.append({"type": "section", "text": {"type": "mrkdwn", "text": link}})
        # What a phone shows. Slack reads it as markup, so it holds only Callgate's own words.
        titles = ", ".join(dict.fromkeys(notice.title(self.language) for notice in notices))
        message = {"text": _slack_escaped(self._prefix + titles), "blocks": blocks, "unfurl_links": False}
        return Request(self._url, dumps(message).encode())

    def _judge(self, response: Response) -> Fault | None:
        said = response.body.decode(errors="replace").strip()
        if response.status == 200 and said == "ok":
            return None
        fault = http_fault(response)
        # Slack names the cause in a word, such as `channel_is_archived`.
        if re.fullmatch(r"[a-z]{2,12}(_[a-z]{2,12}){1,5}", said) and said not in self._url:
            return fault._replace(code=f"{fault.code} {said}")
        return fault


class Feishu(_SignedChat):
    """Posts to a custom bot of a Feishu or Lark group.

    `secret` is the bot's signing secret, if it has one. `prefix` starts every message, for a bot that requires a
    keyword. `kinds` replaces `DEFAULT_KINDS`, `tenant` keeps to one tenant's events, and `language` is "en" or "zh".
    """

    _interval = 0.6

    def _request(self, notices: Sequence[Notice], now: float) -> Request:
        message = {"msg_type": "text", "content": {"text": self._text(notices, self._fact_length(notices))}}
        if self._secret:
            timestamp = str(int(now))
            message |= {"timestamp": timestamp, "sign": _signature(key=f"{timestamp}\n{self._secret}", message="")}
        return Request(self._url, dumps(message).encode())

    def _judge(self, response: Response) -> Fault | None:
        return _judge_by_number(response, "code", too_fast=11232, wait=10)


class DingTalk(_SignedChat):
    """Posts to a custom robot of a DingTalk group.

    `secret` is the robot's signing secret, if it has one. `prefix` starts every message, for a robot that requires a
    keyword. `kinds` replaces `DEFAULT_KINDS`, `tenant` keeps to one tenant's events, and `language` is "en" or "zh".
    """

    _interval = 3.1

    def _request(self, notices: Sequence[Notice], now: float) -> Request:
        url = urlsplit(self._url)
        if self._secret:
            timestamp = str(int(now * 1000))
            sign = _signature(key=self._secret, message=f"{timestamp}\n{self._secret}")
            query = filter(None, (url.query, urlencode({"timestamp": timestamp, "sign": sign})))
            url = url._replace(query="&".join(query))
        message = {"msgtype": "text", "text": {"content": self._text(notices, self._fact_length(notices))}}
        return Request(url.geturl(), dumps(message).encode())

    def _judge(self, response: Response) -> Fault | None:
        return _judge_by_number(response, "errcode", too_fast=410100, wait=600)


class WeCom(_Chat):
    """Posts to a robot of a WeCom group.

    `kinds` replaces `DEFAULT_KINDS`, `tenant` keeps to one tenant's events, `language` is "en" or "zh", and `prefix`
    starts every message.
    """

    _interval = 3.1

    def _fits(self, notices: Sequence[Notice], most: int) -> bool:
        return len(self._text(notices, most).encode()) <= 2048

    def _request(self, notices: Sequence[Notice], now: float) -> Request:
        message = {"msgtype": "text", "text": {"content": self._text(notices, self._fact_length(notices))}}
        return Request(self._url, dumps(message).encode())

    def _judge(self, response: Response) -> Fault | None:
        return _judge_by_number(response, "errcode", too_fast=45009, wait=20)


def _slack_escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _signature(*, key: str, message: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), message.encode(), "sha256")).decode()


def _judge_by_number(response: Response, field: str, *, too_fast: int, wait: float) -> Fault | None:
    """These vendors refuse inside a 200. Only a 0 in `field` is a delivery, so a proxy's own page is none."""
    number = None
    with contextlib.suppress(ValueError, TypeError, KeyError, RecursionError):
        number = loads(response.body.decode())[field]
    if type(number) is not int or abs(number) > 10**9:
        return Fault(Trouble.REFUSED, f"HTTP 200 without {field}") if response.status == 200 else http_fault(response)
    if number == too_fast:
        return Fault(Trouble.TOO_FAST, f"{field} {number}", response.retry_after or wait)
    if number == 0:
        return None if response.status == 200 else http_fault(response)
    return http_fault(response)._replace(code=f"{field} {number}")
