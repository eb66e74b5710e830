"""What callers were told. Each line is with the kernel before its worker goes on, so a SIGKILL can't lose it."""

import json
import time


class Journal:
    def __init__(self, path):
        self._file = path.open("ab", buffering=0)

    def write(self, what, ref, **facts):
        self._file.write(json.dumps({"what": what, "ref": ref, "at": time.time(), **facts}).encode() + b"\n")


def read(folder):
    lines = []
    for path in folder.glob("*.journal"):
        # Whatever follows the last newline was cut short by a kill.
        lines += [json.loads(line) | {"worker": path.stem} for line in path.read_bytes().split(b"\n")[:-1]]
    return sorted(lines, key=lambda line: line["at"])
