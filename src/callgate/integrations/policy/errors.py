"""The ways in which a server fails that `Declined`, `Unavailable` and `Inconclusive` don't cover."""


class Unreachable(ConnectionError):
    """No call was sent. The message says why, and holds no address or header."""


class Unreadable(Exception):
    """The server took the call, but its answer can't be passed on. The message says why, and is fit for a model."""
