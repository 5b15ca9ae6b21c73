"""Reads dice notation into an expression."""

import re
from typing import NoReturn

from hexnb.dice.arithmetic import Expression, Operation
from hexnb.dice.pools import DicePool
from hexnb.errors import NotationError

MAX_POOL = 10
MAX_POOL_SIDES = 100
MAX_EXPLODING_POOL_SIDES = 20
"""The most dice, and the most sides, where only some of the dice are kept."""
MAX_PARTS = 250
"""The most dice terms, numbers, signs and brackets."""

_POOL = re.compile(r"([0-9]{0,9})d([0-9]{1,9}|%)(!?)(?:([kd][hl]|k(?=[0-9]))([0-9]{0,9})(!?))?")
_TOKEN = re.compile(rf"{_POOL.pattern}|[0-9]{{1,9}}|.")
_SIGNS = str.maketrans("x×÷–", "**/-")
_D66 = Operation(Operation(DicePool(1, 6), "*", 10), "+", DicePool(1, 6))


class DiceParser:
    """`compact` is `text` in lower case, without spaces. Messages quote `text`."""

    def __init__(self, text: str, compact: str) -> None:
        self._quoted = f"“{text[:60]}”"
        self._tokens = [token[0] for token in _TOKEN.finditer(compact.translate(_SIGNS))][::-1]

    def parse(self) -> Expression:
        if len(self._tokens) > MAX_PARTS:
            raise NotationError(f"{self._quoted} is too long. The limit is {MAX_PARTS} parts.")
        if self._tokens.count("(") != self._tokens.count(")"):
            self.refuse(" Its brackets don't pair up.")
        expression = self._sum()
        if self._tokens:
            self.refuse()
        return expression

    def refuse(self, why: str = "") -> NoReturn:
        raise NotationError(
            f"{self._quoted} is not dice.{why} Write them as d6, 2d6+1, 4d6x10, d66, d%, 4d6kh3, "
            "2d6! or (d6+1)/2."
        )

    def _take(self, *signs: str) -> str:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in signs else ""

    def _sum(self) -> Expression:
        negative = self._take("+", "-") == "-"
        total = Operation(0, "-", self._product()) if negative else self._product()
        while sign := self._take("+", "-"):
            total = Operation(total, sign, self._product())
        return total

    def _product(self) -> Expression:
        product = self._factor()
        while sign := self._take("*", "/"):
            product = Operation(product, sign, self._factor())
        return product

    def _factor(self) -> Expression:
        token = self._tokens.pop() if self._tokens else ""
        if token == "(":
            inner = self._sum()
            return inner if self._take(")") else self.refuse()
        if pool := _POOL.fullmatch(token):
            return _D66 if token in {"d66", "1d66"} else self._pool(*pool.groups(""))
        return int(token) if token.isascii() and token.isdigit() else self.refuse()

    def _pool(
        self, dice: str, sides: str, before: str, how: str, some: str, after: str
    ) -> DicePool:
        pool = DicePool(
            int(dice or 1), 100 if sides == "%" else int(sides), 0, bool(before or after)
        )
        if before and after:
            self.refuse()
        if pool.dice < 1 or pool.sides < 1:
            raise NotationError(
                f"{self._quoted} rolls nothing. Use at least one die with one side."
            )
        if pool.explodes and pool.sides == 1:
            raise NotationError(f"{self._quoted} would always explode. Use two sides or more.")
        return self._keeping(pool, how, int(some or 1)) if how else pool

    def _keeping(self, pool: DicePool, how: str, some: int) -> DicePool:
        dropping = how.startswith("d")
        kept = pool.dice - some if dropping else some
        if not 1 <= kept <= pool.dice:
            raise NotationError(
                f"{self._quoted} can't {'drop' if dropping else 'keep'} {some} of {pool.dice}. "
                "Write it like 2d20kh1, for the higher of two dice, or 2d20kl1 for the lower."
            )
        sides = MAX_EXPLODING_POOL_SIDES if pool.explodes else MAX_POOL_SIDES
        if pool.dice > MAX_POOL or pool.sides > sides:
            raise NotationError(
                f"{self._quoted} is too many dice to keep some of. The limit is "
                f"{MAX_POOL}d{sides}{'!' * pool.explodes}."
            )
        return pool._replace(keep=-kept if how in {"kl", "dh"} else kept)
