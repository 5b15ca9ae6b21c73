"""Which of the bench's views is open, and what each is asked to show."""

from collections.abc import Mapping
from typing import Any, Literal, Self, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hexnb.errors import RuleError
from hexnb.playtesting.running import MAX_DAYS, MAX_RUNS
from hexnb.rules.state import Ending
from hexnb.words import hint
from hexnb.world.fields import explain

ViewName: TypeAlias = Literal["trip", "map", "sweep", "rerun", "playtest"]
ShownSide: TypeAlias = Literal["before", "after", "difference"]
FrameName: TypeAlias = Literal["features", "chains", "entries", "empty_runs", "runs"]
SweptValue: TypeAlias = bool | int | float | str
SIDES = get_args(ShownSide)
FRAMES = get_args(FrameName)
ENDINGS = get_args(Ending)


class ViewOptions(BaseModel):
    model_config = ConfigDict(frozen=True)

    view: ViewName = "trip"
    wide: bool = False
    """Whether the view takes the grid's room too."""
    side: ShownSide = "after"
    """Which side the map and the playtest show."""
    column: str = "p_hungry"
    """The atlas's column on the map."""
    within: int | None = Field(12, ge=1)
    """How many hexes from the party the atlas reaches. None is the whole map."""
    grid: dict[str, list[SweptValue]] = {}
    """The values that the sweep tries, by setting or choice."""
    seed: int | None = Field(None, ge=0)
    """Other dice for the re-run."""
    outcome: Ending = "avoided"
    """How the re-run ends an encounter that wasn't played."""
    n: int = Field(30, ge=1, le=MAX_RUNS)
    days: int = Field(60, ge=1, le=MAX_DAYS)
    habits: str | None = None
    """The one habit of the playtest's parties. With None, they take all in turn."""
    report: Literal["findings", "map"] | FrameName = "findings"
    playtest_column: str = "p_visited"

    def changed(self, given: Mapping[str, Any]) -> Self:
        names = type(self).model_fields
        for name in given.keys() - names.keys():
            raise RuleError(f"No view has an option “{name}”.{hint(name, names)}")
        try:
            return self.model_validate(dict(self) | dict(given))
        except ValidationError as error:
            raise RuleError(" ".join(explain(error)[:3])) from None
