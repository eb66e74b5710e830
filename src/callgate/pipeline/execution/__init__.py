"""The I/O round `callgate.protocol`: claim, attempt, record, wait, recover and report."""
