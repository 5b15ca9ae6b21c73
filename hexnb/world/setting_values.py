"""Reads the value of a procedure's setting, by what its `allowed` column says."""

import re
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from hexnb.errors import NotationError
from hexnb.formulas import Value, parse_formula
from hexnb.words import fold, hint
from hexnb.world.fields import Decimal, DiceText, Flag, Large, explain

_NUMBER = r"(-?[0-9]{1,10}(?:\.[0-9]{1,9})?)"
_RANGE = re.compile(rf"{_NUMBER} to {_NUMBER}")


def options_in(allowed: str) -> tuple[str, ...]:
    """The words of a list such as `stay, veer`. Empty for any other limit."""
    words = tuple(word.strip() for word in fold(allowed).split(","))
    return words if len(words) > 1 and sorted(words) != ["no", "yes"] else ()


@lru_cache(maxsize=256)
def _adapter(allowed: str) -> TypeAdapter[Any]:
    if bounds := _RANGE.fullmatch(allowed):
        if "." in allowed:
            return TypeAdapter(
                Annotated[float, Field(ge=float(bounds[1]), le=float(bounds[2])), Decimal]
            )
        whole = Annotated[int, Field(ge=int(bounds[1]), le=int(bounds[2])), Decimal, Large]
        return TypeAdapter(whole)
    if allowed in {"dice", "text"}:
        return TypeAdapter(DiceText if allowed == "dice" else str)
    if "," in allowed:
        return TypeAdapter(Flag)
    raise NotationError(
        f"“allowed” can't be “{allowed[:60]}”. Write a range such as 0 to 6, a list such as "
        "stay, veer, or dice, or text. Leave it blank for a formula."
    )


@lru_cache(maxsize=4096)
def read_value(name: str, text: str, allowed: str) -> Value:
    """A number, a truth, text or a `Formula`. Raises `NotationError` if it isn't allowed."""
    try:
        if not allowed:
            return parse_formula(text or "0")
        if not (options := options_in(allowed)):
            return _adapter(fold(allowed)).validate_python(text)
    except ValidationError as error:
        why = " ".join(explain(error))
        named = why.replace("A value", name, 1) if why.startswith("A value") else f"{name}: {why}"
        raise NotationError(named) from None
    except NotationError as error:
        raise NotationError(f"{name}: {error}") from None
    if fold(text) not in options:
        raise NotationError(f"{name} can't be “{text[:60]}”.{hint(text, options)}")
    return fold(text)
