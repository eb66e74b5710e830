import argparse
import asyncio
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import chaos
from chaos import history, report
from chaos.sabotage import BREAKS

STORES = ("sqlite", "postgres")
# With fewer, a run may not meet every kind of intent and fault.
FEWEST_WRITES = 150


def main():
    parser = argparse.ArgumentParser(prog="python -m chaos", description=chaos.__doc__)
    parser.add_argument("--store", choices=STORES, help="default: each in turn")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--writes", type=int, default=10_000, help="intents to carry out on each store")
    parser.add_argument("--kills", type=int, help="default: one for every 50 writes")
    parser.add_argument("--break", dest="sabotage", choices=BREAKS, help="break this, to see the run fail")
    options = parser.parse_args()
    kills = options.writes // 50 if options.kills is None else options.kills
    if options.writes < FEWEST_WRITES or kills < 0:
        parser.error(f"--writes must be at least {FEWEST_WRITES}, and --kills at least 0")

    # So that frozen workers and PostgreSQL don't outlive the run.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    columns, folder = {}, Path(tempfile.mkdtemp(prefix="callgate-chaos-"))
    for store in [options.store] if options.store else STORES:
        print(f"{store}: {options.writes} writes, {kills} kills, seed {options.seed}", flush=True)
        (folder / store).mkdir()
        run = history.run(store, options.seed, options.writes, kills, options.sabotage, folder / store)
        found = asyncio.run(run)
        columns[store] = report.rows(found)
        if not all(row.ok for row in columns[store]):
            found.save(folder / store)
    print(f"\nSeed {options.seed}; {report.machine()}.\n\n{report.table(columns)}\n")
    if not all(row.ok for rows in columns.values() for row in rows):
        print(f"FAILED. The books, the ledger, and the workers' journals and log are in {folder}")
        return 1
    shutil.rmtree(folder)
    print("Passed.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
