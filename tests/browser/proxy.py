"""A loopback proxy in front of the app. It can strip a path prefix, and cut, block or throttle the lesson's socket."""

import asyncio
import contextlib
import math
import re
import threading

from tests.browser.app_server import find_free_port


class Proxy:
    """A context manager. With `prefix`, such as "/a/b", the app's root is at that path and the app is not told."""

    def __init__(self, server, prefix=""):
        self.port = find_free_port()
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        # These three attributes apply to the lesson's socket, and may change at any time.
        self.is_blocked = False
        self.round_trip_seconds = 0.0
        self.bits_per_second = math.inf
        self._target_port = server.port
        self._prefix_pattern = re.compile(rb"\A([A-Z]+ )" + re.escape(prefix.encode()) + rb"(?=/)")
        self._socket_writers = []
        self._started = threading.Event()

    def __enter__(self):
        self._thread = threading.Thread(target=asyncio.run, args=(self._run_server(),), daemon=True)
        self._thread.start()
        assert self._started.wait(30)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join(30)

    def cut_sockets(self):
        while self._socket_writers:
            self._loop.call_soon_threadsafe(self._socket_writers.pop().transport.abort)

    async def _run_server(self):
        self._loop, self._stopped = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._serve_client, "127.0.0.1", self.port)
        self._started.set()
        await self._stopped.wait()
        server.close()

    async def _serve_client(self, client_reader, client_writer):
        with contextlib.closing(client_writer), contextlib.suppress(ConnectionError, asyncio.CancelledError):
            first_chunk = await client_reader.read(1 << 16)
            is_socket = b"/live/socket" in first_chunk.partition(b"\r\n")[0]
            if not first_chunk or (is_socket and self.is_blocked):
                return
            app_reader, app_writer = await asyncio.open_connection("127.0.0.1", self._target_port)
            self._socket_writers += [client_writer, app_writer] * is_socket
            app_writer.write(self._strip_prefix(first_chunk))
            await asyncio.gather(
                self._forward(client_reader, app_writer, is_socket), self._forward(app_reader, client_writer, is_socket)
            )

    def _strip_prefix(self, chunk):
        return self._prefix_pattern.sub(rb"\1", chunk)

    async def _forward(self, reader, writer, is_throttled):
        """Copy `reader` to `writer`. Latency overlaps between chunks, and transmission time does not."""
        deliveries, transmitted_at = asyncio.Queue(), 0.0
        delivery_task = asyncio.create_task(self._deliver(deliveries, writer))
        with contextlib.suppress(ConnectionError):
            while chunk := await reader.read(1 << 20):
                if is_throttled:
                    transmitted_at = max(transmitted_at, self._loop.time()) + 8 * len(chunk) / self.bits_per_second
                    deliveries.put_nowait((transmitted_at + self.round_trip_seconds / 2, chunk))
                else:
                    deliveries.put_nowait((0, self._strip_prefix(chunk)))
        deliveries.put_nowait(None)
        await delivery_task

    async def _deliver(self, deliveries, writer):
        with contextlib.closing(writer):
            while (delivery := await deliveries.get()) and not writer.is_closing():
                deadline, chunk = delivery
                await asyncio.sleep(deadline - self._loop.time())
                writer.write(chunk)
