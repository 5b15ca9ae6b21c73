"""The command line. Each command lives in its own module, and loads only when it is run."""

import atexit
import gc
import io
import sys

from cyclopts import App

from hexnb.errors import HexnbError

_OBJECTS_BETWEEN_COLLECTIONS = 200_000

app = App(name="hexnb", help="Run tabletop hexcrawls in Jupyter.", result_action="return_value")
for _name, _help in {
    "lab": "Set up a folder with the notebooks, and open it in JupyterLab.",
    "new": "Generate a world that is ready to play, or make one from a picture.",
    "check": "List a world's or a procedure's faults, and what a designer would want to know.",
    "convert": "Turn any world that hexnb reads into a CSV folder or a workbook.",
    "export": "Write a map, the gazetteer, a report or the frames to a file.",
    "publish": "Write the players' files, and push them if there is a remote.",
    "serve": "Show the published files to players at the table.",
}.items():
    app.command(f"hexnb.cli.{_name}:{_name}", name=_name, help=_help)


def main(arguments: list[str] | None = None) -> int:
    """A command returns its exit code, or None for success."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Not every terminal has every letter.
    # Collecting garbage while the libraries load, and again on exit, is a good part of a command.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        return app(arguments) or 0
    except HexnbError as error:
        print(error, file=sys.stderr)
        return 1
