"""Runs the links in docs/teaching.md and the nginx configuration in docs/hosting.md."""

import re
import shlex
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.app_server import ROOT, Server, find_free_port, require_program, wait_until_healthy

HOSTING = (ROOT / "docs" / "hosting.md").read_text("utf-8")
LINKS = re.findall(r"\(http://localhost:8501(/[^)]*)\)", (ROOT / "docs" / "teaching.md").read_text("utf-8"))
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def test_every_link_in_the_guide_opens(open_lesson):
    assert len(LINKS) > 8
    lesson = open_lesson(None)
    for link in LINKS:
        lesson.open_path(link)
        expect(lesson.page.locator(".notice")).to_be_empty()
        assert not any(lesson.page.locator(".section-error").all_text_contents()), link
        assert ("Predict." in lesson.page.locator(".preset-bar").text_content()) == ("preset=" in link), link


@pytest.fixture
def proxied_server(tmp_path):
    require_program(NGINX, "nginx")
    flags = shlex.split(re.search(r"^slopewise --server.port 8501 (.*)$", HOSTING, re.MULTILINE)[1])
    with Server(ROOT / "app.py", *flags, base_path="/stats") as app:
        port, location_block = find_free_port(), re.search(r"```nginx\n(.*?)```", HOSTING, re.DOTALL)[1]
        temp_paths = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        site = f"server {{ listen 127.0.0.1:{port}; {location_block.replace('8501', str(app.port))} }}"
        config = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temp_paths} {site} }}"
        (tmp_path / "nginx.conf").write_text(config)
        nginx = subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        try:
            app.url = f"http://127.0.0.1:{port}/stats"
            assert wait_until_healthy(app.url, nginx)
            yield app
        finally:
            nginx.terminate()
            nginx.wait()


def test_a_live_drag_an_upload_and_an_export_through_nginx(open_lesson, proxied_server, tmp_path):
    (tmp_path / "own.csv").write_text("x,y\n2,12\n1,10\n4,13\n3,11\n")
    lesson = open_lesson("/r-squared", host=proxied_server).navigate_to("Explore")
    assert lesson.start_drag("Correlation", -150).get_value("r") < 0
    assert "/stats/?v=1&slope=" in lesson.end_drag().get_url()
    assert lesson.upload_file(tmp_path / "own.csv").get_value("r_squared") == pytest.approx(0.64)
    assert lesson.save_export("CSV", tmp_path).read_text().count("\n") == 5
