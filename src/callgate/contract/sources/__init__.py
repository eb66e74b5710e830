"""The rules of where an argument's value may have come from. They are pure: no store, no clock.

paths      what `sourced=` and `untrusted=` declare, and which values of a call they mean
results    which values of a result are sources
words      which values are in what the user has said
"""
