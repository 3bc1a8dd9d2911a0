"""A link that other machines can open, with its QR code."""

import contextlib
import ipaddress
import socket
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import segno
from msgspec import Struct

from ..components.sample import get_sample
from ..components.state import SampleState
from ..data.dataset import Dataset
from ..data.packed import pack_dataset
from ..errors import InputError
from ..framework.scene import Context
from ..framework.state import reset_fields

_LOOPBACK_NOTE = (
    "Slopewise is listening on this machine only, so the link works nowhere else. To open it to the room, "
    "start it again with --server.address 0.0.0.0 and come back here for the QR code."
)
_DATA_OMITTED_NOTE = "This link lacks your uploaded data. Whoever opens it is told so."
_DATA_INCLUDED_NOTE = "Anyone with this link can read the data in it."
_DOCUMENTATION_ADDRESS = "192.0.2.1"  # RFC 5737: on no local network, so it selects the default route


class ShareLink(Struct):
    url: str
    qr_code: str  # a data: URL, or "" if there is none
    notes: list[str]
    column_names: list[str]  # the uploaded columns that the link can include


def create_share_link(
    context: Context[Any], page_url: str, includes_data: bool, listen_address: str | None
) -> ShareLink:
    """Return the link to `context` without its private fields. `page_url` has no query.

    With `includes_data`, the link holds the uploaded columns that are in use, if they fit.
    """
    context = context.with_state(reset_fields(context.state, "private"))
    notes, column_names = [], []
    if isinstance(context.state, SampleState) and context.state.data == "upload" and context.upload:
        column_names = _get_used_columns(context, context.upload)
        try:
            table = pack_dataset(context.upload, column_names)
        except InputError as error:
            notes, column_names = [f"{_DATA_OMITTED_NOTE} {error}"], []
        else:
            notes = [_DATA_INCLUDED_NOTE if includes_data else _DATA_OMITTED_NOTE]
            if includes_data:
                context = context.with_state(replace(context.state, data="link", file="", table=table))

    public_url = get_public_url(page_url, listen_address)
    url, qr_code = f"{public_url or page_url}?{context.query}", ""
    if not public_url:
        notes.append(_LOOPBACK_NOTE)
    else:
        try:
            qr_code = segno.make_qr(url, error="l").svg_data_uri(light="#fff", omitsize=True)
        except segno.DataOverflowError:
            notes.append("This link is too long for a QR code. Copy it instead.")
    return ShareLink(url, qr_code, notes, column_names)


def _get_used_columns(context: Context[SampleState], upload: Dataset) -> list[str]:
    selection = get_sample(context).selection
    used_names = {selection.x, selection.y, selection.group, *context.scene.create_download(context)}
    return [name for name in upload.columns if name in used_names]


def get_public_url(page_url: str, listen_address: str | None) -> str:
    """Return `page_url` as other machines reach it, or "" if the server listens on loopback only."""
    parts = urlsplit(page_url)
    if not _is_loopback(parts.hostname):
        return page_url
    host = find_lan_address() if listen_address in (None, "", "0.0.0.0", "::") else listen_address
    if _is_loopback(host):
        return ""
    return parts._replace(netloc=f"{host}:{parts.port}" if parts.port else str(host)).geturl()


def find_lan_address() -> str:
    """Return the IPv4 address of the interface with the default route, or loopback if there is none."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp_socket:
            udp_socket.connect((_DOCUMENTATION_ADDRESS, 1))  # consults the routing table and sends no packet
            return str(udp_socket.getsockname()[0])
    except OSError:
        return "127.0.0.1"


def _is_loopback(host: str | None) -> bool:
    with contextlib.suppress(ValueError):
        address = ipaddress.ip_address(host or "127.0.0.1")
        return address.is_loopback or address.is_unspecified
    return str(host).rsplit(".", 1)[-1] == "localhost"
