"""The route of the standalone page, which shows the lessons without Streamlit."""

import html
from functools import cache
from string import Template

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from ..framework.palette import THEME_COLOURS
from ..lessons.registry import LESSONS
from .assets import STATIC_PATH, list_modules, read_asset


@cache
def _render_page() -> str:
    """Return the HTML, which is the same for every lesson. Its URLs are relative to lesson/<name>."""
    static_url = f"../{STATIC_PATH}"
    return Template(read_asset("standalone.html").decode()).substitute(
        static_url=static_url,
        preloads="".join(
            f'<link rel="modulepreload" href="{static_url}/{path}">' for path in list_modules("standalone.js")
        ),
        links="".join(f'<a href="{name}">{html.escape(lesson.title)}</a>' for name, lesson in LESSONS.items()),
        **{name: "light-dark(rgb({}), rgb({}))".format(*THEME_COLOURS[name]) for name in ("paper", "ink", "card")},
    )


async def serve_page(request: Request) -> Response:
    if request.path_params["name"] not in LESSONS:
        return PlainTextResponse(f"There is no such lesson. The lessons are: {', '.join(LESSONS)}.", 404)
    return HTMLResponse(_render_page(), headers={"Cache-Control": "no-cache"})
