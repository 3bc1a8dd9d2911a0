"""The routes and middleware that app.py adds to Streamlit's server."""

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount, Route, WebSocketRoute

from .assets import serve_asset
from .datasets import serve_read, serve_removal, serve_report
from .exports import serve_export
from .origin import SameOriginMiddleware
from .preload import PreloadMiddleware
from .sessions import serve_new_session
from .socket import serve_socket
from .standalone import serve_page

MOUNT_NAME = "live"
# Streamlit does not apply server.baseUrlPath to custom routes.
_MOUNT_PATH = "/".join(["", *filter(None, [st.get_option("server.baseUrlPath").strip("/")]), MOUNT_NAME])

MIDDLEWARE = [Middleware(SameOriginMiddleware), Middleware(PreloadMiddleware, mount_path=_MOUNT_PATH)]
ROUTES = [
    Mount(
        _MOUNT_PATH,
        routes=[
            WebSocketRoute("/socket", serve_socket),
            Route("/export", serve_export, methods=["POST"]),
            Route("/datasets/read", serve_read, methods=["POST"]),
            Route("/datasets/report", serve_report, methods=["POST"]),
            Route("/datasets/remove", serve_removal, methods=["POST"]),
            Route("/session", serve_new_session, methods=["POST"]),
            Route("/lesson/{name}", serve_page),
            Route("/static/{version}/{path:path}", serve_asset),
        ],
    )
]
