"""What an error says of a write whose transaction it has ended."""

from __future__ import annotations

from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from ...contract.errors import Declined, RolledBack, Unavailable

# PostgreSQL's classes of error: connection, resources, a lock that wasn't free, and shutdown or statement timeout.
_PASSING_STATES = ("08", "53", "55P03", "57")
_PASSING_SQLITE = ("SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_LOCKED")


def after_rollback(fault: Exception) -> Declined | Unavailable:
    """What to tell the gate. The database's own words may quote other people's rows, so the model gets none."""
    if isinstance(fault, Declined | Unavailable):
        return fault
    if _lost_a_race(fault) or _may_pass(fault):
        return Unavailable()
    if isinstance(fault, IntegrityError):
        return RolledBack("CONSTRAINT_VIOLATED", "It conflicts with the data that is there, so nothing was changed.")
    if isinstance(fault, DataError):
        return RolledBack("INVALID_VALUE", "The database can't hold one of these values, so nothing was changed.")
    return RolledBack("ROLLED_BACK", "The tool failed, and nothing was changed.")


def refused_commit(fault: Exception) -> bool:
    """Whether the database has answered a commit with a no. Any other error leaves the commit in doubt."""
    return isinstance(fault, IntegrityError) or _lost_a_race(fault)


def code_of(fault: Exception) -> str:
    """The SQLSTATE or SQLite's name of the error, or nothing if it didn't come from the database."""
    cause = fault.orig if isinstance(fault, DBAPIError) else None
    codes = (getattr(cause, name, None) for name in ("sqlstate", "pgcode", "sqlite_errorname"))
    return next(filter(None, codes), "")


def _lost_a_race(fault: Exception) -> bool:
    """A serialization failure, a deadlock, or SQLite's lock."""
    return code_of(fault).startswith(("40001", "40P01", "SQLITE_BUSY"))


def _may_pass(fault: Exception) -> bool:
    if isinstance(fault, DBAPIError) and fault.connection_invalidated:
        return True
    if code := code_of(fault):
        return code.startswith(_PASSING_STATES + _PASSING_SQLITE)
    return isinstance(fault, OperationalError | PoolTimeout | ConnectionError | TimeoutError)
