"""Keeps the believed map of a party that is astray, beside the true one."""

from collections.abc import Iterable, Sequence

from hexnb.grid import MAX_SIDE, Cell, disk, distance, label_order
from hexnb.grid.offset import Offset
from hexnb.rules import events
from hexnb.rules.believed_hexes import belief_shown, why_map_is_held
from hexnb.rules.knowledge import public_name
from hexnb.rules.misled_route import as_meant, misled
from hexnb.rules.mismatches import land_mismatches, missing_places, places_at, second_key
from hexnb.rules.record import Entry
from hexnb.rules.route_ahead import RouteAhead, after_moving
from hexnb.rules.state import Belief, Mismatch, Position, Sighting, State
from hexnb.rules.turn import Turn
from hexnb.words import join
from hexnb.world import Feature

_TOLD_IN_FULL = 3


def veer(turn: Turn, meant: Cell, entered: Cell) -> None:
    """The party is about to enter one hex, and take it for another."""
    state, why = turn.state, why_map_is_held(turn.world)
    told = f"Players are told, and their map holds still: {why}." if why else ""
    turn.emit(events.WentAstray(), "" if state.astray else told)
    if state.belief or not (state.astray or why):
        believed = state.belief.offset.believed_of(meant) if state.belief else meant
        turn.emit(events.OffsetChanged(Offset(entered, believed)))


def correction(turn: Turn) -> str:
    """A sentence for the GM to pass on, as the party gets its bearings."""
    belief, cell = belief_shown(turn.world, turn.state), turn.state.cell
    if not belief or (believed := belief.chart.position.cell) == cell:
        return ""
    return f" It is in {turn.label(cell)}, not {turn.label(believed)}, and its map is corrected."


def move(turn: Turn, to: Position, entered: Sequence[Cell], crossed: Sequence[Cell]) -> None:
    """Call it before the true move."""
    if not (belief := turn.state.belief):
        return
    was, offset = belief.chart.position, belief.offset
    if was.origin and to.cell == turn.state.position.origin != offset.true_of(was.origin):
        # Backing out of the hex that it veered into undoes that veer.
        turn.emit(events.OffsetChanged(offset := Offset(to.cell, was.origin)))
    cell, origin = offset.believed_of(to.cell), to.origin and (was.cell if entered else was.origin)
    if _numbered(turn, [cell]):
        hexes = (tuple(map(offset.believed_of, each)) for each in (entered, crossed))
        turn.emit(events.MovedAstray(to._replace(cell=cell, origin=origin), *hexes))


def _numbered(turn: Turn, cells: Iterable[Cell]) -> bool:
    """A believed map can't go on past the last hex that can have a number."""
    if all(max(map(abs, turn.world.grid.position(cell))) <= MAX_SIDE for cell in cells):
        return True
    turn.emit(events.BearingsFound(), "The party gets its bearings from the end of the world.")
    return False


def see(turn: Turn, cells: Iterable[Cell]) -> None:
    """Draw these true hexes where the party believes that they are."""
    if not (belief := turn.state.belief):
        return
    believed = {belief.offset.believed_of(cell): cell for cell in cells}
    fresh = {b: cell for b, cell in believed.items() if b not in belief.layers[-1].seen}
    if _numbered(turn, fresh):
        if new := tuple(sorted(b for b, cell in fresh.items() if cell in turn.world)):
            turn.emit(events.HexesSeenAstray(new))
        _note(turn, land_mismatches(turn.world, belief, fresh))


def reveal(turn: Turn, centre: Cell, cells: Sequence[Cell]) -> None:
    """Land that the GM reveals beside older land is drawn to fit that."""
    if not (belief := turn.state.belief):
        return
    if (layer := belief.layer_for(centre)) is belief.layers[-1]:
        see(turn, cells)
        return
    new = sorted(b for b in map(layer.offset.believed_of, cells) if b not in belief.chart.seen)
    if new and _numbered(turn, new):
        turn.emit(events.HexesSeenAstray(tuple(new), belief.layers.index(layer)))


def miss_places(turn: Turn, cell: Cell) -> None:
    if belief := turn.state.belief:
        _note(turn, missing_places(turn.prep, turn.state, belief, cell))


def _note(turn: Turn, found: Iterable[tuple[Mismatch, str]]) -> None:
    """The nearest are told in full. A wide view has dozens, so the rest share one line."""
    if not (belief := turn.state.belief):
        return
    new = {each: words for each, words in found if belief.mismatches.get(each.key) != each}
    here = belief.offset.believed_of(turn.state.cell)
    nearest = sorted(new, key=lambda each: distance(here, each.cell))
    told = {
        each: f"At their {turn.label(each.cell)} the map had {each.was}, and they see {new[each]}."
        for each in nearest[:_TOLD_IN_FULL]
    }
    if rest := nearest[_TOLD_IN_FULL:]:
        labels = sorted({turn.label(each.cell) for each in rest}, key=label_order)
        told[rest[0]] = f"The map also differs from what they see at their {join(labels)}."
    shown = new and belief_shown(turn.world, turn.state)
    for each in nearest:
        turn.emit(events.MismatchSeen(each), told.get(each, "") if shown else "")


def _key(turn: Turn, belief: Belief, feature: Feature) -> str:
    """Its key on the believed chart.

    One that is on the map at another hex is taken for a second place. One that looks like a place
    which the map has at this hex is taken for that.
    """
    cell, name = belief.number_of(feature.hex), public_name(turn.state, feature)
    mapped = places_at(turn.prep, turn.state, belief, cell)
    if own := [key for key, (other, _) in mapped.items() if other.id == feature.id]:
        return own[0]
    alike = [key for key, (f, seen) in mapped.items() if seen == name and f.hex != feature.hex]
    here = turn.world.features_at(feature.hex)
    nth = [f.id for f in here if public_name(turn.state, f) == name].index(feature.id)
    if nth < len(alike):
        return alike[nth]
    moved = feature.id in turn.state.chart.known and not turn.state.chart.knows(feature)
    elsewhere = feature.id in belief.chart.known and not moved
    return second_key(feature, cell) if elsewhere else feature.id


def find(turn: Turn, feature: Feature) -> None:
    """Call it before the true find, and also for a feature that the party really knows."""
    if not (belief := turn.state.belief):
        return
    key, cell = _key(turn, belief, feature), belief.number_of(feature.hex)
    mapped = belief.chart.known.get(key)
    if not (mapped and mapped.cell == cell) and _numbered(turn, [cell]):
        aloud = feature.read_aloud if key in belief.chart.visited else ""
        second = feature.id if key != feature.id else ""
        sighting = Sighting(cell, public_name(turn.state, feature), aloud, second)
        again = turn.state.chart.knows(feature) and belief_shown(turn.world, turn.state)
        text = f"The party sees {feature.name} again, and maps it in {turn.label(cell)}."
        turn.emit(events.FeatureFoundAstray(key, sighting), text if again else "", feature.hex)


def visit(turn: Turn, feature: Feature) -> None:
    if belief := turn.state.belief:
        turn.emit(events.FeatureVisitedAstray(_key(turn, belief, feature), feature.read_aloud))


def hide(turn: Turn, centre: Cell, radius: int, features: Sequence[str]) -> None:
    """One round area goes, where players have its centre: any other shape would show the offset.

    Names and places go from wherever else that land is drawn.
    """
    if not (belief := turn.state.belief):
        return
    area = set(disk(belief.number_of(centre), radius))
    named = [c for c in disk(centre, radius) if c in turn.world and turn.world.hex(c).name]
    for layer in belief.layers:
        copies = map(layer.offset.believed_of, named)
        area.update(cell for cell in copies if belief.layer_at(cell) is layer)
    area.discard(belief.chart.position.cell)
    known = belief.chart.known.items()
    gone = (key for key, seen in known if seen.cell in area or (seen.of or key) in features)
    cells = sorted(cell for cell in area if cell in belief.chart.seen)
    turn.emit(events.HexesHiddenAstray(tuple(cells), tuple(sorted(gone))))


def believed_hex(state: State, cell: Cell) -> Cell | None:
    """What the party took a hex for when it last entered it. None if it isn't misled."""
    if not (belief := state.belief):
        return None
    entered = dict(zip(state.chart.trail, belief.chart.trail, strict=True))
    return entered.get(cell) or belief.offset.believed_of(cell)


def pin_rumor(turn: Turn, id: str, land: Cell | None) -> None:
    if turn.state.belief:
        turn.emit(events.RumorPinnedAstray(id, land))


def route_left(
    turn: Turn, before: State, watches: Sequence[Entry], ahead: RouteAhead | None, *, resumed: bool
) -> RouteAhead | None:
    """What is left of a route after these watches. `ahead` takes no account of being misled."""
    old = before.belief.offset if before.belief else None
    end = before.belief.route_end if before.belief and resumed else None
    if not (old or turn.state.belief):
        return ahead
    veered = False
    for event in (fact.event for watch in watches for fact in watch.facts):
        if isinstance(event, events.OffsetChanged):
            ahead, end = misled(ahead, end, old or Offset(before.cell, before.cell), event.offset)
            old, veered = event.offset, True
        elif isinstance(event, events.BearingsFound):
            ahead, old, end = as_meant(ahead, end), None, None
        elif isinstance(event, events.PartyMoved) and veered:
            ahead = after_moving(ahead, event.crossed)
    if turn.state.belief:
        turn.emit(events.RouteEndMeant(end))
    return ahead
