"""JSON with exact numbers, and errors as RFC 9457 problems."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from ..contract.errors import ApprovalError, InvalidResult, StaleRevision, StoreError
from ..contract.pacing import paced
from ..contract.principal import Principal
from ..contract.sizes import json_pieces
from ..contract.values import dumps
from ..gate import Gate
from ..internal import fairness, log

PROBLEM_JSON = "application/problem+json"
_APPROVAL_STATUS = {"missing": 404, "forbidden": 403, "closed": 409, "stale": 409, "invalid": 422}
_MOST_FIELDS = 20


class Json(JSONResponse):
    """A JSON response that keeps decimals exact, and takes a dataclass as it is."""

    def render(self, content: Any) -> bytes:
        """The content as UTF-8 JSON."""
        if dataclasses.is_dataclass(content) and not isinstance(content, type):
            content = dataclasses.asdict(content)
        return dumps(content).encode()


async def json_for(gate: Gate, who: Principal, content: Callable[[], Any], *, large: bool) -> Response:
    """What `content` makes, as JSON. A `large` answer is made and written beside the event loop."""
    if not large:
        return Json(content())
    writing = paced((who.tenant, who.user), lambda: b"".join(map(str.encode, json_pieces(content()))))
    return Response(await fairness(gate).charged(who.tenant, writing), media_type=Json.media_type)


class Problem(HTTPException):
    """`members` are added to the problem's JSON."""

    def __init__(self, status: int, detail: str, headers: Mapping[str, str] | None = None, **members: Any) -> None:
        super().__init__(status, detail, headers)
        self.members = members

    def response(self) -> Json:
        """The problem as an `application/problem+json` response."""
        status = self.status_code
        body = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "detail": self.detail}
        return Json(body | self.members, status, self.headers, PROBLEM_JSON)


def unavailable(detail: str, retry_after: int = 1) -> Problem:
    """A 503 that tells the client how many seconds to wait."""
    return Problem(503, detail, {"Retry-After": str(retry_after)})


@contextlib.contextmanager
def explained(value_error: int = 422) -> Iterator[None]:
    """Around one call of the library, whose ValueError and LookupError are written for the caller."""
    try:
        yield
    except (KeyError, IndexError):
        raise
    except LookupError as fault:
        raise Problem(404, str(fault)) from None
    except StaleRevision as fault:
        raise Problem(409, str(fault), code="STALE") from None
    except InvalidResult as fault:
        raise Problem(422, str(fault), code="INVALID") from None
    except ValueError as fault:
        raise Problem(value_error, str(fault)) from None


def answer_with_problems(app: FastAPI) -> None:
    """Make the application answer the framework's and the gate's exceptions as problems."""
    for kind in (HTTPException, RequestValidationError, PermissionError, ApprovalError, StoreError):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, fault: Exception) -> Json:
    return _as_problem(fault).response()


def _as_problem(fault: Exception) -> Problem:
    match fault:
        case Problem():
            return fault
        case HTTPException():
            return Problem(fault.status_code, fault.detail, fault.headers)
        case RequestValidationError():
            # Without pydantic's `input`, which may be a secret.
            fields = [
                {"path": ".".join(map(str, found["loc"]))[:200], "problem": found["msg"]}
                for found in fault.errors()[:_MOST_FIELDS]
            ]
            return Problem(422, "; ".join(f"{item['path']}: {item['problem']}" for item in fields), fields=fields)
        case ApprovalError():
            return Problem(_APPROVAL_STATUS[fault.cause], str(fault), code=fault.cause.upper())
        # With an errno, it is the operating system's, and no verdict on the caller.
        case PermissionError(errno=None):
            return Problem(403, str(fault))
        case StoreError():
            log.warning("A request needed the store: %s", fault)
            return unavailable("The ledger can't be reached.", 5)
    raise fault
