"""What the model, an approver and the audit trail each get of a call's arguments and its result."""

import hashlib
import json
from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Literal

import pytest
from pydantic import AfterValidator, BaseModel, Field, SecretStr, field_serializer

from callgate import Limits, Outcome, Plain, Sensitive, Tool, tool
from callgate.contract.refusals import Refusal
from callgate.contract.returns import Answer, Returns
from callgate.contract.secrets.redaction import MASK

READ = {"effect": "read", "permission": None}
CARD = "4111111111111111"
Hidden = Annotated[str, Sensitive]


def tag(text):
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def checked(declared, **given):
    return declared._schema, declared._schema.check(given, Limits(), [])


def untyped(fields=(), /, **given):
    schema = {"properties": {name: {} for name in given} | dict(fields)}
    return checked(Tool.from_schema("act", "Act.", schema, lambda ctx, arguments: None, **READ), **given)


def stored(answer):
    return Answer(*json.loads(json.dumps(answer)))


class Login(BaseModel):
    user: Annotated[str, AfterValidator(str.title)]
    word: Annotated[Hidden, AfterValidator(lambda text: text[::-1])] = Field(alias="theWord", exclude=True)
    seed: SecretStr = Field(default_factory=lambda: SecretStr("made-up"))

    @field_serializer("user")
    def disguise(self, user):
        return "somebody"


@tool(**READ)
def sign_in(login: Login, note: str = "", pin: Annotated[int, Field(alias="p"), Sensitive] = 7): ...


def test_secrets_are_found_as_given_and_as_they_will_run():
    schema, arguments = checked(sign_in, login={"user": "li", "theWord": "ab"}, note="ab or ba", p=42)
    assert set(schema.secrets(arguments)) == {"ab", "ba", "made-up", "42", "42.0"}
    assert schema.shown(arguments) == {
        "login": {"user": "li", "theWord": MASK},
        "note": f"{MASK} or {MASK}",
        "p": MASK,
    }


def test_an_approver_reads_what_will_run_and_can_tell_two_secrets_apart():
    def seen(word):
        schema, arguments = checked(sign_in, login={"user": "li", "theWord": word}, note=f"{word} {CARD}")
        return schema.for_approver(arguments, tag)

    one, other = seen("plum-orchard"), seen("pear-orchard")
    assert (one["login"]["user"], one["note"]) == ("Li", f"plum-orchard {CARD}")
    assert all(shown.startswith(f"{MASK} #") for shown in (one["login"]["theWord"], one["login"]["seed"], one["p"]))
    assert one == seen("plum-orchard")
    assert one["login"]["theWord"] != other["login"]["theWord"]


def test_showing_the_arguments_changes_and_uses_up_nothing():
    @tool(**READ)
    def add(amount: Decimal, parts: Iterable[int], doubled: Annotated[Decimal, AfterValidator(lambda n: 2 * n)]): ...

    schema, arguments = checked(add, amount=50, parts=[1, 2], doubled="1.50")
    assert schema.for_approver(arguments, tag) == {"amount": 50, "parts": [1, 2], "doubled": "3.00"}
    assert list(arguments.values["parts"]) == [1, 2]


@pytest.mark.parametrize(
    ("name", "value"),
    [("card_number", "12345678"), ("acme_token", "abcdefgh"), ("payee", CARD), ("payee", int(CARD))],
)
def test_a_guess_masks_the_trail_alone(name, value):
    schema, arguments = untyped(**{name: value})
    assert schema.shown(arguments) == {name: MASK}
    assert schema.secrets(arguments) == []
    assert schema.guessed(arguments) == schema.searchable(arguments, [name]) == [str(value)]
    assert schema.for_approver(arguments, tag) == {name: value}


@pytest.mark.parametrize("name", ["password", "db_pass", "pin_code", "cvv", "token", "github_token", "支付密码"])
def test_a_credential_is_hidden_from_everyone(name):
    schema, arguments = untyped(**{name: "x7y", "copy": "x7y", "credit_card": {name: "z9z"}, "id": "A1"})
    assert (schema.secrets(arguments), schema.guessed(arguments)) == (["x7y", "z9z"], [])
    assert schema.searchable(arguments, [name, "copy", "credit_card", "id"]) == ["A1"]
    seen = schema.for_approver(arguments, tag)
    assert (seen[name].startswith(MASK), seen["credit_card"][name].startswith(MASK)) == (True, True)
    assert seen["copy"] == "x7y"


def test_a_mark_holds_inside_a_field_that_is_only_guessed():
    schema, arguments = untyped({"credit_card": {"properties": {"n": {"x-sensitive": True}}}}, credit_card={"n": "737"})
    assert (schema.shown(arguments), schema.secrets(arguments)) == ({"credit_card": MASK}, ["737"])


def test_an_order_number_that_passes_a_cards_check_is_kept_but_a_card_is_not():
    given = {"order_id": "2612290000123458", "trackingNo": "4336939452110", "id": 4367420200112233447}
    schema, arguments = untyped(**given, account_id="4367420200112233447", invoice_no=CARD)
    assert schema.shown(arguments) == given | {"account_id": MASK, "invoice_no": MASK}


def test_plain_turns_guessing_off_but_not_marks():
    @tool(**READ)
    def act(
        token: Annotated[str, Plain] | None,
        passwords: list[Annotated[str, Plain]],
        extra: Annotated[dict[str, str], Plain],
        auth: Literal["basic", "none"],
        both: Annotated[str, Sensitive, Plain],
    ): ...

    given = {"token": CARD, "passwords": ["abcd"], "extra": {"api_key": CARD, "note": "plum"}, "auth": "basic"}
    schema, arguments = checked(act, **given, both="plum")
    assert schema.shown(arguments) == given | {"extra": {"api_key": CARD, "note": MASK}, "both": MASK}
    assert (schema.secrets(arguments), schema.guessed(arguments)) == (["plum"], [])
    schema, arguments = untyped({"secret": {"x-sensitive": False}}, secret=CARD)
    assert schema.shown(arguments) == {"secret": CARD}


def test_a_validators_message_holds_no_secret_that_another_has_tidied():
    def refuse(text):
        raise ValueError(f"{text} is taken")

    @tool(**READ)
    def act(phone: Annotated[Hidden, AfterValidator(lambda text: text.replace(" ", "")), AfterValidator(refuse)]): ...

    with pytest.raises(Refusal) as caught:
        checked(act, phone="138 0013 8000")
    assert caught.value.error.fields[0].problem.endswith(f"{MASK} is taken")


class Voucher(BaseModel):
    id: Annotated[str, Plain] = Field(serialization_alias="voucherId")
    code: Hidden
    key: SecretStr = SecretStr("k-1")
    internal: Hidden = Field("i-1", exclude=True)
    link: str = ""


def test_a_results_marked_values_are_hidden_where_it_repeats_them_and_known_once_stored():
    returns = Returns(Voucher, "id")
    voucher = Voucher(id=CARD, code="ZQ7K-PLUM", link="/redeem/ZQ7K-PLUM")
    answer = stored(returns.answer(Outcome(voucher, message="Use ZQ7K-PLUM or k-1."), []))
    assert (answer.masked["link"], answer.message) == (f"/redeem/{MASK}", f"Use {MASK} or {MASK}.")
    assert {"ZQ7K-PLUM", "k-1", "i-1"} <= set(returns.secrets(answer))
    assert CARD not in returns.secrets(answer)
    assert returns.revive(answer.for_hooks) == voucher
    assert returns.id_for_trail(answer) == (CARD, True)


def test_a_small_number_is_masked_only_if_the_secret_was_a_number():
    def seen(cvv):
        schema, arguments = untyped(cvv=cvv)
        return Returns(dict, None).answer({"n": 737, "text": "737"}, schema.secrets(arguments)).masked

    assert (seen(737), seen("737")) == ({"n": MASK, "text": MASK}, {"n": 737, "text": MASK})


@pytest.mark.parametrize(
    ("field", "returned", "expected"),
    [
        ("id", {"id": "A1"}, ("A1", True)),
        ("id", {}, (None, False)),
        ("id", {"id": CARD}, (MASK, True)),
        ("a.card_number", {"a": {"card_number": "A1"}}, (MASK, True)),
        ("api_key", {"api_key": "A1"}, (MASK, False)),
        ("id", {"id": "R-plum"}, (f"R-{MASK}", False)),
        ("id", {"id": "R-plum", "odd": object()}, (f"R-{MASK}", False)),
        ("code", Voucher(id="V1", code="C1"), (MASK, False)),
    ],
)
def test_a_business_id_reaches_the_trail_only_as_it_may(field, returned, expected):
    returns = Returns(dict, field)
    assert returns.id_for_trail(stored(returns.answer(returned, ["plum"]))) == expected
