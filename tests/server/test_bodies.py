import json

import pytest

from callgate.contract.sizes import has_long_stretch
from callgate.server.bodies import _decoded
from callgate.server.responses import Problem

FILLER = "null," * 45_000


def after(filler, value):
    return f"[{filler}{value}]".encode()


@pytest.mark.parametrize(
    "value", ["1.10", "12345678901234567890123", "-0", "1e2", '"退\\u6b3e"', '{"a": [null, true]}']
)
def test_a_value_after_a_long_stretch_is_read_as_it_is_alone(value):
    assert has_long_stretch(after(FILLER, value).decode())
    assert repr(_decoded(after(FILLER, value), None)[-1]) == repr(_decoded(after("", value), None)[-1])


@pytest.mark.parametrize("value", ["1\uff12", "1.\uff15", "NaN", "01", "1,", '{"a": 1, "a": 2}', '"a\nb"'])
@pytest.mark.parametrize("filler", ["", FILLER], ids=["alone", "after a long stretch"])
def test_what_is_not_json_is_refused(value, filler):
    with pytest.raises(Problem) as refused:
        _decoded(after(filler, value), None)
    assert refused.value.status_code == 400


def test_a_long_stream_or_text_keeps_the_quick_decoder():
    assert not has_long_stretch(json.dumps([{"choices": [{"delta": {"content": "a"}}]}] * 20_000))
    assert not has_long_stretch(json.dumps({"text": 'a, "b", ' * 100_000}))


def test_a_brace_inside_a_name_ends_no_object():
    assert has_long_stretch(json.dumps({f'"}}{number}': 0 for number in range(60_000)}))
