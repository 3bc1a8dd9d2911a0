"""The route that builds an export, a table view or a share link on request."""

from functools import partial

import msgspec
import streamlit as st
from starlette.requests import Request
from starlette.responses import Response

from ..export.requests import ExportRequest, ExportResources, create_export
from ..lessons.registry import LESSONS
from ..runtime.catalog import Catalog, DatasetEntry
from ..runtime.handler import get_lesson
from ..runtime.loading import load_context
from .assets import read_asset
from .dataset_cache import DATASETS
from .guards import guard_route, read_body
from .socket import MAX_MESSAGE_LENGTH
from .workers import EXPORT_QUEUE


class _ExportBody(msgspec.Struct):
    lesson: str
    query: str
    request: ExportRequest
    dataset: DatasetEntry | None = None  # the one that `query` selects


@guard_route
async def serve_export(request: Request, token: str) -> Response:
    """Return the export that the JSON body describes."""
    body = msgspec.json.decode(await read_body(request, MAX_MESSAGE_LENGTH), type=_ExportBody)
    return await EXPORT_QUEUE.run_task(_create_response, token, body)


def _create_response(token: str, body: _ExportBody) -> Response:
    catalog = Catalog([body.dataset] if body.dataset else [], partial(DATASETS.find_dataset, token))
    context, _ = load_context(catalog, get_lesson(LESSONS, body.lesson), body.query)
    result = create_export(context, body.request, ExportResources(read_asset, st.get_option("server.address")))
    return Response(result.content, media_type=result.media_type)
