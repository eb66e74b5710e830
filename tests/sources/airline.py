"""Plays recorded airline conversations. Run as a program, it is a second process that takes every other turn."""

import contextlib
import json
import sys

from callgate import BlockingGate, Declined, Limits, Principal, Tool

SOURCED = ("user_id", "reservation_id", "payment_id", "payment_methods.payment_id", "flights.flight_number")
SCHEMA = {
    "type": "object",
    "properties": {path.partition(".")[0]: {} for path in SOURCED},
    "additionalProperties": True,
}


@contextlib.contextmanager
def player(store, names):
    """Gives a function that plays one turn, and says which arguments had no source."""
    playing = {}

    def recorded(ctx, arguments):
        if playing["result"].startswith("Error"):
            raise Declined("AIRLINE", playing["result"])
        with contextlib.suppress(ValueError):
            return json.loads(playing["result"])
        return playing["result"]

    def declared(name):
        is_write = name.startswith(("book", "cancel", "update", "send"))
        effect = {"effect": "write", "intent": "all", "idempotent": True} if is_write else {"effect": "read"}
        return Tool.from_schema(name, "", SCHEMA, recorded, permission=None, sourced=SOURCED, **effect)

    with BlockingGate(map(declared, names), store, limits=Limits(same_error=100)) as gate:

        def play(dialogue, turn):
            task = gate.task(f"dialogue {dialogue}", Principal("customer"))
            if "user" in turn:
                task.heard(turn["user"])
                return []
            playing.update(turn)
            result = task.call(turn["name"], turn["arguments"])
            if result.status != "refused":
                return []
            assert result.error.code == "UNSOURCED_ARGUMENT", result
            return [problem.path for problem in result.error.fields]

        yield play


if __name__ == "__main__":
    with player(sys.argv[1], sys.argv[2:]) as play_turn:
        for line in sys.stdin:
            print(json.dumps(play_turn(*json.loads(line))), flush=True)
