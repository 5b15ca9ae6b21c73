import re
import runpy
from pathlib import Path

import pytest

from hexnb.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
LINKING = [*PAGES, ROOT / "CHANGELOG.md"]


def read(path):
    return path.read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", read(page), flags=re.DOTALL | re.MULTILINE)


def targets(page):
    """The files that a page links to or shows."""
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", read(page), flags=re.DOTALL)
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', prose)
    return [(page.parent / target).resolve() for target in found]


def write_files(page):
    """A CSV example is a file, if its name stands above it."""
    for name, text in re.findall(r"^`(\S+\.csv)`\n\n```csv\n([^`]*)```", read(page), re.MULTILINE):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
)
def test_a_pages_examples_run_in_order(page, tmp_path, monkeypatch):
    script = tmp_path / "examples.py"
    script.write_text("\n".join(examples(page)), encoding="utf-8")
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    write_files(page)
    made = runpy.run_path(str(script))  # An example checks itself, or fails by raising.
    assert any(not name.startswith("__") for name in made)


@pytest.mark.parametrize("page", LINKING, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert [target for target in targets(page) if not target.exists()] == []


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target in targets(page)}
    assert set((ROOT / "docs" / "images").resolve().iterdir()) - shown == set()


def test_the_readme_lists_every_page():
    links = [f"({page.relative_to(ROOT).as_posix()})" for page in PAGES[1:]]
    assert [link for link in links if link not in read(PAGES[0])] == []


@pytest.mark.parametrize("page", LINKING, ids=lambda page: page.name)
def test_links_to_headings_find_them(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", read(page)):
        headings = re.findall(r"^#+ (.+)", read(page.parent / (target or page.name)), re.MULTILINE)
        assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}


def test_the_tutorial_quotes_what_check_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_files(page := ROOT / "docs" / "tutorial.md")
    assert main(["check", "points"]) == 0
    quoted = re.search(r"```text\n([^`]*)```", read(page))[1]
    assert " ".join(quoted.split()) in " ".join(capsys.readouterr().out.split())


def test_the_generated_pages_and_tables_are_current(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs")
    pages = runpy.run_path(str(ROOT / "docs" / "make_reference.py"))["pages"]()
    stale = [page.name for page, text in pages.items() if read(page) != text]
    assert stale == [], "Run: python docs/make_reference.py"


def test_no_command_has_a_joiner_that_windows_powershell_lacks():
    assert [page.name for page in PAGES if "&&" in read(page)] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in read(PAGES[0]).splitlines() if "/pytest" in line)
    assert command in read(ROOT / ".ci" / "run").splitlines()
