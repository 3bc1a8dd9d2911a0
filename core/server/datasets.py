"""The routes that read a dataset into the cache, report how it was read, and remove it."""

import asyncio
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from ..data.conversion import create_dataset_from_file
from ..data.file import TYPED_OPTIONS, File
from ..data.reader import Options
from ..data.reader.limits import MAX_BYTES
from ..errors import InputError
from ..runtime.catalog import DatasetName, DatasetNotLoadedError, Identifier
from ..runtime.protocol import ProtocolError
from .dataset_cache import DATASETS, CachedDataset
from .guards import BodyTooLargeError, get_max_body_size, guard_route, read_body
from .report import ReportRequest, create_report
from .workers import READ_QUEUE, REPORT_QUEUE, QueueFullError

MAX_JSON_BYTES = 2**20  # read options hold every correction
MAX_BUFFERED_BYTES = 512 * 2**20  # of the bodies that are arriving or waiting to be read


class ReadHeader(Struct):
    """The first line of the body of /datasets/read. The file's bytes follow if `has_content`."""

    id: Identifier
    revision: Identifier
    content_id: Identifier
    name: DatasetName
    is_typed: bool = False
    options: Options | None = None  # None selects the defaults
    has_content: bool = True  # False reuses the cached bytes of `content_id`


class ReadResult(Struct):
    fingerprint: str  # "" if there is a problem
    problem: str
    is_readable: bool  # False if no options can make the file usable
    digest: str


class _ReportBody(Struct):
    id: Identifier
    revision: Identifier
    name: DatasetName
    request: ReportRequest


class _RemovalBody(Struct):
    ids: list[Identifier]


class _ByteBudget:
    """Bounds the memory of concurrent requests. Use it from one event loop."""

    def __init__(self, max_bytes: int) -> None:
        self.available_bytes = max_bytes

    @contextmanager
    def reserve_bytes(self, byte_count: int) -> Iterator[None]:
        """Raises QueueFullError if fewer than `byte_count` bytes are available."""
        if byte_count > self.available_bytes:
            raise QueueFullError
        self.available_bytes -= byte_count
        try:
            yield
        finally:
            self.available_bytes += byte_count


BODY_BUDGET = _ByteBudget(MAX_BUFFERED_BYTES)


@guard_route
async def serve_read(request: Request, token: str) -> Response:
    """Read the file in the body, cache it, and return a ReadResult. It serves a first upload and a restore alike."""
    max_bytes = get_max_body_size(request, MAX_JSON_BYTES + MAX_BYTES)
    with BODY_BUDGET.reserve_bytes(max_bytes):
        result = await READ_QUEUE.run_task(_read_dataset, token, await read_body(request, max_bytes))
    return Response(msgspec.json.encode(result), media_type="application/json")


@guard_route
async def serve_report(request: Request, token: str) -> Response:
    body = msgspec.json.decode(await read_body(request, MAX_JSON_BYTES), type=_ReportBody)
    if not (cached := DATASETS.find_entry(token, body.id)) or cached.revision != body.revision:
        raise DatasetNotLoadedError(body.id)
    report = await REPORT_QUEUE.run_task(create_report, replace(cached.file, name=body.name), body.request)
    return Response(msgspec.json.encode(report), media_type="application/json")


@guard_route
async def serve_removal(request: Request, _token: str) -> Response:
    body = msgspec.json.decode(await read_body(request, MAX_JSON_BYTES), type=_RemovalBody)
    await asyncio.to_thread(DATASETS.remove_entries, body.ids)
    return Response()


def _read_dataset(token: str, body: bytearray) -> ReadResult:
    if (header_length := body.find(b"\n", 0, MAX_JSON_BYTES)) < 0:
        raise ProtocolError(f"The body must start with a line of JSON of at most {MAX_JSON_BYTES:,} bytes.")
    if len(body) - header_length - 1 > MAX_BYTES:
        raise BodyTooLargeError
    header = msgspec.json.decode(body[:header_length], type=ReadHeader)
    cached = DATASETS.find_entry(token, header.id)
    if not cached or cached.revision != header.revision:
        if header.has_content:
            content = bytes(memoryview(body)[header_length + 1 :])
            body.clear()
        elif cached and cached.content_id == header.content_id and cached.file.data:
            content = cached.file.data
        else:
            raise DatasetNotLoadedError(header.id)
        DATASETS.store_entry(token, header.id, cached := _create_entry(header, content))
    return ReadResult(cached.fingerprint, cached.file.problem, bool(cached.file.data), cached.digest)


def _create_entry(header: ReadHeader, content: bytes) -> CachedDataset:
    options = header.options or (TYPED_OPTIONS if header.is_typed else Options())
    file, dataset = File(header.name, content, options, header.is_typed).read(), None
    if not file.problem:
        try:
            dataset = create_dataset_from_file(file)
            dataset.get_points(dataset.default_columns)
        except InputError as error:
            file, dataset = replace(file, problem=str(error)), None
    digest, fingerprint = hashlib.sha256(content).hexdigest(), dataset.fingerprint if dataset else ""
    return CachedDataset(header.revision, header.content_id, digest, file, dataset, fingerprint)
