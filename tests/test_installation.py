import os
import subprocess
import sys

import pytest

import hexnb


def python(code, *options, **environment):
    done = subprocess.run(
        [sys.executable, *options, "-c", code],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_playing_loads_no_widget_or_plotting_library():
    code = """
import sys, hexnb
hexnb.Campaign.create(None, hexnb.sample_world()).move("N")
print(sorted({"ipywidgets", "ipyleaflet", "anywidget", "matplotlib"} & set(sys.modules)))
"""
    assert python(code).strip() == "[]"


def test_a_console_loads_no_reader_server_or_publisher(tmp_path):
    hexnb.Campaign.create(path := tmp_path / "vale.hexnb", hexnb.sample_world()).close()
    code = f"""
import sys, hexnb
hexnb.Campaign.open({str(path)!a}).console()
unwanted = {{"hexnb.formats.detect_format", "tornado.web", "watchfiles", "hexnb.exports.page"}}
print(sorted(unwanted & set(sys.modules)))
"""
    assert python(code).strip() == "[]"


def test_nothing_depends_on_the_locales_encoding(tmp_path):
    code = f"""
import os, warnings
warnings.filterwarnings("error", category=EncodingWarning, module="hexnb")
os.chdir({str(tmp_path)!a})
import hexnb
from hexnb.cli import main
game = hexnb.Campaign.create("a.hexnb", hexnb.sample_world())
game.key_hex("0807", name="\\u00d1and\\u00fa \\u57ce")
hexnb.write_world(game.world, "world")
assert hexnb.read_world("world") == game.world
game.console()
game.publish("players")
assert "\\u57ce" in open("players/index.html", encoding="utf-8").read()
assert main(["check", "world"]) == main(["new", "fresh"]) == 0
"""
    ascii_locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert python(code, "-X", "warn_default_encoding", **ascii_locale)


@pytest.mark.parametrize(
    "command", ["lab", "new", "check", "convert", "export", "publish", "serve"]
)
def test_every_command_explains_itself(command, capsys):
    from hexnb.cli import main

    assert main([command, "--help"]) == 0
    assert f"Usage: hexnb {command}" in capsys.readouterr().out
