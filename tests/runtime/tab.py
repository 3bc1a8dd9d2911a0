"""A simulated browser tab: it stores datasets and the saved state, and drives the runtime as the front end does."""

import secrets
from urllib.parse import parse_qsl

from msgspec.structs import replace

from core.data.conversion import create_dataset_from_file
from core.data.file import File
from core.data.reader import Options
from core.lessons.registry import LESSONS
from core.runtime.catalog import DatasetEntry
from core.runtime.handler import HandlerState, handle_request
from core.runtime.protocol import CommitRequest, OpenRequest, SyncRequest
from core.runtime.session import Session


class Tab:
    """Every request goes to a new Session, so the runtime can rely only on what the tab sends."""

    def __init__(self):
        self.entries, self.cache, self.saved_state = {}, {}, ""
        self.lesson, self.query = "explore", ""

    @property
    def parameters(self):
        return {name: text for name, text in parse_qsl(self.query) if name != "v"}

    def store_file(self, name, content, **options):
        """Add the dataset `name`, or read it again. Return its file key."""
        dataset = create_dataset_from_file(File(name, content, Options(**options)).read())
        entry = self.entries.get(name) or DatasetEntry(secrets.token_hex(16), "", name, ())
        keys = (dataset.fingerprint, *entry.file_keys)
        self.entries[name] = replace(entry, revision=secrets.token_hex(16), file_keys=keys)
        self.cache[entry.id] = dataset
        return dataset.fingerprint

    def upload_file(self, name, content, **options):
        return self.commit_action("data", f"upload:{self.store_file(name, content, **options)}")

    def open_lesson(self, lesson, query="", traversal=""):
        self.lesson = lesson
        return self._send_request(OpenRequest(id=1, lesson=lesson, query=query, traversal=traversal))

    def commit_action(self, action="", value=None, **fields):
        fields = {"query": self.query, "action": action, "value": value, "sections": ()} | fields
        return self._send_request(CommitRequest(id=1, lesson=self.lesson, **fields))

    def _send_request(self, request):
        state = HandlerState(LESSONS, Session(lambda entry: self.cache.get(entry.id)))
        handle_request(state, SyncRequest(datasets=tuple(self.entries.values()), saved_state=self.saved_state))
        self.header, self.items = (response := handle_request(state, request)).header, response.items
        if self.header.query:
            self.query, self.saved_state = self.header.query, self.header.saved_state
        for name, entry in self.entries.items():
            if entry.id == self.header.dataset_id and self.header.columns is not None:
                self.entries[name] = replace(entry, columns=self.header.columns)
        return self
