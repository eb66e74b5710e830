"""`callgate demo`: play the example shop's scenes, or serve its console."""

import importlib
from typing import Annotated

import typer


def demo(
    serve: Annotated[
        bool, typer.Option("--serve", help="Open the console on the shop. Needs the server extra.")
    ] = False,
    host: Annotated[str, typer.Option(help="With --serve, the address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="With --serve, the port.")] = 8000,
) -> None:
    """Watch Callgate guard a small shop. It needs no API key and leaves no files.

    The same shop is the APP callgate.demo:gate, whose files are named callgate-demo*. Orders A1024 and A1025 are
    retail's; B2048 needs --attribute department=wholesale.
    """
    if serve:
        importlib.import_module("callgate.demo.server").serve(host, port)
    else:
        from ..demo.tour import run

        run()
