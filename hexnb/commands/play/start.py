"""A campaign's first entry."""

from hexnb.commands.arguments import Where
from hexnb.commands.play.land import check_start
from hexnb.commands.play.party import member_from
from hexnb.commands.play.rumors import hear
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import discovery, supplies
from hexnb.rules.engine import clock
from hexnb.rules.events import MemberChanged, PartyPlaced, TravelChanged
from hexnb.rules.narration import place_name, runner_for
from hexnb.rules.turn import Turn
from hexnb.world import World, stock


def default_start(world: World) -> Cell:
    """The `start` setting; else an overt haven on land; else land in the middle of the map."""
    if world.config.start:
        return world.cell(world.config.start)
    havens = (f.hex for f in world.own.features if f.haven and f.visibility == "overt")
    if haven := next((cell for cell in havens if world.terrain_at(cell).going != "water"), None):
        return haven
    cells = sorted(world.own.hexes, key=world.grid.position)  # The sheet's order breaks no tie.
    points = {cell: complex(*world.grid.centre(cell)) for cell in cells}
    middle = sum(points.values()) / len(points)
    nearest = sorted(points, key=lambda cell: abs(points[cell] - middle))
    return next((cell for cell in nearest if world.terrain_at(cell).going != "water"), nearest[0])


def begin(turn: Turn, start: Where | None = None) -> None:
    if turn.state.cell:
        raise RuleError("This campaign has already begun.")
    world, config = turn.world, turn.config
    cell = default_start(world) if start is None else world.cell(start)
    turn.title = "The campaign begins"
    turn.emit(PartyPlaced(cell), f"The party starts in {place_name(turn, cell)}.")
    turn.emit(TravelChanged(config.means, config.encumbered))
    check_start(turn, cell)
    for row in world.own.party or stock.party():
        turn.emit(MemberChanged(member_from(row, turn.rules)))
    with turn.telling(aloud=False):
        for resource, amount in turn.rules.starting_supplies.items():
            supplies.change(turn, resource, amount, "start")
    clock.free_dawn(runner_for(turn))
    discovery.look(turn, cell)
    for rumor in world.own.rumors:
        if rumor.heard:
            hear(turn, rumor)
