"""Middleware that makes the browser fetch the front end while Streamlit's own script is still loading."""

from itertools import accumulate

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .assets import STATIC_PATH, list_modules

MAX_HEADER_LENGTH = 3200  # by default, nginx rejects a response with over 4 KB of headers


class PreloadMiddleware:
    """Adds a Link header to Streamlit's pages, which are siblings of `mount_path`. Its URLs are relative."""

    def __init__(self, app: ASGIApp, mount_path: str) -> None:
        self.app = app
        self._mount_path = mount_path
        directory = f"{mount_path.rpartition('/')[2]}/{STATIC_PATH}"
        links = [f"<{directory}/style.css>;rel=preload;as=style", f"<{directory}/plotly.js>;rel=preload;as=script"]
        links += [f"<{directory}/{path}>;rel=modulepreload" for path in list_modules("main.js")]
        headers = accumulate((f"{link};fetchpriority=low" for link in links), "{},{}".format)
        self._header = [header for header in headers if len(header) <= MAX_HEADER_LENGTH][-1]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_header(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Link", self._header)
            await send(message)

        is_streamlit_page = (
            scope["type"] == "http"
            and Headers(scope=scope).get("accept", "").startswith("text/html")
            and not scope["path"].startswith(f"{self._mount_path}/")
        )
        await self.app(scope, receive, send_with_header if is_streamlit_page else send)
