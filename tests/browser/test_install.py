import os
import subprocess
import sys

import psutil

from tests.browser.app_server import ROOT, Server


def test_the_installed_command_runs_the_app_on_this_machine_only(open_lesson, tmp_path, monkeypatch):
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", str(tmp_path), str(ROOT)]
    subprocess.run(command, check=True)
    assert {path.name.split("-")[0] for path in tmp_path.iterdir()} == {"slopewise", "bin"}
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with Server(command=[sys.executable, str(tmp_path / "bin" / "slopewise")]) as installed:
        lesson = open_lesson("/?data=penguins", host=installed)
        assert lesson.start_drag("Correlation", 120).get_value("r") > 0
        assert lesson.end_drag().open_path("/live/lesson/explore").get_value("n") == 342
        sockets = psutil.Process(installed.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets} | {s.raddr.ip for s in sockets if s.raddr} == {"127.0.0.1"}
