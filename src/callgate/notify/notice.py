"""A notice, and how it reads. It is made of an audit event alone, so it is redacted as the trail is."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from ..contract.options import REQUESTER
from ..contract.values import dumps
from ..store.audit.events import AuditEvent
from .inert import inert
from .kinds import TITLES, Words

_LAPSED = Words("Approved, but it lapsed and did not run", "已批准，但未执行即已过期")
_FULFILLED = Words("Not run, since another call had done the same", "其他调用已完成同一操作，本申请未执行")
_APPROVED_ENDS = {
    "succeeded": Words("Approved call succeeded", "已批准的调用执行成功"),
    "failed": Words("Approved call failed", "已批准的调用执行失败"),
}
_WHY_RAISED = {
    "late": Words(
        "Its result came late. Check the downstream for a second effect.", "结果迟到，请核实下游是否重复生效。"
    ),
    "overdue": Words("It was accepted, but hasn't been verified in time.", "下游已受理，但未按时确认。"),
    "abandoned": Words("Its tool was given up while running. Check the downstream.", "工具运行中被放弃，请核实下游。"),
    "crossed": Words(
        "The call that undoes it ran while it was unsettled. Check which came first.",
        "撤销它的调用在它有结果之前已执行，请核实先后顺序。",
    ),
    "reopened": Words("It had been given up, and is open again.", "此前已放弃，现在结果再次待确认。"),
    "unverifiable": Words("It was accepted, but can't be verified.", "下游已受理，但无法确认结果。"),
    "unreadable": Words(
        "Its tool now refuses its arguments. Check the downstream.", "工具已不接受其参数，请核实下游。"
    ),
    "no_compensation": Words("It succeeded, but its compensate hook failed.", "写操作已成功，但补偿钩子出错。"),
}
_THE_REQUESTER = Words("the requester", "申请人本人")


class Notice(NamedTuple):
    """An event that is to be told of."""

    event: AuditEvent
    raised: bool
    """Whether the event raised a write to an operator, who hasn't dealt with it yet."""
    console_url: str | None

    @property
    def url(self) -> str | None:
        """The console's page of the request, execution or plan."""
        if self.console_url is None:
            return None
        event = self.event
        pages = [("executions", event.execution_id), ("approvals", event.approval_id), ("plans", event.plan_id)]
        if event.kind.startswith("plan_"):
            pages.insert(0, ("plans", event.plan_id))
        elif not self.raised and event.kind != "unknown":
            # An approver may see the request, and needn't be allowed to see its execution.
            pages.insert(0, ("approvals", event.approval_id))
        return f"{self.console_url}/console" + next((f"/{page}/{made}" for page, made in pages if made), "")

    def title(self, language: str) -> str:
        """Callgate's own words, with nothing of the call's in them."""
        event = self.event
        if self.raised:
            words = TITLES["attention"]
        elif event.kind == "approval_expired" and event.detail.get("was") == "approved":
            words = _LAPSED
        elif event.kind == "approval_void" and event.detail.get("fulfilled_by"):
            # Whoever read only that it is void might do it by hand, a second time.
            words = _FULFILLED
        elif event.approval_id and event.kind in _APPROVED_ENDS:
            words = _APPROVED_ENDS[event.kind]
        else:
            words = TITLES.get(event.kind) or Words(event.kind, event.kind)
        return words.say(language)

    def text(self, language: str, most: int) -> str:
        """The title and a line for each fact, of at most `most` characters, without the link."""
        colon = Words(": ", "：").say(language)
        lines = [
            f"{label.say(language)}{colon}{inert(str(fact), most)}" for label, fact in self._facts(language) if fact
        ]
        event = self.event
        made = event.approval_id if event.kind.startswith("approval_") else event.execution_id
        when = f"{datetime.fromtimestamp(event.at, UTC):%Y-%m-%d %H:%M:%S} UTC"
        return "\n".join([self.title(language), *lines, f"{made or event.plan_id or event.id} · {when}"])

    def _facts(self, language: str) -> Iterator[tuple[Words, object]]:
        event, detail = self.event, self.event.detail
        if self.raised:
            why = _WHY_RAISED.get(str(detail["attention"]))
            yield Words("Why", "原因"), why.say(language) if why else detail["attention"]
        yield Words("Tool", "工具"), event.tool
        yield Words("Plan", "计划"), detail.get("plan")
        yield Words("Receiver", "接收方"), detail.get("receiver")
        if detail.get("preview"):
            yield Words("Request", "申请内容"), detail["preview"]
        elif event.arguments:
            yield Words("Arguments", "参数"), dumps(event.arguments)
        yield Words("User", "用户"), event.user if event.tenant == "default" else f"{event.user} ({event.tenant})"
        yield Words("Purpose", "用途"), event.purpose
        if asked := detail.get("asked"):
            approvers = asked if isinstance(asked, list) else [asked]
            named = (_THE_REQUESTER.say(language) if one == REQUESTER else str(one) for one in approvers)
            yield Words("Approver", "审批人"), ", ".join(named)
        if event.by:
            yield Words("By", "操作人"), event.by
            yield (
                Words("Note", "备注"),
                _readable(event.note, language) if event.kind == "approval_withdrawn" else event.note,
            )
        elif event.kind in ("approval_void", "approval_refused", "approval_withdrawn"):
            yield Words("Why", "原因"), _readable(event.note, language)
        yield Words("Business id", "业务单号"), event.business_id
        if event.kind != "unknown":
            yield Words("Code", "错误码"), event.code
            yield Words("Message", "说明"), _readable(event.message, language)


def _readable(text: str | None, language: str) -> str | None:
    """Callgate's own messages are stored in English. A notice in Chinese leaves them out, and keeps a tool's own."""
    return None if text and language == "zh" and text.isascii() else text
