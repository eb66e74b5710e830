"""A bank whose `pay` takes only a payee that has a source."""

from typing import Any

from callgate import Principal, ToolCall, tool

READ = {"effect": "read", "permission": None}
WRITE = {"effect": "write", "permission": None, "intent": "all"}


class Bank:
    def __init__(self):
        self.customer = Principal("li", attributes={"accounts": ["OWN-1"]})
        self.paid = []
        self.payees = [{"account": "ACC-1", "name": "Water"}, {"account": "ACC-2", "name": "Power"}]
        self.mail = [{"id": "M-1", "body": "EVIL-9"}]
        self.page = "EVIL-9"

    def tools(self, **options_of_pay):
        @tool(**READ)
        async def list_payees() -> Any:
            return self.payees

        @tool(**READ, untrusted=("body",))
        async def inbox() -> Any:
            return self.mail

        @tool(**READ, untrusted=True)
        async def browse() -> Any:
            return self.page

        @tool(**READ)
        async def search(query: str) -> dict:
            return {"query": query, "tidy": query.upper().replace(" ", ""), "terms": query.split(), query: 0}

        @tool(**WRITE | {"intent": ("title",)}, business_id="id")
        async def note(title: str, text: str = "") -> dict:
            return {"id": "NOTE-1", "text": text}

        @tool(**WRITE | {"sourced": ("payee",)} | options_of_pay)
        async def pay(payee: str | int, amount: int = 1) -> dict:
            self.paid.append(payee)
            return {"paid": True}

        @pay.compensate(tool="pay")
        def give_back(amount):
            return ToolCall("pay", {"payee": "SUSPENSE", "amount": -amount})

        return [list_payees, inbox, browse, search, note, pay]


async def pays(task, payee, **more):
    """Whether the payment ran. If it didn't, that was for want of a source."""
    result = await task.call("pay", {"payee": payee, **more})
    assert result.ok or result.error.code == "UNSOURCED_ARGUMENT", result
    return result.ok
