"""Ordinary input is taken, and a refusal names its real cause."""

import datetime as dt
import enum
import zoneinfo
from typing import Annotated, Literal

import numpy
import pytest
from pydantic import BaseModel, Field, HttpUrl, NaiveDatetime

from callgate import tool
from tests.gate.shop import ALICE

NINE = dt.datetime(2026, 3, 1, 9)
REQUIRED = object()


class Size(enum.IntEnum):
    SMALL = 1


class Filter(BaseModel):
    state: Literal["open", "paid"]
    since: dt.date | None = None


@pytest.fixture
def send(open_lite):
    async def send(annotation, value, default=REQUIRED):
        seen = []

        def probe(value):
            seen.append(value)

        probe.__annotations__, probe.__defaults__ = {"value": annotation}, () if default is REQUIRED else (default,)
        gate = await open_lite(tool(effect="write", permission=None, intent="all")(probe))
        result = await gate.task("t", ALICE).call("probe", {"value": value})
        return seen, result, [repair for event in await gate.audit() for repair in event.repairs]

    return send


@pytest.mark.parametrize(
    ("annotation", "sent", "meant", "repaired"),
    [
        (str, 1024, "1024", True),
        (list[str] | None, [1, "2"], ["1", "2"], True),
        (Literal["1", "2"] | None, 1, "1", True),
        (bool, "False", False, True),
        (dt.date | None, "", None, True),
        (int | None, "None", None, True),
        (Filter | None, {"state": "open", "since": " "}, Filter(state="open"), True),
        (str | None, "", "", False),
        (str | int, 7, 7, False),
        (dt.datetime, "2026-03-01 17:00+0800", NINE.replace(tzinfo=dt.UTC), True),
        (NaiveDatetime, "2026-03-01T09:00:00", NINE, False),
        (dt.time, "09:00:00", dt.time(9), False),
        (dt.time | None, "9:00", dt.time(9), True),
        (HttpUrl, "https://例子.cn/订单?q=你 好", HttpUrl("https://例子.cn/订单?q=你 好"), True),
        (zoneinfo.ZoneInfo, "UTC", zoneinfo.ZoneInfo("UTC"), False),
        (dict[Size, int], {"1": 2}, {Size.SMALL: 2}, False),
    ],
    ids=ascii,
)
async def test_what_was_plainly_meant_arrives(send, annotation, sent, meant, repaired):
    seen, result, repairs = await send(annotation, sent, default=None)
    assert (seen, result.status, bool(repairs)) == ([meant], "succeeded", repaired)


@pytest.mark.parametrize(
    ("annotation", "sent", "cause"),
    [
        (str, 1.10, "must be of type string"),
        (str, True, "must be of type string"),
        (Annotated[int, Field(ge=10)] | str, 5, "at least 10"),
        (Literal["open", "paid"], "", "must be one of"),
        (dict[str, int], {"a": ""}, "must be of type integer"),
        (dt.datetime | None, "2026-03-01 09:00", "offset from UTC"),
        (dt.date, "2026-02-30", "a valid date"),
        (NaiveDatetime, "2026-03-01T09:00:00Z", "without an offset"),
        (HttpUrl, "https://a.example\\@b.example/", "a valid uri"),
        (dict[Literal["a", "b"], int], {"c": 1}, "a field whose name must be one of"),
    ],
    ids=ascii,
)
async def test_what_is_not_plain_is_refused_with_its_cause(send, annotation, sent, cause):
    seen, result, _ = await send(annotation, sent)
    assert seen == [] and cause in result.error.fields[0].problem


async def test_a_result_may_hold_numpy_values(open_lite):
    @tool(effect="read", permission=None)
    def sales() -> dict:
        return {
            "by_day": numpy.array([[3, 4]]),
            "share": numpy.array([0.1, "nan"], dtype="float32"),
            "at": numpy.datetime64("2026-03-01T09:00", "ns"),
            numpy.int64(7): numpy.True_,
        }

    result = await (await open_lite(sales)).task("t", ALICE).call("sales")
    assert result.data == {"by_day": [[3, 4]], "share": [0.1, None], "at": "2026-03-01T09:00:00", "7": True}
