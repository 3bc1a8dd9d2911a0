"""Mounts the front end as a Streamlit component. After the first frame, it talks to the runtime over its socket."""

from typing import Any
from urllib.parse import urlencode

import streamlit as st

from ..framework.scene import Scene
from ..runtime.connection import Connection
from ..runtime.protocol import OpenRequest
from ..runtime.session import Session
from ..server.assets import STATIC_PATH
from ..server.routes import MOUNT_NAME

# The URL is relative to the page as it was loaded, like Streamlit's own, so a proxy may add or strip a prefix.
# There is no top-level await: WebKit fails when such a module is imported twice at once (WebKit bug 242740).
_LOADER = f"""
const pageUrl = new URL(performance.getEntriesByType("navigation")[0]?.name ?? "", location.href);
const main = import(new URL("{MOUNT_NAME}/{STATIC_PATH}/main.js", pageUrl));
export default async function (component) {{
  const {{ ready, renderComponent }} = await main;
  await ready;
  if (component.parentElement.isConnected) return renderComponent(component);
}}
"""


def show_lesson(lesson: Scene[Any]) -> None:
    """Mount `lesson`. A session's first run inlines a frame, which serves a browser that has nothing stored."""
    frame = b""
    if not st.session_state.get("has_run"):
        request = OpenRequest(id=0, lesson=lesson.name, query=urlencode(st.query_params.to_dict()))
        frame = Connection({lesson.name: lesson}, Session()).process_request(request)
        st.session_state.has_run = True
    component = st.components.v2.component("lesson", js=_LOADER, isolate_styles=False)
    component(key=f"lesson-{lesson.name}", data=f"{lesson.name}\n".encode() + frame)
