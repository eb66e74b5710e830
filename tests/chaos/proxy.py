"""A loopback proxy in front of a test PostgreSQL, which counts round trips and loses what it is told to."""

import asyncio
import contextlib
import threading
from urllib.parse import urlsplit

_READY = b"Z\0\0\0\x05"


def parameter(text):
    """How a statement's parameter looks on the wire."""
    return len(text).to_bytes(4) + text.encode()


CLAIM, OUTCOME = parameter("claimed"), parameter("SUCCEEDED")


class Proxy:
    """It has its own thread, so it goes on while the test's event loop is blocked."""

    def __init__(self, url):
        self.round_trips = 0
        self.lost = 0
        self.silent = False
        """While true, nothing gets through and nobody is hung up on."""
        self.refusing = False
        self._upstream = urlsplit(url)
        self._trap = None
        self._held = None
        self._writers = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._server = self._do(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"postgresql://{self._upstream.username}@127.0.0.1:{self.port}{self._upstream.path}"
        return self

    def __exit__(self, *error):
        self._do(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def lose_acknowledgement(self, mark, then_refuse=False):
        """The next statement with this mark is committed, and its client hung up on."""
        self._trap = (mark, False, then_refuse)

    def hold_back(self, mark, then_refuse=False):
        """Its client is hung up on at once, and the statement waits for `deliver`."""
        self._trap = (mark, True, then_refuse)

    def deliver(self):
        """Returns once the server has answered."""
        self._do(self._deliver())

    def reset(self):
        """Every client's connection is reset."""
        self._do(self._reset())

    async def _reset(self):
        for writer in self._writers:
            writer.transport.abort()

    def _do(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(60)

    async def _serve(self, client, to_client):
        self._writers.add(to_client)
        with contextlib.closing(to_client), contextlib.suppress(OSError, EOFError, asyncio.CancelledError):
            if self.refusing:
                return
            server, to_server = await asyncio.open_connection("127.0.0.1", self._upstream.port)
            with contextlib.closing(to_server):
                answers = asyncio.create_task(self._answer(server, to_client))
                try:
                    trapped = await self._ask(client, to_server)
                finally:
                    answers.cancel()
                    await asyncio.wait([answers])
                if trapped:
                    await self._spring(trapped, server, to_server, to_client)

    async def _ask(self, client, to_server):
        while data := await self._receive(client):
            if self._trap and self._trap[0] in data:
                return data
            to_server.write(data)
        return None

    async def _answer(self, server, to_client):
        with contextlib.closing(to_client), contextlib.suppress(OSError):
            while data := await self._receive(server):
                self.round_trips += data.count(_READY)
                to_client.write(data)

    async def _receive(self, reader):
        data = await reader.read(1 << 20)
        while self.silent:
            await asyncio.sleep(0.02)
        return data

    async def _spring(self, statement, server, to_server, to_client):
        (_, hold, then_refuse), self._trap = self._trap, None
        if hold:
            self._held = (asyncio.Event(), asyncio.current_task())
            self._hang_up(to_client, then_refuse)
            await self._held[0].wait()
        to_server.write(statement)
        await server.readuntil(_READY)
        if not hold:
            self._hang_up(to_client, then_refuse)

    def _hang_up(self, to_client, everyone):
        self.lost += 1
        self.refusing = everyone
        for writer in self._writers if everyone else [to_client]:
            writer.close()

    async def _deliver(self):
        release, serving = self._held
        release.set()
        await serving

    async def _close(self):
        self._server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
