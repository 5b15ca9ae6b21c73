"""Four watches a day, with hexes that take one to three of them to cross."""

from hexnb.dice import D6
from hexnb.rules.four_watch import actions, core, journey, play
from hexnb.rules.ruleset import Ruleset

RULES = Ruleset(
    name="four-watch",
    watches=core.WATCHES,
    commands={
        "move": play.move,
        "turn_back": play.turn_back,
        "camp": play.camp,
        "hunt": play.hunt,
        "explore": play.explore,
        "interact": play.interact,
        "fast_travel": journey.fast_travel,
        "resume": journey.resume,
        "night_camp": play.night_camp,
    },
    rolls={"encounter": D6, "forage": D6, "search": D6, "when": journey.WHEN},
    fire=True,
    fatigue=False,
    terrain_sight=lambda world, terrain: terrain.sight,
    finish=play.finish,
    options=actions.options,
    actions=actions.actions,
    journey_to=actions.journey_to,
    reach=journey.reach,
    rest_note=actions.rest_note,
)
