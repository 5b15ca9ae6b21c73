"""Installs hexnb as a user would, outside the checkout, and plays a watch in the browser.

Usage: python .ci/check_install.py WHEEL-OR-GIT-URL
"""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser.lab import jupyterlab, launch
from tests.browser.seat import start

with tempfile.TemporaryDirectory() as scratch:
    subprocess.run([sys.executable, "-m", "venv", f"{scratch}/venv"], check=True)
    subprocess.run([f"{scratch}/venv/bin/pip", "install", "-q", sys.argv[1]], check=True)
    command = f"{scratch}/venv/bin/hexnb", "lab", "."
    with launch() as browser, jupyterlab(browser, scratch, command) as lab:
        gm = start(lab)
        gm.click("Play the sample")
        gm.sit_down().click("N")
        assert gm.clock == "Day 1, afternoon"
        gm.end_any_encounter()
        # Each tool loads its own modules and templates, which the package must hold.
        for tool in gm.page.locator(".hx-tools button").all_inner_texts():
            gm.click(tool)
            assert gm.page.locator(".hx-error").all_inner_texts() == [], tool
        assert lab.outside == []
        gm.page.context.close()
print(f"hexnb lab reaches a playable map from {Path(sys.argv[1]).name}")
