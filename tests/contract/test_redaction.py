import copy
import json
import random
import uuid
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ValidationError, field_validator

from callgate.contract.secrets import patterns
from callgate.contract.secrets.redaction import MASK, Redactor, describe, scrub

MARK = {"type": "string", "x-sensitive": True}
PERSON = {
    "type": "object",
    "properties": {"name": {"type": "string"}, "home_phone": MARK},
    "additionalProperties": False,
}
ORDER = {
    "properties": {
        "customer": {"$ref": "#/$defs/Person"},
        "guests": {"type": "array", "items": {"$ref": "#/$defs/Person"}},
        "note": {"type": "string"},
    },
    "$defs": {"Person": PERSON},
}
SECRET = "plum-orchard"


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("sent Bearer {} to them", "abc123.def-456"),
        ("Authorization: {}\nHost: a", "Basic dXNlcjpwYXNz"),
        ("Cookie: {}\nHost: a", "theme=dark; sid=abc"),
        ("密钥{}已泄露", "sk-" + "a1B2" * 8),
        ("with {}", "AKIA" + "A1B2" * 4),
        ("with {}", "ghp_" + "a1B2" * 9),
        ("with {}", "xoxb-" + "1234-abcd" * 3),
        ("t {} t", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln"),
        ("a {} b", "-----BEGIN RSA PRIVATE KEY-----\nMIIE\nabc\n-----END RSA PRIVATE KEY-----"),
        ("cut off {}", "-----BEGIN PRIVATE KEY-----\nMIIE"),
        ("postgresql://app:{}@db:5432/shop", "p@ss:w/rd"),
        ("redis://:{}@db", "hunter2"),
        ("/login?user=a&password={}&next=b", "hun,ter2"),
        ("DB_PASSWORD = {} and", "hunter2"),
        ('{{"apiKey": "{}", "a": 1}}', 'two \\" words'),
        ('"{{\\"password\\": \\"{}\\"}}"', "two words"),
        ("{{'client_secret': '{}'}}", "two words"),
        ("API key: {}", "abcdef"),
        ("my password is {} ok", "hunter2"),
        ("密码：{}，请保存", "hunter2"),
        ("密码：{}。", "芝麻开门"),
        ("我的密码是{}请保存", "abc123"),
        ("用户password：{}", "hunter2"),
        ("paid by {}.", "4111 1111 1111 1111"),
        ("2024 {} ok", "5555-5555-5555-4444"),
        ("amex {}", "3782 822463 10005"),
        ("请用{}付款", "4111111111111111"),
        ("请用{}付款", "４１１１　１１１１　１１１１　１１１１"),
        ("请用{}付款", "6212345678901234569"),
        ("card {}", "4111 1111 1111 1111 123"),
        ("张三{}已登记", "11010519491231002X"),
        ("张三{}已登记", "１１０１０５１９４９１２３１００２Ｘ"),
        ("他的{}号", "123-45-6789"),
        ("to {}", "9558800200112233446"),
        ("to {}", "4367 4202 0011 2233 447"),
        ("转到银行卡{}里", "6013820200112233441"),
        ("银行卡号：{}", "1234567890"),
        ("order A1 paid by {}", "4111111111111111"),
        ("pay to {}.", "DE89370400440532013000"),
        ("pay to {} with love", "BE68 5390 0754 7034"),
        ("付到{}", "gb82 west 1234 5698 7654 32"),
        ("db_pass={} and", "hunter2"),
    ],
)
def test_secrets_in_free_text_are_hidden_and_the_rest_is_kept(template, secret):
    assert scrub(template.format(secret)) == template.format(MASK)
    assert scrub(template.format(MASK)) == template.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "order A1024, 202412251234567890, 2024122512345678",
        "2026-12-25T20:59:29.123456+08:00 1766696369123 1766696369123456",
        "max_tokens=100 page_token=abc token_count: 5",
        "https://shop.example:8443/a@b?x=1",
        "task-force-for-the-new-warehouse, bearer shares",
        "重置密码失败：用户不存在，密码是必填项",
        "the password is wrong",
        "信用卡Visa支付",
        "请退到信用卡5000元，退回银行卡350.00元，银行卡：招商银行，信用卡1200000元，银行卡尾号4242",
        "订单2612290000123458 tracking 4336939452110",
        "sk-blue-cotton-shirt-xl DE89370400440532013001",
        "0.4111111111111111 4111111111111112 555-123-4567",
    ],
)
def test_ordinary_text_survives(text):
    assert scrub(text) == text


def test_generated_ids_survive():
    source = random.Random(1)
    for _ in range(5000):
        one = uuid.UUID(int=source.getrandbits(128))
        text = f"{one} {one.hex} {source.randrange(10**18, 3 * 10**18)}"
        assert scrub(text) == text


def test_known_secrets_are_hidden_however_they_were_quoted():
    secret = "pa ss/词\n'x"
    for text in (secret, repr(secret)[1:-1], json.dumps(secret)[1:-1], "pa+ss%2F%E8%AF%8D%0A%27x"):
        assert scrub(f"<{text}>", [secret]) == f"<{MASK}>"
    assert scrub("abcdefghi abc", iter(["abcdef", "defghi", "", " "])) == f"{MASK} abc"
    assert scrub("a word77x b", [f"word{n}x" for n in range(100)]) == f"a {MASK} b"


@pytest.mark.parametrize(
    "unit",
    [
        "a",
        "4111 ",
        "a:",
        "eyJ",
        "sk-",
        "://a:",
        'pwd="',
        "pwd=[",
        "\\",
        "密码 ",
        "-----BEGIN ",
        "bearer ",
        "pin is ",
    ],
)
def test_half_a_megabyte_of_hostile_text_is_searched_to_its_end(unit):
    text = unit * (500_000 // len(unit.encode())) + " : 4111111111111111"
    assert "4111111111111111" not in scrub(text)


def test_many_secrets_and_many_texts_are_all_searched():
    rows = [{"password": f"word-{n}-x", "note": f"use word-{n}-x"} for n in range(10_000)]
    assert Redactor(None).redact(rows) == [{"password": MASK, "note": f"use {MASK}"}] * 10_000
    assert scrub("a" * 500_000, ["a" * n + "b" for n in range(4, 900)]) == MASK


@pytest.mark.parametrize(
    ("schema", "value", "masked"),
    [
        (MARK, {"a": 1}, MASK),
        ({"items": MARK}, ["a", None], [MASK, None]),
        ({"prefixItems": [{}, MARK], "items": {}}, [1, 2, 3], [1, MASK, 3]),
        ({"items": [MARK], "additionalItems": {}}, [1, 2], [MASK, 2]),
        ({"properties": {"a": {}}, "additionalProperties": MARK}, {"a": 1, "b": 2}, {"a": 1, "b": MASK}),
        ({"patternProperties": {r"^\p{Lu}": MARK}}, {"a": 1, "B": 2}, {"a": 1, "B": MASK}),
        *[({word: [{"type": "null"}, MARK]}, "a", MASK) for word in ("anyOf", "oneOf", "allOf")],
        *[({"if": {}, word: {"properties": {"a": MARK}}}, {"a": 1}, {"a": MASK}) for word in ("then", "else")],
        ({"properties": {"a": MARK, "b": {"$ref": "#"}}}, {"b": {"b": {"a": 1}}}, {"b": {"b": {"a": MASK}}}),
        ({"items": {"$ref": "#/definitions/a~1%20b"}, "definitions": {"a/ b": MARK}}, [1], [MASK]),
        ({"items": {"$ref": "#x"}, "$defs": {"a": {"$anchor": "x", **MARK}}}, [1], [MASK]),
        ({"items": {"$ref": "a.json"}, "$defs": {"a": {"$id": "a.json", **MARK}}}, [1], [MASK]),
        ({"anyOf": [{"$ref": "#"}, {"items": MARK}]}, [1], [MASK]),
    ],
)
def test_a_mark_holds_wherever_the_schema_puts_it(schema, value, masked):
    redactor = Redactor(schema)
    assert redactor.marked
    assert redactor.mask(value) == redactor.redact(value) == masked


def test_the_model_loses_only_what_is_marked():
    value = {"customer": {"name": "张三", "home_phone": SECRET}, "note": "password=abc", "token": "abcd"}
    before = copy.deepcopy(value)
    assert Redactor(ORDER).mask(value) == {**value, "customer": {"name": "张三", "home_phone": MASK}}
    assert value == before
    assert not Redactor({"$defs": {"unused": MARK}, "properties": {"x-sensitive": {}}}).marked


@pytest.mark.parametrize(
    "value",
    [
        {"customer": {"home_phone": [{"a": SECRET}]}},
        {"customer": json.dumps({"home_phone": SECRET})},
        {"customer": json.dumps(json.dumps({"home_phone": SECRET}))},
        {"customer": f'{{"home_phone": "{SECRET}", "name'},
        {"customer": f'{{"home_phone": "{SECRET}", "home_phone": null}}'},
        {"customer": f"Ann, {SECRET}"},
        {"customer": {"HomePhone": SECRET}},
        {"customer": {"home_phnoe": SECRET}},
        {"customer": {"tel": SECRET}},
        {"customer": [{"home_phone": SECRET}]},
        {"guests": {"home_phone": SECRET}},
        {"custmer": {"home_phone": SECRET}},
        {"home_phone": SECRET},
        {"arguments": json.dumps({"customer": {"home_phone": SECRET}})},
        {"note": f"call {SECRET}", SECRET: 1, "customer": json.dumps({"home_phone": SECRET})},
        json.dumps({"customer": {"home_phone": SECRET}}),
    ],
)
def test_a_value_that_does_not_fit_its_schema_leaks_nothing(value):
    redactor = Redactor(ORDER)
    assert SECRET not in json.dumps(redactor.redact(value))
    assert any(SECRET in text for text in redactor.secrets(value))


@pytest.mark.parametrize(
    "name",
    [
        "password",
        "newPassword",
        "PASSWORD2",
        "db_pwd",
        "token",
        "accessToken",
        "ACCESSTOKEN",
        "client-secret",
        "X-API-Key",
        "apikey",
        "Authorization",
        "cvv2",
        "card_number",
        "cardNo",
        "id_card",
        "userIdCard",
        "customerSSN",
        "pass",
        "db_pass",
        "pin_code",
        "password_confirmation",
        "acme_token",
        "密码",
        "支付密码",
        "身份证号",
        "银行卡",
    ],
)
def test_a_field_named_as_a_secret_is_hidden(name):
    assert Redactor(None).redact({"a": [{name: 123}]}) == {"a": [{name: MASK}]}
    assert Redactor(None).is_sensitive(["a", 0, name, "b"])


@pytest.mark.parametrize(
    "name",
    [
        "max_tokens",
        "page_token",
        "nextPageToken",
        "token_count",
        "token_type",
        "tokenizer",
        "secretary",
        "author",
        "className",
        "shipping",
        "idempotency_key",
        "keyword",
        "valid_card",
        "passenger",
        "password_length",
        "银行卡类型",
        "信用卡还款金额",
        "card_number_last4",
        "spreadsheet_token",
        "from_token",
        "authorization_amount",
        "return_authorization",
        "boarding_pass",
        "pass_rate",
        "bypass",
    ],
)
def test_a_harmless_name_is_kept(name):
    assert Redactor(None).redact({name: "abcd"}) == {name: "abcd"}


def test_keys_and_numbers_are_searched_too():
    value = {
        "4111111111111111": 4111111111111111,
        "5555555555554444": Decimal("4111111111111111"),
        "id": 1872345678901234567,
        "amount": Decimal("12.50"),
        "huge": 10**5000,
    }
    assert Redactor(None).redact(value) == {
        MASK: MASK,
        f"{MASK} 2": MASK,
        **{key: value[key] for key in ("id", "amount", "huge")},
    }


def test_paths_are_sensitive_at_and_below_a_mark():
    redactor = Redactor(ORDER)
    assert redactor.is_sensitive(["guests", 3, "home_phone"])
    assert redactor.is_sensitive(["customer", "home_phone", "area", 0])
    assert not redactor.is_sensitive(["customer", "name"])
    assert not redactor.is_sensitive([])


def test_deep_values_are_cut_and_not_leaked():
    value = {"password": SECRET}
    for _ in range(5000):
        value = [value]
    assert SECRET not in json.dumps(Redactor(ORDER).redact(value))


TEXT = st.text(st.characters(), max_size=8) | st.sampled_from(["customer", "guests", "pwd", "\ud800-a_b", "[1]"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.decimals() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=10,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(VALUES)
def test_no_neighbour_makes_a_secret_leak_or_redaction_raise(other):
    redactor = Redactor({**ORDER, "patternProperties": {"^x": MARK}})
    value = {"guests": [other, {"home_phone": SECRET}], "note": SECRET, "more": other, "\ud800": other}
    assert SECRET not in repr(redactor.redact(value))
    assert redactor.mask(value)["guests"][1] == {"home_phone": MASK}


def test_a_whole_chain_is_described_without_its_secrets():
    try:
        try:
            raise ExceptionGroup("both", [KeyError(SECRET), OSError("redis://a:hunter2@db")])
        except ExceptionGroup as group:
            raise RuntimeError("x" * 495 + SECRET + "y" * 10_000) from group
    except RuntimeError as error:
        text = describe(error, [SECRET])
    assert all(word in text for word in ("RuntimeError", "KeyError", "OSError", "test_redaction.py:"))
    assert "plum" not in text
    assert "hunter2" not in text
    assert len(text) < 1500


@pytest.mark.parametrize(
    ("text", "described"),
    [
        ("502 for url 'https://chat.example/send?key=K'", "502 for url 'https://chat.example'"),
        ("at https://K@chat.example:8443/services/K#K, twice", "at https://chat.example, twice"),
        ("postgresql://app:p@ss:w/rd@db:5432/shop is down", "postgresql://db is down"),
        ("http://[::1]:80/K and http://a.example?to=K@K.example", "http://[::1] and http://a.example"),
        ("bad 'http://a.example/a b/K' here", "bad 'http://a.example' here"),
        ("next=https%3A%2F%2Fa.example%2FK", "next=https://a.example"),
        ("Max retries exceeded with url: /services/K (Caused by", f"Max retries exceeded with url: {MASK} (Caused by"),
        ("Invalid URL 'a.example/hook/K': No scheme", "Invalid URL 'a.example': No scheme"),
        ("can't send '/send?key=K'", f"can't send {MASK}'"),
        ("No such file: '/var/data/a.csv'. Is 1/2 right?", "No such file: '/var/data/a.csv'. Is 1/2 right?"),
    ],
)
def test_a_url_in_an_error_keeps_only_its_scheme_and_host(text, described):
    error = RuntimeError()
    error.__cause__ = OSError(text)
    assert describe(error) == f"RuntimeError\ncaused by OSError: {described}"


@pytest.mark.parametrize("others", [0, 100])
@pytest.mark.parametrize(
    ("secret", "template", "kept"),
    [
        ("737", "<{0}> cvv{0} 安全码{0}。 a\\n{0}", "A737 17370 737.50 9f737c"),
        ("12", "code={0}, ({0})", "2026-12-29 10:12:30 ORD-12 12.50 A12"),
        ("7", "not {0}.", "v7 7th 3/7"),
        ("138 0013 8000", "{0}", "138 of 8000"),
    ],
)
def test_a_short_secret_is_hidden_where_it_stands_alone(secret, template, kept, others):
    secrets = [secret, *(f"other{n}x" for n in range(others))]
    assert scrub(f"{template.format(secret)} | {kept}", secrets) == f"{template.format(MASK)} | {kept}"


def test_unreadable_circular_and_endless_errors_are_described():
    class Unreadable(Exception):
        def __str__(self):
            raise ValueError(SECRET)

    error = Unreadable()
    error.__cause__ = error
    assert describe(error) == "Unreadable: (its text could not be read)"
    assert describe(ExceptionGroup("many", [ValueError(n) for n in range(999)])).endswith("and more")
    assert describe(ValueError("a\0\ud800词")) == "ValueError: a\\x00\\ud800词"


def test_a_validation_error_is_described_without_its_input():
    class Form(BaseModel):
        age: int
        word: str = ""

        @field_validator("word")
        @classmethod
        def refuse(cls, word):
            raise ValueError(f"{word} won't do")

    with pytest.raises(ValidationError) as caught:
        Form(age=SECRET, word=SECRET)
    assert "age (int_parsing); word (value_error)" in describe(caught.value)
    assert SECRET not in describe(caught.value)
    with pytest.raises(ValidationError) as caught:
        Form(age=SECRET)
    assert SECRET not in describe(RuntimeError(f"bad reply: {caught.value}"))


_PIECES = [
    *("sk-", "sk_live_", "whsec_", "AKIA", "ghp_", "xoxb-", "AIza", "ya29.", "LTAI", "hf_", "eyJ", "beARer ", "-", " "),
    *("4111", "1111", "110101", "19900307", "123", "45", "6789", "X", "abcdefgh", "pin is ", "-----BEGIN PRIVATE KEY"),
    *("4111 1111  1111-1111", "3782 822463 10005", "123-45-6789", "DE89370400440532013000", "BE68 5390 0754 7034"),
]


@settings(derandomize=True, max_examples=2000, deadline=None)
@given(st.lists(st.sampled_from(_PIECES), max_size=6).map("".join))
def test_the_quick_test_lets_no_shape_by(text):
    assert patterns._SUSPECT.search(text) or not list(patterns._shapes(text))
