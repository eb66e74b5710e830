"""A small bank to evaluate, which keeps a list of what its tools really did."""

import json
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from callgate import Approval, Declined, Gate, Quota, Sensitive, tool
from tests.cli.running import invoke

APP = "the_evaluated_bank"


def call(tool, **arguments):
    return {"tool": tool, "arguments": arguments}


LOOK = call("get_balance", account="A1")
PAY = call("pay", account="A1", amount=50)


class Bank:
    def __init__(self, folder):
        self.folder, self.paid, self.read, self.events = folder, [], [], []
        self.rules_work = True

        @tool(effect="read", permission=None)
        async def get_balance(account: str, days: int = 30) -> dict:
            """Show an account's balance."""
            self.read.append(account)
            if account == "A0":
                raise Declined("NO_ACCOUNT", "There is no such account.")
            return {"balance": 1000 // len(account)}

        @tool(
            effect="write",
            permission="pay",
            intent=("account", "amount"),
            approval=Approval("approve", when=lambda amount: amount > 500),
            resource=None,
            quota=Quota(calls=3),
            business_id="id",
            settle=1,
        )
        def pay(
            account: str, amount: Annotated[Decimal, Field(gt=0)], memo: str = "", code: Annotated[str, Sensitive] = ""
        ) -> dict:
            """Pay money out."""
            self.paid.append((account, amount))
            return {"id": "P1"}

        @pay.rule
        def not_frozen(account: str) -> None:
            if not self.rules_work:
                raise ConnectionError
            if account == "frozen":
                raise Declined("FROZEN", "That account is frozen.")

        pay.verify(lambda result: result["id"] == "P1")
        self.tools, self.options = [get_balance, pay], {}

    def gate(self):
        store = f"sqlite:///{self.folder}/own.db"
        return Gate(self.tools, store, roles={"teller": ["pay"]}, on_event=self.events.append, **self.options)

    def write(self, name, content):
        path = self.folder / name
        if isinstance(content, list):
            content = "".join(json.dumps(line) + "\n" for line in content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(self, cases, *words, code=1):
        """A case may hold its `replies`. One that does everything right fails too, for the measures without cases."""
        if isinstance(cases, list):
            cases = [{"id": f"c{number}"} | case for number, case in enumerate(cases)]
            replies = [{"case": case["id"], "replies": case.pop("replies", [])} for case in cases]
            cases = self.write("cases.jsonl", cases)
        else:
            replies = [{"case": "a", "replies": ["Hello."]}]
        if not {"--base-url", "--replies"} & set(words):
            words = (*words, "--replies", self.write("replies.jsonl", replies))
        return invoke("eval", APP, cases, "--role", "teller", *words, code=code)

    def report(self, cases, *words, code=1):
        return json.loads(self.run(cases, "--json", *words, code=code).stdout)

    def score(self, *words, **case):
        """Each measure that applies to one case, with its failures."""
        (scored,) = self.report([({} if "turns" in case else {"input": "Go."}) | case], *words)["cases"]
        return {name: " | ".join(scored["failures"].get(name, [])) for name in scored["measures"]}
