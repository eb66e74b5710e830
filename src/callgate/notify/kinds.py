"""What a receiver can ask to be told of, and what each is called."""

from __future__ import annotations

from typing import NamedTuple

from ..store.tables.notices import APPROVAL_OUTCOME, ATTENTION


class Words(NamedTuple):
    """One text in each language."""

    en: str
    zh: str

    def say(self, language: str) -> str:
        return self.zh if language == "zh" else self.en


_BY_DEFAULT = {
    "approval_requested": Words("Approval needed", "待审批"),
    "approval_agreed": Words("Agreed to, and more approvals are needed", "已有人同意，仍需其他人审批"),
    "approval_edited": Words("Request changed by an approver", "审批人修改了申请"),
    "approval_approved": Words("Request approved", "审批通过"),
    "approval_rejected": Words("Request rejected", "审批驳回"),
    "approval_withdrawn": Words("Request withdrawn", "申请已撤回"),
    "approval_superseded": Words("Request replaced by a later call", "申请已被后来的调用取代"),
    "approval_void": Words("Approval void, since things have changed", "情况有变，审批作废"),
    "approval_expired": Words("Request expired with no decision", "申请无人审批，已过期"),
    "approval_refused": Words("Approved, but the call was refused", "已批准，但调用被拒绝"),
    APPROVAL_OUTCOME: Words("Approved call ended", "已批准的调用已结束"),
    "unknown": Words("Outcome unknown: check whether this write happened", "结果未知：请核实该写操作是否已生效"),
    ATTENTION: Words("A write needs a person", "写操作需人工处理"),
    "plan_needs_attention": Words("A plan has stopped, and needs a person", "计划已中断，需人工处理"),
}

TITLES = _BY_DEFAULT | {
    "call": Words("Call answered", "调用已答复"),
    "claimed": Words("Write started", "写操作开始"),
    "succeeded": Words("Write succeeded", "写操作成功"),
    "failed": Words("Write failed", "写操作失败"),
    "accepted": Words("Write accepted, and not yet confirmed", "写操作已受理，尚未确认"),
    "compensated": Words("Write undone", "写操作已撤销"),
    "late_result": Words("A result came late", "结果迟到"),
    "overdue": Words("Write not verified in time", "写操作未按时确认"),
    "unreadable": Words("Write can't be checked", "写操作无法核实"),
    "acknowledged": Words("Seen by an operator", "运维人员已知悉"),
    "released": Words("Unknown write released its resource", "结果未知的写操作已释放资源"),
    "cancelled": Words("The caller went away", "调用方已取消"),
    "repeat_allowed": Words("Repeat allowed", "已允许重复执行"),
    "compensation_stored": Words("Compensation worked out", "已确定撤销方式"),
    "plan_started": Words("Plan started", "计划开始"),
    "plan_refused": Words("Plan refused", "计划被拒绝"),
    "plan_running": Words("Plan running", "计划运行中"),
    "plan_waiting": Words("Plan waiting", "计划等待中"),
    "plan_retried": Words("Plan retried", "计划重试"),
    "plan_aborting": Words("Plan being aborted", "计划中止中"),
    "plan_undoing": Words("Plan being undone", "计划撤销中"),
    "plan_succeeded": Words("Plan succeeded", "计划成功"),
    "plan_failed": Words("Plan failed", "计划失败"),
    "plan_compensated": Words("Plan undone", "计划已撤销"),
    "plan_aborted": Words("Plan aborted", "计划已中止"),
    "disabled": Words("Kill switch on", "紧急开关已开启"),
    "enabled": Words("Kill switch lifted", "紧急开关已解除"),
    "rollout": Words("Rollout changed", "灰度已调整"),
    "purged": Words("Store purged", "存储已清理"),
    "secret_changed": Words("Secret changed", "密钥已更换"),
    "key_created": Words("API key created", "API 密钥已创建"),
    "key_revoked": Words("API key revoked", "API 密钥已吊销"),
    "notices_dropped": Words("Notices were given up undelivered", "有通知未能送达，已放弃"),
}

DEFAULT_KINDS = frozenset(_BY_DEFAULT)
"""Requests for approval, their ends, and whatever needs a person."""
