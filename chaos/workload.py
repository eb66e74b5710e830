"""What is wanted, and when a worker or the database is hit. All of it follows from the seed."""

import itertools
import math
import random
from dataclasses import dataclass

KILL, FREEZE, RESTART = "SIGKILL", "SIGSTOP past the lease", "PostgreSQL restart"
AMOUNT = 10
EDITED_AMOUNT = AMOUNT - 1
CAP = 3 * AMOUNT
APPROVERS = {"grant": ("supervisor",), "award": ("supervisor", "treasurer")}
"""Who must say yes to each of these tools. Each person holds the permission of that name."""
MAY_NOT_RUN = ("rejected", "taken back", "one yes short")
STEPS = ("order", "reserve", "charge", "notify")
UNDOABLE = STEPS[:-1]
KEYED = "deposit"
"""The one tool whose repeats the downstream drops, by key."""
SETS_A_STATE = "address"
"""The one tool that may land any number of times, so long as the latest wish lands last."""
IN_A_DATABASE = "post"
"""The one tool that writes to the application's own database, and not to the HTTP service."""

# How many groups of each kind are in one deck.
_MIX = {
    "withdraw": 14,
    "payout": 4,
    "transfer": 4,
    "notice": 2,
    "overstay": 2,
    "grant": 7,
    "award": 3,
    "credit": 1,
    "voucher": 1,
    "plan": 5,
    KEYED: 4,
    SETS_A_STATE: 2,
    IN_A_DATABASE: 3,
}


@dataclass(frozen=True)
class Intent:
    ref: str
    """Its name in the downstream's books, which owes nothing to Callgate's keys."""
    kind: str
    group: str
    """The account, and the user."""
    twist: str = ""
    """For a call that needs approval, what the approvers or the model do; for a plan, what the downstream declines."""

    @property
    def plan_should_end(self):
        if "undo" in self.twist:
            return "needs_attention"
        return {"": "succeeded", STEPS[0]: "failed"}.get(self.twist, "compensated")


@dataclass(frozen=True)
class Workload:
    writes: int
    disruptions: dict
    intents: dict
    balances: dict
    possible: int
    """How many intents the balances, caps and approvers leave room for."""
    script: list
    """Intents, some of them twice, with the disruptions in between."""


def deck(rng, cards):
    """Shuffled and dealt to the end each time, so that even a short run meets every card."""
    cards = list(cards)
    while True:
        rng.shuffle(cards)
        yield from cards


def make(seed, writes, kills, postgres):
    rng = random.Random(f"{seed} workload")
    kinds = deck(rng, [kind for kind, count in _MIX.items() for _ in range(count)])
    twists = {
        "grant": deck(rng, ["", "left", "edited", "tampered", "tampered", "rejected", "taken back"]),
        "award": deck(rng, ["left", "edited", "one yes short"]),
        "plan": deck(rng, ["", "", "", *STEPS, "charge undo-order"]),
    }
    intents, balances, possible = [], {}, 0
    for number in itertools.count():
        if possible >= writes:
            break
        kind, group = next(kinds), f"g{number}"
        twist = next(twists[kind]) if kind in twists else ""
        size, room = 1, int(twist not in MAY_NOT_RUN)
        if kind == "withdraw":
            size = rng.randint(2, 4)
            room = size - (rng.random() < 0.4)
        elif kind in ("credit", "voucher"):
            size, room = 5, CAP // AMOUNT
        elif kind == SETS_A_STATE:
            size = room = 3
        intents += [Intent(f"{group}-{index}", kind, group, twist) for index in range(size)]
        balances[group] = room * AMOUNT
        possible += room

    placed = [(float(index), intent) for index, intent in enumerate(intents)]
    for index, intent in enumerate(intents):
        if rng.random() < 0.3:
            # At once, so that it races its twin, or long after.
            placed.append((index + rng.choice([0.5, 0.5, rng.uniform(1, 300)]), intent))
    disruptions = {KILL: kills, FREEZE: math.ceil(kills / 10), RESTART: math.ceil(kills / 40) if postgres else 0}
    for name, count in disruptions.items():
        placed += [((index + rng.uniform(0.2, 1)) / count * len(intents), name) for index in range(count)]
    placed.sort(key=lambda pair: pair[0])
    script = [item for _, item in placed]
    return Workload(writes, disruptions, {intent.ref: intent for intent in intents}, balances, possible, script)
