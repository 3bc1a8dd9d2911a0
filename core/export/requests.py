"""The export requests that the browser sends, and the function that answers them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from ..components.sample import get_sample
from ..components.state import SampleState
from ..data.conversion import convert_to_dataframe
from ..data.download import to_csv
from ..errors import InputError
from ..framework.figures import Figure
from ..framework.scene import Context
from ..strings import quote_text
from .datasets import create_dataset_page, list_builtin_datasets
from .masks import ItemMask, Masks
from .offline import create_offline_page
from .plotly_json import encode_slide
from .sharing import create_share_link
from .slides import create_slides
from .snapshot import SectionSnapshot
from .table_page import PageRequest
from .tables import create_figure_table


class _Request(Struct, tag_field="kind"):
    pass


class CsvRequest(_Request, tag="csv"):
    pass


class SnippetRequest(_Request, tag="snippet"):
    pass


class ShareRequest(_Request, tag="share"):
    page_url: str  # as the browser knows it, without the query
    includes_data: bool = False


class TableRequest(_Request, tag="table"):
    section: str
    item: str
    masks: Masks = {}


class SlideRequest(_Request, tag="slide"):
    """Requests a Plotly figure in the light theme, which the browser converts to PNG or SVG."""

    snapshot: SectionSnapshot


class HtmlRequest(_Request, tag="html"):
    snapshot: SectionSnapshot
    is_dark: bool = False
    slider_action: str = ""


class BuiltinDatasetsRequest(_Request, tag="builtin_datasets"):
    pass


class DatasetPageRequest(_Request, tag="dataset_page"):
    """Requests a page of the table of built-in or linked data. For other data, the response is null."""

    page: PageRequest


type ExportRequest = (
    CsvRequest
    | SnippetRequest
    | ShareRequest
    | TableRequest
    | SlideRequest
    | HtmlRequest
    | BuiltinDatasetsRequest
    | DatasetPageRequest
)


class ExportResources(NamedTuple):
    read_asset: Callable[[str], bytes]  # takes a path relative to core/frontend, or "plotly.js"
    listen_address: str | None  # of the server; None for all interfaces


class ExportResult(NamedTuple):
    content: bytes
    media_type: str


def create_export(context: Context[Any], request: ExportRequest, resources: ExportResources) -> ExportResult:
    """Return the export of `context` that `request` describes.

    Raises InputError if `request` names a section, figure or snippet that the scene lacks.
    """
    scene = context.scene
    match request:
        case CsvRequest():
            return ExportResult(to_csv(convert_to_dataframe(scene.create_download(context))), "text/csv")
        case SnippetRequest():
            if scene.create_snippet is None:
                raise InputError(f"The page {quote_text(scene.name)} has no Python snippet.")
            return ExportResult(scene.create_snippet(context).encode(), "text/plain")
        case ShareRequest(page_url, includes_data):
            link = create_share_link(context, page_url, includes_data, resources.listen_address)
            return ExportResult(msgspec.json.encode(link), "application/json")
        case TableRequest(section, item, masks):
            if not isinstance(figure := context.render([section]).get(item), Figure):
                raise InputError(f"The section {quote_text(section)} has no figure {quote_text(item)}.")
            table = create_figure_table(figure, item, masks.get(item, ItemMask()))
            return ExportResult(msgspec.json.encode(table), "application/json")
        case SlideRequest(snapshot):
            return ExportResult(encode_slide(create_slides([context], snapshot)[0]), "application/json")
        case HtmlRequest(snapshot, is_dark, slider_action):
            page = create_offline_page(context, snapshot, is_dark, slider_action, resources.read_asset)
            return ExportResult(page, "application/octet-stream")
        case BuiltinDatasetsRequest():
            return ExportResult(msgspec.json.encode(list_builtin_datasets()), "application/json")
        case DatasetPageRequest(page_request):
            has_table = isinstance(context.state, SampleState) and context.state.data != "upload"
            dataset = get_sample(context).dataset if has_table else None
            table_page = create_dataset_page(dataset, page_request) if dataset else None
            return ExportResult(msgspec.json.encode(table_page), "application/json")
