"""Slopewise: the navigation, built from the lesson registry, and the server's routes."""

from pathlib import Path

import streamlit as st

from core.lessons.registry import LESSONS
from core.server.routes import MIDDLEWARE, ROUTES
from core.server.workers import limit_blas_threads

UI_DIRECTORY = Path(__file__).parent / "core" / "ui"


def main() -> None:
    st.set_page_config(layout="wide", page_icon=UI_DIRECTORY / "icon.svg")
    st.logo(UI_DIRECTORY / "logo.svg", size="large")
    st.html(UI_DIRECTORY / "shell.css")
    pages = [
        st.Page(f"pages/{name.replace('-', '_')}.py", title=lesson.title, url_path=name, default=index == 0)
        for index, (name, lesson) in enumerate(LESSONS.items())
    ]
    st.navigation(pages, position="top").run()


app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=limit_blas_threads)
