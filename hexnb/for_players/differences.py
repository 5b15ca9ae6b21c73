"""Where the land is not as the players' map had it. Nothing here says why."""

from collections.abc import Callable, Iterator, Mapping

from hexnb.grid import Cell
from hexnb.players import known
from hexnb.rules.state import Belief, Mismatch


def known_differences(
    belief: Belief | None,
    land: Mapping[Cell, known.Land],
    places: Mapping[str, known.Place],
    label: Callable[[Cell], str],
) -> tuple[known.Difference, ...]:
    def worded(each: Mismatch) -> Iterator[known.Difference]:
        if each.feature:
            if place := places.get(each.feature):
                yield known.Difference(label(each.cell), place.name, each.now)
        elif drawn := land.get(each.cell):
            now = each.now or f"{drawn.name}{drawn.name and ', '}{drawn.terrain}"
            if now != each.was:
                yield known.Difference(drawn.hex, each.was, now)

    mismatches = belief.mismatches.values() if belief else ()
    return tuple(sorted({found for each in mismatches for found in worded(each)}))
