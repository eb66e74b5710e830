"""The garbage collector's settings, for a process that does nothing but serve.

A full collection stops every request until it has looked through all objects, which takes tens of milliseconds while
one large body is being read. No tenant can be made to wait for that, so it is made short and rare instead.
"""

import gc

_YOUNGER_COLLECTIONS = 100
"""Between two full ones. Python's own 10 would come three times in one body of the largest size."""


def tune() -> None:
    """Call it once the application has been imported."""
    # What has been imported is never garbage.
    gc.freeze()
    youngest, middle, _ = gc.get_threshold()
    gc.set_threshold(youngest, middle, _YOUNGER_COLLECTIONS)
