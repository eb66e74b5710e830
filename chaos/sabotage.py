"""Ways to break Callgate inside a worker, to show that the checker notices."""

from callgate.pipeline.execution import reconcile
from callgate.store.sql import update
from callgate.store.tables import executions


def lease():
    renew = executions.renew
    executions.renew = lambda attempts, lease: renew([], lease)


def settle():
    reconcile.settled = lambda entry, now: True


def fence():
    change = executions.change

    def unfenced(entry, columns, **options):
        return update(executions.TABLE, columns, {"id": entry.id}), change(entry, columns, **options)[1]

    executions.change = unfenced


BREAKS = {"lease": lease, "settle": settle, "fence": fence}
