"""The players' map in Voilà, on a server that has the published folder's configuration."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import jupyterlab, local_page
from tests.worlds import make_game

pytestmark = pytest.mark.browser


def test_a_reload_leaves_no_kernel_behind(chromium, tmp_path):
    folder = tmp_path / "files"
    make_game().publish(folder)
    shutil.copytree(folder / ".jupyter", tmp_path / "config")
    with jupyterlab(chromium, tmp_path) as lab:
        page = local_page(chromium, [])

        def kernels_once_drawn():
            expect(page.locator(".hp-status")).to_contain_text("Day 1", timeout=90_000)
            return [kernel["id"] for kernel in page.request.get(f"{lab.url}/api/kernels").json()]

        page.goto(f"{lab.url}/voila/render/map.ipynb?token={lab.token}")
        (first,) = kernels_once_drawn()
        page.reload()
        (second,) = kernels_once_drawn()
        assert second != first
        page.context.close()
