"""The times that the tools declare, and the faults that are cut to fit inside them."""

LEASE = 0.6
TIMEOUT = 0.8
SETTLE = 0.8

FREEZE = (1.2 * LEASE, TIMEOUT + 0.8 * SETTLE)
"""Past the lease, but short of the limit of the promise."""
LATE = (0.2 * SETTLE, 0.9 * SETTLE)
OVERSTAY = TIMEOUT + SETTLE + 1.0
"""How long a thread runs on before it sends. Only its lease protects it."""
