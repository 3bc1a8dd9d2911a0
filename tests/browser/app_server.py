"""Starts the app and Chromium as subprocesses. The browser tests and the benchmarks share this module."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
REMOTE_HOST = "classroom.test"  # a host name other than localhost, which Chromium maps to loopback
STARTUP_TIMEOUT_SECONDS = 120


def require_program(is_present, name):
    """Skip the test if the program `name` is missing. In CI, fail it."""
    if not is_present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"requires {name}")


def find_free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_healthy(url, process):
    """Return True once the app responds at `url`, or False if `process` exits or the timeout expires."""
    deadline = time.monotonic() + STARTUP_TIMEOUT_SECONDS
    while time.monotonic() < deadline and process.poll() is None:
        try:
            urllib.request.urlopen(f"{url}/_stcore/health", timeout=5).close()
            return True
        except OSError:
            time.sleep(0.1)
    return False


class Server:
    """`streamlit run` on a free loopback port, as a context manager."""

    def __init__(self, script=ROOT / "app.py", *flags, base_path="", command=None):
        self.port = find_free_port()
        self.url = f"http://127.0.0.1:{self.port}{base_path}"
        self.command = [*(command or [sys.executable, "-m", "streamlit", "run", str(script)]), *flags]
        self.command += ["--server.port", str(self.port), "--server.headless", "true"]
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115 (closed in __exit__)

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=self._log, stderr=self._log, cwd=tempfile.gettempdir())
        if wait_until_healthy(self.url, self.process):
            return self
        self.stop()
        raise RuntimeError(f"The app did not start:\n{self.read_log()}")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def read_log(self):
        self._log.seek(0)
        return self._log.read()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
        self._log.close()


def find_chromium():
    """Return $CHROMIUM or a Chromium on PATH. None selects Playwright's own."""
    return os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")


@contextmanager
def launch_chromium():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", f"--host-resolver-rules=MAP {REMOTE_HOST} 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        try:
            yield browser
        finally:
            browser.close()
