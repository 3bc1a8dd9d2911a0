"""Serves core/frontend and Plotly's script, compressed and cached under a path that contains their version."""

import asyncio
import gzip
import hashlib
import posixpath
import re
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from ..framework.palette import THEME_COLOURS

_FRONTEND_DIRECTORY = Path(__file__).parents[1] / "frontend"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
_CSS_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
_JS_IMPORT = re.compile(r'^(?:import|export)\b[^;"]*"(\.[^"]+)";', re.MULTILINE)


def _load_assets() -> dict[str, bytes]:
    """Return the front end's files by relative path, and "style.css": the palette and the imported style sheets."""
    paths = sorted(path for path in _FRONTEND_DIRECTORY.rglob("*") if path.is_file())
    assets = {path.relative_to(_FRONTEND_DIRECTORY).as_posix(): path.read_bytes() for path in paths}
    palette = "".join(
        f"--{name}:light-dark(rgb({light}),rgb({dark}));" for name, (light, dark) in THEME_COLOURS.items()
    )
    sheets = [assets[f"styles/{name}"] for name in _CSS_IMPORT.findall(assets["styles/index.css"].decode())]
    return assets | {"style.css": b"".join([f".slopewise{{{palette}}}".encode(), *sheets])}


_ASSETS = _load_assets()
_VERSION = hashlib.sha256(b"".join([version("plotly").encode(), *_ASSETS.values()])).hexdigest()[:10]

STATIC_PATH = f"static/{_VERSION}"
"""The URL of the assets, relative to the mount point of the routes."""


def read_asset(path: str) -> bytes:
    """Return "plotly.js", "style.css", or the file `path` under core/frontend. Raises KeyError if there is none."""
    if path != "plotly.js":
        return _ASSETS[path]
    # This comment makes Chromium compile the script on another thread while it loads.
    return b"//# allFunctionsCalledOnLoad\n" + files("plotly").joinpath("package_data/plotly.min.js").read_bytes()


def list_modules(entry_path: str) -> list[str]:
    """Return `entry_path` and the path of every module that it imports statically, in breadth-first order."""
    paths = [entry_path]
    for path in paths:
        for specifier in _JS_IMPORT.findall(_ASSETS[path].decode()):
            if (imported := posixpath.normpath(posixpath.join(posixpath.dirname(path), specifier))) not in paths:
                paths.append(imported)
    return paths


@cache
def _compress_asset(path: str) -> bytes:
    return gzip.compress(read_asset(path), 6)


async def serve_asset(request: Request) -> Response:
    path = request.path_params["path"]
    media_type = _MEDIA_TYPES.get(posixpath.splitext(path)[1])
    if not media_type or (path not in _ASSETS and path != "plotly.js"):
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(read_asset(path), 200, headers, media_type)
    body = await asyncio.to_thread(_compress_asset, path) if path == "plotly.js" else _compress_asset(path)
    return Response(body, 200, headers | {"Content-Encoding": "gzip"}, media_type)
