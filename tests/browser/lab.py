"""Real JupyterLab in Chromium, for tests and benchmarks. Nothing may leave this machine."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

LAPTOP = {"width": 1366, "height": 768}
PATIENCE = 90_000
POLL_MS = 20
"""Playwright otherwise polls on each frame, which keeps the browser drawing."""
expect.set_options(timeout=30_000)

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
_OTHER_HOSTS = re.compile(r"^\w+://(?!/|127\.0\.0\.1[:/])")
_SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@contextmanager
def launch(executable=None):
    with sync_playwright() as playwright:
        path = executable or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(url, process, seconds=120):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return opener.open(url, timeout=5).close()
        except OSError:
            time.sleep(0.05)
    raise RuntimeError(f"Nothing came up at {url}")


def local_page(browser, outside, **options):
    """A page whose requests to other hosts are aborted, and listed in `outside`."""
    context = browser.new_context(**{"viewport": LAPTOP} | options)
    context.set_default_timeout(PATIENCE)

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(_OTHER_HOSTS, refuse)
    return context.new_page()


def wait_for_kernel(page):
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'", polling=POLL_MS)


class Lab:
    def __init__(self, browser, folder, url, token):
        self.browser, self.folder, self.url, self.token = browser, folder, url, token
        self.pages, self.outside = [], []
        self._shared_tab = None

    def open(self, name, *, run=True, dark=False, shared=False, viewport=LAPTOP, **options):
        """Open a notebook from the folder, and run all its cells.

        Loading JupyterLab takes longer than most tests, so they can use one `shared` tab.
        """
        if shared and self._shared_tab:
            page = self._shared_tab
            page.set_viewport_size(viewport)
            self.command(page, "docmanager:open", path=name)
        else:
            page = local_page(self.browser, self.outside, viewport=viewport, **options)
            workspace = secrets.token_hex(4)
            page.goto(f"{self.url}/lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        self.pages.append(page)
        if shared:
            self._shared_tab = page
        wait_for_kernel(page)
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        theme = "JupyterLab Dark" if dark else "JupyterLab Light"
        if page.evaluate("document.body.dataset.jpThemeName") != theme:
            self.command(page, "apputils:change-theme", theme=theme)
            page.wait_for_selector(f"body[data-jp-theme-name='{theme}']", state="attached")
            page.wait_for_selector("#jupyterlab-splash", state="detached")
        if run:
            self.command(page, "notebook:run-all-cells")
        return page

    def run(self, *cells, **options):
        """Run some code cells in a new notebook."""
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return self.open(name, **options)

    @staticmethod
    def command(page, name, **arguments):
        page.evaluate(
            "([n, a]) => jupyterapp.commands.execute(n, a).then(() => 0)", [name, arguments]
        )

    def close_pages(self):
        """Close every notebook, and shut down its kernel."""
        while self.pages:
            page = self.pages.pop()
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            if page is self._shared_tab:
                page.evaluate("[...jupyterapp.shell.widgets('main')].forEach((it) => it.dispose())")
            else:
                page.context.close()

    def take_outside_requests(self):
        taken, self.outside[:] = list(self.outside), []
        return taken


@contextmanager
def jupyterlab(browser, home, command=(sys.executable, "-m", "jupyterlab")):
    """JupyterLab on 127.0.0.1, serving `home/files`, with throw-away settings."""
    home = Path(home)
    folder = home / "files"
    folder.mkdir(parents=True, exist_ok=True)
    for plugin, values in _SETTINGS.items():
        file = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    own = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    port, token = free_port(), secrets.token_hex(16)
    flags = [
        *("--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1"),
        *(f"--port={port}", f"--IdentityProvider.token={token}", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    environment = os.environ | {name: str(home / place) for name, place in own.items()}
    with (home / "server.log").open("wb") as log:
        server = subprocess.Popen(
            [*command, *flags], cwd=folder, env=environment, stdout=log, stderr=log
        )
        try:
            url = f"http://127.0.0.1:{port}"
            wait_for(f"{url}/api", server)
            yield Lab(browser, folder, url, token)
        finally:
            server.terminate()
            server.wait(60)
