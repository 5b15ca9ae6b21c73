"""Reads and writes a travel procedure, as a folder of CSV files or a workbook."""

import os
import warnings
from collections.abc import Iterator
from pathlib import Path

from hexnb.errors import RuleError, WorldError
from hexnb.formats.detect_format import FormatDetector
from hexnb.formats.gathered import GatheredWorld
from hexnb.formats.rule_sheets import rule_sheet_called
from hexnb.formats.sources import FileSource
from hexnb.formats.table_checks import gather_tables
from hexnb.formats.writing import write_sheets
from hexnb.paths import StrPath, as_path
from hexnb.words import hint
from hexnb.world import Procedure, build_procedure, stock, stock_procedure
from hexnb.world.procedure import PROCEDURE_SHEETS, RULE_SHEETS
from hexnb.world.procedure_sheets import UNNAMED, procedure_sheets
from hexnb.world.settings import MAX_NAME


def read_procedure(source: FileSource, name: str | None = None) -> Procedure:
    """Read a travel procedure from a folder, a zip, a workbook or a list of CSV files.

    It is called after its folder or file, unless given a `name`. A `WorldError` lists every fault
    by sheet, row and column. Anything that was left out is given as a warning.
    """
    procedure, notices = procedure_and_notices(source, name)
    if notices:
        warnings.warn("\n".join(notices), stacklevel=2)
    return procedure


def procedure_and_notices(
    source: FileSource, name: str | None = None
) -> tuple[Procedure, list[str]]:
    source = list(source) if isinstance(source, Iterator) else source
    gathered = GatheredWorld(has_rules=True)
    detector = FormatDetector(gathered, {}, {})
    detector.read(detector.open(source, "procedure"), "procedure")
    if "hexes" in gathered.sheets or gathered.carried:
        raise WorldError(
            "These files are a world, not a procedure. Read them with read_world: "
            "a campaign in that world plays by its rules, and world.procedure is its procedure."
        )
    gather_tables(gathered, [], strict_sheet=True)
    problems = [*gathered.problems, *(each for found in gathered.faulty.values() for each in found)]
    sheets = {sheet: raw for sheet, raw in gathered.sheets.items() if sheet in PROCEDURE_SHEETS}
    try:
        procedure = build_procedure((name or _name_of(source))[:MAX_NAME], sheets)
    except WorldError as error:
        if not error.problems and not problems:
            raise WorldError("\n".join([str(error), *gathered.notices])) from None
        # What follows from a sheet that couldn't be read has no row, and is no further fault.
        problems += (each for each in error.problems if each.row or not gathered.problems)
    if problems:
        raise WorldError.listing(problems)
    return procedure, list(dict.fromkeys(gathered.notices))


def _name_of(source: FileSource) -> str:
    paths = [source] if isinstance(source, str | os.PathLike) else sorted(source, key=str)
    path = as_path(paths[0] if paths else "").absolute()
    if path.suffix.lower() in {".zip", ".xlsx", ".xlsm"}:
        return path.stem
    return (path if path.is_dir() else path.parent).resolve().name or UNNAMED


def procedure_from(given: FileSource | Procedure) -> Procedure:
    """Text that is a stock procedure's name means that one. Other text is a path."""
    if isinstance(given, Procedure):
        return given
    return _named(given) or read_procedure(given)


def named_or_read(given: str) -> tuple[Procedure, list[str]]:
    """As `procedure_from`, with the notices in place of a warning."""
    return (named, []) if (named := _named(given)) else procedure_and_notices(given)


def _named(given: FileSource) -> Procedure | None:
    if not isinstance(given, str) or (_may_be_path(given) and not _is_stock_name(given)):
        return None
    if not _is_stock_name(given):
        advice = hint(given, stock.PROCEDURES)
        raise RuleError(f"There is no procedure “{given[:60]}”.{advice}")
    return stock_procedure(given)


def _is_stock_name(text: str) -> bool:
    return "-".join(text.casefold().replace("_", " ").split()) in stock.PROCEDURES


def _may_be_path(text: str) -> bool:
    """A slip in a stock name is better answered with the nearest name than with "no such file"."""
    return bool(text.strip()) and (any(m in text for m in "/\\.") or os.path.exists(text))  # noqa: PTH110


def write_procedure(procedure: str | Procedure, path: StrPath, overwrite: bool = False) -> Path:
    """Write a procedure, or the stock one of that name, as a start for one of your own.

    `path` is a `.xlsx` workbook, or else a folder of CSV files. The terrains, tables and settings
    that every procedure starts with are left out. Nothing is replaced without `overwrite`.
    """
    sheets = procedure_sheets(procedure_from(procedure))
    return write_sheets("A procedure", sheets, path, overwrite)


def holds_a_procedure(source: FileSource) -> bool:
    """Whether these files have a rule sheet, and neither a map nor a key."""
    detector = FormatDetector(gathered := GatheredWorld(), {}, {})
    detector.read(detector.open(source, "world"), "world")
    named = {rule_sheet_called(part.name) or part.kind for part in detector.parts}
    return not ("hexes" in gathered.sheets or gathered.keys or named.isdisjoint(RULE_SHEETS))
