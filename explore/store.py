"""The ledger as an immutable value. tests/protocol/test_store_model.py holds it against SQLite and PostgreSQL."""

from typing import NamedTuple

from callgate.protocol.execution import FAILED, OPEN, ExecutionRow, State
from callgate.protocol.replay import View

_GONE = FAILED | {State.COMPENSATED}
_SUCCEEDED = State.SUCCEEDED.value
_FIRST_TIME = ExecutionRow._fields.index("created_at")


class Store(NamedTuple):
    """A method that writes gives a new store, or None where the real one raises Conflict."""

    rows: tuple = ()
    """In the order of their latest claims, which is that of `started_at`."""
    revisions: tuple = ()
    """Pairs of a resource and its revision."""
    names: frozenset = frozenset()
    """Task, name, detail and execution, for deliveries and links."""
    repeats: frozenset = frozenset()
    """Execution, task, and the execution that has used the repeat."""

    def row(self, execution_id):
        for row in self.rows:
            if row.id == execution_id:
                return row
        return None

    def revision(self, resource):
        return dict(self.revisions).get(resource)

    def admits(self, change):
        """Whether the change's fence still holds."""
        row = self.row(change.seen.id)
        return all(getattr(row, name) == value for name, value in change.fence.items())

    def commit(self, change, now):
        if not self.admits(change):
            return None
        changed = change.applied(now, to=self.row(change.seen.id))
        if "started_at" not in change.columns:
            return self.with_row(changed)
        return Store((*(row for row in self.rows if row.id != changed.id), changed), *self[1:])

    def with_row(self, changed):
        return Store(tuple([changed if row.id == changed.id else row for row in self.rows]), *self[1:])

    def lock(self, resource, seen, new):
        """The first statement of a claim: the resource's revision moves on, if it is still the one that was seen."""
        revisions = dict(self.revisions)
        if revisions.get(resource) != seen:
            return None
        revisions[resource] = new
        return Store(self.rows, tuple(revisions.items()), *self[2:])

    def create(self, write, now, lease, timeout):
        if any(row.key == write.key and row.generation == write.generation for row in self.rows):
            return None
        times = (now, now, now, now, now, now + lease, now + timeout)
        created = ExecutionRow._make(write[:_FIRST_TIME] + times + write[_FIRST_TIME + len(times) :])
        return Store((*self.rows, created), *self[1:])

    def renew(self, execution_id, attempt, until):
        row = self.row(execution_id)
        return self.with_row(row._replace(lease_until=until)) if is_leased(row, attempt) else self

    def hear(self, execution_id, now):
        row = self.row(execution_id)
        is_news = row.state == _SUCCEEDED and row.unheard
        return self.with_row(row._replace(unheard=0, updated_at=now)) if is_news else self

    def bind(self, call, execution_id):
        if not call.delivery:
            return self
        return self._replace(names=self.names | {(call.task, call.delivery, call.detail, execution_id)})

    def link(self, call, execution_id):
        links = {(call.task, name, "", execution_id) for name in (call.intent, call.likeness)}
        return self._replace(names=self.names | links)

    def allow_repeat(self, execution_id, task):
        if any(repeat[:2] == (execution_id, task) for repeat in self.repeats):
            return None
        return self._replace(repeats=self.repeats | {(execution_id, task, None)})

    def use_repeat(self, repeat, by):
        if repeat not in self.repeats:
            return None
        return self._replace(repeats=self.repeats - {repeat} | {(*repeat[:2], by)})

    def view(self, call, now, claimed=None):
        """What `store.tables.views.view` reads. Of several rows that fit a field, the last one stays."""
        found, (linked, delivered) = {}, self._named(call)

        def keep_greatest(field, row, column):
            if field not in found or getattr(row, column) >= getattr(found[field], column):
                found[field] = row

        for row in self.rows:
            if row.key == call.key:
                keep_greatest("by_key", row, "generation")
                if call.own_key and row.state not in FAILED:
                    keep_greatest("under_key", row, "generation")
            if row.resource == call.resource:
                if row.holding:
                    found["holder"] = row
                if row.straggles_until is not None:
                    keep_greatest("straggler", row, "straggles_until")
            if row.undo_intent == call.intent and row.state == _SUCCEEDED:
                found["undoable"] = row
            if row.id in delivered:
                found["by_delivery"] = row
            if row.id == claimed:
                found["by_id"] = row
            if row.state in _GONE:
                continue
            if row.id in linked:
                found["by_link"] = row
            if row.likeness != call.likeness:
                continue
            if row.task == call.task:
                found["by_likeness"] = row
            if row.intent == call.intent:
                found["by_intent"] = row
            if row.unheard and (row.holding or row.state == _SUCCEEDED):
                keep_greatest("unheard", row, "holding")
        return View(now, self.revision(call.resource), **found)

    def _named(self, call):
        """The executions that the call's task is linked to, and those that its delivery is bound to."""
        linked, delivered, is_reused = [], [], False
        for task, name, detail, target in self.names:
            if task != call.task:
                continue
            if name == call.delivery:
                delivered.append(target)
                is_reused |= detail != call.detail
            elif name in (call.intent, call.likeness):
                linked.append(target)
        return linked, () if is_reused else delivered

    def since(self, write, task, resource):
        """Whether the task has changed the same thing since this write, and whether it is being undone."""
        being_undone = changed = is_later = False
        for row in self.rows:
            being_undone |= row.undoes == write.id and row.state in OPEN
            if is_later and row.task == task and row.terms != write.terms and row.state not in FAILED:
                changed |= row.resource == resource or row.intent == write.undo_intent
            is_later |= row.id == write.id
        return changed or being_undone, being_undone


def is_leased(row, attempt):
    """Whether a renewal by this attempt's worker would move the row's lease."""
    return row.attempt == attempt and row.ended_at is None and bool(row.holding)
