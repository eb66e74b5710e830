"""A model checker for `callgate.protocol`. README.md, beside this file, has the method and its bounds.

Every decision about a write is made by the shipped protocol. Only what surrounds it is modelled here.

    calls         tools, and calls with their keys
    store         the ledger, without a database
    gates         the order in which a call asks the protocol
    world         one state: ledger, workers, requests and the downstream's books
    promises      what must be true of the downstream's books
    steps         all that can happen next in a state
    scenarios     who calls what, and with how many faults
    search        every state of a scenario, and the shortest way to a broken promise
    mutations     conditions of the protocol, broken on purpose
    histories     long random sequences of calls, one at a time
    expectations  which answers such a sequence may get
"""
