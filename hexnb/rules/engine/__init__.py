"""The one engine: `step` plays an action of any procedure, with any kind of dice.

Play narrates what happens as it happens. Analysis tallies it. Nothing here knows a procedure's
name, watches, supplies or dice, and nothing here changes a campaign.
"""

from hexnb.rules.engine.obstacles import Traveller, obstacle
from hexnb.rules.engine.scope import Scope, Surroundings
from hexnb.rules.engine.situation import Outcome, Situation, Step
from hexnb.rules.engine.step import dawn, step

__all__ = [
    "Outcome",
    "Scope",
    "Situation",
    "Step",
    "Surroundings",
    "Traveller",
    "dawn",
    "obstacle",
    "step",
]
