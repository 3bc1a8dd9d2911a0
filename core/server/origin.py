"""Middleware that rejects cross-origin requests.

Streamlit checks only its own routes, and on an unknown origin it asks an external service for this machine's public
address. Rejecting the request first covers our routes too, and prevents that external request.
"""

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


class SameOriginMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] != "lifespan" and _is_cross_origin(Headers(scope=scope)):
            is_socket = scope["type"] == "websocket"
            app = WebSocketClose() if is_socket else PlainTextResponse("The Origin header does not match Host.", 403)
        await app(scope, receive, send)


def _is_cross_origin(headers: Headers) -> bool:
    origin = headers.get("origin")
    if origin is None or origin in st.get_option("server.corsAllowedOrigins"):
        return False
    return origin.partition("://")[2].lower() != headers.get("host", "?").lower()
