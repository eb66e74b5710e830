"""`callgate check`: a sound tool passes all seven kinds, and each kind catches a tool with its defect."""

# ruff: noqa: RUF012

import asyncio
import json
import re
from typing import Annotated, NotRequired

import pytest
from pydantic import Field
from typing_extensions import TypedDict

from callgate import (
    Approval,
    BlockingGate,
    Context,
    DeclarationError,
    Declined,
    Gate,
    Keyed,
    Principal,
    Quota,
    Sensitive,
    ToolCall,
    tool,
)
from callgate.demo import shop
from callgate.demo.records import Records
from callgate.testing import Checks
from tests.cli.running import invoke
from tests.testing.evaluating import APP

KINDS = ["normal", "boundary", "permission", "repeat", "timeout", "compensation", "audit"]
ROLES = {"clerk": {"book"}, "guest": set()}
EXAMPLE = {"room": "A1", "quantity": 2, "reason": "A trip.", "pin": "hunter-two"}
Quantity = Annotated[int, Field(ge=1, le=4)]


class Booking(TypedDict):
    id: str
    door: NotRequired[Annotated[str, Sensitive]]


class Hotel:
    """A downstream that never dedupes, and a sound tool for it. Each subclass has one defect."""

    options, quantity, undo, declared_undo = (), Quantity, "cancel", "cancel"

    def __init__(self, name="book_room"):
        self.name, self.rows, self.sent = name, [], 0
        write = {"effect": "write", "permission": "book", "intent": ("room", "quantity"), "business_id": "id"}
        write |= {"resource": None}

        def body(ctx: Context, room: str, quantity, reason: str, pin: Annotated[str, Sensitive]) -> Booking:
            self.sent += 1
            return self.book(ctx, room, quantity, pin)

        body.__annotations__["quantity"] = self.quantity
        self.tool = tool(name=name, **write | {"settle": 0.05, "examples": [EXAMPLE]} | dict(self.options))(body)
        for kind in ("authorize", "rule", "lookup"):
            if hook := getattr(self, kind):
                getattr(self.tool, kind)(hook)
        if self.compensate:
            self.tool.compensate(self.compensate, tool=f"{self.declared_undo}_{name}")

        @tool(name=f"cancel_{name}", effect="write", permission="book", intent="all", hidden=True)
        async def cancel(id: str) -> None:
            self.cancel(id)

        self.tools = [self.tool, cancel]

    def book(self, ctx, room, quantity, pin):
        self.rows.append({"id": f"B{self.sent}", "room": room, "key": ctx.idempotency_key})
        return self.rows[-1]

    def cancel(self, id):
        self.rows = [row for row in self.rows if row["id"] != id]

    def authorize(self, ctx):
        return ctx.principal.tenant == "default"

    def rule(self):
        pass

    def lookup(self, ctx):
        return next((row for row in self.rows if row["key"] == ctx.idempotency_key), None)

    def compensate(self, result):
        return ToolCall(f"{self.undo}_{self.name}", {"id": result["id"]})

    def probe(self):
        return self.rows


class Approved(Hotel):
    options = {"effect": "irreversible", "approval": Approval("boss"), "quota": Quota(calls=1), "rate": "1/hour"}


class ApprovedByFour(Hotel):
    options = {"approval": [Approval("boss"), Approval("finance", count=2), Approval("requester")]}


class NeverSure(Hotel):
    options = {"settle": "never"}


class HasNoKeyField(Hotel):
    def __init__(self, *name):
        super().__init__(*name)
        self.tool.before(lambda: len(self.rows))

    def lookup(self, before):
        return self.rows[before] if len(self.rows) > before else None


class GivesIdsAgain(Hotel):
    def book(self, *given):
        booked = super().book(*given)
        booked["id"] = f"B{len(self.rows)}"
        return booked


class NeedsAPerson(Hotel):
    lookup = None


class Dedupes(NeedsAPerson):
    options = {"idempotent": Keyed()}

    def book(self, ctx, *more):
        return Hotel.lookup(self, ctx) or super().book(ctx, *more)


class DoesNothing(Hotel):
    def book(self, *given):
        return {"id": "B0"}


class BooksTwice(Hotel):
    def book(self, *given):
        return super().book(*given) and super().book(*given)


class Crashes(Hotel):
    def book(self, *given):
        raise KeyError("room")


class StaleExample(Hotel):
    options = {"examples": [EXAMPLE | {"quantity": 9}]}


class BreaksAtTheTop(Hotel):
    def book(self, ctx, room, quantity, pin):
        return super().book(ctx, room, 12 // (4 - quantity), pin)


class TakesLessThanNothing(Hotel):
    quantity = int


class DeclinesTooLate(Hotel):
    def book(self, ctx, room, quantity, pin):
        row = super().book(ctx, room, quantity, pin)
        if quantity == 4:
            raise Declined("FULL", "There aren't so many.")
        return row


class OpenToAll(Hotel):
    options = {"permission": None}


class WrongPermission(Hotel):
    options = {"permission": "bok"}


class AnyTenant(Hotel):
    authorize = None


class NotAState(Hotel):
    options = {"idempotent": True}


class ReasonInIntent(Hotel):
    options = {"intent": "all"}


class KeyIgnored(NeedsAPerson):
    options = {"idempotent": Keyed()}


class BlindLookup(Hotel):
    def lookup(self):
        return None


class EagerLookup(Hotel):
    def lookup(self, room):
        return next((row for row in self.rows if row["room"] == room), None)


class BrokenLookup(Hotel):
    def lookup(self):
        raise KeyError("key")


class UndoesNothing(Hotel):
    def cancel(self, id):
        pass


class UndoesTooMuch(Hotel):
    def cancel(self, id):
        self.rows = []


class UndoMisnamed(Hotel):
    undo = "cancle"


class UndoMisdeclared(Hotel):
    declared_undo = "void"


class UndoCrashes(Hotel):
    def compensate(self, result):
        return result["booking"]


class NamesNothingMade(Hotel):
    options = {"business_id": "booking_id"}


class NotesTheSecret(Hotel):
    def book(self, ctx, *more):
        ctx.note(downstream_request_id="sent open-sesame-2")
        return super().book(ctx, *more) | {"door": "open-sesame-2"}


class OnlyOnce(Hotel):
    def rule(self, room):
        if any(row["room"] == room for row in self.rows):
            raise Declined("TAKEN", "That room is taken.")


class OnlyOnceForAnyTenant(OnlyOnce):
    authorize = None


def checks_of(hotels, **more):
    each = {"allowed": ["clerk"], "outsiders": [Principal("eve", "rival")]}
    mappings = {key: {hotel.name: value for hotel in hotels} for key, value in each.items()}
    return Checks(probes={hotel.name: hotel.probe for hotel in hotels}, patience=0.5, **mappings | more)


def gate_of(hotels, kind=Gate):
    return kind([tool for hotel in hotels for tool in hotel.tools], "sqlite:///nowhere/own.db", roles=ROLES)


def check(hotel, checks=None, writes=True):
    report = asyncio.run((checks or checks_of([hotel])).run(gate_of([hotel]), writes=writes, tools=[hotel.name]))
    assert [result.kind for result in report.results] == KINDS
    return {result.kind: f"{result.status}: {result.detail}" for result in report.results}


def having(status, found):
    return [kind for kind, said in found.items() if said.startswith(status)]


@pytest.mark.parametrize("sound", [Hotel, Approved, ApprovedByFour, NeedsAPerson, Dedupes, NeverSure, HasNoKeyField])
def test_a_sound_tool_passes_all_seven(sound):
    found = check(sound())
    assert having("passed", found) == KINDS, found


@pytest.mark.parametrize(
    ("defect", "kind", "why"),
    [
        (DoesNothing, "normal", "reported as succeeded, but had 0 effects"),
        (BooksTwice, "normal", "had 2 effects"),
        (Crashes, "normal", "KeyError"),
        (StaleExample, "normal", "Example 1 doesn't fit the schema"),
        (BreaksAtTheTop, "boundary", "With quantity=4, which its schema allows"),
        (TakesLessThanNothing, "boundary", "With quantity=-1 it succeeded"),
        (DeclinesTooLate, "boundary", "reported as failed, but had 1 effect"),
        (OpenToAll, "permission", "no role and no permission can call it"),
        (WrongPermission, "permission", "should be able to call it, and can't: clerk"),
        (AnyTenant, "permission", "eve of tenant rival can touch"),
        (NotAState, "repeat", "It is declared idempotent=True"),
        (ReasonInIntent, "repeat", "With reason reworded, it was done again"),
        (KeyIgnored, "timeout", "doesn't drop a second send"),
        (BlindLookup, "timeout", "Its lookup misses a write"),
        (EagerLookup, "timeout", "Its lookup finds what this call didn't do"),
        (BrokenLookup, "timeout", "KeyError"),
        (UndoesNothing, "compensation", "the probe counted"),
        (UndoesTooMuch, "compensation", "and 0 after"),
        (UndoMisnamed, "compensation", "cancle_book_room"),
        (UndoMisdeclared, "compensation", "declares void_book_room"),
        (UndoCrashes, "normal", "compensate hook compensate: KeyError"),
        (NamesNothingMade, "audit", "'booking_id', which isn't in its result"),
        (NotesTheSecret, "audit", "A sensitive value reached the trail"),
    ],
)
def test_each_kind_catches_a_tool_with_its_defect(defect, kind, why):
    found = check(defect())
    assert having("failed", found)[:1] == [kind], found
    assert why in found[kind]
    assert not re.search("open-sesame|hunter-two", str(found))


def test_writes_run_only_when_told_to():
    hotel = Hotel()
    found = check(hotel, writes=False)
    assert (hotel.sent, having("passed", found), having("failed", found)) == (0, ["permission"], [])
    assert "--writes" in found["normal"]


def test_without_a_probe_no_effect_is_judged():
    found = check(BooksTwice(), Checks())
    assert having("not checked", found) == ["normal", "repeat", "timeout", "compensation"]


def test_without_examples_nothing_passes():
    hotel = type("Bare", (Hotel,), {"options": {"examples": []}})()
    assert having("not checked", check(hotel)) == KINDS
    with pytest.raises(AssertionError, match="Nothing could be checked"):
        Checks().assert_ok(gate_of([hotel]), tools=[hotel.name])


def test_an_example_that_is_used_up_passes_nothing_more_until_there_is_a_reset():
    found = check(OnlyOnceForAnyTenant())
    assert having("not checked", found) == KINDS[1:], found
    assert "reset=" in found["permission"]
    hotel = OnlyOnce()
    assert having("passed", check(hotel, checks_of([hotel], reset=lambda: hotel.rows.clear()))) == KINDS


def test_a_read_that_writes_is_caught_without_writes():
    seen = []

    @tool(effect="read", permission=None, cache=60, examples=[{"room": "A1"}])
    def get_room(room: str) -> str:
        seen.append(room)
        return "free"

    with pytest.raises(AssertionError, match=r"get_room v1, normal: failed\. It is declared a read"):
        Checks(probes={"get_room": lambda room: seen.count(room)}).assert_ok(Gate([get_room]))


def test_every_version_is_checked():
    def version(number, answer):
        @tool(effect="read", permission=None, version=number, examples=[{}])
        async def get_rate() -> float:
            return answer()

        return get_rate

    report = asyncio.run(Checks().run(Gate([version(1, lambda: 1), version(2, lambda: 1 / 0)])))
    assert [(one.version, one.status) for one in report.results if one.kind == "normal"] == [
        (1, "passed"),
        (2, "failed"),
    ]


def test_the_pytest_helper_takes_a_blocking_gate_and_can_be_strict():
    hotel = Hotel()
    checks, gate = checks_of([hotel]), gate_of([hotel], BlockingGate)
    assert checks.assert_ok(gate).ok
    with pytest.raises(AssertionError, match="book_room v1, repeat: not checked"):
        checks.assert_ok(gate, strict=True)
    assert hotel.tool.settle == 0.05


@pytest.mark.parametrize(
    ("checks", "cause"),
    [
        (Checks(probes={"book_rom": list}), "did you mean book_room?"),
        (Checks(allowed={"book_room": ["clrek"]}), "did you mean clerk?"),
        (Checks(probes={"book_room": lambda rooom: 0}), "rooom"),
    ],
)
def test_a_misspelt_name_is_refused_before_anything_runs(checks, cause):
    hotel = Hotel()
    with pytest.raises(DeclarationError, match=cause):
        check(hotel, checks)
    assert hotel.sent == 0


def test_the_command_reports_each_check_and_leaves_the_store_alone(bank, monkeypatch):
    hotel = KeyIgnored()
    bank.tools = hotel.tools
    monkeypatch.setattr(f"{APP}.checks", checks_of([hotel], allowed={}), raising=False)
    words = "check", APP, "--checks", APP, "--tool", "book_room"
    assert invoke(*words).stdout.endswith("1 passed, 0 failed, 6 not checked.\n")
    assert "--strict" in invoke(*words, "--strict", code=1).stdout
    report = json.loads(invoke(*words, "--writes", "--json", code=1).stdout)
    assert [one["kind"] for one in report["results"] if one["status"] == "failed"] == ["timeout"]
    assert (bank.events, list(bank.folder.iterdir())) == ([], [])


def test_the_shops_refund_and_charge_pass_against_their_real_services(payments):
    records = Records()
    checks = Checks(
        probes={
            "create_refund": payments.refunded,
            "charge_card": lambda: len(records.all("charge")) - len(records.all("void")),
        },
        allowed={"create_refund": "support", "charge_card": "support"},
        outsiders={"create_refund": [Principal("wendy", attributes={"department": "wholesale"})]},
    )
    gate = shop.build(payments.url, "sqlite:///nowhere/own.db", records=records)
    report = checks.assert_ok(gate, writes=True, tools=checks.probes, strict=True)
    assert sum(result.status == "passed" for result in report.results) == 13


def test_a_reset_that_starts_the_ids_again_fails_no_lookup():
    hotel = GivesIdsAgain()
    checks = Checks(probes={hotel.name: hotel.probe}, reset=lambda: hotel.rows.clear())
    report = asyncio.run(checks.run(Gate(hotel.tools, "sqlite:///unused.db"), writes=True, tools=[hotel.name]))
    assert [result.status for result in report.results if result.kind == "timeout"] == ["passed"]
