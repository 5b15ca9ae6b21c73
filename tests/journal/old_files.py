"""Files as release 0.1.0 left them."""

import zipfile
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"


def old_games(folder):
    """`vale.hexnb` with a backup, its Share choices, and `table/`, published without the map."""
    with zipfile.ZipFile(FIXTURES / "sharing-0.1.0" / "games.zip") as games:
        games.extractall(folder)
    return folder / "vale.hexnb"


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def zero_page(path, text):
    """Lose the last page that holds some text."""
    data = path.read_bytes()
    with path.open("r+b") as file:
        file.seek(data.rindex(text) // 4096 * 4096)
        file.write(bytes(4096))
