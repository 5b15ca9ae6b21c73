"""Three watches a day, with travel by distance and one events roll a watch."""

from hexnb.rules.discovery import sight_from
from hexnb.rules.ruleset import Ruleset
from hexnb.rules.three_watch import actions, core, play

RULES = Ruleset(
    name="three-watch",
    watches=core.WATCHES,
    commands={
        "travel": play.travel,
        "explore": play.explore,
        "supply": play.supply,
        "camp": play.camp,
        "interact": play.interact,
        "force_march": play.force_march,
    },
    rolls={"event": None, "hazard": None, "feature": None},
    fire=False,
    fatigue=True,
    terrain_sight=lambda world, terrain: sight_from(world, terrain.height),
    finish=play.finish,
    options=lambda world: (),
    actions=actions.actions,
    journey_to=actions.journey_to,
    reach=actions.reach,
    rest_note=actions.rest_note,
)
