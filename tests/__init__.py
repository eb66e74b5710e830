"""The tests, a package so that `tests.support` is always this one."""
