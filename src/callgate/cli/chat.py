"""`callgate chat`: a conversation with a model that has APP's tools."""

from __future__ import annotations

import contextlib
import functools
import os
import secrets
import sys
from collections.abc import Callable
from typing import Annotated, Any
from urllib.parse import urlsplit

import typer

from .. import internal
from ..blocking import BlockingGate, BlockingTask
from ..contract.errors import ApprovalError
from ..contract.result import Result
from ..contract.secrets.redaction import scrub
from ..contract.values import mend, printable
from ..integrations import repeats, run_agent
from ..integrations.tasks import wait_on_gate
from . import approvals, options, output
from .loader import load_gate
from .options import App, Attributes, ExitCode, Permissions, Roles, Tenant, User

_YES = ("y", "yes", "是", "好", "确认")
_NO = ("n", "no", "否", "不", "取消")
_ONCE_MORE = "Yes, I want it done once more, and I have allowed the repeat. Send the identical call again."


def chat(
    app: App,
    base_url: Annotated[str, typer.Option(help="An OpenAI-compatible endpoint, such as http://localhost:8080/v1.")],
    model: Annotated[str, typer.Option(help="The model's name there.")],
    api_key_env: Annotated[
        str | None, typer.Option(metavar="NAME", help="The variable that holds its key. Default: OPENAI_API_KEY.")
    ] = None,
    system: Annotated[str | None, typer.Option(help="A system prompt.")] = None,
    task: Annotated[str | None, typer.Option(help="The task, within which a write runs once. Default: new.")] = None,
    max_steps: Annotated[int, typer.Option(min=1, help="The most requests to the model for one message.")] = 20,
    user: User = None,
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    attribute: Attributes = None,
) -> None:
    """Talk to a model that has APP's tools, and confirm its calls at the terminal.

    Each line is a message. End with /exit or Ctrl-D.

    Lines that begin with "receipt" come from the ledger. At a confirmation, any text but y or n withdraws the call and
    goes to the model. While someone else's approval is awaited, press Enter to look again. After a duplicate, y allows
    it once more. --task goes on with a task's ledger, but not its history.

    It exits with 1 if the last request to the model failed, and with 3 if a call still waits for approval.
    """
    who = options.principal(user, tenant, permission, role, attribute)
    address = urlsplit(base_url)
    if address.scheme not in ("http", "https") or not address.hostname:
        raise typer.BadParameter("write a whole URL, as in http://localhost:8080/v1", param_hint="--base-url")
    key = os.environ.get(api_key_env or "OPENAI_API_KEY", "").strip()
    if api_key_env and not key:
        raise typer.BadParameter("give the name of a variable that is set, not the key", param_hint="--api-key-env")
    try:
        import openai
    except ImportError:
        options.fail("This needs OpenAI's client: pip install openai", ExitCode.USAGE)

    # The gate has a thread of its own, so that its recovery goes on while the terminal waits.
    gate = internal.blocking_gate(load_gate(app))
    with gate:
        own = gate.task(task or f"chat-{secrets.token_hex(4)}", who, agent="chat")
        client = openai.AsyncOpenAI(base_url=base_url, api_key=key or "none")
        talk = _Conversation(gate, own, functools.partial(client.chat.completions.create, model=model), max_steps)
        try:
            talk.hold(system, (openai.OpenAIError, ValueError), base_url, key)
        finally:
            wait_on_gate(own, lambda _: client.close())
    raise typer.Exit(ExitCode.NO if talk.broken else ExitCode.WAITING if talk.waiting else ExitCode.OK)


class _Conversation:
    def __init__(self, gate: BlockingGate, task: BlockingTask, create: Callable[..., Any], max_steps: int) -> None:
        self._gate, self._task, self._create = gate, task, create
        self._run = functools.partial(run_agent, max_steps=max_steps)
        self._history: list[Any] = []
        self._shown = set(map(_identity, task.receipts()))
        self._duplicates: list[Result] = []
        self.broken = False
        self.waiting: list[Result] = []

    def hold(self, system: str | None, faults: tuple[type[Exception], ...], endpoint: str, key: str) -> None:
        self._history += [{"role": "system", "content": system}] if system else []
        tools = len(self._task.tools("openai-responses"))
        output.say(f"Task {self._task.id}, as {self._task.principal.user}, with {output.count(tools, 'tool')}.")
        if not tools:
            output.warn("Note: this user may use no tool. Give --permission or --role.")
        with contextlib.suppress(EOFError):
            while True:
                if (message := self._next_message()) is not None:
                    self._history.append({"role": "user", "content": message})
                try:
                    self._step()
                except faults as fault:
                    self.broken, self.waiting = True, []
                    output.warn(scrub(f"Error: no reply from {endpoint}: {fault}"[:600], filter(None, [key])))
                finally:
                    # Also after an error or Ctrl-C, since a write may have come before it.
                    self._show_receipts()

    def _next_message(self) -> str | None:
        """None if the run is to go on from its pause."""
        for result in self.waiting:
            if message := self._ask_about(result):
                return message
        if self.waiting:
            return None
        return self._offer_repeats() or _read_some("you> ")

    def _offer_repeats(self) -> str | None:
        """Returns the message for the model, if the user allows a repeat or writes one."""
        duplicates, self._duplicates, message = self._duplicates, [], None
        for execution_id, result in {result.execution_id: result for result in duplicates}.items():
            if not (done := wait_on_gate(self._task, repeats.done_earlier, result)):
                continue
            for line in done:
                output.say(line)
            said = _read_some(f"{repeats.QUESTION} [y/n, or write a message]> ")
            if said.lower() in _YES:
                wait_on_gate(self._task, repeats.allow, result)
                message = f"{message or _ONCE_MORE} This is about the execution {execution_id}."
            elif said.lower() not in _NO:
                return " ".join(filter(None, [message, said]))
        return message

    def _ask_model(self, *, messages: list[Any], **request: Any) -> Any:
        # If this request fails, the model must still learn what its earlier calls did.
        self._history = list(messages)
        return self._create(messages=messages, **request)

    def _step(self) -> None:
        run = wait_on_gate(self._task, self._run, self._ask_model, self._history)
        self._history, self.waiting, self.broken = run.messages, run.waiting, False
        self._duplicates += [result for result in run.results if result.status == "duplicate"]
        for result in run.results:
            output.say("  call", result.tool or "?", output.status(result.status), _detail(result), style="dim")
        if run.answer is not None:
            # Every line is marked, so that the model can't pose as a receipt or a question.
            for line in printable(run.answer.replace("\r\n", "\n").expandtabs(4)).split("\n"):
                output.say("model>", line)
        elif not run.waiting:
            why = "it reached --max-steps" if run.status == "step_limit" else "it kept failing, or used up its calls"
            output.say(f"The model was stopped: {why}.")

    def _ask_about(self, result: Result) -> str | None:
        """Returns a message, if the user writes one in place of a decision."""
        request, me = self._gate.approvals(id=result.approval_id)[0], self._task.principal
        output.fields({"approval": request.id, "preview": request.preview})
        if request.state != "pending":
            # It has been decided since the run paused.
            return None
        if not internal.awaits_requester(request):
            missing = wait_on_gate(self._task, lambda task: internal.still_needed(internal.gate_of(task), request))
            output.say(f"This waits for {approvals.people(missing)}: callgate approve APP {request.id}")
            return _read("Press Enter to look again, or write a message> ") or None
        said = _read_some("Confirm? [y/n, or write a message]> ")
        try:
            if said.lower() in _YES:
                self._gate.approve(request.id, by=me)
            elif said.lower() in _NO:
                self._gate.reject(request.id, by=me, reason="The user said no.")
            else:
                self._task.withdraw(request.id)
        except ApprovalError as fault:
            output.warn(str(fault))
        return None if said.lower() in (*_YES, *_NO) else said

    def _show_receipts(self) -> None:
        for receipt in self._task.receipts():
            if (seen := _identity(receipt)) not in self._shown:
                self._shown.add(seen)
                facts = filter(None, (receipt.error and receipt.error.code, receipt.business_id, seen[0]))
                output.say("receipt", receipt.tool, output.status(receipt.status), *facts)


def _identity(receipt: Result) -> tuple[str | None, str]:
    """An approval that came to nothing has no execution."""
    return receipt.execution_id or receipt.approval_id, receipt.status


def _detail(result: Result) -> str:
    return result.error.code if result.error else "replayed" if result.replayed and result.ok else ""


def _read_some(prompt: str) -> str:
    while not (line := _read(prompt)):
        pass
    return line


def _read(prompt: str) -> str:
    try:
        line = mend(input(prompt)).removeprefix("\ufeff").strip()
    except EOFError:
        print()
        raise
    if not sys.stdin.isatty():
        output.say(line)
    if line in ("/exit", "/quit"):
        raise EOFError
    return line
