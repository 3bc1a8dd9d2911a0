import pytest

from tests.browser.app_server import Server, launch_chromium
from tests.browser.driver import LessonPage


@pytest.fixture(scope="session")
def server():
    with Server() as running_server:
        yield running_server
        assert "Traceback" not in running_server.read_log(), running_server.read_log()


@pytest.fixture(scope="session")
def browser():
    with launch_chromium() as running_browser:
        yield running_browser


@pytest.fixture
def open_lesson(browser, server):
    """Return a function that opens `path` on `host` as a new user. A console error fails, unless `allows_errors`."""
    opened = []

    def open_page(path="/", host=server, allows_errors=False, **options):
        lesson = LessonPage(browser, host.url, **options)
        opened.append((lesson, allows_errors))
        return lesson.open_path(path) if path else lesson

    yield open_page
    for lesson, _ in opened:
        lesson.close()
    assert [error for lesson, allows_errors in opened if not allows_errors for error in lesson.errors] == []
