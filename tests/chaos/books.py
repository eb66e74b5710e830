"""A downstream that never dedupes and keeps a record of every effect, with tools that add, set, create and delete."""

from dataclasses import dataclass, field

from callgate import Approval, Context, Declined, Retry, ToolCall, Unavailable, tool

LARGE = 60
"""A credit of this much needs approval."""
FAULTS = ("lost reply", "lost request", "unavailable", "declined")
LASTING_FAULTS = ("lost reply, lookup down", "lost request, lookup down")


@dataclass(eq=False)
class Effect:
    id: str
    key: str
    task: str | None
    tool: str
    thing: str
    value: object
    undone: bool = False


@dataclass
class Books:
    effects: list = field(default_factory=list)
    state: dict = field(default_factory=dict)
    faults: dict = field(default_factory=dict)
    """By tool, what goes wrong with its next request."""
    hidden: set = field(default_factory=set)
    """The keys whose lookup is down."""

    def apply(self, ctx, tool, thing, value):
        fault = self.faults.pop(tool, "")
        if fault == "declined" or (tool.endswith("_box") and self.state.get(thing, False) == value):
            raise Declined("NO", "No.")
        if fault == "unavailable":
            raise Unavailable
        if fault in LASTING_FAULTS:
            self.hidden.add(ctx.idempotency_key)
        if "lost request" not in fault:
            self.effects.append(Effect(f"E{len(self.effects)}", ctx.idempotency_key, ctx.task_id, tool, thing, value))
            self.state[thing] = value
        if fault:
            raise ConnectionResetError
        return {"id": self.effects[-1].id}

    def find(self, key):
        if key in self.hidden:
            raise ConnectionRefusedError
        return next(({"id": effect.id} for effect in self.effects if effect.key == key), None)


def tools(version):
    """The second version is a deploy that has given `add_credit` another intent argument, with a default."""

    def books(ctx):
        return ctx.deps[ctx.principal.tenant]

    def write(thing, **options):
        common = {"effect": "write", "permission": None, "intent": "all", "business_id": "id", "breaker": None}
        return tool(resource=thing + ":{account}", settle=0, retry=Retry(attempts=1, within=0), **common, **options)

    approval = Approval("approve", when=lambda value: value >= LARGE)
    credit = write("credit", name="add_credit", version=version, approval=approval)

    async def first(ctx: Context, account: str, value: int):
        return books(ctx).apply(ctx, "add_credit", f"credit:{account}", value)

    async def second(ctx: Context, account: str, value: int, currency: str = "EUR"):
        return await first(ctx, account, value)

    add_credit = credit(first if version == 1 else second)

    @write("credit", hidden=True)
    async def take_back(ctx: Context, account: str, value: str):
        return books(ctx).apply(ctx, "take_back", f"credit:{account}", value)

    @write("address")
    async def set_address(ctx: Context, account: str, value: str):
        return books(ctx).apply(ctx, "set_address", f"address:{account}", value)

    @write("tier", idempotent=True)
    async def set_tier(ctx: Context, account: str, value: str):
        return books(ctx).apply(ctx, "set_tier", f"tier:{account}", value)

    @write("box")
    async def create_box(ctx: Context, account: str):
        return books(ctx).apply(ctx, "create_box", f"box:{account}", True)

    @write("box")
    async def delete_box(ctx: Context, account: str):
        return books(ctx).apply(ctx, "delete_box", f"box:{account}", False)

    async def find(ctx: Context):
        return books(ctx).find(ctx.idempotency_key)

    for one in (add_credit, take_back, set_address, create_box, delete_box):
        one.lookup(find)
    add_credit.compensate(lambda account, result: ToolCall("take_back", {"account": account, "value": result["id"]}))
    create_box.compensate(lambda account: ToolCall("delete_box", {"account": account}))
    return [add_credit, take_back, set_address, set_tier, create_box, delete_box]
