import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.cli.running import COMMAND, spawn


def started_in(folder):
    """The processes whose current folder it is."""
    return [link.parent.name for link in Path("/proc").glob("[0-9]*/cwd") if os.path.realpath(link) == str(folder)]


@pytest.fixture(scope="module")
def tour(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tour")
    done = spawn("demo", cwd=folder, env={"TMPDIR": str(folder)})
    assert (done.returncode, done.stderr) == (0, "")
    done.folder, done.scenes = folder, re.split(r"\n\d\. ", done.stdout)
    return done


def said(scene, who):
    return re.findall(rf"^    {who} +(.*)", scene, re.MULTILINE)


def answers(scene):
    return [" ".join(re.split("[ ,:]", answer)[:2]) for answer in said(scene, "callgate")]


def test_it_says_what_is_scripted_fits_80_columns_and_leaves_nothing(tour):
    assert "The model is scripted" in tour.scenes[0]
    assert max(map(cell_len, tour.stdout.splitlines())) <= 80
    assert (list(tour.folder.iterdir()), started_in(tour.folder)) == ([], [])


def test_a_good_call_runs_and_five_bad_ones_dont(tour):
    assert answers(tour.scenes[1]) == ["succeeded R1"]
    assert answers(tour.scenes[2]) == [
        "refused PERMISSION_DENIED",
        "refused INVALID_ARGUMENTS",
        "refused AMOUNT_EXCEEDED",
        "succeeded R1",
        "refused INVALID_ARGUMENTS",
    ]
    assert "sent to the payment service: 0." in tour.scenes[2]


@pytest.mark.parametrize(("scene", "amount", "cause"), [(3, 80, "no answer"), (4, 120, "its lease ran out")])
def test_a_fault_pays_twice_without_callgate_and_once_with_it(tour, scene, amount, cause):
    paid = [line.partition(" was refunded ")[2] for line in said(tour.scenes[scene], "books")]
    assert paid == [f"twice: {amount} + {amount}", f"once: {amount}"]
    assert cause in said(tour.scenes[scene], "ledger")[0]


def test_only_the_approved_amount_is_paid(tour):
    assert [answer for answer in answers(tour.scenes[5]) if "needs_approval" not in answer] == [
        "refused This",
        "refused APPROVAL_REJECTED",
        "succeeded R8",
        "succeeded R8",
    ]
    assert said(tour.scenes[5].partition("No model is running")[2].partition("comes back")[0], "model") == []
    assert said(tour.scenes[5], "books") == ["A1050 was refunded once: 800"]


def test_the_order_is_done_whole_or_undone(tour):
    assert said(tour.scenes[6], "records") == [
        "order, reservation, charge, message",
        "order, reservation, release, cancellation",
    ]


def test_only_an_account_that_was_looked_up_is_paid(tour):
    refused = [answer.startswith("refused UNSOURCED_ARGUMENT") for answer in answers(tour.scenes[7])]
    assert refused == [True, False, True, False, False]
    assert said(tour.scenes[7], "records") == ["transfer to ACC-7310"]


def test_it_ends_with_the_audit_trail_and_the_books(tour):
    *_, trail, books = tour.scenes
    assert len(said(trail, "alice")) == 7
    assert "包裹迟到了" in trail
    assert "None has been edited or removed." in trail
    orders = re.findall(r"^    R\d +(\w+)", books, re.MULTILINE)
    assert orders == ["A1024", "A1031", "A1031", "A1032", "A1041", "A1041", "A1042", "A1050"]
    assert books.endswith("2 refunds intended, 4 paid.\n  With Callgate:    4 refunds intended, 4 paid.\n")


@pytest.mark.parametrize(
    ("stop", "code"), [(lambda demo: demo.send_signal(signal.SIGTERM), 143), (lambda demo: demo.stdout.close(), 141)]
)
def test_stopped_half_way_it_leaves_nothing(tmp_path, stop, code):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [*COMMAND, "demo"], cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes
    ) as demo:
        next(line for line in demo.stdout if line.startswith(b"4. "))
        stop(demo)
        assert (demo.stderr.read(), demo.wait()) == (b"", code)
    assert (list(tmp_path.iterdir()), started_in(tmp_path)) == ([], [])
