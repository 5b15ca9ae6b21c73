"""One typed record for each kind of row that only a procedure has."""

import re
from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field

from hexnb.formulas import as_word, parse_effects, parse_formula, parse_hit
from hexnb.formulas.effects import parse_text
from hexnb.grid import Grid
from hexnb.words import fold, slug
from hexnb.world.fields import Flag, Folded
from hexnb.world.record import Record, WithId
from hexnb.world.settings import MAX_NAME, Amount


def _readable(parse: Callable[[str], object]) -> AfterValidator:
    def check(text: str) -> str:
        parse(text)
        return text

    return AfterValidator(check)


def _word(text: str) -> str:
    if not (word := as_word(text)).isidentifier():
        raise ValueError(f"“{text[:60]}” can't be a name. Begin it with a letter.")
    return word


def _listed(value: object) -> object:
    return list(filter(None, re.split(r"[,;\s]+", value))) if isinstance(value, str) else value


FormulaText: TypeAlias = Annotated[str, _readable(parse_formula)]
Effects: TypeAlias = Annotated[str, _readable(parse_effects)]
Short: TypeAlias = Annotated[str, Field(max_length=MAX_NAME)]
WordName: TypeAlias = Annotated[Short, AfterValidator(_word)]
WordNames: TypeAlias = Annotated[tuple[WordName, ...], BeforeValidator(_listed)]
ActionKind: TypeAlias = Literal[
    "cross", "turn back", "travel", "stay", "search", "visit", "fast travel", "resume", "declare"
]
Role: TypeAlias = Literal["caller", "mapper", "quartermaster", "chronicler"]
Roller: TypeAlias = Literal["gm", "players", Role]
RuleStage: TypeAlias = Literal["start", "main", "end"]


class Rule(WithId):
    """A row with only an id removes the procedure's rule of that id."""

    on: WordNames = ()
    when: FormulaText = ""
    who: FormulaText = ""
    roll: WordName = ""
    dice: FormulaText = ""
    hit: Annotated[str, _readable(parse_hit)] = ""
    then: Effects = ""
    otherwise: Effects = ""
    stage: Annotated[RuleStage, Folded] | None = None
    says: Short = ""
    """What the report calls a hit and a miss: `lost / on course`."""
    rolled_by: Annotated[Roller, Folded] | None = None
    """Who is asked for its real dice. Blank is the GM, in secret."""
    notes: str = ""

    @property
    def removes(self) -> bool:
        return not (self.on or self.when or self.dice or self.then or self.otherwise)

    def derive_id(self, grid: Grid) -> str:
        return slug(" ".join([*self.on[:1], self.roll or self.then[:30]])) or "rule"


class ActionRow(Record):
    """A row with only a name removes the procedure's action of that name."""

    action: WordName
    label: Short = ""
    kind: Annotated[ActionKind, Folded] | None = None
    when: FormulaText = ""
    why: Annotated[Short, _readable(parse_text)] = ""
    asks: WordNames = ()
    use: Annotated[Literal["travel", "night", "food", "wait"], Folded] | None = None
    """What a party that follows a route does with it."""
    distance: FormulaText = ""
    carry: FormulaText = ""
    reason: Short = ""
    price: Annotated[Literal["watch", "supplies"], Folded] | None = None
    risk: Short = ""
    public: Flag | None = None
    """Whether phones offer it. Blank is yes in a procedure, and no for a world's own action."""
    notes: str = ""

    @property
    def key(self) -> str:
        return self.action

    @property
    def removes(self) -> bool:
        return not (self.kind or self.label or self.when or self.asks)

    @property
    def title(self) -> str:
        return self.label or self.action.replace("_", " ").capitalize()


class Choice(Record):
    """Something that an action asks, such as the pace."""

    choice: WordName
    answers: Annotated[str, Field(max_length=2000)] = ""
    """`wood; rations`, each with any label after a colon; or a group of settings; or `members`."""
    label: Short = ""
    shown: Annotated[Literal["always", "ask", "if it differs", "after"], Folded] | None = None
    when: FormulaText = ""
    role: Annotated[Role, Folded] | None = None
    notes: str = ""

    @property
    def key(self) -> str:
        return self.choice

    @property
    def removes(self) -> bool:
        return not self.answers


class Supply(Record):
    supply: Annotated[Short, Folded]
    start: Amount | None = None
    lack: Annotated[Short, Folded] = ""
    one: Annotated[Short, Folded] = ""
    """What a single one is called."""
    die: Flag = False
    """Whether its amount is the size of a usage die, and not a count."""
    notes: str = ""

    @property
    def key(self) -> str:
        return fold(self.supply)

    @property
    def removes(self) -> bool:
        return False
