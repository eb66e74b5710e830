"""A page that is cut for the model says so, and can't lead it past the rows that it didn't see."""

import json

import pytest

from callgate import Result

ROWS = [{"id": n, "text": "x" * 300, "next": n + 1} for n in range(100)]


def told(data):
    text = Result("succeeded", data).for_model()
    assert len(text) <= 16_000
    return json.loads(text)


@pytest.mark.parametrize("wrap", [lambda page: page, json.dumps])
@pytest.mark.parametrize("name", ["next_cursor", "nextPageToken", "page_token", "@odata.nextLink", "next_offset"])
def test_a_cut_page_loses_its_cursor_and_says_what_is_missing(name, wrap):
    read = told(wrap({name: "after-99", "items": ROWS, "paging": {"endCursor": "z", "has_more": False, "total": 100}}))
    shown = len(read["data"]["items"])
    assert read["data"] == {"items": ROWS[:shown], "paging": {"has_more": True, "total": 100}}
    assert f"the last {100 - shown} of 100 items of data.items; {name} and endCursor" in read["left_out"]


def test_a_page_that_fits_keeps_its_cursor():
    page = {"items": ROWS[:3], "next_cursor": "after-2", "has_more": False}
    assert told(page) == {"status": "succeeded", "data": page}


def test_a_long_text_is_named_and_its_neighbours_stay():
    read = told({"body": "退" * 20_000, "next_action": "reply", "after": {"a": 1}, "next_offset": 20_000})
    assert read["left_out"].startswith("the end of data.body; next_offset")
    assert list(read["data"]) == ["body", "next_action", "after"]
