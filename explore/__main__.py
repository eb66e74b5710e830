"""`python -m explore`. It exits with 1 if a promise is broken, or a mutation isn't caught."""

import argparse
import gc
import sys
import time

from . import histories, scenarios
from .mutations import MUTATIONS
from .search import search


def explore(chosen):
    states = broken = 0
    for scenario in chosen:
        found = search(scenario)
        states, broken = states + found.states, broken + bool(found.broken)
        print(f"{found.states:>9,} states  {scenario}", flush=True)
        if found.broken:
            print(found)
    print(f"\n{states:,} states in {len(chosen)} scenarios, of which {broken} broke a promise.")
    return not broken


def mutate(chosen):
    caught = 0
    for mutation in chosen:
        trace = mutation.catch()
        caught += bool(trace)
        print(f"{'Caught' if trace else 'MISSED'}: {mutation.name}\n{trace or ''}\n", flush=True)
    print(f"{caught} of {len(chosen)} mutations were caught.")
    return caught == len(chosen)


def play(seeds):
    answers, trace = histories.play(seeds)
    for answer, count in answers.most_common():
        print(f"{count:>11,}  {answer}")
    print(trace or f"\n{len(seeds):,} histories with {answers.total():,} answers, and no broken promise.")
    return trace is None


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m explore", description="Checks the write protocol.")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--small", action="store_true", help="the bound that the test suite runs")
    mode.add_argument("--mutations", action="store_true", help="break the protocol, and see each break caught")
    mode.add_argument("--histories", type=int, nargs="?", const=1_000_000, metavar="N", help="play random histories")
    parser.add_argument("--seed", type=int, default=0, help="of the first history; the others count up from it")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="only scenarios or mutations with this in their name"
    )
    options = parser.parse_args(arguments)
    began = time.process_time()
    if options.histories is not None:
        if options.histories < 1:
            parser.error("--histories must be 1 or more")
        passed = play(range(options.seed, options.seed + options.histories))
    else:
        among = MUTATIONS if options.mutations else scenarios.SMALL if options.small else scenarios.FULL
        if not (chosen := [one for one in among if options.only in one.name]):
            parser.error(f"nothing has {options.only!r} in its name")
        passed = mutate(chosen) if options.mutations else explore(chosen)
    print(f"{time.process_time() - began:.0f} s of processor time.")
    return 0 if passed else 1


if __name__ == "__main__":
    # States hold no cycles, and the collector would walk all of them again and again.
    gc.disable()
    sys.exit(main())
