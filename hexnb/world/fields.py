"""How the text in a sheet's cell becomes a value, and goes back."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, BeforeValidator, ValidationError, ValidationInfo

from hexnb.dice import parse_dice
from hexnb.grid import Cell
from hexnb.words import fold

_YES = {"yes", "y", "true", "t", "x", "1", "1.0", "✓", "✔", "wahr", "vrai"}
_NO = {"no", "n", "false", "f", "0", "0.0", "-", "", "falsch", "faux"}
_LABELS = {
    "hp": "HP",
    "max_hp": "Max HP",
    "seen_as": "Seen as",
    "read_aloud": "Read aloud",
    "unlocked_by": "Unlocked by",
}
"""Columns as forms label them. A sheet's header may be written this way too."""


def _flag(value: Any) -> bool:
    word = fold(str(value))
    if word not in _YES | _NO:
        raise ValueError(f"“{value}” is neither yes nor no.")
    return word in _YES


def _word(value: Any) -> Any:
    return fold(value) if isinstance(value, str) else value


def _number(value: Any) -> Any:
    """Take `1,5` as one and a half. `1,500` could be either, so it stays an error."""
    if not isinstance(value, str):
        return value
    return re.sub(r"^([+-]?\d+),(\d\d?)$", r"\1.\2", value.replace("−", "-"))


def _unambiguous(value: Any) -> Any:
    """Where thousands are likelier than thousandths, `1.200` mustn't pass for 1.2."""
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}[.,\s]\d{3}", value):
        plain = re.sub(r"\D", "", value)
        raise ValueError(f"“{value}” can be read two ways. If it means {plain}, write it so.")
    return value


def _place(value: str, info: ValidationInfo) -> Cell:
    locate: Callable[[str], Cell] = info.context  # type: ignore[assignment]
    return locate(value)


def _words(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    words = re.sub(r"no[ _]hard[ _]terrain", "no-hard-terrain", fold(value))
    return [word for word in re.split(r"[,;\s]+", words) if word]


Folded = BeforeValidator(_word)
Decimal = BeforeValidator(_number)
Large = BeforeValidator(_unambiguous)
AsDice = AfterValidator(lambda text: parse_dice(text).text)
Flag: TypeAlias = Annotated[bool, BeforeValidator(_flag)]
WordList: TypeAlias = Annotated[tuple[str, ...], BeforeValidator(_words)]
DiceText: TypeAlias = Annotated[str, AsDice]
HexCell: TypeAlias = Annotated[Cell, AfterValidator(_place)]
HexCells: TypeAlias = tuple[HexCell, ...]


def as_text(value: object) -> str:
    """A value as it is written in a sheet."""
    match value:
        case str():
            return value.replace("\r\n", "\n").replace("\r", "\n").strip()
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float() if value.is_integer():
            return str(int(value))
        case tuple() | list():
            return " ".join(map(as_text, value))
        case _:
            return as_text(str(value))


def explain(error: ValidationError, missing: str = "is blank. Fill it in.") -> list[str]:
    """pydantic's faults as plain sentences."""
    return list(dict.fromkeys(_sentence(fault, missing) for fault in error.errors()))


def _sentence(fault: Mapping[str, Any], missing: str) -> str:
    # A union adds the name of each type that it tried to the location.
    parts = [part for part in fault["loc"] if isinstance(part, str) and "[" not in part]
    name = ".".join(part for part in parts if part not in {"str", "int", "bool", "float"})
    name = _LABELS.get(name, name)
    if fault["type"].startswith("missing"):
        return f"“{name}” {missing}"
    if fault["type"] == "string_too_short" and not str(fault["input"]).strip():
        return f"“{name}” is blank. Fill it in."
    if fault["type"] == "value_error":
        return f"{name}: {fault['ctx']['error']}" if name else str(fault["ctx"]["error"])
    wanted = re.sub(r"^\w+ should", "It should", fault["msg"]).split(", unable to")[0]
    wanted = wanted.replace("a valid integer", "a whole number").replace("a valid ", "a ")
    return f"{name or 'A value'} can't be “{str(fault['input'])[:60]}”. {wanted}."
