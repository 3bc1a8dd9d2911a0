"""A simulated user without a browser, for load on loopback. It speaks Streamlit's protocol and the runtime's."""

import asyncio
import contextlib
import json
import math
import time
import urllib.request

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect


class SimulatedUser:
    """Opens the default page as a browser does, and stays connected."""

    def __init__(self, server, query="n=100"):
        self.server, self.query, self.update_count, self.max_latency = server, query, 0, 0.0
        self._lesson_socket = None

    async def open_page(self):
        self._streamlit_socket = await self._open_socket("/_stcore/stream", subprotocols=["streamlit"])
        self._elements = await self._run_script(BackMsg())
        for element in self._elements:
            if element.WhichOneof("type") == "bidi_component":
                handshake = await asyncio.to_thread(self._create_session)
                self._lesson_socket = await self._open_socket("/live/socket")
                await self._lesson_socket.send(handshake)
        return self

    async def drag_correlation(self, seconds, max_rate=60):
        """Send one update at a time, at most `max_rate` per second, so that every update is rendered."""
        send_update = self._send_drag_request if self._lesson_socket else self._send_slider_value
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while True:
                    start = time.monotonic()
                    await send_update(round(0.9 * math.sin(self.update_count / 7), 2))
                    self.update_count += 1
                    self.max_latency = max(self.max_latency, time.monotonic() - start)
                    await asyncio.sleep(max(0, start + 1 / max_rate - time.monotonic()))

    def disconnect(self):
        for socket in filter(None, (self._streamlit_socket, self._lesson_socket)):
            socket.transport.abort()

    def _create_session(self):
        """Return the JSON with a new token, which is also the socket's handshake."""
        with urllib.request.urlopen(f"{self.server.url}/live/session", b"") as response:
            return response.read().decode()

    async def _open_socket(self, path, **options):
        options |= {"max_size": None, "compression": None, "proxy": None, "ping_interval": None, "open_timeout": 60}
        return await connect(f"ws://127.0.0.1:{self.server.port}{path}", origin=self.server.url, **options)

    async def _run_script(self, message):
        message.rerun_script.query_string = self.query
        socket, elements = self._streamlit_socket, []
        await socket.send(message.SerializeToString())
        while (reply := ForwardMsg.FromString(await socket.recv())).WhichOneof("type") != "script_finished":
            if reply.delta.HasField("new_element"):
                elements.append(reply.delta.new_element)
                assert not elements[-1].HasField("exception"), elements[-1].exception.message
        return elements

    async def _send_drag_request(self, r):
        request = {"type": "drag", "id": self.update_count, "lesson": "explore", "query": self.query}
        await self._lesson_socket.send(
            json.dumps(request | {"action": "correlation", "value": r, "sections": ["stage"]})
        )
        frame = await self._lesson_socket.recv()
        assert self.update_count or b'"scatter"' in frame
        assert b'"notice"' not in frame

    async def _send_slider_value(self, r):
        message = BackMsg()
        widget = message.rerun_script.widget_states.widgets.add()
        widget.id = next(element.slider.id for element in self._elements if element.HasField("slider"))
        widget.double_array_value.data.append(r)
        await self._run_script(message)
