import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", read(page), flags=re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
)
def test_a_pages_examples_run_in_order(page, tmp_path, monkeypatch):
    script = tmp_path / "examples.py"
    script.write_text("\n".join(examples(page)), encoding="utf-8")
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    made = runpy.run_path(str(script))  # An example checks itself, or fails by raising.
    assert any(not name.startswith("__") for name in made)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", read(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in read(PAGES[0])] == []


def test_no_command_has_a_joiner_that_windows_powershell_lacks():
    assert [page.name for page in PAGES if "&&" in read(page)] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in read(PAGES[0]).splitlines() if line.endswith("/pytest"))
    assert command in read(ROOT / ".ci" / "run").splitlines()


def test_the_api_reference_is_current():
    reference = runpy.run_path(str(ROOT / "docs" / "make_api.py"))["reference"]()
    assert reference == read(ROOT / "docs" / "api.md"), "Run: python docs/make_api.py"
