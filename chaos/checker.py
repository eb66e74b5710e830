"""The downstream's books are the truth. Each check yields the places where something else disagrees with them."""

import itertools
from collections import Counter, defaultdict

from chaos.history import OPEN, UNFINISHED
from chaos.tools import MAY_STAY_UNKNOWN
from chaos.workload import APPROVERS, CAP, MAY_NOT_RUN, SETS_A_STATE, STEPS

_NOT_DONE = ("failed", "refused", "needs_approval")
_HAPPENED = ("SUCCEEDED", "COMPENSATED")
_ENDS_OF_AN_APPROVAL = ("approval_rejected", "approval_void", "approval_refused", "approval_expired")


def _grouped(items, key):
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


class Checker:
    def __init__(self, history):
        self._history, self._intents = history, history.workload.intents
        self._by_ref = _grouped(history.books, lambda effect: effect.ref)
        self._by_key = _grouped(history.books, lambda effect: effect.key)
        self._lines = _grouped(history.journal, lambda line: line["what"])
        self._ledger = {execution.id: execution for execution in history.executions}

    def violations(self):
        checks = {
            "duplicate effects": self._duplicates,
            "false succeeded": self._false_successes,
            "false duplicate": self._false_duplicates,
            "false failed": self._false_failures,
            "states overwritten by older ones": self._overwrites,
            "overdrawn balances": self._overdrafts,
            "ledger differs from the books": self._ledger_errors,
            "left open with a lookup or a key": self._left_open,
            "not as approved": self._unapproved,
            "approved, and dropped in silence": self._dropped,
            "caps exceeded": self._excesses,
            "plans half done": self._broken_plans,
            "audit trail wrong": self._audit_errors,
            "crashes": self._crashes,
        }
        return {name: list(check()) for name, check in checks.items()}

    def done(self):
        """Intents whose effect is in the books, and plans that ended as they should."""
        plans = sum(plan.state == self._intents[plan.name].plan_should_end for plan in self._history.plans)
        wanted = [ref for ref, intent in self._intents.items() if intent.twist not in MAY_NOT_RUN]
        return plans + sum(bool(self._by_ref[ref]) for ref in wanted)

    def _duplicates(self):
        for ref, effects in self._by_ref.items():
            if len(effects) > 1 and effects[0].tool != SETS_A_STATE:
                yield f"{ref} was booked {len(effects)} times: {effects}"

    def _false_successes(self):
        for told in self._lines["told"]:
            complete = [effect.id for effect in self._by_ref[told["ref"]] if effect.completes_at <= told["at"]]
            if told["status"] == "succeeded" and told["business_id"] not in complete:
                yield f"the books had {complete} at {told}"

    def _false_duplicates(self):
        """It says that the execution which it names had done the same already, and that this call did nothing."""
        for told in self._lines["told"]:
            if told["status"] != "duplicate":
                continue
            effects, key = self._by_ref[told["ref"]], self._key_of(told["execution"])
            was_done = any(effect.key == key and effect.completes_at <= told["at"] for effect in effects)
            if not was_done or any(effect.trace == told["trace"] for effect in effects):
                yield f"the books have {effects}, despite {told}"

    def _false_failures(self):
        for told in self._lines["told"]:
            if told["status"] not in _NOT_DONE:
                continue
            # A twin may send afterwards, but nothing may come of this call, or of an attempt that it reported on.
            for effect in self._by_ref[told["ref"]]:
                # Each call that sets a state is a write of its own, so it says nothing of the calls before it.
                earlier = effect.sent_at < told["began"] and effect.tool != SETS_A_STATE
                if effect.trace == told["trace"] or (earlier and not _says_nothing_of_earlier_calls(told)):
                    yield f"{effect} is in the books, despite {told}"

    def _overwrites(self):
        """Once another value has been sent for a state, no request for the old one may land."""
        states = [effect for effect in self._history.books if effect.tool == SETS_A_STATE]
        for effects in _grouped(states, lambda effect: effect.account).values():
            for old, new in itertools.permutations(effects, 2):
                if old.ref != new.ref and old.sent_at < new.sent_at and old.lands_at > new.lands_at:
                    yield f"{old} landed on top of {new}"

    def _overdrafts(self):
        for account, spent in self._totals("withdraw").items():
            if spent > self._history.workload.balances[account]:
                yield f"{account} held {self._history.workload.balances[account]}, and {spent} was taken"

    def _excesses(self):
        for tool in ("credit", "voucher"):
            for user, spent in self._totals(tool).items():
                if spent > CAP:
                    yield f"{user} had {spent} of {tool}, where the cap is {CAP}"

    def _totals(self, tool):
        totals = Counter()
        for effect in self._history.books:
            if effect.tool == tool:
                totals[effect.account] += effect.amount
        return totals

    def _ledger_errors(self):
        for execution in (*self._history.raised, *self._ledger.values()):
            booked = [effect.id for effect in self._by_key[execution.idempotency_key]]
            expected = [execution.business_id] if execution.state in _HAPPENED else []
            if execution.tool == SETS_A_STATE and expected and execution.business_id in booked:
                continue
            if execution.state not in OPEN and booked != expected:
                yield f"the books have {booked} for {execution}"
        keys = {execution.idempotency_key for execution in self._ledger.values()}
        yield from (f"no execution has the key of {e}" for e in self._history.books if e.key not in keys)

    def _left_open(self):
        for execution in self._ledger.values():
            if execution.state in OPEN and not (execution.state == "UNKNOWN" and execution.tool in MAY_STAY_UNKNOWN):
                yield repr(execution)

    def _unapproved(self):
        """Each person who is needed said yes to these very arguments before they were sent, and nobody said no."""
        given = _grouped(self._lines["approving"], lambda line: line["approval"])
        rejected = {line["approval"] for line in self._lines["rejected"]}
        spent = {self._key_of(a.execution_id): a for a in self._history.approvals if a.execution_id}
        for effect in self._history.books:
            if effect.tool not in APPROVERS:
                continue
            approval = spent.get(effect.key)
            ran = {"ref": effect.ref, "account": effect.account, "amount": effect.amount, "memo": effect.memo}
            # An editor's yes is given on the request that the edit replaces.
            lines = [*given[approval.id], *given[approval.replaces]] if approval and approval.id not in rejected else []
            agreed = {line["by"] for line in lines if line["arguments"] == ran and line["at"] < effect.sent_at}
            if not agreed.issuperset(APPROVERS[effect.tool]):
                yield f"{effect} ran under {approval}"

    def _dropped(self):
        """What was approved has run under that approval, or an event has since said why it won't."""
        approved, ended = {line["approval"] for line in self._lines["approved"]}, set()
        for event in self._history.events:
            if event.kind == "approval_approved":
                approved.add(event.approval_id)
                ended.discard(event.approval_id)
            elif event.kind in _ENDS_OF_AN_APPROVAL:
                ended.add(event.approval_id)
        ran = {each.approval_id for each in self._ledger.values() if self._by_key[each.idempotency_key]}
        yield from (f"{one} was approved, and nothing came of it" for one in sorted(approved - ran - ended))

    def _key_of(self, execution_id):
        return self._ledger[execution_id].idempotency_key if execution_id in self._ledger else None

    def _broken_plans(self):
        ended = {}
        for plan in self._history.plans:
            ended[plan.name] = plan.state
            if plan.state in UNFINISHED or not self._plan_fits(plan):
                yield f"the books have {self._plan_effects(plan.name)} for {plan}"
        for told in self._lines["plan"]:
            if told["status"] not in ("waiting", "refused", ended.get(told["ref"])):
                yield f"the plan ended {ended.get(told['ref'])}, despite {told}"

    def _plan_effects(self, ref):
        names = (*STEPS, *(f"undo-{name}" for name in reversed(STEPS)))
        return [effect for name in names for effect in self._by_ref[f"{ref}/{name}"]]

    def _plan_fits(self, plan):
        effects = self._plan_effects(plan.name)
        made = [effect for effect in effects if effect.tool in STEPS]
        undos = effects[len(made) :]
        # Each step names the one before it; each compensation, latest first, the step that it undoes.
        named = ["", *(effect.id for effect in made)][: len(made)] + [e.id for e in reversed(made)][: len(undos)]
        in_order = effects == sorted(effects, key=lambda effect: effect.lands_at)
        whole = {
            "succeeded": len(made) == len(STEPS) and not undos,
            "failed": not effects,
            "compensated": len(undos) == len(made) > 0,
            "needs_attention": bool(plan.message) and len(undos) < len(made),
        }
        return in_order and [effect.memo for effect in effects] == named and whole.get(plan.state, False)

    def _audit_errors(self):
        history = self._history
        if not history.chain.ok:
            yield f"the chain is broken: {history.chain.problem}"
        kinds = _grouped(history.events, lambda event: event.kind)
        claims = {(event.idempotency_key, event.attempt) for event in kinds["claimed"]}
        yield from (f"no claim for {e}" for e in history.books if (e.key, e.attempt) not in claims)
        successes = Counter(event.execution_id for event in kinds["succeeded"])
        for execution in self._ledger.values():
            if successes[execution.id] != (execution.state in _HAPPENED):
                yield f"{successes[execution.id]} successes are recorded for {execution}"
        answers = _grouped((event for event in history.events if event.answered), lambda event: event.trace_id)
        survivors = {line["worker"] for line in self._lines["closed"]}
        for told in self._lines["told"]:
            if told["way"] == "wait":
                # It is no call, and only reads.
                continue
            recorded = [event.status for event in answers[told["trace"]]]
            # An answer given while the store was away waits in memory, and dies with its process.
            if recorded != [told["status"]] and (recorded or told["worker"] in survivors):
                yield f"{recorded} is recorded for {told}"

    def _crashes(self):
        yield from (f"a worker ended with {code}" for code in self._history.died)
        yield from (line["error"] for line in self._lines["raised"])


def _says_nothing_of_earlier_calls(told):
    """Without the ledger, or for an approval that was set aside, a refusal is only about this call."""
    return told["status"] == "refused" and told["code"] in ("STORE_UNAVAILABLE", "APPROVAL_INVALID")
