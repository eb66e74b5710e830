"""Recall at 8 and query time for routing, with and without embeddings.

Run: python bench/routing.py [--model NAME | --no-embeddings]
"""

import argparse
import json
import os
import random
import statistics
import sys
import time
import uuid
from pathlib import Path

from callgate.registry.embeddings import DEFAULT_MODEL
from callgate.registry.routing import Router
from callgate.wire import Definition

DATA = Path(os.environ.get("CALLGATE_TEST_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))
CHATTER = {
    "en": (
        "Hi there, sorry to bother you again, I wrote yesterday but nobody got back to me.",
        "My colleague said that you would be able to help. Thanks a lot, and have a good weekend!",
    ),
    "zh": (
        "你好，不好意思又来打扰了，昨天问过一次但是没人回复。",
        "同事说找你就行，比较着急，麻烦尽快，谢谢！",
    ),
}


def load(language):
    def rows(kind):
        with (DATA / f"routing-{language}-{kind}.jsonl").open(encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]

    return [Definition(**row) for row in rows("tools")], [(row["query"], row["tool"]) for row in rows("queries")]


def noisy(cases, language):
    """Each query inside small talk, with a link, an address and twenty rows of pasted values."""
    source = random.Random(0)
    before, after = CHATTER[language]
    for query, tool in cases:
        table = "\n".join(
            json.dumps({"ref": str(uuid.UUID(int=source.getrandbits(128))), "qty": source.randrange(10**4)})
            for _ in range(20)
        )
        link = f"https://files.example.com/share/view?item={source.getrandbits(64):x} li.wei@example.com"
        yield f"{before}\n{query}\n{table}\n{link}\n{after}", tool


def recall(router, definitions, cases):
    names = {definition.name for definition in definitions}
    return statistics.mean(tool in router.rank(query, names, 8) for query, tool in cases)


def report(sets, embeddings):
    print(embeddings or "BM25 alone")
    for language, (definitions, cases) in sets.items():
        router = Router(definitions, embeddings)
        print(
            f"  {language}: {len(definitions)} tools, {len(cases)} queries, "
            f"recall at 8 {recall(router, definitions, cases):.3f}, "
            f"noisy {recall(router, definitions, noisy(cases, language)):.3f}"
        )
    thousand = list({one.name: one for definitions, _ in sets.values() for one in definitions}.values())[:1000]
    names = {definition.name for definition in thousand}
    started = time.perf_counter()
    router = Router(thousand, embeddings)
    built = time.perf_counter() - started
    times = []
    for _, cases in sets.values():
        for query, _ in cases:
            started = time.perf_counter()
            router.rank(query, names, 8)
            times.append((time.perf_counter() - started) * 1000)
    print(f"  {len(thousand)} tools: index {built:.1f} s, median query {statistics.median(times):.2f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--no-embeddings", action="store_true")
    options = parser.parse_args()
    if not (DATA / "routing-en-tools.jsonl").exists():
        sys.exit(f"Skipped: no routing data in {DATA}. Set CALLGATE_TEST_DATA.")
    sets = {language: load(language) for language in CHATTER}
    report(sets, False)
    if not options.no_embeddings:
        report(sets, options.model)


if __name__ == "__main__":
    main()
