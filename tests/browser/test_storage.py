"""The browser keeps the user's data through history traversal, reloads, outages and restarts, and only for its user."""

import copy
import json
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.app_server import REMOTE_HOST, ROOT, Server
from tests.browser.data_page import (
    CLEAN_CSV,
    SLOPE,
    X,
    Y,
    confirm_dialog,
    get_cell,
    get_row,
    select_tab,
    upload_bytes,
    wait_for_value,
    wait_until_idle,
)
from tests.browser.driver import LessonPage
from tests.browser.proxy import Proxy

PLANTS_CSV = b"light,height,water,soil\n1.5,4,9.5,1.5\n2.5,3,2.5,7\n4.5,9,4,3\n3.5,7,1,8\n6,8.5,5,2\n7,12,3,4\n"
SHORT_TTL_SECONDS = 1

_SHORT_TTL_PROGRAM = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from streamlit.web.cli import main
from core.server.sessions import SESSIONS
SESSIONS.ttl_seconds = {SHORT_TTL_SECONDS}
main(["run", {str(ROOT / "app.py")!r}, "--server.disconnectedSessionTTL={SHORT_TTL_SECONDS}", *sys.argv[1:]])
"""
# Records every sample size and message that is ever in the DOM, however briefly.
_RECORD_SHOWN_SCRIPT = """window.shown = new Set();
new MutationObserver(() => {
  for (const node of document.querySelectorAll('[data-readout=n], .notice span, [data-item^="error/"] span'))
    if (node.textContent) shown.add(node.textContent);
}).observe(document, { subtree: true, childList: true, characterData: true });"""
_READ_DATABASE_SCRIPT = """async () => {
  const getResult = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await getResult(indexedDB.open("slopewise"));
  const result = { version: database.version };
  for (const name of database.objectStoreNames)
    result[name] = await getResult(database.transaction(name).objectStore(name).getAll());
  database.close();
  return result;
}"""
_WRITE_VERSION_1_SCRIPT = """({ datasets, contents, drafts }) => new Promise((resolve) => {
  const request = indexedDB.open("slopewise", 1);
  request.onupgradeneeded = () => {
    const create = (...args) => request.result.createObjectStore(...args);
    const stores = [create("datasets", { keyPath: "id" }), create("contents"), create("drafts")];
    for (const record of datasets) stores[0].put(record);
    for (const [id, text] of Object.entries(contents)) stores[1].put(new TextEncoder().encode(text).buffer, id);
    for (const [key, value] of Object.entries(drafts)) stores[2].put(value, key);
  };
  request.onsuccess = () => resolve(request.result.close());
})"""
_REFUSAL_SCRIPTS = {
    "quota": "IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError'); };",
    "abort": """{ const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...args) {
        put.apply(this, args).onsuccess = () => this.transaction.abort();
      } }""",
    "blocked": """for (const name of ["indexedDB", "sessionStorage"])
      Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });""",
}


def enter_data(lesson, kind):
    """Enter X and Y on the Data page."""
    if kind == "upload":
        upload_bytes(lesson, CLEAN_CSV)
    elif kind == "paste":
        select_tab(lesson, "Paste")
        lesson.page.get_by_label("Cells copied").fill(CLEAN_CSV.decode().replace(",", "\t"))
        lesson.click_button("Use these cells")
    else:
        select_tab(lesson, "Type")
        for row, point in enumerate(zip(X, Y, strict=True), start=1):
            for name, value in zip("xy", point, strict=True):
                lesson.page.get_by_label(f"{name}, row {row}", exact=True).fill(str(value))
    wait_for_value(lesson, "slope", SLOPE)
    return wait_until_idle(lesson)


def upload_plants(lesson, content=PLANTS_CSV, name="plants.csv"):
    upload_bytes(lesson, content, name)
    expect(get_picker(lesson).locator(":checked")).to_have_text(name, timeout=30_000)
    return wait_until_idle(lesson)


def get_picker(lesson):
    return lesson.page.get_by_role("combobox", name="Data", exact=True)


def get_path(lesson):
    return "/" + lesson.get_url().split("/", 3)[3]


def open_second_tab(lesson, path):
    tab = copy.copy(lesson)
    tab.page = lesson.context.new_page()
    tab.page.on("pageerror", lambda error: lesson.errors.append(str(error)))
    return tab.open_path(path)


def traverse_history(lesson, delta):
    lesson.page.evaluate("document.querySelector('.slopewise').dataset.previous = ''")
    lesson.page.go_back() if delta < 0 else lesson.page.go_forward()
    lesson.page.wait_for_selector(".slopewise[data-previous]", state="detached")
    return lesson.wait_for_timers()


def reload_page(lesson):
    lesson.wait_for_timers().page.reload()
    return lesson.wait_for_timers()


def wait_for_new_session(lesson, old_token):
    lesson.page.wait_for_function("(old) => window.token !== old", arg=old_token, timeout=60_000)
    expect(lesson.page.locator(".connection-status")).to_be_empty(timeout=30_000)
    expect(lesson.page.get_by_role("dialog")).to_have_count(0, timeout=90_000)  # Streamlit's, about its own socket
    return lesson.wait_for_timers()


def assert_only_own_data_shown(lesson):
    assert lesson.get_value("slope") == pytest.approx(SLOPE)
    assert lesson.page.evaluate("[...shown]") in ([], [str(len(X))])


@pytest.fixture(scope="module")
def short_ttl_server():
    with Server(command=[sys.executable, "-c", _SHORT_TTL_PROGRAM]) as server:
        yield server
        assert "Traceback" not in server.read_log(), server.read_log()


@pytest.mark.parametrize("kind", ["type", "paste", "upload"])
def test_data_survive_back_a_reload_an_outage_and_a_restart(open_lesson, short_ttl_server, kind, tmp_path):
    with Proxy(short_ttl_server) as proxy:
        lesson = open_lesson(None, host=proxy, allows_errors=True)
        lesson.page.clock.install()
        lesson.page.add_init_script(_RECORD_SHOWN_SCRIPT)
        enter_data(lesson.open_path().navigate_to("Data"), kind).page.evaluate("shown.clear()")
        for delta in -1, 1, -1:
            assert_only_own_data_shown(traverse_history(lesson, delta))
        expected = lesson.get_values(), lesson.get_url()
        assert_only_own_data_shown(reload_page(lesson))

        token = lesson.get_token()
        proxy.set_offline(True)
        lesson.page.get_by_role("button", name="Reset").click()
        for _ in range(3):  # the ping, its timeout, and a retry
            lesson.page.clock.fast_forward("08:00:00")
        expect(lesson.page.get_by_text("Reconnecting").first).to_be_visible()
        time.sleep(3 * SHORT_TTL_SECONDS)
        proxy.set_offline(False)
        assert_only_own_data_shown(wait_for_new_session(lesson, token))
        assert (lesson.get_values(), lesson.get_url()) == expected
        assert sum(url.endswith("/datasets/read") for url in lesson.request_urls) >= 2

        token = lesson.get_token()
        short_ttl_server.restart()
        rows = wait_for_new_session(lesson, token).save_export("CSV", tmp_path).read_text().splitlines()
        assert [float(row.split(",")[1]) for row in rows[1:]] == Y
        assert_only_own_data_shown(lesson.navigate_to("Data"))
        assert_only_own_data_shown(reload_page(lesson.navigate_to("Explore")))
        assert (lesson.get_values(), lesson.get_url()) == expected

        other = open_lesson(path := get_path(lesson), host=proxy, allows_errors=True)
        expect(other.page.locator(".notice")).to_contain_text("uploaded file, which is not here")
        assert (other.get_values(), get_path(other)) == ({}, path)
        assert get_picker(other).locator('[value^="upload:"]').count() == 0


def test_a_file_added_during_an_outage_is_stored_at_once_and_read_later(open_lesson, server):
    with Proxy(server) as proxy:
        lesson = open_lesson("/live/lesson/data", host=proxy, allows_errors=True)
        proxy.set_offline(True)
        upload_bytes(lesson, CLEAN_CSV)
        expect(lesson.page.get_by_role("button", name="Remove mine.csv")).to_be_visible()
        lesson.page.goto("about:blank")
        proxy.set_offline(False)
        expect(get_picker(lesson.open_path())).to_contain_text("mine.csv")
        assert lesson.select_option("Data", "mine.csv").get_value("slope") == pytest.approx(SLOPE)


def test_back_to_an_earlier_document_keeps_the_upload(open_lesson):
    lesson = open_lesson().wait_for_timers()
    enter_data(lesson.open_path("/data"), "upload").page.go_back()
    assert lesson.wait_for_timers().get_value("slope") == pytest.approx(SLOPE)


def test_a_second_tab_shares_the_datasets_over_plain_http(browser, server):
    first = upload_plants(LessonPage(browser, f"http://{REMOTE_HOST}:{server.port}").open_path("/data"))
    assert not first.page.evaluate("isSecureContext")
    expected = first.select_option("y", "water").get_values()
    second = open_second_tab(first, "/data")
    assert second.select_option("Data", "plants.csv").get_values() == expected
    get_row(first, 2).get_by_role("button").first.click()
    wait_for_value(second, "n", 5)
    first.click_button("Remove plants.csv")
    confirm_dialog(first, "Remove")
    expect(second.page.locator(".notice")).to_contain_text("which is not here")
    first.close()
    assert first.errors == []


def get_grid_input(lesson, column_name, row_number):
    return lesson.page.get_by_label(f"{column_name}, row {row_number}", exact=True)


def test_a_focused_grid_shows_another_tabs_rows_and_keeps_its_caret(open_lesson):
    first = open_lesson("/data")
    second = open_second_tab(first, "/data")
    for tab in first, second:
        select_tab(tab, "Type")
    get_grid_input(first, "x", 1).fill("15")
    first.page.keyboard.press("ArrowLeft")
    get_grid_input(second, "y", 1).fill("2")  # one point, so there is no dataset yet
    expect(get_grid_input(first, "y", 1)).to_have_value("2")
    first.page.keyboard.type(".")
    expect(get_grid_input(second, "x", 1)).to_have_value("1.5")


@pytest.mark.parametrize("receives_broadcasts", [True, False])
def test_a_grid_edit_keeps_the_rows_typed_in_another_tab(open_lesson, receives_broadcasts):
    first = open_lesson(None)
    if not receives_broadcasts:
        first.page.add_init_script("Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} })")
    second = open_second_tab(enter_data(first.open_path("/data"), "type"), "/data")
    select_tab(second, "Type")
    get_grid_input(second, "x", 5).click()
    second.page.keyboard.type("6\n11\n7\n12\n8\n15")
    wait_for_value(second, "n", 7)
    get_grid_input(first, "y", 4).fill("10")
    wait_for_value(first, "n", 7)
    expect(get_grid_input(second, "y", 4)).to_have_value("10")
    expect(get_grid_input(reload_page(first), "y", 7)).to_have_value("15")
    assert first.get_value("n") == 7


def test_an_address_finds_its_dataset_after_a_correction_and_a_rename(open_lesson):
    lesson = upload_plants(open_lesson("/data")).select_option("y", "water")
    path = get_path(lesson)
    get_row(lesson, 2).get_by_role("button").first.click()
    wait_for_value(lesson, "n", 5)
    lesson.click_button("Rename plants.csv").page.keyboard.type("Class 7\n")
    expect(get_picker(lesson)).to_contain_text("Class 7")
    expected = lesson.get_values()
    upload_plants(lesson)  # has the fingerprint in `path`
    assert (lesson.get_value("n"), lesson.open_path(path).get_values()) == (6, expected)


def test_toolbar_undo_reverts_table_changes_in_order(open_lesson):
    lesson = upload_plants(open_lesson("/data"), PLANTS_CSV.replace(b"2.5,3,", b"2.5,EX,"))
    original_url = lesson.get_url()
    get_cell(lesson, 3, 2).click()
    lesson.page.keyboard.type("12\n")
    wait_for_value(lesson, "n", 6)
    corrected_slope = wait_until_idle(lesson).get_value("slope")
    get_row(lesson, 2).get_by_role("button").first.click()
    wait_for_value(lesson, "n", 5)
    reload_page(wait_until_idle(lesson)).click_button("Undo")
    wait_for_value(lesson, "slope", corrected_slope)
    lesson.click_button("Undo")
    expect(get_cell(lesson, 3, 2)).to_contain_text("EX")
    assert wait_until_idle(lesson).get_url() == original_url
    lesson.click_button("Undo")
    wait_for_value(lesson, "n", 60)


def test_toolbar_undo_reverts_the_correction_that_its_click_confirms(open_lesson):
    lesson = upload_plants(open_lesson("/data"))
    expected = lesson.get_values()
    get_cell(lesson, 3, 2).click()
    lesson.page.keyboard.type("12")
    lesson.click_button("Undo")
    expect(get_cell(lesson, 3, 2)).to_have_text("3")
    assert wait_until_idle(lesson).get_values() == expected


def test_toolbar_undo_keeps_another_tabs_table_change(open_lesson):
    first = upload_plants(open_lesson("/data"))
    get_row(first, 2).get_by_role("button").first.click()
    wait_for_value(first, "n", 5)
    get_row(open_second_tab(first, get_path(first)), 3).get_by_role("button").first.click()
    wait_for_value(first, "n", 4)
    expect(first.click_button("Undo").page.locator(".notice")).to_contain_text("was not undone")
    assert first.get_value("n") == 4


def test_the_same_file_is_stored_once(open_lesson):
    lesson = upload_plants(open_lesson("/data")).select_option("y", "water").select_option("Data", "Generated")
    assert "y=water" in upload_plants(lesson).get_url()
    assert len(lesson.page.evaluate(_READ_DATABASE_SCRIPT)["contents"]) == 1


def test_a_link_keeps_its_address_and_returns_with_its_file(open_lesson, tmp_path):
    (file := tmp_path / "plants.csv").write_bytes(PLANTS_CSV)
    owner = open_lesson().upload_file(file).select_option("y", "water").start_drag("Noise", 30).end_drag()
    path = get_path(owner) + "&edits=d0_0_0"
    expected = owner.open_path(path).get_values(), get_path(owner)
    other = reload_page(open_lesson(path))
    assert (other.get_values(), get_path(other)) == ({}, path)
    assert (other.upload_file(file).get_values(), get_path(other)) == expected
    expect(other.page.locator(".notice")).to_be_empty()


def test_a_link_made_after_a_table_change_names_the_cause_and_returns_after_that_change(open_lesson):
    owner = upload_plants(open_lesson("/data")).select_option("y", "water")
    get_row(owner, 7).get_by_role("button").first.click()
    wait_for_value(owner, "n", 5)
    path = get_path(wait_until_idle(owner))
    other = upload_plants(open_lesson(path))
    notice = other.page.locator(".notice")
    expect(notice).to_contain_text("read options are not in a link. Make the same changes on the Data page")
    get_row(other, 7).get_by_role("button").first.click()
    wait_for_value(other, "slope", owner.get_value("slope"))
    expect(notice).to_contain_text("now match the link")
    assert get_path(other) == path


def test_a_preset_and_a_page_change_keep_the_data_predictors_and_undo(open_lesson):
    lesson = upload_plants(open_lesson("/data")).navigate_to("Multiple regression")
    before_click = lesson.get_url()
    expected = lesson.click_button("soil").get_url()
    assert "data=penguins" in lesson.click_button("A sign that flips").get_url()
    assert reload_page(lesson).click_button("Close").get_url() == expected != before_click
    lesson.click_button("A sign that flips").navigate_to("Explore")
    assert lesson.get_value("n") == 6
    reload_page(lesson.navigate_to("Multiple regression"))
    assert [lesson.click_button("Undo").get_url() for _ in range(4)][-2:] == [expected, before_click]


@pytest.mark.parametrize("refusal", _REFUSAL_SCRIPTS)
def test_a_refused_write_is_reported_and_the_data_work_from_memory(open_lesson, refusal):
    lesson = open_lesson(None)
    lesson.page.add_init_script(_REFUSAL_SCRIPTS[refusal])
    enter_data(lesson.open_path("/live/lesson/data"), "upload")
    expect(lesson.page.locator(".notice")).to_contain_text("refused to store “mine.csv”")
    assert lesson.navigate_to("Explore").get_value("slope") == pytest.approx(SLOPE)
    expect(reload_page(lesson).page.locator(".notice")).to_contain_text("which is not here")


def test_a_file_over_the_limit_is_refused_before_any_transfer(open_lesson, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(100 * 2**20 + 1)
    lesson = open_lesson("/data")
    lesson.page.locator("input[type=file]").set_input_files(tmp_path / "large.csv")
    expect(lesson.page.get_by_text("larger than 100 MB")).to_be_visible()
    assert not any(url.endswith("/datasets/read") for url in lesson.request_urls)


def test_remove_all_empties_the_browser_every_tab_and_the_server(open_lesson, server):
    lesson = upload_plants(enter_data(open_lesson("/data"), "type"))
    second = open_second_tab(lesson, get_path(lesson)).select_option("y", "water").navigate_to("Explore")
    records = lesson.page.evaluate(_READ_DATABASE_SCRIPT)["datasets"]

    def get_report_statuses():
        headers, url = {"X-Session-Token": lesson.get_token()}, f"{server.url}/live/datasets/report"
        return [lesson.context.request.post(url, headers=headers, data=r | {"request": {}}).status for r in records]

    assert get_report_statuses() == [200, 200]
    confirm_dialog(lesson.click_button("Remove all my data"), "Remove all")
    for tab in lesson, second:
        wait_for_value(tab, "n", 60)
        assert tab.get_url().endswith("?v=1")
        expect(tab.page.get_by_role("button", name="Undo", exact=True)).to_be_disabled()
        assert "light" not in tab.page.evaluate("JSON.stringify(sessionStorage)")
        assert get_picker(tab).locator('[value^="upload"]').count() == 0
    assert lesson.page.evaluate(_READ_DATABASE_SCRIPT) == {"version": 1, "datasets": [], "contents": [], "drafts": []}
    assert get_report_statuses() == [204, 204]


def test_a_database_of_version_1_keeps_its_numbers(open_lesson):
    pinned = json.loads(Path(__file__).with_name("storage_v1.json").read_text())
    lesson = open_lesson(None)
    lesson.page.goto(f"{lesson.base_url}/_stcore/health")
    lesson.page.evaluate(_WRITE_VERSION_1_SCRIPT, pinned)
    assert lesson.open_path("/data").select_option("Data", "Class 7").get_value("slope") == pytest.approx(SLOPE)
    assert lesson.open_path("/data?data=upload&file=0a1b2c&x=light&y=mass").get_value("slope") == pytest.approx(SLOPE)
    select_tab(lesson, "Paste")
    expect(lesson.page.get_by_label("Cells copied")).to_have_value(pinned["drafts"]["paste"])
    records = upload_plants(lesson).page.evaluate(_READ_DATABASE_SCRIPT)["datasets"]
    assert [record.keys() for record in records] == [pinned["datasets"][0].keys()] * 2
