"""The small languages that a procedure's sheets are written in: formulas, hits and effects."""

from hexnb.formulas.effects import Effect, every_effect, parse_effects
from hexnb.formulas.evaluation import Getter, Value, compile_formula
from hexnb.formulas.hits import Hit, parse_hit
from hexnb.formulas.syntax import Formula, as_word, parse_formula

__all__ = [
    "Effect",
    "Formula",
    "Getter",
    "Hit",
    "Value",
    "as_word",
    "compile_formula",
    "every_effect",
    "parse_effects",
    "parse_formula",
    "parse_hit",
]
