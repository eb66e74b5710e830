"""The official clients finish a tool turn, with the turn's messages appended as they are."""

import os
import subprocess
import sys

import anthropic
import boto3
import openai
import pytest
from google import genai

from callgate import Approval, Gate, Principal, tool
from callgate.integrations import run_agent
from callgate.wire import codec_of
from tests.support import pages
from tests.support.programs import ROOT
from tests.wire.provider import CLOSING, Provider


@pytest.fixture
def provider():
    with Provider() as server:
        yield server


def chat(url, history, tools, how):
    with openai.OpenAI(base_url=url, api_key="none", max_retries=0) as client:
        request = {"model": "m", "messages": history, "tools": tools}
        if how == "helper":
            with client.chat.completions.stream(**request) as stream:
                return stream.get_final_completion()
        if how == "stream":
            return list(client.chat.completions.create(**request, stream=True))
        return getattr(client.chat.completions, how)(**request)


def responses(url, history, tools, how):
    with openai.OpenAI(base_url=url, api_key="none", max_retries=0) as client:
        request = {"model": "m", "input": history, "tools": tools}
        if how == "helper":
            with client.responses.stream(**request) as stream:
                return stream.get_final_response()
        if how == "events":
            with client.responses.stream(**request) as stream:
                return list(stream)
        if how == "stream":
            return list(client.responses.create(**request, stream=True))
        return getattr(client.responses, how)(**request)


def messages(url, history, tools, how):
    with anthropic.Anthropic(base_url=url, api_key="none", max_retries=0) as client:
        request = {"model": "m", "max_tokens": 99, "messages": history, "tools": tools}
        if how == "helper":
            with client.messages.stream(**request) as stream:
                return stream.get_final_message()
        if how == "events":
            with client.messages.stream(**request) as stream:
                return list(stream)
        if how == "stream":
            return list(client.messages.create(**request, stream=True))
        return getattr(client.messages, how)(**request)


def gemini(url, history, tools, how):
    with genai.Client(api_key="none", vertexai=False, http_options={"base_url": url}) as client:
        request = {"model": "m", "contents": history, "config": {"tools": tools}}
        if how == "stream":
            return list(client.models.generate_content_stream(**request))
        return client.models.generate_content(**request)


def interactions(url, history, tools, how):
    with genai.Client(api_key="none", vertexai=False, http_options={"base_url": url}) as client:
        reply = client.interactions.create(model="m", input=history, tools=tools, stream=how == "stream")
        return list(reply) if how == "stream" else reply


def bedrock_client(url):
    keys = {"aws_access_key_id": "none", "aws_secret_access_key": "none"}
    return boto3.client("bedrock-runtime", region_name="none", endpoint_url=url, **keys)


def converse(url, history, tools, how):
    return bedrock_client(url).converse(modelId="m", messages=history, toolConfig={"tools": tools})


CLIENTS = {
    "openai": chat,
    "openai-responses": responses,
    "anthropic": messages,
    "gemini": gemini,
    "gemini-interactions": interactions,
    "bedrock": converse,
}
WAYS = [
    *(("openai", how) for how in ("create", "stream", "parse", "helper")),
    *(
        (format, how)
        for format in ("openai-responses", "anthropic")
        for how in ("create", "stream", "parse", "helper", "events")
    ),
    *((format, how) for format in ("gemini", "gemini-interactions") for how in ("create", "stream")),
    ("bedrock", "create"),
]


@pytest.mark.parametrize("dumped", [False, True])
@pytest.mark.parametrize(("format", "how"), WAYS)
async def test_a_real_client_finishes_a_tool_turn(provider, sqlite_url, format, how, dumped):
    shipped = []

    @tool(name="orders.ship", effect="write", permission=None, intent=("order_id",))
    async def ship(order_id: str, boxes: int = 1) -> list[str]:
        """Ship an order."""
        shipped.append(order_id)
        return [order_id, "已发货"]

    history = [codec_of(format).user_turn("发货")]
    stops = []
    async with Gate([ship], store=sqlite_url) as gate:
        task = gate.task("t", Principal("alice"))
        for _ in range(2):
            tools = await task.tools(format, strict=how != "create")
            reply = CLIENTS[format](provider.url, history, tools, how)
            if dumped and isinstance(reply, list):
                reply = [event.model_dump(warnings=False) for event in reply]
            elif dumped and not isinstance(reply, dict):
                reply = reply.model_dump(warnings=False)
            turn = await task.handle(reply)
            history += turn.messages
            stops.append(turn.stop)

    assert (shipped, stops) == (["A1024", "A2048"], [False, True])
    [(_, calls)] = provider.turns
    assert [call["answer"]["data"] for call in calls] == [["A1024", "已发货"], ["A2048", "已发货"]]


@pytest.mark.parametrize("format", ["bedrock", "gemini-interactions"])
async def test_the_agent_loop_pauses_and_goes_on(provider, sqlite_url, format):
    shipped = []

    second = Approval("approve", when=lambda order_id: order_id == "A2048")

    @tool(effect="write", permission=None, intent="all", approval=second)
    async def ship(order_id: str) -> None:
        """Ship an order."""
        shipped.append(order_id)

    google = genai.Client(api_key="none", vertexai=False, http_options={"base_url": provider.url})
    how = {"client": bedrock_client(provider.url)} if format == "bedrock" else {"client": google, "format": format}
    async with Gate([ship], store=sqlite_url) as gate:
        task = gate.task("t", Principal("alice"))
        run = await run_agent(task, "m", "发货", **how)
        await gate.approve(run.waiting[0].approval_id, by=Principal("boss", permissions={"approve"}))
        run = await run_agent(task, "m", run.messages, **how)
    assert (run.status, run.answer, shipped) == ("answered", CLOSING, ["A1024", "A2048"])
    assert [call["answer"]["status"] for call in provider.turns[0][1]] == ["succeeded"] * 2


def test_the_manuals_examples_run(provider, tmp_path):
    environment = os.environ | {"MODEL": "m", "GOOGLE_GENAI_USE_VERTEXAI": "false"}
    environment |= {f"{name}_BASE_URL": provider.url for name in ("OPENAI", "ANTHROPIC", "GOOGLE_GEMINI")}
    environment |= {f"{name}_API_KEY": "none" for name in ("OPENAI", "ANTHROPIC", "GOOGLE")}
    environment |= {"AWS_ENDPOINT_URL": provider.url, "AWS_DEFAULT_REGION": "none", "AWS_EC2_METADATA_DISABLED": "true"}
    environment |= {"AWS_ACCESS_KEY_ID": "none", "AWS_SECRET_ACCESS_KEY": "none"}
    command = [sys.executable, pages.__file__, ROOT / "docs" / "providers.md"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert [format for format, _ in provider.turns] == [format for format in CLIENTS for _ in range(2)]
    assert all(call["answer"]["data"]["status"] == "已发货" for _, calls in provider.turns for call in calls)
