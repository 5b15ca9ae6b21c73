"""The terrains, tables, party and procedures that serve wherever a world has none of its own."""

import csv
from functools import cache
from importlib.resources import files

from hexnb.words import fold
from hexnb.world.parse import Parser
from hexnb.world.raw import RawSheet
from hexnb.world.records import PartyMember, Setting, TerrainRow, WrittenTable
from hexnb.world.rows import Rows

PROCEDURES = ("four-watch", "three-watch", "classic", "cairn", "5e")
"""The folders in `procedures/`. The first is the default."""


def _rows(name: str) -> list[dict[str, str]]:
    lines = (files(__name__) / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines))


def _sheet(name: str) -> RawSheet:
    return RawSheet.of_rows(_rows(name), f"stock {name}")


def house_rule_rows(sheet: str) -> list[dict[str, str]]:
    return _rows(f"house_rules/{sheet}")


def procedure_rows(name: str, sheet: str) -> list[dict[str, str]]:
    """A sheet's rows as they are written, or none if the procedure has no such sheet."""
    path = f"procedures/{name}/{sheet}"
    return _rows(path) if (files(__name__) / f"{path}.csv").is_file() else []


def procedure_sheets(name: str) -> dict[str, RawSheet]:
    found = (files(__name__) / "procedures" / name).iterdir()
    stems = sorted(file.name.removesuffix(".csv") for file in found if file.name.endswith(".csv"))
    return {stem: _sheet(f"procedures/{name}/{stem}") for stem in stems}


@cache
def settings() -> Rows[Setting]:
    return Rows.of(Parser().records("settings", _sheet("settings")))


@cache
def terrains() -> Rows[TerrainRow]:
    return Rows.of(Parser().records("terrains", _sheet("terrains")))


@cache
def tables() -> Rows[WrittenTable]:
    return Rows.of(Parser().records("tables", _sheet("tables")))


@cache
def party() -> Rows[PartyMember]:
    return Rows.of(Parser().records("party", _sheet("party")))


@cache
def _terrain_names() -> dict[str, str]:
    return {
        name: row.terrain
        for row in terrains()
        for name in (row.terrain, *row.extra["other names"].split(";"))
    }


def terrain_called(word: str) -> str | None:
    """The stock terrain that a common word means: `forest` for `Woods` or `fir-forest`."""
    return _terrain_names().get(fold(word.replace("-", " ").replace("_", " ").rstrip(".")))
