"""A short chaos run passes, and its checker fails when Callgate is broken or the history is doctored."""

import asyncio
import subprocess
import sys
from dataclasses import replace

import pytest

from chaos import history, report, workload
from chaos.checker import Checker
from tests.support.programs import ROOT, require

pytestmark = pytest.mark.timeout(400)


async def run(folder, sabotage=None, kills=8):
    folder.mkdir(exist_ok=True)
    return await history.run("sqlite", 1, 200, kills, sabotage, folder)


def violated(found):
    return {name for name, examples in Checker(found).violations().items() if examples}


def first(records, **wanted):
    return next(record for record in records if all(getattr(record, name) == it for name, it in wanted.items()))


def without(found, effect):
    return replace(found, books=[other for other in found.books if other is not effect])


def told_success(found):
    return next(line for line in found.journal if line.get("status") == "succeeded" and line["what"] == "told")


def paid_twice(tool):
    def doctor(found):
        return replace(found, books=[*found.books, replace(first(found.books, tool=tool), id="again", key="another")])

    return doctor


def overwritten(found):
    new = first(found.books, tool=workload.SETS_A_STATE)
    old = replace(new, ref="older", sent_at=new.sent_at - 1, lands_at=new.lands_at + 1)
    return replace(found, books=[*found.books, old])


def never_paid(found):
    return without(found, first(found.books, id=told_success(found)["business_id"]))


def told_it_failed(found):
    effect = found.books[0]
    lie = told_success(found) | {"ref": effect.ref, "trace": effect.trace, "status": "failed", "code": "UNAVAILABLE"}
    return replace(found, journal=[*found.journal, lie])


def told_duplicate(*, of_another):
    """Either of a write that was for something else, or to the very call that made it."""

    def doctor(found):
        effect = first(found.books, tool="withdraw")
        made = first(found.executions, idempotency_key=effect.key)
        lie = {"status": "duplicate", "execution": made.id, "at": effect.completes_at + 1}
        lie |= {"ref": "another"} if of_another else {"ref": effect.ref, "trace": effect.trace}
        return replace(found, journal=[*found.journal, told_success(found) | lie])

    return doctor


def one_yes_short(found):
    return replace(found, journal=[line for line in found.journal if line.get("by") != "treasurer"])


def edit_ignored(found):
    edited = first(found.books, amount=workload.EDITED_AMOUNT)
    return replace(found, books=[replace(edited, amount=workload.AMOUNT), *without(found, edited).books])


def rejection_ignored(found):
    rejection = {"what": "rejected", "approval": first(found.approvals, state="spent").id}
    return replace(found, journal=[*found.journal, rejection])


def changed(tool, **changes):
    def doctor(found):
        effect = first(found.books, tool=tool)
        return replace(found, books=[replace(effect, **changes), *without(found, effect).books])

    return doctor


def still_unknown(tool):
    def doctor(found):
        stuck = replace(first(found.executions, tool=tool), id="stuck", state="UNKNOWN")
        return replace(found, executions=[*found.executions, stuck])

    return doctor


DOCTORED = [
    ("duplicate effects", paid_twice("withdraw")),
    ("duplicate effects", paid_twice(workload.KEYED)),
    ("duplicate effects", paid_twice(workload.IN_A_DATABASE)),
    ("states overwritten by older ones", overwritten),
    ("false succeeded", never_paid),
    ("false duplicate", told_duplicate(of_another=True)),
    ("false duplicate", told_duplicate(of_another=False)),
    ("false failed", told_it_failed),
    ("overdrawn balances", changed("withdraw", amount=1000)),
    ("ledger differs from the books", changed("payout", key="another")),
    ("left open with a lookup or a key", still_unknown("withdraw")),
    ("left open with a lookup or a key", still_unknown(workload.KEYED)),
    ("ledger differs from the books", changed(workload.SETS_A_STATE, id="another", key="another")),
    ("not as approved", changed("grant", memo="changed since")),
    ("not as approved", one_yes_short),
    ("not as approved", edit_ignored),
    ("not as approved", rejection_ignored),
    ("approved, and dropped in silence", lambda found: without(found, first(found.books, tool="award"))),
    ("caps exceeded", changed("voucher", amount=1000)),
    ("caps exceeded", changed("credit", amount=1000)),
    ("plans half done", lambda found: without(found, first(found.books, tool="undo-order"))),
    ("audit trail wrong", lambda found: replace(found, events=[e for e in found.events if e.kind != "claimed"])),
    ("crashes", lambda found: replace(found, died=[1])),
]


async def test_a_run_on_sqlite_passes_and_no_doctored_history_does(tmp_path):
    found = await run(tmp_path)
    rows = report.rows(found)
    assert all(row.ok for row in rows), report.table({"sqlite": rows})
    assert {name for name, _ in DOCTORED} == set(Checker(found).violations())
    assert [name for name, doctor in DOCTORED if name not in violated(doctor(found))] == []
    idle = replace(found, books=[], journal=[], executions=[], raised=[], approvals=[], plans=[], events=[])
    assert not violated(idle)
    assert "of those, done" in [row.name for row in report.rows(idle) if not row.ok]


def test_the_command_passes_on_postgresql():
    require("initdb")
    command = [sys.executable, "-m", "chaos", "--store", "postgres", "--writes", "200", "--kills", "8"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, ["Passed."]), done.stdout + done.stderr


async def test_the_checker_catches_each_broken_safeguard(tmp_path):
    # Without the fence many writes are recorded as succeeding twice, and only a few end in the wrong state.
    harms = {"lease": "duplicate effects", "settle": "duplicate effects", "fence": "audit trail wrong"}
    # A run spends most of its time waiting for timeouts, so they go side by side. The harm needs a race to go one
    # way, which a machine that is busy with all three may not give, so those that did none have another turn.
    for turn in range(3):
        runs = await asyncio.gather(*(run(tmp_path / f"{sabotage}{turn}", sabotage, kills=2) for sabotage in harms))
        harms = {
            name: harm for (name, harm), found in zip(harms.items(), runs, strict=True) if harm not in violated(found)
        }
    assert harms == {}


def test_a_seed_fixes_the_script():
    one, again, other = (workload.make(seed, 500, 10, postgres=True) for seed in (1, 1, 2))
    assert one == again != other
