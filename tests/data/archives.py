"""Edits the XML inside an xlsx or ods file."""

import io
import zipfile


def edit_archive(data, member, transform):
    """Return the zip archive `data` with `transform` applied to the bytes of `member`."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as target:
        assert member in source.namelist()
        for name in source.namelist():
            target.writestr(name, transform(source.read(name)) if name == member else source.read(name))
    return buffer.getvalue()
