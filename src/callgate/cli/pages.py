"""The filters and paging that every list has."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import typer

from ..store.pages import Page
from .options import as_usage, moment
from .output import warn

T = TypeVar("T")
_BATCH = 1000

OfTenant = Annotated[str | None, typer.Option("--tenant", help="Only this tenant's.")]
OfUser = Annotated[str | None, typer.Option("--user", help="Only this user's.")]
OfTask = Annotated[str | None, typer.Option("--task", help="Only this task's.")]
OfTool = Annotated[str | None, typer.Option("--tool", help="Only this tool's.")]
OfBusinessId = Annotated[str | None, typer.Option("--business-id", help="Only those about this thing that was made.")]
Since = Annotated[
    float | None, typer.Option("--since", parser=moment, metavar="TIME", help="From this ISO time, or this long ago.")
]
Until = Annotated[float | None, typer.Option("--until", parser=moment, metavar="TIME", help="Before this time.")]
Limit = Annotated[int, typer.Option("--limit", "-n", min=1, max=1_000_000, help="At most this many: the newest.")]
Before = Annotated[str | None, typer.Option("--before", metavar="ID", help="The page that ends just before this id.")]
After = Annotated[str | None, typer.Option("--after", metavar="ID", help="The page that starts just after this id.")]
Everything = Annotated[bool, typer.Option("--all", help="Every page.")]


@dataclass(frozen=True)
class Window:
    """Which part of a list to show."""

    limit: int = _BATCH
    before: str | None = None
    after: str | None = None
    everything: bool = False

    def __post_init__(self) -> None:
        if self.before and self.after:
            raise typer.BadParameter("give --before or --after, not both; --since and --until bound both ends")
        if (edge := self.before or self.after) and not re.fullmatch(r"[a-z]+_[0-9a-f]+", edge):
            raise typer.BadParameter("--before and --after take an item's id; for a time, use --until or --since")

    async def read(self, listed: Callable[..., Awaitable[Page[T]]], **filters: Any) -> list[T]:
        """Oldest first. If some are left out, standard error says so, and how to get them."""
        backwards = not self.after
        filters |= {"newest_first": backwards, "limit": _BATCH if self.everything else self.limit}
        with as_usage():
            page = await listed(after=self.after or self.before, **filters)
        items = list(page)
        while self.everything and page.next:
            items += (page := await listed(after=page.next, **filters))
        if page.next:
            shown, rest, option = ("newest", "older", "--before") if backwards else ("next", "newer", "--after")
            warn(f"Only the {shown} {len(items)} are shown. For {rest} ones, add {option} {page.next}, or --all.")
        return items[::-1] if backwards else items
