"""Tools that write to the application's own database, exactly once. It needs the extra `sqlalchemy`.

Modules:

database     `Database`: declaring its tools, and running them on a sync or an async engine
body         the application's function, and the session that it is given
transaction  one attempt's transaction, and the function's place inside it
rows         the two tables, and every statement on them
faults       what a database's error says of the write
"""

from .database import Database

__all__ = ["Database"]
