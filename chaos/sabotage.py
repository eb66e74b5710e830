"""Ways to break Callgate inside a worker, to show that the checker notices."""

from callgate.protocol.change import Change
from callgate.protocol.execution import Moment
from callgate.store.tables import executions


def lease():
    renew = executions.renew
    executions.renew = lambda attempts, lease: renew([], lease)


def settle():
    Moment.has_settled = lambda at, write: True


def fence():
    Change.fence = property(lambda change: {"id": change.seen.id})


BREAKS = {"lease": lease, "settle": settle, "fence": fence}
