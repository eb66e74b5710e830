"""Who calls what, and how many faults may happen. Recovery and a person take part in every scenario."""

from typing import NamedTuple

from callgate.protocol.policy import Policy

from .calls import Tool, call, compensation
from .store import Store
from .world import KEY_TTL, REPEAT_WINDOW, SETTLE, TIMEOUT, Worker, World


def _tool(name, *, settle=SETTLE, resource="thing", verifies=False, undone_by=None, **policy):
    return Tool(
        name, Policy(timeout=TIMEOUT, repeat_window=REPEAT_WINDOW, **policy), settle, resource, verifies, undone_by
    )


BARE = _tool("bare")
LOOKUP = _tool("lookup", has_lookup=True)
KEYED = _tool("keyed", dedupes_for=KEY_TTL)
KEYED_LOOKUP = _tool("keyed_lookup", dedupes_for=KEY_TTL, has_lookup=True)
SET = _tool("set", sets_state=True)
SET_LOOKUP = _tool("set_lookup", sets_state=True, has_lookup=True)
VERIFY = _tool("verify", has_lookup=True, verifies=True)
NEVER = _tool("never", has_lookup=True, miss_proves=False, settle=0)
NO_RESOURCE = _tool("no_resource", has_lookup=True, resource=None)
CANCEL = _tool("cancel", has_lookup=True)
BOOK = _tool("book", has_lookup=True, undone_by=CANCEL)
KINDS = (BARE, LOOKUP, KEYED, KEYED_LOOKUP, SET, SET_LOOKUP, VERIFY, NEVER)


class Scenario(NamedTuple):
    name: str
    waves: tuple
    """Lists of calls. Those of one list race, and those of the next begin when they have all gone."""
    faults: int
    repeats: int = 0

    def start(self):
        workers = [Worker("recovery"), *(Worker("caller", one) for one in self.waves[0])]
        waves = tuple(map(tuple, self.waves[1:]))
        return World(Store(), tuple(sorted(workers, key=hash)), waves, self.faults, self.repeats)

    def __str__(self):
        return f"{self.name}, {self.faults} fault{'s' * (self.faults != 1)}"


def identical(tool, callers, faults):
    return Scenario(f"{tool.name}: {callers} identical call{'s' * (callers != 1)}", ([call(tool)] * callers,), faults)


def racing(name, calls, faults, repeats=0):
    return Scenario(f"{calls[0].tool.name}: {name}", (calls,), faults, repeats)


def in_turn(name, calls, faults, repeats=0):
    return Scenario(f"{calls[0].tool.name}: {name}", tuple([one] for one in calls), faults, repeats)


def a_then_b(tool, faults):
    return in_turn("A then B", [call(tool, "a"), call(tool, "b")], faults)


def a_b_a(tool, faults):
    return in_turn("A, B, A in turn", [call(tool, value) for value in "aba"], faults)


def another_task(tool, faults):
    return in_turn("then another task", [call(tool), call(tool, task="task 2")], faults)


def allowed_repeat(faults):
    return Scenario("lookup: two calls race for one repeat", ([call(LOOKUP)], [call(LOOKUP)] * 2), faults, 1)


def compensation_twice(faults):
    stored = compensation(call(BOOK), "ex1")
    return in_turn("its compensation twice, with a repeat allowed", [call(BOOK), stored, stored], faults, repeats=1)


def _answers(faults):
    """One scenario for each way in which an earlier write can answer a call."""
    booked, keyed = call(BOOK), call(LOOKUP, key="k")
    standing = [call(NO_RESOURCE, value, task="", call_id=f"c{place}") for place, value in enumerate("aba")]
    delivered, numbered = call(SET, call_id="c", reply_id="r"), call(LOOKUP, call_id="c")
    stored, by_hand, inexact = compensation(booked, "ex1"), compensation(booked), call(CANCEL, note="partly")
    return [
        racing("one key in two tasks", [keyed, call(LOOKUP, key="k", task="task 2")], faults),
        in_turn("a key, no key, the key", [keyed, call(LOOKUP), keyed], faults),
        in_turn("a key and its allowed repeat", [keyed, keyed, keyed], faults, repeats=1),
        in_turn("A, B, A delivered again", [delivered, call(SET, "b"), delivered], faults),
        in_turn("A, B, A's id with no reply id", [numbered, call(LOOKUP, "b"), numbered], faults),
        in_turn("another spelling", [call(LOOKUP), call(LOOKUP, " A")], faults),
        in_turn("twice in the standing task", standing[::2], faults),
        in_turn("A, B, A in the standing task", standing, 0),
        another_task(LOOKUP, 1),
        another_task(NO_RESOURCE, 1),
        a_b_a(LOOKUP, faults),
        a_b_a(SET, 0),
        allowed_repeat(faults),
        compensation_twice(faults),
        Scenario("book: its compensation races one by hand", ([booked], [stored, by_hand]), faults),
        Scenario("book: its compensation races the same call", ([booked], [stored, booked]), faults),
        in_turn("an exact compensation, then again", [booked, by_hand, booked], faults),
        in_turn("an inexact compensation, then again", [booked, inexact, booked], faults),
    ]


SMALL = [*(identical(tool, 1, 1) for tool in KINDS), identical(LOOKUP, 2, 1), *_answers(0)]

# More callers are traded against fewer faults. A `Keyed` tool has a second clock, its ttl, so it gets one fault less.
FULL = [
    *(identical(tool, 1, 2 if tool.policy.dedupes_for else 3) for tool in KINDS),
    *(identical(tool, 2, 2) for tool in (BARE, LOOKUP)),
    *(identical(tool, 2, 1) for tool in (KEYED_LOOKUP, SET_LOOKUP)),
    *(identical(tool, 3, 1) for tool in (BARE, LOOKUP, KEYED, SET, VERIFY, NEVER)),
    a_then_b(SET_LOOKUP, 2),
    racing("A races B", [call(SET, "a"), call(SET, "b")], 1),
    *_answers(1),
]
