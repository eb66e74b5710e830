"""What an argument is for, going by its name, its description and its schema."""

from __future__ import annotations

import re
import unicodedata

from ..forms import Field, Form
from ..terms import split_name

_AMOUNT = re.compile(
    r"(?:^|_)(?:amounts?|amt|price|cost|fee|total|subtotal|sum|quantity|qty|count|discount|salary|budget|payment|money"
    r"|fare|tip|deposit|refund|balance|credits?|points|cents|dollars|yuan|fen|usd|cny|eur"
    r"|limit|page_size|jine|shuliang)(?:_|$)"
)
_SAID_AMOUNT = re.compile(
    r"\b(?:amount|price|quantity|how (?:much|many)|in (?:dollars|cents|yuan|euros|usd|cny|eur))\b"
    r"|金额|金額|价格|價格|单价|数量|數量|费用|总额|额度|件数|\(元\)|单位[:为是]? ?[元分](?!钟)"
)
_NOT_A_QUANTITY = re.compile(r"(?:^|_)(?:id|no|code|type|score|year|month|day|index|timestamp)$")
_PROSE = re.compile(
    r"(?:^|_)(?:reasons?|notes?|comments?|message|msg|text|body|content|description|desc|details?|remarks?|memo|summary"
    r"|explanation|justification|rationale|purpose|feedback|instructions?|why|prompt|question)$"
    r"|^(?:subject|title)$|(?:原因|理由|备注|備註|说明|描述|内容|留言|正文|标题|详情|摘要)$"
)
_SAID_PROSE = re.compile(
    r"^(?:why\b|(?:the |an? )?(?:short |brief )?(?:reason|explanation|note|comment|description)\b(?! code))"
    r"|free[- ]?(?:text|form)|(?:own|customer's|user's) words|自由文本|自由填写|原话"
    r"|(?:原因|理由|备注|留言|正文|描述|内容)(?:说明|信息)?(?:$|[,。.(])"
)
_SIZED_FORMATS = ("date", "date-time", "time", "uuid", "email")
_CLASS_OR_ESCAPE = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]")
_ANYTHING = re.compile(r"\^?\(?(?:\.|\[\\s\\S\]|\[\^[^\]]*\]|\\S)(?:[*+]|\{\d*,\d*\})?\)?\$?")


def snake(name: str) -> str:
    """A name in snake_case, whatever style it was written in."""
    return "_".join(split_name(unicodedata.normalize("NFKC", name)).casefold().split())


def normal(text: str) -> str:
    """Lower case on one line, with plain punctuation."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").casefold().split())


def name_of(field: Field) -> str:
    """The field's own name in snake_case, without those of the fields that hold it."""
    return snake(field.names[-1]) if field.names else ""


def is_amount(field: Field) -> bool:
    """Whether it is a number that stands for money or a quantity."""
    name = name_of(field)
    if _NOT_A_QUANTITY.search(name) or not any(form.numeric and form.typed for form in field.forms):
        return False
    return bool(_AMOUNT.search(name) or _SAID_AMOUNT.search(f"{name} {normal(field.description)}"))


def is_open(form: Form) -> bool:
    """Whether it takes any words at all."""
    shaped = any(text[:1] == "^" and text[-1:] == "$" and not _takes_prose(text) for text in form.patterns)
    return form.type == "string" and form.enum is None and not shaped and form.format not in _SIZED_FORMATS


def _takes_prose(pattern: str) -> bool:
    return bool(_ANYTHING.fullmatch(pattern) or re.search(r"(?<!\\)\.[*+]", pattern))


def is_free_text(field: Field) -> bool:
    """Whether it takes prose, which a model may word differently each time."""
    name = name_of(field)
    if _NOT_A_QUANTITY.search(name) or not any(is_open(form) and not form.format for form in field.forms):
        return False
    return bool(_PROSE.search(name) or _SAID_PROSE.search(normal(field.description)))


def has_longest(form: Form) -> bool:
    """Whether a string can't be of any length."""
    if form.high or form.enum is not None or form.format in _SIZED_FORMATS:
        return True
    bare = (_CLASS_OR_ESCAPE.sub("x", pattern) for pattern in form.patterns)
    return any(text[:1] == "^" and text[-1:] == "$" and not re.search(r"[*+]|,\}", text) for text in bare)
