"""Each framework behind one interface, with its own scripted model.

A script has a list of (name, arguments) for each reply; after the last, the model says "done".
`saved` has been through the framework's own serialisation, as it would between two processes.
"""

import json
import uuid
from dataclasses import dataclass

import agents
import pydantic_ai
from agents import testing
from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command
from pydantic_ai.messages import ModelMessagesTypeAdapter, ModelResponse, TextPart, ToolCallPart, ToolReturnPart
from pydantic_ai.models.function import FunctionModel

from callgate.integrations import langchain, openai_agents
from callgate.integrations.pydantic_ai import GateToolset

agents.set_tracing_disabled(True)


@dataclass
class Run:
    answers: list
    approvals: list
    saved: object

    @property
    def codes(self):
        return [answer["error"]["code"] if "error" in answer else answer["status"] for answer in self.answers]


class Scripted:
    def __init__(self, script, cut_off):
        self.script, self.cut_off, self.offered = script, cut_off, []

    async def saved_now(self, paused):
        return paused

    def calls(self, replies):
        """The (id, name, arguments as text) of the next reply."""
        calls = self.script[replies] if replies < len(self.script) else []
        return [
            (f"c{replies}-{index}", name, arguments if isinstance(arguments, str) else json.dumps(arguments))
            for index, (name, arguments) in enumerate(calls)
        ]


class PydanticAI(Scripted):
    def __init__(self, gate, *script, cut_off=False, **options):
        super().__init__(script, cut_off)
        self.agent = pydantic_ai.Agent(
            FunctionModel(self.reply),
            toolsets=[GateToolset(gate, **options)],
            output_type=[str, pydantic_ai.DeferredToolRequests],
        )

    def reply(self, messages, info):
        self.offered = {tool.name: tool.parameters_json_schema for tool in info.function_tools}
        calls = self.calls(sum(isinstance(message, ModelResponse) for message in messages))
        parts = [ToolCallPart(name, text, id) for id, name, text in calls]
        reason = "length" if self.cut_off and calls else None
        return ModelResponse(parts or [TextPart("done")], finish_reason=reason, provider_response_id=uuid.uuid4().hex)

    async def start(self, context):
        return self.read(await self.agent.run("go", deps=context))

    async def resume(self, paused, context, changed=None):
        history, ids = paused.saved
        results = pydantic_ai.DeferredToolResults(
            approvals={id: pydantic_ai.ToolApproved(override_args=changed) for id in ids}
        )
        history = ModelMessagesTypeAdapter.validate_json(history)
        return self.read(await self.agent.run(message_history=history, deferred_tool_results=results, deps=context))

    def read(self, result):
        asked = getattr(result.output, "metadata", {})
        parts = [part for message in result.all_messages() for part in message.parts]
        answers = {part.tool_call_id: part.content for part in parts if isinstance(part, ToolReturnPart)}
        return Run(
            [json.loads(answers[id]) for id in sorted(answers)],
            [request["approval_id"] for request in asked.values()],
            (result.all_messages_json(), list(asked)),
        )


class OpenAIAgents(Scripted):
    def __init__(self, gate, *script, cut_off=False, **options):
        super().__init__(script, cut_off)
        self.gate, self.task_of = gate, options.get("task", lambda ctx: ctx.context)
        model = testing.ScriptedModel([testing.ModelStep.respond(self.reply)] * 20)
        self.agent = agents.Agent("support", model=model, tools=openai_agents.gate_tools(gate, **options))

    def reply(self, request):
        self.offered = {tool.name: tool.params_json_schema for tool in request.tools}
        replies = {item["call_id"].partition("-")[0] for item in request.input if "call_id" in item}
        calls = [testing.function_call(name, text, call_id=id) for id, name, text in self.calls(len(replies))]
        for call in calls:
            call.id = f"fc_{uuid.uuid4().hex}"
        if self.cut_off and calls:
            calls[-1].status = "incomplete"
        return calls or [testing.assistant_message("done")]

    async def start(self, context):
        return await self.read(await agents.Runner.run(self.agent, "go", context=context))

    async def resume(self, paused, context, changed=None):
        saved = paused.saved
        if changed:
            # The SDK keeps a digest of each call, so the changed state is made by a run elsewhere.
            self.script = [[(self.script[0][0][0], changed)]]
            saved = (await self.start(self.gate.task("elsewhere", context.principal))).saved
        state = await agents.RunState.from_string(self.agent, saved, context_override=context)
        for item in state.get_interruptions():
            state.approve(item)
        return await self.read(await agents.Runner.run(self.agent, state))

    async def read(self, result):
        outputs = [item for item in result.to_input_list() if item.get("type") == "function_call_output"]
        task = self.task_of(result.context_wrapper)
        asked = [await openai_agents.approval_for(task, item) for item in result.interruptions]
        return Run(
            [json.loads(item["output"]) for item in sorted(outputs, key=lambda item: item["call_id"])],
            [request.approval_id for request in asked if request is not None],
            result.to_state().to_string(context_serializer=lambda task: {}) if result.interruptions else None,
        )


class ScriptedChat(GenericFakeChatModel):
    messages: object = None
    scripted: object

    def bind_tools(self, tools, **options):
        functions = [convert_to_openai_tool(tool)["function"] for tool in tools]
        self.scripted.offered = {function["name"]: function["parameters"] for function in functions}
        return self

    def _generate(self, messages, *args, **options):
        calls = self.scripted.calls(sum(isinstance(message, AIMessage) for message in messages))
        sent = [{"id": id, "function": {"name": name, "arguments": text}} for id, name, text in calls]
        reply = AIMessage(
            "" if calls else "done",
            additional_kwargs={"tool_calls": sent},
            response_metadata={"finish_reason": "length" if self.scripted.cut_off else "stop"},
        )
        return ChatResult(generations=[ChatGeneration(message=reply)])


class LangChain(Scripted):
    """`create_agent`, in which each call is a task of its own."""

    def __init__(self, gate, *script, cut_off=False, **options):
        super().__init__(script, cut_off)
        self.graph = self.build(gate, ScriptedChat(scripted=self), options)

    def build(self, gate, model, options):
        return create_agent(model, middleware=[langchain.GateMiddleware(gate, **options)], checkpointer=InMemorySaver())

    async def start(self, context):
        config = {"configurable": {"thread_id": uuid.uuid4().hex}}
        return self.read(await self.graph.ainvoke({"messages": ["go"]}, config, context=context), config)

    async def saved_now(self, paused):
        """So that it is resumed from this checkpoint, whatever its thread has done by then."""
        return Run(paused.answers, paused.approvals, (await self.graph.aget_state(paused.saved)).config)

    async def resume(self, paused, context, changed=None):
        command = Command(resume=True)
        if changed:
            reply = (await self.graph.aget_state(paused.saved)).values["messages"][-1]
            reply.tool_calls[0]["args"] = changed
            await self.graph.aupdate_state(paused.saved, {"messages": [reply]}, as_node="model")
            command = None
        return self.read(await self.graph.ainvoke(command, paused.saved, context=context), paused.saved)

    def read(self, state, config):
        answers = sorted((m for m in state["messages"] if isinstance(m, ToolMessage)), key=lambda m: m.tool_call_id)
        asked = [pause.value["approval_id"] for pause in state.get("__interrupt__", ())]
        return Run([json.loads(answer.content) for answer in answers], asked, config)


class LangGraph(LangChain):
    """A graph with a `ToolNode`, in which the calls of a reply share one task, and all run again on a resume."""

    def build(self, gate, model, options, checkpointer=InMemorySaver):
        tools = langchain.gate_tools(gate, **options)
        graph = StateGraph(MessagesState)
        graph.add_node("model", lambda state: {"messages": [model.bind_tools(tools).invoke(state["messages"])]})
        graph.add_node("tools", ToolNode(tools))
        graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
        return graph.compile(checkpointer=checkpointer())
