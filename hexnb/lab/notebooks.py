"""Repairs and upgrades the notebooks in the GM's folder, and keeps whatever the user wrote.

Each of hexnb's cells is written with a checksum. That tells a cell that is only out of date, which
is replaced, from one that the user changed, which is kept.
"""

import hashlib
from copy import deepcopy
from pathlib import Path
from typing import Any
from uuid import uuid4

import nbformat
from nbformat import NotebookNode

from hexnb.lab.files import set_aside, write

_PACKAGE = Path(__file__).parents[1]
_LOCKS = ("editable", "deletable", "jupyter")
# The checksums of version 0.1.0's cells, which don't carry their own.
_UNMARKED = {
    "93b1024ac1ca", "6ff9afc0e2a4", "e24fde01e984", "eac4be333b8b", "7ac771c02ba5", "77c17fce907b",
    "ffbad48dc4ac", "90227ab673ec", "b5dda74231b8", "1fe2e5e7b2fe", "1da5b9f27ec9", "1009ba3b685d",
    "6160b948f1de", "0aa60ffc2686", "02623979f37a", "a984a9283d83", "d9aa59e820c1", "1c7295ec6e51",
    "a1a186e2b4ee", "d92d396ec01c", "353d7b9a6957", "2b20014b2c47", "530598920dab", "0fc397af5a75",
    "0c2e49104dc8", "95eec745f4c2", "88633441c57a", "5ddaf70b1674",
}  # fmt: skip


def _read(path: Path) -> Any:
    text = path.read_text(encoding="utf-8-sig")
    return nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]


def _checksum(cell: NotebookNode) -> str:
    return hashlib.sha256(f"{cell.id}\n{cell.source}".encode()).hexdigest()[:12]


def _is_locked(cell: NotebookNode) -> bool:
    return cell.metadata.get("editable") is False


def originals() -> dict[str, NotebookNode]:
    """hexnb's notebooks by file name, with each cell's checksum."""
    # A wheel carries the notebooks inside the package; a checkout has them beside it.
    source = next(p for p in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks") if p.is_dir())
    notebooks = {file.name: _read(file) for file in sorted(source.glob("*.ipynb"))}
    for notebook in notebooks.values():
        for cell in notebook.cells:
            cell.metadata.hexnb = _checksum(cell)
    return notebooks


def _unlocked(cell: NotebookNode) -> NotebookNode:
    """Splitting, merging or pasting one of hexnb's cells passes its locks on to the user's."""
    if cell.metadata.pop("hexnb", None) and _is_locked(cell):
        for name in _LOCKS:
            cell.metadata.pop(name, None)
    return cell


def _replacements(cell: NotebookNode, original: NotebookNode | None) -> list[NotebookNode]:
    """What takes the place of a stored cell. `original` is hexnb's cell of the same id."""
    if original and cell.source == original.source:
        if cell.cell_type != original.cell_type:
            return [original]
        cell.metadata.update(original.metadata)
        return [cell]
    if _checksum(cell) in {cell.metadata.get("hexnb"), *_UNMARKED} or (
        original and not cell.source.strip()
    ):
        return [original] if original else []
    if original and _is_locked(original):
        cell.id = str(uuid4())
        return [original, _unlocked(cell)]
    return [cell if original else _unlocked(cell)]


def _repaired(stored: NotebookNode, original: NotebookNode) -> NotebookNode:
    notebook = deepcopy(stored)
    notebook.nbformat_minor = max(notebook.nbformat_minor, original.nbformat_minor)
    notebook.metadata.setdefault("kernelspec", original.metadata.kernelspec)
    # Cutting and pasting a cell gives it another id, and older programs save none.
    present = {cell.get("id") for cell in notebook.cells}
    absent = {cell.source: cell.id for cell in original.cells if cell.id not in present}
    by_id = {cell.id: cell for cell in original.cells}
    cells = []
    for cell in notebook.cells:
        cell.id = absent.pop(cell.source, None) or cell.get("id") or str(uuid4())
        cells += _replacements(cell, by_id.get(cell.id))
    place = 0
    for cell in original.cells:
        ids = [each.id for each in cells]
        if cell.id in ids:
            place = ids.index(cell.id)
        else:
            cells.insert(place, cell)
        place += 1
    notebook.cells = cells
    return notebook


def update_notebook(path: Path, original: NotebookNode) -> Path | None:
    """Returns where the file was moved to, if it could not be read as a notebook."""
    stored, notebook, moved = None, original, None
    if path.exists():
        try:
            stored = _read(path)
            notebook = _repaired(stored, original)
        except (ValueError, LookupError, AttributeError, TypeError, nbformat.ValidationError):
            moved = set_aside(path)
    if moved or notebook != stored:
        write(path, f"{nbformat.writes(notebook)}\n")  # type: ignore[no-untyped-call]
    return moved


def drop_widgets(model: dict[str, Any], **_: object) -> None:
    """As a notebook is saved, leave only the words of hexnb's widgets.

    They die with their kernel, and JupyterLab would show an error in their place next time.
    """
    cells = model.get("content", {}).get("cells", ()) if model.get("type") == "notebook" else ()
    for output in (output for cell in cells for output in cell.get("outputs", ())):
        data = output.get("data", {})
        if "".join(data.get("text/plain", "")).startswith(("<hexnb", "<Bench")):
            data.pop("application/vnd.jupyter.widget-view+json", None)
