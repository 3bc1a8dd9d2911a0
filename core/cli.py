"""The `slopewise` command: Streamlit on the installed app, with any flags passed on."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    cli.main(["run", str(Path(__file__).parents[1] / "app.py"), *sys.argv[1:]], prog_name="streamlit")
