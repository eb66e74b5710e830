"""The write protocol: what is decided about a write, apart from how it is stored or sent.

Everything here is a pure function of a row of the ledger, a tool's policy and the time. There is no I/O and no clock,
so `make explore` can run these very functions through every interleaving. docs/architecture.md explains why they
are enough.

    execution   the row, its states and flags, and what can be read off them
    policy      what the protocol needs to know of a tool
    change      an update of a row, and the fence that makes it safe to race
    claim       the changes that begin an attempt
    replay      which execution, if any, answers a call
    outcome     what an attempt's end, a late result or a person's verdict changes
    reconcile   what to do next about a write whose outcome isn't known
    places      whether the people who have said yes are enough for a request
"""
